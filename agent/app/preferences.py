"""A person's choices carry over to their next game. A script's never do, in either direction."""

import os
import re
import stat
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from agent.app.options import Options
from agent.dialogue.player_requests import line
from agent.llm.backend import Backend, choose_backend
from agent.storage.settings import (
    Comforts,
    Settings,
    fault_in,
    overridden_model,
    overrides,
    read_settings,
    settings_path,
    write_settings,
)
from agent.ui.terminal.keyboard import at_keyboard
from agent.ui.terminal.screen import notice

_GO_BACK = "--llm embedded goes back to the default."
_KEY_LIKE = re.compile(r"(?=[\w-]*\d)[\w-]{20,}")  # Some gateways take their key in the path.


def settled_backend(options: Options, named: Backend | None) -> Backend | None:
    """The language model for this game: the one named, which is then kept, or else last time's."""
    backend = recalled(options, named)
    _remember(options, backend)
    return backend


def recalled(options: Options, otherwise: Backend | None) -> Backend | None:
    """The remembered back end, announced, if a person has named none."""
    if _by_a_script(options) or _chose(options) or overridden_model() or not (settings := kept_settings()).llm:
        return otherwise
    try:
        backend = choose_backend(settings.llm, settings.model)
    except ValueError as fault:
        notice(f"The language model from last time can't be used, so the default stands in: {fault}")
        return otherwise
    notice(f"Using {described(backend)}, as last time. {_GO_BACK}")
    return backend


def _remember(options: Options, backend: Backend | None) -> None:
    if _by_a_person(options) and _chose(options) and not overridden_model():
        keep_backend(backend)


def recalled_comforts(options: Options) -> Comforts:
    kept = kept_settings(quietly=True) if _at_a_table(options) else Settings()
    given = overrides(screen_reader=options.screen_reader, push_to_talk=options.push_to_talk)
    reader = bool(given.get("screen_reader", kept.screen_reader))
    left_reader = kept.screen_reader and not reader
    pushing, sounds = (False, False) if left_reader else (kept.push_to_talk, kept.sounds)
    # Headphones are confirmed afresh each time, since a screen reader on the speaker gives commands.
    pushing = given.get("push_to_talk", pushing or reader)
    sounds = given.get("sounds", sounds or (reader and not kept.screen_reader))
    as_kept = {key: given.get(key, getattr(kept, key)) for key in ("pace", "volume", "address_word")}
    comforts = Comforts(sounds=sounds, push_to_talk=pushing, screen_reader=reader, **as_kept)
    if options.screen_reader is not None or options.push_to_talk is not None:
        remember_comforts(options, comforts)
    return comforts


def remember_comforts(options: Options, comforts: Comforts) -> None:
    if _at_a_table(options):
        given, keys = overrides(), ("pace", "volume", "address_word", "sounds", "push_to_talk", "screen_reader")
        keys_left = keys[:3] if "screen_reader" in given else keys  # That mode sets the two before it.
        chosen = {key: getattr(comforts, key) for key in keys_left if key not in given}
        keep_settings(kept_settings(quietly=True).model_copy(update=chosen))


def offer_screen_reader(options: Options) -> None:
    """Once, as a plain line before anything is redrawn. It waits for no answer."""
    if _by_a_person(options) and "screen_reader" not in overrides():
        with suppress(OSError, ValueError):  # A file that can't be read is left to be mended.
            if (settings := read_settings()).screen_reader is None:
                notice(line("screen_reader_offer").text)
                keep_settings(settings.model_copy(update={"screen_reader": False}))


def _by_a_person(options: Options) -> bool:
    return not options.json and at_keyboard()


def _at_a_table(options: Options) -> bool:
    """Someone who plays by voice alone may have no keyboard."""
    return _by_a_person(options) or not (options.json or options.typed)


def _by_a_script(options: Options) -> bool:
    return not _by_a_person(options) and (options.json or options.typed or _is_fed_lines())


def _is_fed_lines() -> bool:
    """By a pipe or a file, where a launcher's icon gives nothing at all."""
    try:
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    except (AttributeError, OSError, ValueError):
        return sys.stdin is not None


def keep_backend(backend: Backend | None) -> None:
    settings = kept_settings(quietly=True)
    if backend and _KEY_LIKE.search(urlsplit(backend.url).path):
        notice("That URL is not remembered, in case its path holds a key.")
        return
    llm, model = as_options(backend)
    kept = settings.model_copy(update={"llm": llm, "model": model})
    if (llm, model) != (settings.llm, settings.model) and keep_settings(kept):
        notice(f"Later games will use {described(backend)}{f'. {_GO_BACK}' if llm else ', the default.'}")


def as_options(backend: Backend | None) -> tuple[str | None, str | None]:
    """Taken from the back end and not from what was typed: its URL has no login or query, and its path is absolute."""
    if backend is None:
        return "off", None
    if backend.is_default:
        return None, None
    return backend.url if backend.kind == "url" else backend.kind, backend.model


def _chose(options: Options) -> bool:
    return options.llm is not None or options.model is not None


def described(backend: Backend | None) -> str:
    return backend.describe() if backend else "written lines and no language model"


def kept_settings(*, quietly: bool = False) -> Settings:
    try:
        return read_settings()
    except (OSError, ValueError) as error:
        if not quietly:
            notice(f"{settings_path()} can't be read, so it is ignored ({fault_in(error)}).")
        return Settings()


def keep_settings(settings: Settings) -> bool:
    """False, after a notice, if they can't be saved."""
    try:
        write_settings(settings)
    except OSError as error:
        notice(f"Settings can't be saved in {settings_path()} ({error.strerror}).")
        return False
    return True
