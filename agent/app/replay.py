"""Feeds a transcript or a recording to the table, one line at a time."""

import asyncio
import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import JsonValue

from agent import event_loop
from agent.app.loop import Loop
from agent.app.models import allow_fetching, improviser_for, running_llm, start_meaning
from agent.app.options import Options
from agent.app.seated_transcript import SeatedTranscript
from agent.app.sessions import backend_for, new_session, prepare_game
from agent.app.speaker_seating import NothingToPlay
from agent.app.table_voices import table_voices
from agent.audio.audio import Audio
from agent.importers.tracks import is_sound
from agent.importers.transcript import Timed
from agent.language.address import ADDRESS_WORD, answer_to
from agent.llm.backend import Backend
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage import management
from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.saves import new_save
from agent.storage.settings import overrides
from agent.storage.text import NotText
from agent.ui.inputs import Spoken
from agent.ui.terminal.progress import ProgressLines
from agent.ui.terminal.screen import JsonScreen, LineScreen, PlainScreen, Screen, notice

if TYPE_CHECKING:
    from agent.app.replayed_sound import ReplayedSound

_WAIT = 60.0  # seconds for a model's sentence; a miss would make two replays differ


def replay_file(path: Path, table: Path, save: str | None, seed: int | None, options: Options) -> None:
    backend = backend_for(options)
    game, prepared = prepare_game(None, None, table)
    source = _source(path)
    voices = table_voices(game, prepared, table)
    answer_to(overrides().get("address_word", ADDRESS_WORD))
    saved = new_save(save, "replay") if save is not None else None
    try:
        with new_session(game, saved, seed, voices) as session:
            session.adjust(aloud=True, replayed=True)
            support = PlayerSupport(session)
            lines = source.lines(session) if isinstance(source, SeatedTranscript) else source.lines(session, support)
            with closing(lines):
                event_loop.run(_replay(session, support, prepared, lines, backend, options))
    except NothingToPlay:
        if saved:  # Its name is wanted for the next try.
            management.delete(saved)
        raise


def _source(path: Path) -> "SeatedTranscript | ReplayedSound":
    """It is checked before any model is loaded."""
    if not os.path.lexists(path):
        raise BadInput(f"{path}: there is no such file.")
    not_text = None
    if not (path.is_dir() or is_sound(path)):
        try:
            return SeatedTranscript(path, notice)
        except NotText as fault:
            not_text = fault
    from agent.app.replayed_sound import ReplayedSound

    try:
        return ReplayedSound(path)
    except ValueError as fault:
        raise not_text or BadInput(str(fault)) from None


class _LabellingScreen(LineScreen):
    """Shows a numbered voice by its number, though to the game it is unknown."""

    def __init__(self, screen: Screen) -> None:
        super().__init__()
        self._screen = screen
        self.line: Timed | Spoken | None = None

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        if isinstance(line := self.line, Timed) and line.label and entry.heard == line.heard:
            entry = entry.but(heard=line.heard.but(speaker=line.label))
        self._screen.show(entry, state, status)

    def redraw(self, entries: Sequence[Entry]) -> None:
        self._screen.redraw(entries)


async def _replay(
    session: Session[Any],
    support: PlayerSupport,
    prepared: Any,
    lines: Iterable[Timed | Spoken],
    backend: Backend | None,
    options: Options,
) -> None:
    screen = _LabellingScreen(JsonScreen() if options.json else PlainScreen(echo_typed=True))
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
                screen.line = line
                await table.hear(line if isinstance(line, Spoken) else line.heard)
                quiet_since = ended and max(ended, quiet_since or 0.0)
            await table.finish()
        finally:
            await table.close()
