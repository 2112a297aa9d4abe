"""Gives each moment of speech to the microphone nearest its speaker. No clock, thread or model."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agent.audio.devices import Samples
from agent.audio.phones.delays import MOST_LATE, Delays, Numbers
from agent.audio.phones.gains import Gains
from agent.audio.stt.detector import FRAME, FRAME_SECONDS, RATE
from agent.audio.stt.turns import LAPTOP

Mask = NDArray[np.bool_]

_BANDS, _SILENCE = 20, 1e-11
# In frames: what is weighed on each side of a moment, a stretch to learn from, and what the noise is judged over.
_AROUND, _STRETCH, _NOISE_FRAMES = 4, 12, 500
_KEPT = MOST_LATE + _STRETCH + 2 * _AROUND + 1
# Clocks slip, so after a silence every microphone is waited for until the new talk has shown how late each is.
_A_SILENCE, _TO_FIND_DELAYS = 30, 20  # frames
_HANGOVER = 10  # frames after a phone's speech, which the laptop hears ringing on
_TO_CUT_IN, _IN_A_LINE = 5, 25  # frames that a second speaker must last, and after which they must again
# Ratios of power. A sound is speech this far above the noise; a phone must lead the far microphones; the one that has
# the speaker keeps them; and a voice must stand above ours.
_SPEECH, _LEADS, _KEEPS, _ABOVE_US = 8.0, 3.2, 1.6, 2.0
_OF_ITS_LEAD, _MOST_NEEDED = 0.65, 8.0  # what a phone must show of its usual lead, in decibels
_ECHO_DECAY = 0.5  # a frame: slower than a living room's
# A second speaker begins when a share of their microphone's sound is louder than at any other, and goes on while a
# share is too loud to have crossed the table.
_SHARE, _CROSSES = 0.3, 0.4
_TURNED_DOWN = np.float32(0.1)


class Share(NamedTuple):
    microphone: str
    samples: Samples
    at: float
    own: bool
    """Whether speech in it is this microphone's to write down."""


class Nearest:
    """Frames come out in order for each microphone, a few tenths of a second after they go in.

    The laptop's has whatever no phone leads in. Without it, the nearest phone has that too.
    """

    def __init__(self, microphones: Sequence[str]) -> None:
        self.microphones: list[str] = []
        self._delays, self._gains = Delays(), Gains()
        self._powers, self._live = np.zeros((_KEPT, 0, _BANDS)), np.zeros((_KEPT, 0), bool)
        self._over = np.zeros(_KEPT, bool)
        self._past: list[deque[Numbers]] = []
        self._our_voice: list[deque[float]] = []
        self._waiting: list[deque[tuple[int, Samples, float]]] = []
        self._noise, self._scale, self._ours = np.zeros((0, _BANDS)), np.zeros(0), np.zeros(0)
        self._phones = self._own = self._may_speak = np.zeros(0, bool)
        self._count = self._decided = self._quiet = self._talk_began = self._top = 0
        self._runs = self._since = np.zeros(0, int)  # frames for which each has had a speaker, and since it last did
        for name in microphones:
            self.join(name)

    def join(self, name: str) -> None:
        """What is learnt of a microphone is kept for when it comes back."""
        self.microphones.append(name)
        self._delays.join()
        self._gains.join()
        self._powers, self._live = np.pad(self._powers, ((0, 0), (0, 1), (0, 0))), np.pad(self._live, ((0, 0), (0, 1)))
        self._past.append(deque(maxlen=_NOISE_FRAMES))
        self._our_voice.append(deque(maxlen=_NOISE_FRAMES))
        self._waiting.append(deque())
        self._noise = np.pad(self._noise, ((0, 1), (0, 0)), constant_values=_SILENCE)
        self._scale, self._ours = np.append(self._scale, 1), np.append(self._ours, np.inf)
        self._phones, self._own = np.append(self._phones, name != LAPTOP), np.append(self._own, False)
        self._runs, self._since = np.append(self._runs, 0), np.append(self._since, _IN_A_LINE)
        self._quiet = _A_SILENCE

    def holds(self, name: str) -> bool:
        """Whether some of its frames have yet to come out."""
        return bool(self._waiting[self.microphones.index(name)])

    def add(self, frames: Mapping[str, Samples], at: float, *, over: bool = False) -> list[Share]:
        """One frame from each microphone that is on, said `over` our own voice or not."""
        self._count += 1
        for kept in (self._powers, self._live, self._over):
            kept[:-1] = kept[1:]
        self._powers[-1], self._live[-1], self._over[-1] = 0, False, over
        for index, name in enumerate(self.microphones):
            if (frame := frames.get(name)) is not None:
                power = np.square(np.abs(np.fft.rfft(frame * _window()))) @ _bands() + _SILENCE
                self._powers[-1, index], self._live[-1, index] = power, True
                if frame.any():  # A gate or a dropout says nothing of the room.
                    self._past[index].append(power)
                self._waiting[index].append((self._count, frame, at))
                if over:
                    self._our_voice[index].append(float(power.sum()))
        if self._live[-1].any():
            self._learn()
        live, delays = self._live.any(axis=0), self._delays
        unsure = live.sum() > 1 and self._count - self._talk_began < _TO_FIND_DELAYS
        due = self._count - _AROUND - (MOST_LATE if unsure else int(delays.frames[live].max(initial=0)))
        shares = []
        while self._decided < due:
            self._decided += 1
            shares += self._shares(self._count - self._decided)
        return shares

    def flush(self) -> list[Share]:
        """What is still in hand."""
        return [share for _ in range(_KEPT) for share in self.add({}, 0.0)]

    def _learn(self) -> None:
        live = self._live[-1]
        sounding = [index for index in np.flatnonzero(live) if self._past[index]]
        if self._count % _STRETCH == 0 or any(len(self._past[index]) <= _STRETCH for index in sounding):
            for index in sounding:
                past = np.array(self._past[index])
                self._noise[index] = past[np.argsort(past.sum(axis=1))[: 1 + len(past) // 10]].mean(axis=0)
                if len(voice := self._our_voice[index]) >= 2 * _STRETCH:
                    self._ours[index] = np.quantile(voice, 0.9)
            self._learn_gains()
        if self._quiet >= _A_SILENCE:
            self._talk_began = self._count
        talk = (self._powers[-1].sum(axis=1) > _SPEECH * self._noise.sum(axis=1)).any()
        self._quiet = 0 if talk else self._quiet + 1
        levels = np.log(self._powers[-MOST_LATE - 2 :] + _SPEECH * self._noise)
        both = self._live[-MOST_LATE - 2 : -1] & self._live[-MOST_LATE - 1 :]
        self._delays.learn(np.diff(levels, axis=0) * both[:, :, np.newaxis])
        if self._count % _AROUND == 0:
            self._delays.settle(live)

    def _learn_gains(self) -> None:
        noise = self._noise.sum(axis=1)
        powers, live = self._aligned(MOST_LATE + _STRETCH - 1, _STRETCH)
        levels, whole = powers.sum(axis=2).mean(axis=0) + _SILENCE, live.all(axis=0)
        if self._count % _STRETCH == 0 and (whole & (levels > 2 * _SPEECH * noise)).any() and not self._over.any():
            self._gains.learn(np.where(whole, 10 * np.log10(levels), np.nan), 10 * np.log10(noise))
        self._scale = 10 ** (-self._gains.decibels(10 * np.log10(noise)) / 10)

    def _aligned(self, ago: int, length: int) -> tuple[Numbers, Mask]:
        """The same moments at every microphone, from so many frames ago at the promptest."""
        rows = np.minimum(_KEPT - 1 - ago + np.arange(length)[:, np.newaxis] + self._delays.frames, _KEPT - 1)
        each = np.arange(len(self.microphones))
        return self._powers[rows, each], self._live[rows, each]

    def _shares(self, ago: int) -> list[Share]:
        own, shares = self._decide(ago), []
        for index, name in enumerate(self.microphones):
            late, waiting = int(self._delays.frames[index]), self._waiting[index]
            while waiting and waiting[0][0] <= self._decided + late:
                _, frame, at = waiting.popleft()
                anothers = name != LAPTOP and self._own.any() and not (self._own | self._may_speak)[index]
                samples = frame * _TURNED_DOWN if anothers else frame
                shares.append(Share(name, samples, at - late * FRAME_SECONDS, bool(own[index])))
        return shares

    def _decide(self, ago: int) -> Mask:
        powers, live = self._aligned(ago + _AROUND, 2 * _AROUND + 1)
        over, on = self._over[_KEPT - 1 - ago], live[_AROUND]
        laptop = bool((on & ~self._phones).any())
        # The laptop hears our own voice so loudly that no phone could lead it.
        rivals = on & (self._phones | ~over)
        sound = np.maximum(powers - 2 * self._noise, 0) * (self._scale * rivals)[:, np.newaxis]
        totals = sound.sum(axis=2).T @ _weights()
        audible = rivals & (totals > _SPEECH / 2 * self._noise.sum(axis=1) * self._scale)
        if over:
            audible &= powers.sum(axis=2).max(axis=0) > _ABOVE_US * self._ours

        self._own = self._phones & audible & (self._speaking(sound, totals, rivals, laptop=laptop) | self._gains.apart)
        self._runs = (self._runs + 1) * self._own
        # Between one person's words, their echo can lead at another's phone for a moment.
        own: Mask = self._own & ((self._runs >= _TO_CUT_IN) | (self._since < _IN_A_LINE) | self._is_clear)
        self._since = np.where(own, 0, self._since + 1)
        if laptop:
            own |= ~self._phones & self._is_clear
        elif not (over or audible.any()):  # a whisper
            own[self._top] |= self._is_clear or self._since[self._top] < _IN_A_LINE
        return own

    def _speaking(self, sound: Numbers, totals: Numbers, rivals: Mask, *, laptop: bool) -> Mask:
        """The microphone that leads the others, and any with a second speaker."""
        each = np.arange(len(rivals))
        # The laptop may stand as near to a player as their phone does.
        self._top = top = int(np.argmax(totals * np.where(each == self._top, _KEEPS, 1) * (1 + 2 * self._phones)))
        others = np.sort(totals[rivals & (each != top)])
        far = others[(len(others) - 1) // 2] if len(others) else 0.0
        # A neighbour with no phone leads a little too.
        needed = np.maximum(_LEADS, 10 ** (np.minimum(_MOST_NEEDED, _OF_ITS_LEAD * self._gains.leads) / 10))
        leads = totals[top] > far * (_KEEPS if self._gains.halfway else needed[top]) / (_KEEPS if self._own[top] else 1)
        loudest_other = _loudest_other(sound)
        begins, self._may_speak = (
            np.maximum(sound - ratio * loudest_other, 0).sum(axis=2).T @ _weights() > _SHARE * totals
            for ratio in (1, _CROSSES)
        )
        speaking: Mask = np.where(self._since < _HANGOVER, self._may_speak, begins)
        if laptop:  # Whoever has no phone is a little louder at each of them in some bands.
            speaking &= totals > _LEADS * far if len(others) >= 3 else leads and self._phones[top]
        speaking[top] = leads or not laptop
        return speaking

    @property
    def _is_clear(self) -> bool:
        """Whether no phone has lately had a speaker."""
        return bool(self._since.min() > _HANGOVER)


def _loudest_other(sound: Numbers) -> Numbers:
    """For each frame, microphone and band, the most that any other has, or is still ringing with."""
    ringing = sound.copy()
    for frame in range(1, len(ringing)):
        np.maximum(ringing[frame], _ECHO_DECAY * ringing[frame - 1], out=ringing[frame])
    ringing[:-1] = np.maximum(ringing[:-1], _ECHO_DECAY * sound[1:])  # Delays are known only to a frame.
    ranked = np.sort(np.pad(ringing, ((0, 0), (1, 0), (0, 0))), axis=1)
    return np.where(ringing >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


@cache
def _window() -> Numbers:
    return np.hanning(FRAME) / FRAME


@cache
def _weights() -> Numbers:
    weights = np.hanning(2 * _AROUND + 5)[2:-2]
    return np.asarray(weights / weights.sum())


@cache
def _bands() -> Numbers:
    """Over the range that every phone hears, and wider as they rise."""
    edges = 500 * np.expm1(np.linspace(np.log1p(150 / 500), np.log1p(5000 / 500), _BANDS + 1))
    band = np.searchsorted(edges, np.fft.rfftfreq(FRAME, 1 / RATE)) - 1
    return np.asarray(band[:, np.newaxis] == np.arange(_BANDS), float)
