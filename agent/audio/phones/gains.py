"""How sensitive each microphone is. A room's echo evens out, so all that are far from a speaker hear them alike."""

from collections import defaultdict, deque

import numpy as np
from numpy.typing import NDArray

from agent.audio.phones.delays import Numbers

_REMEMBERED = 40  # stretches of speech for each speaker, so that a talkative one doesn't push out the rest
_FEWEST = 3  # stretches that are no accident
# In decibels: between a microphone's near and far speakers, among its far ones, and from noise to being audible.
_NEAR, _AS_FAR, _AUDIBLE = 7.0, 5.0, 3.0


class Gains:
    def __init__(self) -> None:
        self.apart: NDArray[np.bool_] = np.zeros(0, bool)
        """Those that don't hear the others' speakers at all, as on a call."""
        self.leads: Numbers = np.zeros(0)
        """The decibels by which each leads when its own player speaks, as far as that is known."""
        self.halfway = False
        """With only two, nothing shows what far is, and they are set level halfway between their speakers."""
        self._learnt = np.zeros(0)
        self._stretches: defaultdict[int, deque[Numbers]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def join(self) -> None:
        self.apart, self._learnt = np.append(self.apart, False), np.append(self._learnt, np.nan)
        self.leads = np.append(self.leads, 0)
        for stretches in self._stretches.values():
            for _ in range(len(stretches)):
                stretches.append(np.append(stretches.popleft(), np.nan))

    def decibels(self, noise: Numbers) -> Numbers:
        """Until speech has told more, it is supposed that they all hear the same noise."""
        known = ~np.isnan(self._learnt)
        shift = np.median((noise - self._learnt)[known]) if known.any() else 0.0
        return np.where(known, self._learnt + shift, noise)

    def learn(self, levels: Numbers, noise: Numbers) -> None:
        """From each one's level over a stretch of speech, which is NaN if it was off."""
        gains = self.decibels(noise)
        self._stretches[int(np.nanargmax(levels - gains))].append(levels)
        heard = np.array([each for stretches in self._stretches.values() for each in stretches])
        nearest = np.nanargmax(heard - gains, axis=1)
        for index in range(len(gains)):
            others = _present(heard[nearest != index, index])
            self.apart[index] = len(others) >= _FEWEST and np.median(others) < noise[index] + _AUDIBLE
        heard[:, self.apart] = np.nan
        heard = heard[(~np.isnan(heard)).sum(axis=1) >= 2]
        if len(heard) < 2 * _FEWEST:
            return
        leads = [np.sort(_present(each)) for each in (heard - np.nanmedian(heard - gains, axis=1, keepdims=True)).T]
        enough = [index for index, each in enumerate(leads) if len(each) >= 2 * _FEWEST]
        ends = {index: leads[index][[_FEWEST - 1, -_FEWEST]] for index in enough}
        pair = len(ends) == 2  # Each then shows half of their difference.
        # While only one person has spoken, a near microphone can't be told from a sensitive one.
        if not any(high - low >= _NEAR / (1 + pair) for low, high in ends.values()):
            return
        self._learnt, self.halfway = np.full(len(gains), np.nan), pair
        for index, (low, high) in ends.items():
            far = leads[index][leads[index] <= low + _AS_FAR]
            self._learnt[index] = (low + high) / 2 if pair else np.median(far)
            self.leads[index] = np.median(leads[index][leads[index] >= high - _AS_FAR]) - np.median(far)


def _present(levels: Numbers) -> Numbers:
    return levels[~np.isnan(levels)]
