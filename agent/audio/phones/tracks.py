"""One capture from a phone, at our rate and on our clock."""

from collections import deque

import numpy as np
import soxr

from agent.audio.devices import Samples
from agent.audio.phones.inbox import Chunk
from agent.audio.stt.detector import FRAME, RATE

_CHUNKS_TIMED = 100
_SLIP = 2 * FRAME  # samples that the two clocks may drift apart before some are skipped or repeated
_KEPT = 4 * RATE


class Track:
    def __init__(self, first: Chunk) -> None:
        self.stream, self.pushed, self.arrived = first.stream, first.pushed, first.arrived
        self._rate, self._first, self._position = first.rate, first.position, first.position
        self._resampler = soxr.ResampleStream(first.rate, RATE, 1, dtype="float32")
        self._samples: Samples = np.zeros(0, np.float32)
        self._count = self._next = 0  # samples so far, and the next to be read
        self._origins: deque[float] = deque(maxlen=_CHUNKS_TIMED)

    def continues(self, chunk: Chunk) -> bool:
        fits = (chunk.stream, chunk.rate, chunk.pushed) == (self.stream, self._rate, self.pushed)
        return fits and (chunk.position - self._position) / self._rate < _KEPT / RATE

    def add(self, chunk: Chunk) -> None:
        """Sound that was lost on the way is silence, and sound that was sent twice is taken once."""
        ahead, self.arrived = chunk.position - self._position, chunk.arrived
        sent = np.frombuffer(chunk.pcm, "<i2").astype(np.float32) / 32768
        fresh = np.pad(sent, (ahead, 0)) if ahead >= 0 else sent[-ahead:]
        self._position += len(fresh)
        # The network delivers late but never early, so the promptest recent chunk sets the clock.
        self._origins.append(chunk.arrived - (self._position - self._first) / self._rate)
        resampled = self._resampler.resample_chunk(fresh)
        self._count += len(resampled)
        self._samples = np.concatenate([self._samples[-_KEPT:], resampled])

    @property
    def began(self) -> float:
        """When its first sample was captured."""
        return min(self._origins)

    @property
    def ends(self) -> float:
        return self.began + self._count / RATE

    def lacks(self, at: float) -> bool:
        """Whether the frame that begins at that time has yet to come."""
        return self._start(at) + FRAME > self._count

    def frame_at(self, at: float) -> Samples | None:
        self._next = self._start(at)
        return self._read()

    def next_frame(self) -> tuple[Samples, float] | None:
        """With the time at which it began."""
        self._next = max(self._next, self._count - len(self._samples))
        at = self.began + self._next / RATE
        return None if (frame := self._read()) is None else (frame, at)

    def _start(self, at: float) -> int:
        exact = round((at - self.began) * RATE)
        return self._next if abs(exact - self._next) <= _SLIP else exact

    def _read(self) -> Samples | None:
        start = self._next - (self._count - len(self._samples))
        if start < 0 or start + FRAME > len(self._samples):
            return None
        self._next += FRAME
        return self._samples[start : start + FRAME]
