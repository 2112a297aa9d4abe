"""What a voice sounds like, a hundred times a second: its timbre and its pitch."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

RATE = 16_000
HOP = 160
CEPSTRA = 30
WIDTH = CEPSTRA + 1
_WINDOW = 640
_FFT = 1024
_BANDS = 48


@dataclass(frozen=True, eq=False)
class VoiceSample:
    """The features of one utterance. It is never stored."""

    seconds: float  # of speech, with silence left out
    frames: Numbers


def sample_of(samples: NDArray[np.float32]) -> VoiceSample:
    """From 16 kHz mono sound with some silence round it."""
    if len(samples) < _WINDOW:
        return VoiceSample(0.0, np.zeros((0, WIDTH)))
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::HOP] * np.hanning(_WINDOW)
    power = np.abs(np.fft.rfft(windows, _FFT)) ** 2
    bands = power @ _filters()
    level = 10 * np.log10(bands.sum(axis=1) + 1e-12)
    speech = level > max(np.percentile(level, 95) - 22, -60)
    bands, power = bands[speech], power[speech]
    cosines = np.cos(np.outer(np.arange(_BANDS) + 0.5, np.arange(1, CEPSTRA + 1)) * np.pi / _BANDS)
    cepstra = np.log(bands + 1e-12) @ cosines * np.sqrt(2 / _BANDS)
    lags = np.fft.irfft(np.sqrt(power))[:, 36:260].argmax(axis=1) + 36
    return VoiceSample(len(cepstra) * HOP / RATE, np.column_stack([cepstra, np.log(RATE / lags)]))


@cache
def _filters() -> Numbers:
    edges = 700 * np.expm1(np.linspace(np.log1p(80 / 700), np.log1p(7600 / 700), _BANDS + 2))
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    return np.column_stack([np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(_BANDS)])
