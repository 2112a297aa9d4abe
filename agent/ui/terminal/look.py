"""One player's look at their hand, on the terminal's alternate screen, which has no scrollback."""

import os
import sys
import textwrap
from contextlib import suppress
from typing import TYPE_CHECKING

from agent.ui.terminal.keyboard import at_keyboard, can_redraw

if TYPE_CHECKING:
    from prompt_toolkit.output import Output

_SPARE_ROWS = 4  # a gap, what to press and an echoed Enter; some terminals keep what scrolls off even this screen


class Look:
    """A cover, then the hand, then nothing. Each Enter turns the page."""

    def __init__(self, terminal: "Output") -> None:
        self._terminal = terminal
        self._pages: list[list[str]] = []

    @property
    def open(self) -> bool:
        return bool(self._pages)

    def begin(self, name: str, text: str) -> None:
        if not self.open:
            self._terminal.enter_alternate_screen()
        rows, columns = self._terminal.get_size()
        self._pages = pages(name, text, rows, columns)
        self._draw(self._pages[0])

    def turn(self) -> None:
        if len(self._pages) > 1:
            del self._pages[0]
            self._draw(self._pages[0])
        else:
            self.end()

    def end(self) -> None:
        if self.open:
            self._pages = []
            with suppress(OSError):  # The terminal has gone, and the hand with it.
                self._draw([])
                self._terminal.quit_alternate_screen()
                self._terminal.flush()

    def _draw(self, lines: list[str]) -> None:
        terminal = self._terminal
        # Row by row, as some terminals answer "clear the screen" by saving it to scrollback.
        for row in range(terminal.get_size().rows, 0, -1):
            terminal.cursor_goto(row, 0)
            terminal.erase_end_of_line()
        terminal.write("\r\n".join(lines))
        terminal.flush()


def pages(name: str, text: str, rows: int, columns: int) -> list[list[str]]:
    """The cover, and the hand in as many screenfuls as it takes."""

    def wrapped(words: str) -> list[str]:
        return [part for line in words.splitlines() for part in textwrap.wrap(line, max(1, columns - 1)) or [""]]

    hand, height = wrapped(text) or [""], max(1, rows - _SPARE_ROWS)
    found = [wrapped(f"Pass the laptop to {name}. {name}: press Enter to look.")]
    for top in range(0, len(hand), height):
        ask = "Press Enter for more." if top + height < len(hand) else "Press Enter to hide."
        found.append([*hand[top : top + height], "", *wrapped(ask)])
    return found


def look_at_keyboard() -> Look | None:
    """On the terminal that is being typed at, wherever output is redirected. None if it can't be erased."""
    if not (at_keyboard() and can_redraw()):
        return None
    from prompt_toolkit.output import create_output

    terminal = sys.stderr
    if sys.platform != "win32":
        with suppress(OSError):
            terminal = os.fdopen(os.open(os.ttyname(sys.stdin.fileno()), os.O_WRONLY | os.O_NOCTTY), "w")
    return Look(create_output(terminal)) if terminal.isatty() else None
