"""A microphone as 16 kHz mono blocks, stamped with when they were captured."""

import math
import queue
import time
from collections import deque
from collections.abc import Callable

import numpy as np
import soxr

from agent.audio.devices import BLOCK_SECONDS, Samples
from agent.audio.devices.basics import PERMISSION
from agent.audio.devices.connection import Connection
from agent.audio.stt.detector import RATE

ONLY_ZEROS_SECONDS = 45.0


class Microphone:
    """`name` is any part of a device's name. Raises `SoundUnavailable`.

    `on_trouble` is given a sentence to say when the device goes, comes back or gives only zeros, from any thread.
    """

    def __init__(self, name: str | None = None, on_trouble: Callable[[str], None] = lambda _line: None) -> None:
        self._on_trouble = on_trouble
        self._blocks: queue.SimpleQueue[tuple[Samples, int, float, bool]] = queue.SimpleQueue()
        self._connection = Connection("input", name, self._copy, on_trouble=on_trouble)
        self._resampler: soxr.ResampleStream | None = None

    @property
    def name(self) -> str:
        """The device in use, or the last that was."""
        return self._connection.device.name

    @property
    def connected(self) -> bool:
        return self._connection.up

    @property
    def device_rate(self) -> int:
        return self._connection.rate

    def read(self, timeout: float) -> tuple[Samples, float] | None:
        """The next block and the monotonic time of its last sample, or None if nothing came."""
        try:
            block, rate, arrived, after_gap = self._blocks.get(timeout=timeout)
        except queue.Empty:
            return None
        resampler = self._resampler
        if resampler is None or (rate, self.name) != self._source:
            resampler = self._begin(rate)
        self._watch_for_zeros(block, rate)
        samples = resampler.resample_chunk(block.mean(axis=1, dtype=np.float32))
        self._seconds_in += len(block) / rate
        self._seconds_out += len(samples) / RATE
        # A busy machine delivers blocks late but never early, so the promptest recent one sets the clock.
        if after_gap:
            self._origins.clear()
        self._origins.append(arrived - self._seconds_in)
        return samples, min(self._origins) + self._seconds_out

    def close(self) -> None:
        self._connection.close()
        self._resampler = None  # soxr complains at exit of any that is left.

    def _begin(self, rate: int) -> soxr.ResampleStream:
        self._source = rate, self.name
        self._seconds_in = self._seconds_out = self._only_zeros = 0.0
        self._origins: deque[float] = deque(maxlen=round(2 / BLOCK_SECONDS))
        self._resampler = soxr.ResampleStream(rate, RATE, 1, dtype="float32")
        return self._resampler

    def _watch_for_zeros(self, block: Samples, rate: int) -> None:
        """Only until its first sound: noise suppression gives zeros whenever a table is quiet."""
        self._only_zeros = -math.inf if block.any() else self._only_zeros + len(block) / rate
        if self._only_zeros >= ONLY_ZEROS_SECONDS:
            self._only_zeros = -math.inf
            self._on_trouble(f"The microphone has given only silence so far. Unmute it, and {PERMISSION}.")

    def _copy(self, block: Samples, rate: int, after_gap: bool) -> None:
        self._blocks.put((block.copy(), rate, time.monotonic(), after_gap))
