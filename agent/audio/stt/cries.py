"""Notices screams and wails, which the voice detector was not trained on and mostly misses."""

from collections import deque

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME, RATE

_LAGS = slice(RATE // 1000, RATE // 100)  # pitches from 100 Hz to 1 kHz
_ABOVE_NOISE, _BELOW_PEAK = 30.0, 0.25  # ratios of level
_PITCHED, _STEADY = 0.55, 0.97  # correlations: with itself a period later, and with its spectrum of a moment ago
_LOOKED_AT, _MOST_OF_THEM, _A_MOMENT = 10, 6, 3  # frames
_WINDOW = np.hanning(FRAME).astype(np.float32)


class Cries:
    """A cry is loud, has a pitch, and lasts. Unlike a bell or one of our blips, it wavers."""

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_LOOKED_AT)
        self._alike: deque[bool] = deque(maxlen=_LOOKED_AT)
        self._spectra: deque[Samples] = deque(maxlen=_A_MOMENT + 1)

    def hears_one(self, frame: Samples, noise: float) -> bool:
        self._levels.append(level := float(frame.std()))
        loud = level > max(_ABOVE_NOISE * noise, _BELOW_PEAK * max(self._levels))
        self._alike.append(loud and self._wavers_in_pitch(frame))
        return loud and sum(self._alike) >= _MOST_OF_THEM

    def _wavers_in_pitch(self, frame: Samples) -> bool:
        spectrum = np.abs(np.fft.rfft((frame - frame.mean()) * _WINDOW, 2 * FRAME))
        self._spectra.append(spectrum := (spectrum / (np.linalg.norm(spectrum) + 1e-12)).astype(np.float32))
        likeness = np.fft.irfft(np.square(spectrum))[: _LAGS.stop]
        period = _LAGS.start + int(likeness[_LAGS].argmax())
        # A rumble is like itself at every short lag, where a pitch falls away and comes back.
        pitched = likeness[period] > _PITCHED * likeness[0] and likeness[:period].min() < 0
        return bool(pitched and spectrum @ self._spectra[0] < _STEADY)
