"""The interactive terminal: a scrolling transcript above a line to type on, and a status line."""

import shutil
import textwrap
from collections.abc import Callable

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.patch_stdout import patch_stdout
from pydantic import JsonValue

from agent.screens.peeking import Peeking
from agent.screens.screen import PlainScreen
from agent.storage.entries import FACILITATOR, Entry

_METER_CELLS = 8
_WIDEST = 100  # columns
_REFRESH_SECONDS = 0.2


class Terminal(PlainScreen):
    def __init__(self, level: Callable[[], float | None], speaking: Callable[[], bool]) -> None:
        super().__init__(echo_typed=False)
        self._level, self._speaking = level, speaking
        self._status = ""
        self._peeking = Peeking()
        self.progress = ""

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        self._status = status
        super().show(entry, state, status)

    def update(self, status: str) -> None:
        self._status = status

    def peek(self, name: str, text: str) -> None:
        self._peeking.ask(name, text)

    def hide(self) -> None:
        self._peeking.hide()

    def write(self, label: str, text: str) -> None:
        colour = "" if label.startswith(">") else "ansicyan" if label == f"{FACILITATOR}:" else "ansimagenta"
        width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
        wrapped = textwrap.fill(f"{label} {text}", max(width, len(label) + 10), subsequent_indent="  ")
        print_formatted_text(FormattedText([(f"bold {colour}", label), ("", wrapped[len(label) :])]))

    async def read(self, on_line: Callable[[str], None]) -> None:
        """Returns at Ctrl-C or Ctrl-D."""
        prompt: PromptSession[str] = PromptSession(
            "> ", bottom_toolbar=self._status_line, refresh_interval=_REFRESH_SECONDS
        )
        with patch_stdout():
            while True:
                try:
                    on_line(await prompt.prompt_async(pre_run=lambda: self._peeking.join(prompt.app)))
                except (EOFError, KeyboardInterrupt):
                    return

    def _status_line(self) -> str:
        level, sound = self._level(), ""
        if self._speaking():
            sound = "Speaking (Enter stops me)"
        elif level is not None:
            sound = f"Mic [{('#' * round(level * _METER_CELLS)).ljust(_METER_CELLS)}]"
        return " " + " | ".join(part for part in (self._status, sound, self.progress) if part)
