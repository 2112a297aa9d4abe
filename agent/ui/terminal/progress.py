"""Shows a model being fetched, or a recording being heard."""

import sys
from pathlib import Path

from agent.models.catalogue import MEGABYTE
from agent.models.store import ModelProgress, prepare, prepared
from agent.ui.terminal.backlog import backlog

_BAR_CELLS = 20


def describe(progress: ModelProgress, cells: int = _BAR_CELLS) -> str:
    """
    >>> describe(ModelProgress("Whisper base", "downloading", 30_000_000, 120_000_000), cells=8)
    'Downloading Whisper base [##------] 30 of 120 MB'
    """
    bar = _bar(progress.done, progress.total, cells)
    done, total = progress.done // MEGABYTE, progress.total // MEGABYTE
    return f"{progress.stage.capitalize()} {progress.title} {bar} {done:,} of {total:,} MB"


def _bar(done: int, total: int, cells: int) -> str:
    return f"[{('#' * (cells * done // max(1, total))).ljust(cells, '-')}]"


class ProgressLines:
    """On standard error: one bar that is redrawn, or a new line at each quarter where redrawing would be noise."""

    def __init__(self, *, redraw: bool) -> None:
        self._redraw, self._last = redraw, ("", "", -1)

    def __call__(self, progress: ModelProgress) -> None:
        step = (progress.title, progress.stage, 4 * progress.done // max(1, progress.total))
        if self._redraw:
            print(f"\r{describe(progress):<79}", end="", file=sys.stderr, flush=True)
        elif step != self._last:
            backlog.print(describe(progress), sys.stderr)
        self._last = step


class ListeningBar:
    """On standard error: a bar below the game's lines, or a new line at each tenth."""

    def __init__(self, *, redraw: bool) -> None:
        self._redraw, self._percent, self._drawn = redraw, -1, 0

    def __call__(self, fraction: float) -> None:
        before, self._percent = self._percent, round(100 * fraction)
        if self._redraw:
            self.draw()
        elif self._percent // 10 > before // 10:
            backlog.print(self._text(), sys.stderr)

    def draw(self) -> None:
        if self._redraw:
            self._drawn = len(self._text())
            print(f"\r{self._text()}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        """Before anything else is printed."""
        if self._drawn:
            print(f"\r{'':<{self._drawn}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

    def _text(self) -> str:
        return f"Listening {_bar(self._percent, 100, _BAR_CELLS)} {self._percent}%"


def fetch(name: str, *, redraw: bool) -> Path:
    """The model, after a download with a progress bar if this is the first time."""
    if path := prepared(name):
        return path
    try:
        return prepare(name, ProgressLines(redraw=redraw))
    finally:
        if redraw:
            print(file=sys.stderr)
