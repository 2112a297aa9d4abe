"""One microphone's frames, scored for speech, each with the gain that it needs."""

from typing import NamedTuple

from agent.audio.devices import Samples
from agent.audio.stt.cries import Cries
from agent.audio.stt.detector import Detector
from agent.audio.stt.gain import Gain
from agent.audio.stt.turns import BEGINS

# Left to run, the detector grows too dull for a bare "yes". It is reset after this many frames with no hint of speech.
_QUIET_FRAMES, _QUIET_SCORE = 32, 0.2
_DETECTORS_MEMORY = 1.0  # seconds: a murmur may follow a shout. Words and voices are better told at a steady gain.


class Frame(NamedTuple):
    samples: Samples
    at: float
    score: float
    over: bool = False
    """Whether our voice was sounding, in which case the laptop's `samples` have had it cancelled."""
    gain: float = 1.0
    """What would bring the `samples` up to level just now."""


class Channel:
    def __init__(self) -> None:
        self._gain, self._detectors_gain = Gain(), Gain(_DETECTORS_MEMORY)
        self._detector, self._cries = Detector(), Cries()
        self._quiet = 0

    def scored(self, samples: Samples, at: float, *, own: bool = True, over: bool = False) -> Frame:
        """Speech that is not its `own` scores nothing, and isn't brought up."""
        score = 0.0
        if own or over:
            score = self._detector.score(self._detectors_gain.raised(samples, learn=own)) * own
        if own and not over and self._cries.hears_one(samples, self._gain.noise):
            score = max(score, BEGINS)
        self._quiet = self._quiet + 1 if score < _QUIET_SCORE else 0
        if self._quiet == _QUIET_FRAMES:
            self.reset()
        if own:
            self._gain.follow(samples)
        return Frame(samples, at, score, over, self._gain.factor)

    def reset(self) -> None:
        self._quiet = 0
        self._detector.reset()
