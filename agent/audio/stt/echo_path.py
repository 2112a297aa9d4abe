"""The way from the speaker to the microphone: how long it takes, and what it does to a sound."""

import numpy as np
from numpy.typing import NDArray

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME

SPAN = 10
"""Frames of the room's ringing that are modelled."""
_CLEAR_PEAK = 12.0  # standard deviations
_STEADINESS = 0.9995
_TURN = np.linspace(0, np.pi, FRAME + 1, dtype=np.float32)  # each frequency's radians for one sample of delay
_LEAST_DRIFT, _MOST_DRIFT = 10e-6 * FRAME, 300e-6 * FRAME


def find_echo(heard: Samples, played: Samples) -> int | None:
    """Where in the longer `played` the sound of `heard` begins, if it is clearly there (GCC-PHAT)."""
    size = 1 << len(played).bit_length()
    taper = np.minimum(1, np.hanning(len(heard)) * 20)  # Cut edges would match each other.
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard * taper, size).conj()
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size)[: len(played) - len(heard) + 1])
    best = int(match.argmax())
    return best if match[best] > _CLEAR_PEAK * np.sqrt(np.mean(match**2)) else None


class EchoPath:
    """Learns to predict the echo, and holds still while someone talks: a partitioned frequency-domain Kalman filter.

    `gain` is a first guess at the echo's power over the played sound's.
    """

    def __init__(self, gain: float, drift: float = 0.0) -> None:
        self.drift = drift
        """Samples by which the echo slips each frame: two devices' clocks never quite agree."""
        shape = (SPAN, FRAME + 1)
        self._played = np.zeros(shape, np.complex64)
        self._weights = np.zeros(shape, np.complex64)
        self._doubt = np.ones(shape, np.float32) * gain * 0.4 ** np.arange(SPAN, dtype=np.float32)[:, np.newaxis]
        self._unexplained = np.zeros(FRAME + 1, np.float32)

    def predict(self, heard: Samples, played: Samples) -> Samples:
        """The echo in the frame `heard`, given the two frames `played` that end with it."""
        self._played = np.concatenate([np.fft.rfft(played)[np.newaxis], self._played[:-1]])
        echo = np.fft.irfft((self._played * self._weights).sum(axis=0))[FRAME:].astype(np.float32)

        error = np.fft.rfft(np.concatenate([np.zeros(FRAME, np.float32), heard - echo]))
        self._unexplained = 0.5 * self._unexplained + 0.5 * np.abs(error) ** 2
        power = np.abs(self._played) ** 2
        step = self._doubt / ((self._doubt * power).sum(axis=0) + self._unexplained + 1e-9)
        change = np.fft.irfft(step * self._played.conj() * error)
        self._weights += np.fft.rfft(change[:, :FRAME], 2 * FRAME)
        self._doubt *= _STEADINESS * (1 - 0.25 * step * power)
        self._doubt += (1 - _STEADINESS) * np.abs(self._weights) ** 2
        self._follow_drift(echo, error)
        return echo

    def rest(self) -> None:
        """Let a frame go by with nothing played. The clocks drift all the same, unless they are really one."""
        if abs(self.drift) > _LEAST_DRIFT:
            self._weights *= np.exp(-1j * _TURN * self.drift)

    def _follow_drift(self, echo: Samples, error: NDArray[np.complexfloating]) -> None:
        """A phase-locked loop. An echo that comes late leaves an error shaped like its own slope."""
        slope = -1j * _TURN * np.fft.rfft(np.concatenate([np.zeros(FRAME, np.float32), echo]))
        trust = 1 / (self._unexplained + 1e-9)
        late = float((trust * (error * slope.conj()).real).sum() / ((trust * np.abs(slope) ** 2).sum() + 2 * FRAME))
        self.drift = float(np.clip(self.drift + 0.03 * late, -_MOST_DRIFT, _MOST_DRIFT))
        self._weights *= np.exp(-1j * _TURN * (self.drift + 0.5 * late))
