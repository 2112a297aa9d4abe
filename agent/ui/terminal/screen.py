"""The two plain screens: lines for people, and JSON Lines for programs."""

import json
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from pydantic import JsonValue

from agent.language.address import taught
from agent.storage.entries import Entry, Line
from agent.ui.terminal.backlog import backlog
from agent.ui.terminal.keyboard import can_redraw
from agent.ui.terminal.look import Look

NOT_PRIVATE = 'Hands can\'t be kept private here. "Facilitator, open hands" shows them.'
WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The scrollback goes last, since some terminals clear the screen into it.

notices: deque[str] = deque(maxlen=8)
"""The latest, which a redrawn screen still needs: one has the board's address."""


class Screen(Protocol):
    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None: ...

    def update(self, status: str) -> None:
        """The status has changed with nothing said, as a clock does."""

    def redraw(self, entries: Sequence[Entry]) -> None:
        """Wipe all that has been shown, as far as that can be done. These are the latest lines that are left."""

    def peek(self, name: str, text: str) -> None:
        """Offer `text` to that player's eyes only. Returns at once."""

    def hide(self) -> None:
        """End any look."""


def notice(text: str) -> None:
    """Something about the program, as opposed to the game. Safe from any thread."""
    notices.append(text := taught(text))
    aside(text)


def aside(text: str) -> None:
    """A notice that no other screen needs."""
    backlog.print(text, sys.stderr)


class LineScreen:
    """What both plain screens do about hands. Whoever gives `find_look` must offer each typed line to `takes`."""

    def __init__(self, find_look: Callable[[], Look | None] | None = None) -> None:
        self._find_look = find_look
        self.on_trouble: Callable[[str], None] = notice
        self._look: Look | None = None
        self._lock = threading.RLock()  # The keyboard has a thread of its own.

    def update(self, status: str) -> None:
        pass

    def redraw(self, entries: Sequence[Entry]) -> None:
        pass

    def peek(self, name: str, text: str) -> None:
        with self._lock:
            self._look = self._look or (self._find_look and self._find_look())
            if self._look:
                backlog.hold()
                self._look.begin(name, text)
            else:
                self.on_trouble(NOT_PRIVATE)

    def hide(self) -> None:
        with self._lock:
            if self._look:
                self._look.end()
                backlog.release()

    def takes(self, line: str) -> bool:
        """Whether it was a look's Enter. Words end the look instead, and are the game's."""
        with self._lock:
            if not (self._look and self._look.open):
                return False
            if bare := not line.strip():
                self._look.turn()
            if not (bare and self._look.open):
                self.hide()
            return bare

    def lose_keyboard(self) -> None:
        """With no Enter to come, a look could never be ended."""
        with self._lock:
            self.hide()
            self._look = self._find_look = None


class JsonScreen(LineScreen):
    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        record: dict[str, object] = {
            "speaker": entry.heard.speaker if entry.heard else None,
            "text": entry.heard.text if entry.heard else None,
            "outcome": entry.outcome,
            "said": [line.text for line in entry.said],
            "said_by": [line.speaker for line in entry.said],
            "state": state,
        }
        if entry.span:
            record |= {"start": round(entry.span[0], 2), "end": round(entry.span[1], 2)}
        backlog.print(json.dumps(record), sys.stdout)


class PlainScreen(LineScreen):
    """A transcript that only ever grows, so that a screen reader or a file can follow it."""

    def __init__(self, *, echo_typed: bool, find_look: Callable[[], Look | None] | None = None) -> None:
        super().__init__(find_look)
        self.echo_typed = echo_typed
        self._last: Line | None = None

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        if (heard := entry.heard) and (self.echo_typed or heard.source != "keyboard" or heard.page):
            self.write(f"> {heard.speaker}:" if heard.speaker else ">", heard.text)
        last = self._last if entry.follows is not None else None
        for line in paragraphs(entry.said):
            goes_on = last and (last.speaker, last.story) == (line.speaker, line.story)
            self.write(" " if goes_on else f"{line.speaker}:", line.text)
            last = self._last = line

    def redraw(self, entries: Sequence[Entry]) -> None:
        """Nothing is printed again, or a screen reader would read it all out."""
        if sys.stdout.isatty() and can_redraw():
            backlog.print(WIPE, sys.stdout)

    def write(self, label: str, text: str) -> None:
        backlog.print(f"{label} {text}", sys.stdout)


def paragraphs(lines: tuple[Line, ...]) -> list[Line]:
    """Runs one speaker's lines together, keeping the story apart from the bookkeeping."""
    joined: list[Line] = []
    for line in lines:
        if joined and (joined[-1].speaker, joined[-1].story) == (line.speaker, line.story):
            joined[-1] = line.but(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined
