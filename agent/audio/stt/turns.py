"""Groups scored frames into turns of speech. No clock, thread or model."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME, FRAME_SECONDS

LAPTOP = ""
"""The name of this computer's microphone. A phone's is its player's."""

PATIENCE = 0.8
A_BREATH, SHORT_PAUSE = 0.06, 0.28
"""Pauses as the detector gives them. It lags, so the true silence is about a tenth of a second longer."""

# Speech must be clear to begin and may be fainter to go on.
BEGINS, _GOES_ON, _FRAGMENT = 0.5, 0.35, 0.2
# A clipped "yes" can score for as little as this many frames; a click scores for one.
_FEWEST_FRAMES = 2
# The detector is late for soft consonants, so this many frames are kept on each side.
_BEFORE, _AFTER = 12, 8
# Whisper takes 30 s at most. A long speech is split at its next short pause, or failing that its best gap.
_LONG, _TOO_LONG = 14.0, 26.0
# A wait is squeezed to this many frames on each side of it.
_MARGIN = 5
# A fragment is this many times louder than the room. Dice are too, so fragments stretch a wait only so many times.
_STANDS_OUT, _MOST_WAITS = 5.0, 3
_FALSE_START_SECONDS = 6.0
_BETWEEN_LOOKS = 1.5  # seconds of unbroken speech. A change of speaker is looked for at each breath too.

Change = Callable[[Samples], int | None]
"""Finds the sample at which another speaker takes over, if one does."""


@dataclass(frozen=True)
class Utterance:
    """Words, and when they were said: monotonic time at the microphone, or seconds into a recording."""

    text: str
    started: float
    ended: float
    samples: Samples = field(default_factory=lambda: np.zeros(0, np.float32), compare=False, repr=False)
    """Its sound at 16 kHz, for telling who spoke. It is never stored."""
    pushed: bool = False
    """Whether it was said between two taps of the talk key, or with a phone's talk button held."""
    microphone: str = LAPTOP


@dataclass(frozen=True, eq=False)
class Speech:
    """A turn's sound. If not `final`, more of the turn may follow."""

    samples: Samples
    started: float
    ended: float
    final: bool
    overlap: float = 0.0
    """Seconds of it that were said while our own voice sounded."""
    after_us: Samples | None = None
    """If there are any, the part that came after our voice, if that holds speech."""


class _Frame(NamedTuple):
    samples: Samples
    at: float
    score: float
    over: bool
    spoken: bool
    audible: bool
    gain: float


