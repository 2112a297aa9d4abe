"""The microphone's level as it listens, on standard error."""

import sys

import numpy as np

from agent.app.doctor.findings import FLOOR, FULL, QUIET, decibels
from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE

_CELLS, _RANGE = 30, 60  # and the decibels that they span


class Meter:
    """One bar that is redrawn, or else a line each second that a screen reader can say."""

    def __init__(self, *, redraw: bool) -> None:
        self._redraw, self._every = redraw, RATE // 15 if redraw else RATE
        self._count, self._loudness, self._peak = 0, FLOOR, 0.0

    def add(self, block: Samples) -> None:
        if not len(block):
            return
        self._count += len(block)
        self._loudness = max(self._loudness, decibels(float(block.std())))
        self._peak = max(self._peak, float(np.abs(block).max()))
        if self._count >= self._every:
            self._show()
            self._count, self._loudness, self._peak = 0, FLOOR, 0.0

    def clear(self) -> None:
        if self._redraw:
            print(f"\r{'':<60}\r", end="", file=sys.stderr, flush=True)

    def _show(self) -> None:
        word = "too loud" if self._peak >= FULL else "good" if self._loudness >= QUIET else "quiet"
        reading = f"{self._loudness:.0f} dB, {word}" if self._peak else "silent"
        if self._redraw:
            bar = ("#" * round(_CELLS * (1 + self._loudness / _RANGE))).ljust(_CELLS, "-")
            print(f"\r  Level [{bar}] {reading:<18}", end="", file=sys.stderr, flush=True)
        else:
            print(f"  Level: {reading}", file=sys.stderr, flush=True)
