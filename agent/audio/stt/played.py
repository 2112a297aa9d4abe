"""What the speaker has lately played, at the microphone's rate."""

from collections import deque

import numpy as np
import soxr

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE

_KEPT = 6 * RATE
_BLOCKS_WAITING, _BLOCKS_TIMED = 500, 100
# A block this late means that the device ran dry or was reopened.
_BREAK_SECONDS = 0.25


class Played:
    """Samples are numbered from the first one played. `add` is for the audio callback, and the rest for one thread."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Samples, int, float]] = deque(maxlen=_BLOCKS_WAITING)
        self._rate = 0
        self._resampler: soxr.ResampleStream | None = None
        self._samples: Samples = np.zeros(0, np.float32)
        self._count = 0
        self._seconds = 0.0
        self._origins: deque[float] = deque(maxlen=_BLOCKS_TIMED)

    def add(self, block: Samples, rate: int, at: float) -> None:
        self._waiting.append((block.copy(), rate, at))

    def number_at(self, at: float) -> int | None:
        """Which sample was being handed to the device at that time, or None if none ever has been."""
        while self._waiting:
            self._take(*self._waiting.popleft())
        # A busy machine asks for blocks late but never early, so the promptest recent one sets the clock.
        return round((at - min(self._origins)) * RATE) if self._origins else None

    def between(self, start: int, end: int) -> Samples:
        """With silence for what is not in hand."""
        first = self._count - len(self._samples)
        samples = np.zeros(end - start, np.float32)
        low, high = max(start, first), min(end, self._count)
        if low < high:
            samples[low - start : high - start] = self._samples[low - first : high - first]
        return samples

    def _take(self, block: Samples, rate: int, at: float) -> None:
        if self._resampler is None or rate != self._rate:
            self._rate, self._resampler = rate, soxr.ResampleStream(rate, RATE, 1, dtype="float32")
            self._seconds = self._count / RATE
            self._origins.clear()
        if self._origins and at - self._seconds - self._origins[-1] > _BREAK_SECONDS:
            self._origins.clear()
        self._origins.append(at - self._seconds)
        self._seconds += len(block) / rate
        fresh = self._resampler.resample_chunk(block)
        self._count += len(fresh)
        self._samples = np.concatenate([self._samples, fresh])[-_KEPT:]
