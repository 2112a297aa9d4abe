"""An output device, and a record of when it was audible."""

import threading
import time
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from agent.audio.devices import BLOCK_SECONDS, Samples
from agent.audio.devices.connection import Connection

# The room rings on after the last sample, and wireless speakers lag by more than they report.
TAIL_SECONDS = 0.3
_HISS = 0.0002  # -74 dB: too faint to hear, but not the digital silence that lets a speaker doze
_REMEMBERED_SPANS = 64
_noise = np.random.default_rng(0)


def hiss(frames: int) -> Samples:
    return _noise.uniform(-_HISS, _HISS, frames).astype(np.float32)


class Playback:
    """Plays one clip at a time. The stream stays open, since starting a device clips the first word.

    `name` is any part of a device's name. With `only`, no other may stand in for it. Raises `SoundUnavailable`.
    `on_trouble` is given a sentence, from any thread, when the device goes or comes back. Between the two, clips are
    dropped.
    """

    def __init__(
        self,
        *,
        name: str | None = None,
        on_trouble: Callable[[str], None] = lambda _line: None,
        only: bool = False,
    ) -> None:
        self.waking = False
        """While true, gaps are filled with a faint hiss that wakes a Bluetooth speaker."""
        self.blocks_played = 0
        self.dropped = False
        """Whether the last clip was lost, in whole or in part, for want of a device."""
        self.on_played: Callable[[Samples, int, float], None] = lambda _block, _rate, _at: None
        """Given each mono block, silent or not, with its rate and the monotonic time. It must only copy."""
        self._lock = threading.Lock()
        self._clip: Samples = np.zeros(0, np.float32)
        self._spans: deque[tuple[float, float]] = deque(maxlen=_REMEMBERED_SPANS)
        self._bell: Samples = np.zeros(0, np.float32)
        self.audible_until = 0.0
        """When the last sample given to the device will have been played."""
        self.rate = 0
        """The first device's, for good: what goes to a later one with another rate is converted."""
        self._converter: soxr.ResampleStream | None = None
        self._converted: Samples = np.zeros(0, np.float32)
        self._connection = Connection("output", name, self._fill, on_trouble=on_trouble, on_down=self._skip, only=only)
        self.rate = self._connection.rate

    @property
    def name(self) -> str:
        """The device in use, or the last that was."""
        return self._connection.device.name

    @property
    def connected(self) -> bool:
        return self._connection.up

    @property
    def latency(self) -> float:
        return self._connection.latency

    @property
    def playing(self) -> bool:
        """Whether some of the clip has yet to be given to the device."""
        return len(self._clip) > 0

    def play(self, samples: Samples) -> None:
        """Replace what is playing with mono samples at `rate`."""
        with self._lock:
            self.dropped = not self.connected
            self._clip = samples[:0] if self.dropped else samples

    def ring(self, samples: Samples) -> None:
        """Mix in a sound that can't be taken for speech, and so doesn't count as having `sounded`."""
        with self._lock:
            self._bell = samples if self.connected else samples[:0]

    def stop(self) -> None:
        with self._lock:
            self._clip = self._bell = np.zeros(0, np.float32)

    def sounded(self, at: float) -> bool:
        with self._lock:
            return any(began <= at <= ended for began, ended in reversed(self._spans))

    def close(self) -> None:
        self.stop()
        self._connection.close()
        self._converter = None  # soxr complains at exit of any that is left.

    def _skip(self) -> None:
        """Stands in for the device, so that nobody waits for it."""
        self.blocks_played += 1
        self.dropped = self.dropped or self.playing
        self.stop()

    def _fill(self, block: Samples, rate: int, after_gap: bool) -> None:
        frames = len(block)
        if not self.rate:  # The first block can come before the connection is handed back.
            block.fill(0)
        elif rate == self.rate:
            block[:] = self._next(frames)[:, np.newaxis]
        else:
            if after_gap or self._converter is None:
                self._converter = soxr.ResampleStream(self.rate, rate, 1, dtype="float32", quality="LQ")
            while len(self._converted) < frames:
                more = self._converter.resample_chunk(self._next(round(self.rate * BLOCK_SECONDS)))
                self._converted = np.concatenate([self._converted, more])
            block[:], self._converted = self._converted[:frames, np.newaxis], self._converted[frames:]

    def _next(self, frames: int) -> Samples:
        self.blocks_played += 1
        block = hiss(frames) if self.waking else np.zeros(frames, np.float32)
        with self._lock:
            bell, self._bell = self._bell[:frames], self._bell[frames:]
            block[: len(bell)] += bell
            part, self._clip = self._clip[:frames], self._clip[frames:]
            block[: len(part)] += part
            if len(part):
                self._note_audible(len(part) / self.rate)
        self.on_played(block.copy(), self.rate, time.monotonic())
        return block

    def _note_audible(self, seconds: float) -> None:
        now = time.monotonic()
        # A device that asks for several blocks at once plays them one after another.
        self.audible_until = max(now + self.latency, min(self.audible_until, now + 1)) + seconds
        began = self._spans.pop()[0] if self._spans and now <= self._spans[-1][1] else now
        self._spans.append((began, self.audible_until + TAIL_SECONDS))