class Turns:
    """Hands a turn over after `patience` seconds of silence, by the frames' own time stamps."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.patience = patience
        self.held = False
        """While true no silence ends the turn, and a long one is handed over in parts."""
        self._allowance: float | None = None
        self._frames: list[_Frame] = []
        self._earlier: deque[_Frame] = deque(maxlen=round(_FALSE_START_SECONDS / FRAME_SECONDS))
        self._spoken = self._unexamined = 0
        self._continued = False
        self._so_far: Speech | None = None
        self._now = self._last_spoken = self._last_audible = 0.0
        self._floor = 1.0

    @property
    def talking(self) -> bool:
        return self._spoken >= _FEWEST_FRAMES or self._continued

    @property
    def patient(self) -> bool:
        return self._allowance is not None

    @property
    def silence(self) -> float:
        return self._now - self._last_spoken

    @property
    def started(self) -> float | None:
        """When the speech in hand began."""
        return next((frame.at for frame in self._frames if frame.spoken), None) if self._spoken else None

    @property
    def latest(self) -> float:
        """When the last frame of speech began."""
        return self._last_spoken

    @property
    def length(self) -> float:
        """Seconds of sound in hand, without the lead-in or the present silence."""
        indices = [index for index, frame in enumerate(self._frames) if frame.spoken]
        return (indices[-1] + 1 - indices[0]) * FRAME_SECONDS if indices else 0.0

    def allow(self, seconds: float | None) -> None:
        """Wait this long for whoever has the turn, keeping their fragments and squeezing out their silences."""
        if seconds is not None and self._earlier:
            self._frames = [*_false_starts(list(self._earlier)), *self._frames]
            self._earlier.clear()
            self._so_far = None
        self._allowance = seconds

    def add(self, samples: Samples, at: float, score: float, *, over: bool = False, gain: float = 1.0) -> Speech | None:
        """Take the frame that began at `at`, `over` our own voice or not. Returns a finished turn, or a part of one."""
        waiting = self.held or self.patient
        spoken = score >= (_GOES_ON if self._spoken and self.silence < SHORT_PAUSE else BEGINS)
        audible = (self._stands_out(gain * float(samples.std())) and not over) or score >= _FRAGMENT
        self._frames.append(_Frame(samples, at, score, over, spoken, audible, gain))
        self._now = at
        if audible:
            self._last_audible = at
        if spoken:
            self._spoken += 1
            self._unexamined += 1
            self._last_spoken, self._so_far = at, None
        if not self._spoken and not self.held:
            self._earlier.extend(self._frames[:-_BEFORE])
            del self._frames[:-_BEFORE]
        elif waiting and not any(frame.audible for frame in self._frames[-2 * _MARGIN - 1 :]):
            del self._frames[-_MARGIN - 1 : -_MARGIN]

        if not (self._spoken or self._continued or self.held):
            return None
        if not self.held and self._has_ended():
            return self.finish()
        if self._spoken and self.silence >= SHORT_PAUSE and self.length >= _LONG:
            return self._part(len(self._frames)) if waiting else self.finish()
        if len(self._frames) * FRAME_SECONDS >= _TOO_LONG:
            speech = self._part(self._best_gap())
            self._continued = waiting and self._continued
            return speech if waiting or speech is None else replace(speech, final=True)
        return None

    def cut(self, change: Change) -> Speech | None:
        """If another speaker has taken over, the turn that they ended. Call it after each frame, until it gives None.

        A turn that we wait for is never cut, since a stammer or a listener's "mm" would break it up.
        """
        due = self._unexamined * FRAME_SECONDS >= _BETWEEN_LOOKS or (self._unexamined and self.silence >= A_BREATH)
        if not due or self.held or self.patient or not (speech := self.so_far()):
            return None
        self._unexamined = 0
        if speech.overlap or (sample := change(speech.samples)) is None:
            return None
        first = next(index for index, frame in enumerate(self._frames) if frame.spoken)
        at = max(0, first - _BEFORE) + round(sample / FRAME)
        before, after = self._frames[:at], self._frames[at:]
        if min(sum(frame.spoken for frame in part) for part in (before, after)) < _FEWEST_FRAMES:
            return None
        self._keep(after)
        self._earlier.clear()
        self._unexamined = round(_BETWEEN_LOOKS / FRAME_SECONDS) + 1  # There may be a third.
        return replace(_speech(before, whole=False), final=True)

    def so_far(self) -> Speech | None:
        """The turn as it stands. Until more is said, it is the very same `samples`, and so is the finished turn."""
        if self._so_far is None and self._spoken >= (1 if self._continued else _FEWEST_FRAMES):
            self._so_far = _speech(self._frames, whole=self.held or self.patient)
        return self._so_far

    def finish(self) -> Speech | None:
        """End the turn now. If its parts have all been handed over, what is left has no samples."""
        speech = self.so_far()
        if speech is None and self._continued:
            speech = Speech(np.zeros(0, np.float32), self._last_spoken, self._last_spoken + FRAME_SECONDS, True)
        # Trailing silence leads in to the next turn, and a sound too short for a turn may be its false start.
        last = max((index for index, frame in enumerate(self._frames) if frame.spoken), default=-1)
        if speech is None:
            self._earlier.extend(self._frames[: last + 1])
        else:
            self._earlier.clear()
        self._keep(self._frames[last + 1 :][-_BEFORE:])
        self._allowance, self._continued, self._unexamined = None, False, 0
        return speech and replace(speech, final=True)

    def forget(self) -> None:
        self.finish()
        self._keep([])
        self._earlier.clear()

    def _stands_out(self, loudness: float) -> bool:
        # The floor drops at once and climbs by 3 dB a second.
        self._floor = max(1e-4, min(loudness, 1.01 * self._floor))
        return loudness > _STANDS_OUT * self._floor

    def _has_ended(self) -> bool:
        if self._allowance is None:
            return self.silence >= (self.patience if self.talking else SHORT_PAUSE)
        wait = max(self._allowance, self.patience)
        return self._now - self._last_audible >= wait or self.silence >= _MOST_WAITS * wait

    def _best_gap(self) -> int:
        """The likeliest gap between words in the second half of unbroken speech."""
        half = len(self._frames) // 2
        gappiness = [frame.score * float(frame.samples.std()) for frame in self._frames[half:]]
        # One quiet frame may be the middle of a "t"; three together seldom are.
        return half + 1 + int(np.convolve(gappiness, np.ones(3), "valid").argmin())

    def _part(self, cut: int) -> Speech | None:
        part = self._frames[:cut]
        self._keep(self._frames[cut:])
        if not any(frame.spoken for frame in part):
            return None
        self._continued = True
        return _speech(part, whole=True)

    def _keep(self, frames: list[_Frame]) -> None:
        self._frames, self._spoken, self._so_far = frames, sum(frame.spoken for frame in frames), None


def _speech(frames: list[_Frame], *, whole: bool) -> Speech:
    """With `whole`, the sounds before the first clear word are kept too."""
    spoken = [index for index, frame in enumerate(frames) if frame.spoken]
    first, last = spoken[0], spoken[-1]
    started, ended, end = frames[first].at, frames[last].at + FRAME_SECONDS, last + 1 + _AFTER
    samples = _joined(frames[0 if whole else max(0, first - _BEFORE) : end])
    if not (overlap := sum(frames[index].over for index in spoken) * FRAME_SECONDS):
        return Speech(samples, started, ended, False)
    clear = frames[1 + max(index for index in range(last + 1) if frames[index].over) : end]
    after_us = _joined(clear) if sum(frame.spoken for frame in clear) >= _FEWEST_FRAMES else None
    return Speech(samples, started, ended, False, overlap, after_us)


def _joined(frames: list[_Frame]) -> Samples:
    """At one gain throughout, since a change of level passes for a change of speaker."""
    gain = np.median([frame.gain for frame in frames if frame.spoken])
    return np.concatenate([frame.samples for frame in frames]) * np.float32(gain)


def _false_starts(frames: list[_Frame]) -> list[_Frame]:
    """What was a little like speech, with its margins. It led to no turn, and belongs to the one that followed."""
    near = np.convolve([frame.score >= _FRAGMENT and not frame.over for frame in frames], np.ones(2 * _MARGIN + 1))
    return [frame._replace(spoken=False) for frame, kept in zip(frames, near[_MARGIN:], strict=False) if kept]
