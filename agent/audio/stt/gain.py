"""Brings a quiet microphone up to the level that the detector and Whisper were trained on."""

import math
from collections import deque
from itertools import islice

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME_SECONDS

# Levels are the standard deviation of a frame.
_SPEECH, _LOUDEST_NOISE, _MOST = 0.1, 0.005, 300.0
_MEMORY = 8.0  # seconds
_REMEMBERED = round(_MEMORY / FRAME_SECONDS)
# The level of speech is that of so many frames, which a knock on the table doesn't fill.
_LOUD_FRAMES = 8
_RISE = 10 ** (30 * FRAME_SECONDS / 20)  # 30 dB a second


class Gain:
    """It never turns a microphone down, and never raises the room's own noise to where it could pass for speech."""

    def __init__(self, memory: float = _MEMORY) -> None:
        """It rises again so many seconds after loud speech."""
        self.factor = 1.0
        self.noise = 0.0
        """The room's level, before the gain."""
        self._memory = round(memory / FRAME_SECONDS)
        self._levels: deque[float] = deque(maxlen=_REMEMBERED)

    def follow(self, frame: Samples) -> None:
        self._levels.append(float(frame.std()))
        self.noise = sorted(self._levels)[len(self._levels) // 10]
        speech = sorted(islice(reversed(self._levels), self._memory))[-_LOUD_FRAMES:][0]
        wanted = min(_SPEECH / (speech + 1e-9), _LOUDEST_NOISE / (self.noise + 1e-9), _MOST)
        self.factor = max(1.0, min(wanted, self.factor * _RISE))

    def raised(self, frame: Samples, *, learn: bool = True) -> Samples:
        before = self.factor
        if learn:
            self.follow(frame)
        peak = float(np.abs(frame).max())
        if peak * max(before, self.factor) > 1:
            before = self.factor = max(1.0, min(self.factor, 1 / peak))
        if math.isclose(before, self.factor):
            return frame * np.float32(before)
        return frame * np.linspace(before, self.factor, len(frame), dtype=np.float32)
