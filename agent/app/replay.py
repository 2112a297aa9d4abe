"""Feeds a transcript or a recording to the table, one line at a time."""

import asyncio
import os
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from agent import event_loop
from agent.app.loop import Loop
from agent.app.models import allow_fetching, improviser_for, running_llm, start_meaning
from agent.app.options import Options
from agent.app.seated_transcript import SeatedTranscript
from agent.app.sessions import backend_for, new_session, prepare_game
from agent.app.table_voices import table_voices
from agent.audio.audio import Audio
from agent.importers.tracks import is_sound, tracks_in
from agent.importers.transcript import Timed
from agent.language.address import ADDRESS_WORD, answer_to
from agent.llm.backend import Backend
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage.errors import BadInput
from agent.storage.saves import new_save
from agent.storage.settings import overrides
from agent.storage.text import NotText
from agent.ui.inputs import Spoken
from agent.ui.terminal.progress import ProgressLines
from agent.ui.terminal.screen import JsonScreen, PlainScreen, notice

_WAIT = 60.0  # seconds for a model's sentence; a miss would make two replays differ


def replay_file(path: Path, table: Path, save: str | None, seed: int | None, options: Options) -> None:
    backend = backend_for(options)
    game, prepared = prepare_game(None, None, table)
    source = _source(path)
    voices = table_voices(game, prepared, table)
    answer_to(overrides().get("address_word", ADDRESS_WORD))
    with new_session(game, new_save(save, "replay") if save is not None else None, seed, voices) as session:
        session.adjust(aloud=True)
        support = PlayerSupport(session)
        with closing(_lines(source, session, support)) as lines:
            event_loop.run(_replay(session, support, prepared, lines, backend, options))


def _source(path: Path) -> SeatedTranscript | Mapping[Path, str | None]:
    """A transcript, or else whose each recording is. It is checked before any model is loaded."""
    if not os.path.lexists(path):
        raise BadInput(f"{path}: there is no such file.")
    not_text = None
    if not (path.is_dir() or is_sound(path)):
        try:
            return SeatedTranscript(path, notice)
        except NotText as fault:
            not_text = fault
    from agent.importers.sound_file import check_recording

    owners: Mapping[Path, str | None] = tracks_in(path) if path.is_dir() else {path: None}
    try:
        for recording in owners:
            check_recording(recording)
    except ValueError as fault:
        raise not_text or BadInput(str(fault)) from None
    return owners


def _lines(
    source: SeatedTranscript | Mapping[Path, str | None], session: Session[Any], support: PlayerSupport
) -> Generator[Timed | Spoken, None, None]:
    if isinstance(source, SeatedTranscript):
        return source.lines(session)
    from agent.app.replayed_sound import spoken_lines

    return spoken_lines(source, session, support)


async def _replay(
    session: Session[Any],
    support: PlayerSupport,
    prepared: Any,
    lines: Iterable[Timed | Spoken],
    backend: Backend | None,
    options: Options,
) -> None:
    screen = JsonScreen() if options.json else PlainScreen(echo_typed=True)
    allow_fetching(session)
    if options.offers:
        await start_meaning(session)
    async with running_llm(backend, ProgressLines(redraw=False), wait=True) as llm:
        improviser = improviser_for(llm, _WAIT, lambda: False)
        table = Loop(
            session, screen, Audio(notice), improviser, asyncio.Queue(), options.silence, scripted=True, support=support
        )
        try:
            await table.deliver(session.open(prepared))
            quiet_since, now = None, 0.0
            for line in lines:
                started, ended = line.span if isinstance(line, Spoken) else (line.started, line.ended)
                if started is not None and quiet_since is not None:
                    await table.silence(started - quiet_since)
                if started is not None:
                    await table.elapse(max(0.0, started - now))
                    now = started
                await table.hear(line if isinstance(line, Spoken) else line.heard)
                quiet_since = ended and max(ended, quiet_since or 0.0)
            await table.finish()
        finally:
            await table.close()
