"""Feeds a transcript or a recording to the table, one line at a time."""

import asyncio
import mimetypes
import os
import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from agent.app.loop import Loop
from agent.app.models import allow_fetching, improviser_for, running_llm, start_meaning
from agent.app.options import Options
from agent.app.seated_transcript import SeatedTranscript
from agent.app.sessions import backend_for, new_session, prepare_game
from agent.audio.audio import Audio
from agent.importers.transcript import Timed
from agent.language.address import ADDRESS_WORD, answer_to
from agent.llm.backend import Backend
from agent.models.catalogue import DEFAULT_HEARING, ModelUnavailable
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.saves import new_save
from agent.storage.settings import overrides
from agent.storage.text import NotText, tidy
from agent.ui.terminal.keyboard import can_redraw
from agent.ui.terminal.progress import ListeningBar, ProgressLines, fetch
from agent.ui.terminal.screen import JsonScreen, PlainScreen, notice

_WAIT = 60.0  # seconds for a model's sentence; a miss would make two replays differ
_SOUND_SUFFIXES = {".flac", ".ogg", ".opus", ".m4a", ".mkv", ".webm", ".wma", ".amr", ".caf"}  # not in every MIME table


def replay_file(path: Path, table: Path, save: str | None, seed: int | None, options: Options) -> None:
    backend = backend_for(options)
    game, prepared = prepare_game(None, None, table)
    transcript = _transcript_in(path)
    answer_to(overrides().get("address_word", ADDRESS_WORD))
    with new_session(game, new_save(save, "replay") if save is not None else None, seed) as session:
        session.adjust(aloud=True)
        with closing(transcript.lines(session) if transcript else _recording(path, session)) as lines:
            asyncio.run(_replay(session, prepared, lines, backend, options))


def _transcript_in(path: Path) -> SeatedTranscript | None:
    """None for a recording. Either is checked before any model is loaded."""
    if not os.path.lexists(path):
        raise BadInput(f"{path}: there is no such file.")
    kind, not_text = mimetypes.guess_type(path.name)[0] or "", None
    if not (kind.startswith(("audio/", "video/")) or path.suffix.lower() in _SOUND_SUFFIXES):
        try:
            return SeatedTranscript(path, notice)
        except NotText as fault:
            not_text = fault
    from agent.importers.recording import check_recording

    try:
        check_recording(path)
    except ValueError as fault:
        raise not_text or BadInput(str(fault)) from None
    return None


async def _replay(
    session: Session[Any], prepared: Any, lines: Iterable[Timed], backend: Backend | None, options: Options
) -> None:
    screen = JsonScreen() if options.json else PlainScreen(echo_typed=True)
    allow_fetching(session)
    if options.offers:
        await start_meaning(session)
    async with running_llm(backend, ProgressLines(redraw=False), wait=True) as llm:
        improviser = improviser_for(llm, _WAIT, lambda: False)
        table = Loop(session, screen, Audio(notice), improviser, asyncio.Queue(), options.silence, scripted=True)
        try:
            await table.deliver(session.open(prepared))
            quiet_since, now = None, 0.0
            for heard, started, ended, *_ in lines:
                if started is not None and quiet_since is not None:
                    await table.silence(started - quiet_since)
                if started is not None:
                    await table.elapse(max(0.0, started - now))
                    now = started
                await table.hear(heard)
                quiet_since = ended
            await table.finish()
        finally:
            await table.close()


def _recording(path: Path, session: Session[Any]) -> Generator[Timed, None, None]:
    from agent.audio.stt.whisper import Transcriber
    from agent.importers.recording import listen_to_recording

    redraw = sys.stderr.isatty() and can_redraw()
    bar = ListeningBar(redraw=redraw)
    try:
        transcriber = Transcriber(fetch(DEFAULT_HEARING, redraw=redraw))
        bar(0.0)
        for utterance in listen_to_recording(path, transcriber, lambda: session.game.hint(session.transaction()), bar):
            bar.erase()
            yield Timed(Heard(text=tidy(utterance.text), source="recording"), utterance.started, utterance.ended)
            bar.draw()
    except (ValueError, ModelUnavailable) as fault:
        raise BadInput(str(fault)) from None
    finally:
        bar.erase()
