"""The microphone and the speaker are chosen by name, and the choice carries over to the next game."""

from typing import Literal

from agent.app.preferences import keep_settings, kept_settings
from agent.storage.errors import BadInput
from agent.storage.settings import Settings, overrides, variable
from agent.ui.terminal.screen import notice

Kind = Literal[
    "input", "output"
]  # agent.audio.devices is imported late: a typed game loads this module and never that one.

_DEFAULT = "default"
_NOUNS: dict[Kind, str] = {"input": "microphone", "output": "speaker"}


def chosen_devices(microphone: str | None, speaker: str | None, *, remember: bool) -> tuple[str | None, str | None]:
    """The names to open, with None for the default. One that is given now must be there, or it is `BadInput`."""
    settings = kept_settings(quietly=True)  # Whoever recalls the language model reports a faulty file.
    asked: dict[Kind, str | None] = {"input": microphone, "output": speaker}
    given = {_NOUNS[kind]: _given(kind, name, f"--{_NOUNS[kind]}") for kind, name in asked.items() if name is not None}
    standing = overrides()
    if remember:
        _keep(settings, {noun: name for noun, name in given.items() if noun not in standing})
    given |= {
        noun: _given(kind, standing[noun], variable(noun))
        for kind, noun in _NOUNS.items()
        if noun in standing and noun not in given
    }
    return (
        given["microphone"] if "microphone" in given else _recalled("input", settings.microphone),
        given["speaker"] if "speaker" in given else _recalled("output", settings.speaker),
    )


def device_names(kind: Kind) -> tuple[str, ...]:
    from agent.audio.devices import SoundUnavailable
    from agent.audio.devices.devices import list_devices, offered, unique_name

    try:
        found = list_devices(kind)
    except SoundUnavailable:
        return ()
    return tuple(dict.fromkeys(unique_name(each, found) for each in offered(found)))


def _given(kind: Kind, name: str, source: str) -> str | None:
    if name.strip().casefold() in ("", _DEFAULT):
        return None
    from agent.audio.devices import SoundUnavailable
    from agent.audio.devices.devices import list_devices, named, unique_name

    try:
        found = list_devices(kind)
        # In full, so that it still means this one when others are plugged in.
        return unique_name(named(kind, found, name), found)
    except SoundUnavailable as trouble:
        raise BadInput(f"{source}: {trouble}") from trouble


def _recalled(kind: Kind, name: str | None) -> str | None:
    if not name:
        return None
    from agent.audio.devices import SoundUnavailable
    from agent.audio.devices.devices import list_devices, named

    try:
        named(kind, list_devices(kind), name)
    except SoundUnavailable:
        noun = _NOUNS[kind]
        notice(
            f"The {noun} from last time, {name}, isn't there, so the default stands in. --{noun} default forgets it."
        )
        return None
    return name


def _keep(settings: Settings, given: dict[str, str | None]) -> None:
    changed = {noun: name for noun, name in given.items() if name != getattr(settings, noun)}
    if changed and keep_settings(settings.model_copy(update=changed)):
        for noun, name in changed.items():
            notice(f"Later games will use {f'{name} as the' if name else 'the default'} {noun}.")
