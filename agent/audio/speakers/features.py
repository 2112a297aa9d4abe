"""What a voice sounds like, a hundred times a second: its spectrum and its pitch.

Stored voiceprints are statistics of these features, so a change to the bands or the pitches needs a new format.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float32]

BANDS = 80
STEPS_PER_OCTAVE = 36
PITCHES = 3 * STEPS_PER_OCTAVE  # from 60 to 480 Hz
UNVOICED = -1
FRAMES_PER_SECOND = 100
RATE = 16_000
MOST_SECONDS = 12
"""Of a longer sound, only excerpts are taken."""

_HOP, _WINDOW, _FFT = RATE // FRAMES_PER_SECOND, 640, 1024
_HERTZ = np.fft.rfftfreq(_FFT, 1 / RATE)
_PITCH_BINS = 193  # up to 3 kHz
# Speech is within 25 dB of the sounds round it and 5 dB above the room's noise, unless it is plainly a held note.
_RANGE, _ABOVE_NOISE, _SILENT = 10**-2.5, 3.2, 1e-7
# A murmur may follow a shout, so loudness is judged over this many frames. It is 10 to 45 dB fainter, and
# unlike a creak or a hiss it has a pitch.
_NEARBY, _MURMUR, _FAINTEST = 81, 0.1, 10**-4.5
_VOICED, _HELD_NOTE = 0.15, 0.4
_FLOOR = 1e-4


@dataclass(frozen=True, eq=False)
class VoiceSample:
    """The features of one utterance. It is never stored."""

    seconds: float
    """Of speech, with silence left out."""
    spectra: Numbers
    """Each frame's log power in each band, relative to the loudness of the speech round it."""
    pitches: NDArray[np.intp]
    """Each frame's step on the scale of pitches, or `UNVOICED`."""
    noise: Numbers
    """The power in each band between the words."""
    levels: Numbers
    """The loudness that each frame's spectrum is relative to."""
    places: NDArray[np.intp]
    """The index of the sample in the middle of each frame."""
    loudness: Numbers
    """Of every frame of the sound, speech or not."""

    def between(self, start: int, end: int) -> "VoiceSample":
        """The speech from one sample of the sound to another."""
        kept = slice(*np.searchsorted(self.places, [start, end]))
        frames = {name: getattr(self, name)[kept] for name in ("spectra", "pitches", "levels", "places")}
        return replace(self, seconds=len(frames["places"]) / FRAMES_PER_SECOND, **frames)


def sample_of(samples: Numbers) -> VoiceSample:
    """From 16 kHz mono sound with some silence round it."""
    sound = np.nan_to_num(_excerpts(np.asarray(samples, np.float32)), posinf=0, neginf=0)
    sound = np.pad(sound, (0, max(0, _WINDOW - len(sound))))
    windows = np.lib.stride_tricks.sliding_window_view(sound, _WINDOW)[::_HOP]
    amplitudes = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW).astype(np.float32), _FFT))
    bands = np.square(amplitudes) @ _filters()
    pitches, clarity = _pitches(amplitudes)

    loudness = _loudness(bands)
    noise = bands[loudness <= np.percentile(loudness, 12)].mean(axis=0)
    top = np.float32(np.percentile(loudness, 95))
    peaks = np.maximum(_peaks(loudness), top * _FAINTEST)
    speech = loudness > np.maximum(peaks * _RANGE, _SILENT)
    speech &= (loudness > _loudness(noise) * _ABOVE_NOISE) | (clarity > _HELD_NOTE)
    murmured = speech & (clarity > _VOICED) & (peaks < top * _MURMUR)
    speech &= (loudness > top * _RANGE) | around(murmured, _NEARBY // 2).any(axis=1)
    levels = np.asarray(peaks[speech] / 2, np.float32)
    return VoiceSample(
        seconds=float(speech.sum() / FRAMES_PER_SECOND * max(1, len(samples) / len(sound))),
        spectra=np.log(_smoothed(bands)[speech] / levels[:, None] + _FLOOR),
        pitches=pitches[speech],
        noise=noise,
        levels=levels,
        places=np.flatnonzero(speech) * _HOP + _WINDOW // 2,
        loudness=loudness,
    )


def around(values: NDArray[Any], reach: int) -> NDArray[Any]:
    """A row for each value, of those within reach of it."""
    return np.lib.stride_tricks.sliding_window_view(np.pad(values, reach, "edge"), 2 * reach + 1)


def _excerpts(samples: Numbers) -> Numbers:
    """Single seconds from all through a long speech, which tell as much as the whole of it."""
    if len(samples) <= MOST_SECONDS * RATE:
        return samples
    starts = np.linspace(0, len(samples) - RATE, MOST_SECONDS).astype(int)
    return np.concatenate([samples[start : start + RATE] for start in starts])


def _loudness(bands: Numbers) -> Numbers:
    """Amplitudes are averaged, not powers, so that a hum in one band counts for little."""
    return np.asarray(np.square(np.sqrt(bands).mean(axis=-1)))


def _peaks(loudness: Numbers) -> Numbers:
    """Each dip is filled to the lower of the peaks beside it, so that a step in loudness stays where it is."""
    windows = np.lib.stride_tricks.sliding_window_view
    highest = windows(np.pad(loudness, _NEARBY - 1, constant_values=loudness.max()), _NEARBY).max(axis=1)
    return np.asarray(windows(highest, _NEARBY).min(axis=1), np.float32)


def _smoothed(frames: Numbers) -> Numbers:
    padded = np.pad(frames, ((1, 1), (0, 0)), mode="edge")
    return np.asarray((padded[:-2] + 2 * frames + padded[2:]) / 4, np.float32)


def _pitches(amplitudes: Numbers) -> tuple[NDArray[np.intp], Numbers]:
    """The comb of harmonics that fits each frame best, and how well. Echo upsets this less than the waveform."""
    roots = np.sqrt(amplitudes[:, :_PITCH_BINS])
    shapes = np.asarray(roots / (np.linalg.norm(roots, axis=1, keepdims=True) + 1e-9), np.float32)
    fits = _smoothed(shapes @ _combs())
    clarity = fits.max(axis=1)
    return np.where(clarity > _VOICED, fits.argmax(axis=1), UNVOICED), clarity


@cache
def _combs() -> Numbers:
    hertz, pitch = _HERTZ[:_PITCH_BINS, None], 60 * 2 ** (np.arange(PITCHES) / STEPS_PER_OCTAVE)
    harmonic = hertz / pitch
    teeth = np.cos(2 * np.pi * harmonic) * np.select([harmonic <= 0.25, harmonic < 0.75], [0, 0.5], 1)
    combs = teeth / np.sqrt(np.maximum(hertz, pitch)) * np.clip((3000 - hertz) / 1500, 0, 1)
    return np.asarray(combs / np.linalg.norm(np.maximum(combs, 0), axis=0), np.float32)


@cache
def _filters() -> Numbers:
    """Triangles on a scale like the mel, but with more of them high up, where voices differ more than words do."""
    edges = 1000 * np.expm1(np.linspace(np.log1p(0.07), np.log1p(7.6), BANDS + 2))
    filters = np.column_stack([np.interp(_HERTZ, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)])
    return np.asarray(filters / filters.sum(axis=0), np.float32)
