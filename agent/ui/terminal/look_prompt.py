"""Lends the terminal to a look while a prompt is running on it."""

import asyncio

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from agent.ui.terminal.look import Look


class LookPrompt:
    """While the prompt is set aside, prompt_toolkit queues whatever is printed, and keeps a half-typed line."""

    def __init__(self) -> None:
        self._hand: tuple[str, str] | None = None  # asked for, and not yet on the screen
        self._look: Look | None = None
        self._asked, self._over = asyncio.Event(), asyncio.Event()

    def ask(self, name: str, text: str) -> None:
        if self._look and self._look.open:
            self._look.begin(name, text)
        else:
            self._hand = name, text
            self._asked.set()

    def hide(self) -> None:
        self._hand = None
        self._asked.clear()
        self._end()

    def join(self, app: Application[str]) -> None:
        """Call this as each prompt starts."""
        assert app.future
        app.future.add_done_callback(lambda _: self._end())  # A prompt can't finish until it has the terminal back.
        app.create_background_task(self._serve(app))

    def _end(self) -> None:
        if self._look:
            self._look.end()
        self._over.set()

    async def _serve(self, app: Application[str]) -> None:
        while await self._asked.wait() and not app.is_done:
            typed: list[KeyPress] = []
            async with in_terminal():
                if self._hand and not app.is_done:
                    typed = await self._show(app, *self._hand)
            if not app.is_done:
                app.key_processor.feed_multiple(typed)
                app.key_processor.process_keys()

    async def _show(self, app: Application[str], name: str, text: str) -> list[KeyPress]:
        """Returns the keys that belong to the prompt. Typing ends a look, so "X-card" and Ctrl-C always work."""
        self.hide()
        self._over.clear()
        self._look = look = Look(app.output)
        typed: list[KeyPress] = []

        def read_keys() -> None:
            for press in app.input.read_keys() + app.input.flush_keys():
                if press.key == Keys.CPRResponse:  # The prompt asks where the cursor is after a resize.
                    app.renderer.report_absolute_cursor_row(1)
                elif typed or press.key in (Keys.ControlC, Keys.ControlD) or not isinstance(press.key, Keys):
                    typed.append(press)
                    look.end()
                elif press.key in (Keys.ControlM, Keys.ControlJ):
                    look.turn()
                elif press.key == Keys.Escape:
                    look.end()
            if app.input.closed or not look.open:
                self._end()

        with app.input.raw_mode(), app.input.attach(read_keys):
            try:
                look.begin(name, text)
                await self._over.wait()
            finally:
                look.end()
        return typed
