"""The interactive terminal: a scrolling transcript above a line to type on, and a status line."""

import shutil
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.patch_stdout import patch_stdout
from pydantic import JsonValue

from agent.storage.entries import FACILITATOR, Entry
from agent.ui.terminal.look import look_at_keyboard
from agent.ui.terminal.look_prompt import LookPrompt
from agent.ui.terminal.screen import WIPE, PlainScreen, notices

_METER_CELLS = 8
_WIDEST = 100  # columns
_REFRESH_SECONDS = 0.2


class Terminal(PlainScreen):
    def __init__(self, sound: Callable[[], str | float]) -> None:
        """`sound` gives the microphone's level, or else words for what is happening."""
        super().__init__(echo_typed=False, find_look=look_at_keyboard)
        self._sound = sound
        self._prompt: PromptSession[str] | None = None
        self._page: list[tuple[str, str]] | None = None  # being redrawn
        self.plain = False
        self._status = ""
        self._peeking = LookPrompt()
        self.progress = ""

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        self._status = status
        super().show(entry, state, status)

    def update(self, status: str) -> None:
        self._status = status

    def redraw(self, entries: Sequence[Entry]) -> None:
        if self.plain:
            super().redraw(entries)
            return
        if self._prompt:  # The arrow keys would bring typed lines back.
            buffer = self._prompt.default_buffer
            self._prompt.history = buffer.history = InMemoryHistory()
            buffer.reset(buffer.document)
        self._page = [("[ZeroWidthEscape]", WIPE), *(("", f"{text}\n") for text in notices)]
        self.echo_typed = True
        for entry in entries:
            super().show(entry, {}, "")
        page, self._page, self.echo_typed = self._page, None, False
        print_formatted_text(FormattedText(page), end="")

    def peek(self, name: str, text: str) -> None:
        (super().peek if self.plain else self._peeking.ask)(name, text)

    def go_plain(self) -> None:
        """From now on it is a plain screen, and `read` returns."""
        self.plain = True
        if self._prompt and self._prompt.app.is_running and not self._prompt.app.is_done:
            self._prompt.app.erase_when_done = True
            self._prompt.app.exit(result="#")

    def hide(self) -> None:
        super().hide()
        self._peeking.hide()

    def write(self, label: str, text: str) -> None:
        if self.plain:
            super().write(label, text)
            return
        colour = "" if label.startswith(">") else "ansicyan" if label == f"{FACILITATOR}:" else "ansimagenta"
        width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
        wrapped = textwrap.fill(f"{label} {text}", max(width, len(label) + 10), subsequent_indent="  ")
        pieces = [(f"bold {colour}", label), ("", f"{wrapped[len(label) :]}\n")]
        if self._page is None:
            print_formatted_text(FormattedText(pieces), end="")
        else:
            self._page += pieces

    async def read(self, on_line: Callable[[str], None], keys: Mapping[str, Callable[[], str]]) -> None:
        """Returns at Ctrl-C or Ctrl-D. On an empty line, each of `keys` enters its line at once."""
        bindings = KeyBindings()
        self._prompt = prompt = PromptSession[str](
            "> ", bottom_toolbar=self._status_line, refresh_interval=_REFRESH_SECONDS, key_bindings=bindings
        )
        for key, line in keys.items():
            bindings.add(key, filter=Condition(lambda: not prompt.default_buffer.text))(partial(_enter, on_line, line))
        with patch_stdout():
            while not self.plain:
                try:
                    # Its own handler would print a traceback over the game, and wait for Enter.
                    typed = prompt.prompt_async(
                        pre_run=lambda: self._peeking.join(prompt.app), set_exception_handler=False
                    )
                    on_line(await typed)
                except (EOFError, KeyboardInterrupt):
                    return

    def _status_line(self) -> str:
        if not isinstance(sound := self._sound(), str):
            sound = f"Mic [{('#' * round(sound * _METER_CELLS)).ljust(_METER_CELLS)}]"
        return " " + " | ".join(part for part in (self._status, sound, self.progress) if part)


def _enter(on_line: Callable[[str], None], line: Callable[[], str], _press: object) -> None:
    on_line(line())
