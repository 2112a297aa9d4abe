"""A live game: joins microphone, keyboard, screen and model to the table."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent.cli.options import Options
from agent.cli.remembering import recalled, remember
from agent.cli.starting import backend_for, new_session, prepare_game, saved_session
from agent.cli.thinking import (
    WAIT_ALOUD,
    WAIT_SCRIPTED,
    WAIT_TYPED,
    destination,
    improviser_for,
    must_download,
    running_mind,
    start_spotting,
)
from agent.facilitating.session import Reply, Session
from agent.llm.backend import Backend
from agent.models.store import Progress
from agent.screens.keyboard import read_lines
from agent.screens.look import look_at_keyboard
from agent.screens.progress import ProgressLines, describe, fetch
from agent.screens.screen import JsonScreen, PlainScreen, notice
from agent.senses import Senses
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, new_save, saves
from agent.storage.text import LONGEST_LINE, tidy
from agent.table import Closed, Enter, Input, Table

if TYPE_CHECKING:
    from agent.screens.terminal import Terminal


def new_game(
    name: str, mode: str, table: Path | None, save: str | None, seed: int | None, options: Options, **settings: object
) -> None:
    backend = backend_for(options)
    game, prepared = prepare_game(name, mode, table, **settings)
    with new_session(game, new_save(save, mode), seed) as session:
        _play(session, partial(session.open, prepared), backend, options)


def resume_game(name: str | None, options: Options) -> None:
    backend = backend_for(options)
    if name is None and not saves():
        raise BadInput("There is no saved game yet. Start one with: sparechair duel")
    with saved_session(find_save(name or next(iter(saves())))) as session:
        _play(session, session.resume, backend, options)


def _play(session: Session[Any], opening: Callable[[], Reply], backend: Backend | None, options: Options) -> None:
    backend = recalled(options, backend)
    remember(options, backend)
    with suppress(KeyboardInterrupt):
        asyncio.run(_Sitting(session, options).play(opening, backend))
    if session.journal.path and session.past.entries:
        name = session.journal.path.stem
        quote = "" if name.replace("-", "").isalnum() else '"'
        notice(f"Saved. To go on: sparechair resume {quote}{name}{quote}")


class _Sitting:
    def __init__(self, session: Session[Any], options: Options) -> None:
        self._session, self._options = session, options
        self._at_keyboard = bool(sys.stdin and sys.stdin.isatty())
        self._senses = Senses(notice, headphones=options.headphones)
        self._terminal: Terminal | None = None
        if (
            self._at_keyboard
            and sys.stdout.isatty()
            and not (options.json or options.plain or os.getenv("TERM") == "dumb")
        ):
            from agent.screens import terminal

            self._terminal = terminal.Terminal(lambda: self._senses.level, lambda: self._senses.speaking)
        self._screen = self._terminal or (
            JsonScreen(look_at_keyboard)
            if options.json
            else PlainScreen(echo_typed=not self._at_keyboard, find_look=look_at_keyboard)
        )
        self._progress_lines = ProgressLines(redraw=False)
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()

    async def play(self, opening: Callable[[], Reply], backend: Backend | None) -> None:
        self._loop, senses, gently = asyncio.get_running_loop(), self._senses, False
        try:
            if not self._options.typed:
                await self._open_senses()
            self._session.adjust(aloud=senses.listening, server=destination(backend))
            scripted = not (self._at_keyboard or senses.listening)
            if self._options.offers:
                self._spotting = asyncio.create_task(start_spotting(self._session))
                if scripted:
                    await self._spotting
            wait = scripted and backend is not None and not must_download(backend)
            async with running_mind(backend, self._show_progress, wait=wait, on_settled=self._clear_progress) as mind:
                silence = WAIT_SCRIPTED if scripted else WAIT_ALOUD if senses.has_voice else WAIT_TYPED
                improviser = improviser_for(mind, silence, lambda: senses.busy)
                table = Table(
                    self._session,
                    self._screen,
                    senses,
                    improviser,
                    self._inbox,
                    self._options.silence,
                    patient=scripted,
                )
                try:
                    await table.deliver(opening())
                    await self._run(table)
                    gently = True
                finally:
                    await table.close()
        finally:
            senses.close(gently=gently)

    async def _open_senses(self) -> None:
        from agent.llm.threads import in_daemon_thread

        redraw = sys.stderr.isatty() and not self._options.plain
        await in_daemon_thread(
            lambda: self._senses.open(partial(fetch, redraw=redraw), self._post, self._session.is_command)
        )
        while not self._inbox.empty():  # Whatever was said before we began.
            self._inbox.get_nowait()
        if self._senses.listening:
            notice("The microphone is on. Speech is written down on this computer, and no audio is kept.")

    async def _run(self, table: Table) -> None:
        if not self._terminal:
            read_lines(self._typed, self._keyboard_closed)
            try:
                await table.run()
            finally:
                self._screen.hide()
            return
        typing = asyncio.create_task(self._terminal.read(self._typed))
        playing = asyncio.create_task(table.run())
        try:
            await asyncio.wait([typing, playing], return_when=asyncio.FIRST_COMPLETED)
            if typing.done():
                self._senses.hush()
        finally:
            typing.cancel()
            playing.cancel()
            for result in await asyncio.gather(typing, playing, return_exceptions=True):
                if isinstance(result, Exception):
                    raise result

    def _keyboard_closed(self) -> None:
        if self._at_keyboard:
            self._screen.lose_keyboard()
        if not self._senses.listening:
            self._post(Closed())

    def _typed(self, line: str) -> None:
        if self._screen.takes(line):
            return
        if len(line) > LONGEST_LINE:
            notice(f"That line was not taken: it is longer than the limit of {LONGEST_LINE:,} characters.")
        elif not (text := tidy(line)).startswith("#"):
            self._post(Heard(text=text, source="keyboard") if text else Enter())

    def _post(self, item: Input) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._inbox.put_nowait, item)

    def _show_progress(self, progress: Progress) -> None:
        if self._terminal:
            self._terminal.progress = describe(progress, cells=6).replace(f" {progress.title}", "")
        else:
            self._progress_lines(progress)

    def _clear_progress(self) -> None:
        if self._terminal:
            self._terminal.progress = ""
