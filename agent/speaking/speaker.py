"""An output device, and a record of when it was audible."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from agent.sound import Samples, close_stream, open_stream

# The room rings on after the last sample, and wireless speakers lag by more than they report.
TAIL_SECONDS = 0.3
_HISS = 0.0002  # -74 dB: too faint to hear, but not the digital silence that lets a speaker doze
_REMEMBERED_SPANS = 64
_noise = np.random.default_rng(0)


def hiss(frames: int) -> Samples:
    return _noise.uniform(-_HISS, _HISS, frames).astype(np.float32)


class Speaker:
    """Plays one clip at a time. The stream stays open, since starting a device clips the first word."""

    def __init__(self, device: int | None = None) -> None:
        self.waking = False
        """While true, gaps are filled with a faint hiss that wakes a Bluetooth speaker."""
        self.blocks_played = 0
        self.on_played: Callable[[Samples, int, float], None] = lambda _block, _rate, _at: None
        """Given each mono block, silent or not, with its rate and the monotonic time. It must only copy."""
        self._lock = threading.Lock()
        self._clip: Samples = np.zeros(0, np.float32)
        self._spans: deque[tuple[float, float]] = deque(maxlen=_REMEMBERED_SPANS)
        self._bell: Samples = np.zeros(0, np.float32)
        self.audible_until = 0.0
        """When the last sample given to the device will have been played."""
        self.rate = 0
        self._stream = open_stream("output", self._fill, device)
        self.rate = int(self._stream.samplerate)
        self.latency = float(self._stream.latency)

    @property
    def playing(self) -> bool:
        """Whether some of the clip has yet to be given to the device."""
        return len(self._clip) > 0

    def play(self, samples: Samples) -> None:
        """Replace what is playing with mono samples at `rate`."""
        with self._lock:
            self._clip = samples

    def ring(self, samples: Samples) -> None:
        """Mix in a sound that can't be taken for speech, and so doesn't count as having `sounded`."""
        with self._lock:
            self._bell = samples

    def stop(self) -> None:
        with self._lock:
            self._clip = self._bell = np.zeros(0, np.float32)

    def sounded(self, at: float) -> bool:
        with self._lock:
            return any(began <= at <= ended for began, ended in reversed(self._spans))

    def close(self) -> None:
        self.stop()
        close_stream(self._stream)

    def _fill(self, block: Samples, frames: int, _times: Any, _status: Any) -> None:
        self._mix(block, frames)
        if self.rate:  # The first block can come before the stream is handed back.
            self.on_played(block[:, 0].copy(), self.rate, time.monotonic())

    def _mix(self, block: Samples, frames: int) -> None:
        self.blocks_played += 1
        block[:] = hiss(frames)[:, np.newaxis] if self.waking else 0
        with self._lock:
            bell, self._bell = self._bell[:frames], self._bell[frames:]
            block[: len(bell)] += bell[:, np.newaxis]
            part, self._clip = self._clip[:frames], self._clip[frames:]
            if not len(part):
                return
            block[: len(part)] += part[:, np.newaxis]
            now = time.monotonic()
            # A device that asks for several blocks at once plays them one after another.
            self.audible_until = max(now + self.latency, min(self.audible_until, now + 1)) + len(part) / self.rate
            began = self._spans.pop()[0] if self._spans and now <= self._spans[-1][1] else now
            self._spans.append((began, self.audible_until + TAIL_SECONDS))
