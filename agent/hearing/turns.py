"""Groups scored frames into turns of speech. No clock, thread or model."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from agent.hearing.detector import FRAME_SECONDS
from agent.sound import Samples

PATIENCE = 0.8
SHORT_PAUSE = 0.25

# Speech must be clear to begin and may be fainter to go on.
_BEGINS, _GOES_ON = 0.5, 0.35
# A clipped "yes" can score for as little as this many frames; a click scores for one.
_FEWEST_FRAMES = 2
# The detector is late for soft consonants, so this many frames are kept on each side.
_BEFORE, _AFTER = 12, 8
# No command runs longer, so past this a short pause is not worth a decode.
_LONGEST_COMMAND = 7.0
# Whisper takes 30 s at most. A long speech is split at its next short pause, or failing that its best gap.
_LONG, _TOO_LONG = 14.0, 26.0


@dataclass(frozen=True)
class Utterance:
    """Words, and when they were said: monotonic time at the microphone, or seconds into a recording."""

    text: str
    started: float
    ended: float
    samples: Samples = field(default_factory=lambda: np.zeros(0, np.float32), compare=False, repr=False)
    """Its sound at 16 kHz, for telling who spoke. It is never stored."""
    pushed: bool = False
    """Whether it was said between two taps of the talk key."""


@dataclass(frozen=True, eq=False)
class Speech:
    """A turn's sound so far. If not `final`, the speaker has paused and may go on."""

    samples: Samples
    started: float
    ended: float
    final: bool


class _Frame(NamedTuple):
    samples: Samples
    at: float
    score: float


class Turns:
    """Offers a turn at each short pause, and hands it over after `patience` seconds of silence."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.patience = patience
        self.paused: Speech | None = None
        """What was offered at the current pause; None again as soon as speech resumes."""
        self._frames: list[_Frame] = []
        self._spoken: list[int] = []

    @property
    def talking(self) -> bool:
        return len(self._spoken) >= _FEWEST_FRAMES

    def add(self, samples: Samples, at: float, score: float) -> Speech | None:
        """Take the frame that began at `at`."""
        self._frames.append(_Frame(samples, at, score))
        going_on = bool(self._spoken) and self.paused is None
        if score >= (_GOES_ON if going_on else _BEGINS):
            self._spoken.append(len(self._frames) - 1)
            self.paused = None
        if not self._spoken:
            del self._frames[:-_BEFORE]
            return None

        length = (self._spoken[-1] + 1 - self._spoken[0]) * FRAME_SECONDS
        silence = (len(self._frames) - 1 - self._spoken[-1]) * FRAME_SECONDS
        if length >= _TOO_LONG:
            return self._split()
        if silence >= (SHORT_PAUSE if length >= _LONG or not self.talking else self.patience):
            return self.finish()
        worth_decoding = SHORT_PAUSE if length <= _LONGEST_COMMAND else 2 * SHORT_PAUSE
        if self.paused is None and silence >= worth_decoding:
            self.paused = self._speech(final=False)
            return self.paused
        return None

    def finish(self) -> Speech | None:
        """End the turn now. It has the very `samples` last offered if nothing has been said since."""
        speech = None
        if self.talking:
            speech = replace(self.paused, final=True) if self.paused else self._speech(final=True)
        # Trailing silence leads in to the next turn.
        self._frames = self._frames[self._spoken[-1] + 1 :][-_BEFORE:] if self._spoken else []
        self._spoken = []
        self.paused = None
        return speech

    def _speech(self, *, final: bool) -> Speech:
        first, last = self._spoken[0], self._spoken[-1]
        frames = self._frames[max(0, first - _BEFORE) : last + 1 + _AFTER]
        samples = np.concatenate([frame.samples for frame in frames])
        return Speech(samples, self._frames[first].at, self._frames[last].at + FRAME_SECONDS, final)

    def _split(self) -> Speech | None:
        """Cut unbroken speech at the likeliest gap between words in its second half, and keep the rest."""
        half = len(self._frames) // 2
        gappiness = [frame.score * float(frame.samples.std()) for frame in self._frames[half:]]
        # One quiet frame may be the middle of a "t"; three together seldom are.
        cut = half + 1 + int(np.convolve(gappiness, np.ones(3), "valid").argmin())
        rest = self._frames[cut:]
        rest_spoken = [index - cut for index in self._spoken if index >= cut]
        self._frames = self._frames[:cut]
        self._spoken = [index for index in self._spoken if index < cut]
        speech = self.finish()
        self._frames, self._spoken = rest, rest_spoken
        return speech
