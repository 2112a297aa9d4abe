"""Shows a model being fetched."""

import sys
from pathlib import Path

from agent.models.catalogue import MEGABYTE
from agent.models.store import Progress, prepare, prepared
from agent.screens.backlog import backlog

_BAR_CELLS = 20


def describe(progress: Progress, cells: int = _BAR_CELLS) -> str:
    """
    >>> describe(Progress("Whisper base", "downloading", 30_000_000, 120_000_000), cells=8)
    'Downloading Whisper base [##------] 30 of 120 MB'
    """
    bar = ("#" * (cells * progress.done // max(1, progress.total))).ljust(cells, "-")
    done, total = progress.done // MEGABYTE, progress.total // MEGABYTE
    return f"{progress.stage.capitalize()} {progress.title} [{bar}] {done:,} of {total:,} MB"


class ProgressLines:
    """On standard error: one bar that is redrawn, or a new line at each quarter where redrawing would be noise."""

    def __init__(self, *, redraw: bool) -> None:
        self._redraw, self._last = redraw, ("", "", -1)

    def __call__(self, progress: Progress) -> None:
        step = (progress.title, progress.stage, 4 * progress.done // max(1, progress.total))
        if self._redraw:
            print(f"\r{describe(progress):<79}", end="", file=sys.stderr, flush=True)
        elif step != self._last:
            backlog.print(describe(progress), sys.stderr)
        self._last = step


def fetch(name: str, *, redraw: bool) -> Path:
    """The model, after a download with a progress bar if this is the first time."""
    if path := prepared(name):
        return path
    try:
        return prepare(name, ProgressLines(redraw=redraw))
    finally:
        if redraw:
            print(file=sys.stderr)
