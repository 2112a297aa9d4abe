"""Pieces of speech that have been synthesised, kept in memory so that they can be said again at once."""

import threading
from collections import OrderedDict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agent.audio.devices import Samples

ROOM = 24 * 2**20  # bytes: about nine minutes of speech
_FULL_SCALE = 32767


class Fragment(NamedTuple):
    text: str
    voice: str
    pace: float


class Clip(NamedTuple):
    samples: Samples
    rate: int


class Fragments:
    """When it is full, what has gone unused for longest is dropped."""

    def __init__(self, room: int = ROOM) -> None:
        self._room, self._used = room, 0
        self._lock = threading.Lock()
        self._kept: OrderedDict[Fragment, tuple[NDArray[np.int16], int]] = OrderedDict()

    def __contains__(self, fragment: Fragment) -> bool:
        return fragment in self._kept

    def get(self, fragment: Fragment) -> Clip | None:
        with self._lock:
            if fragment not in self._kept:
                return None
            self._kept.move_to_end(fragment)
            packed, rate = self._kept[fragment]
        return Clip(np.divide(packed, _FULL_SCALE, dtype=np.float32), rate)

    def put(self, fragment: Fragment, clip: Clip) -> None:
        packed = np.round(np.clip(clip.samples, -1, 1) * _FULL_SCALE).astype(np.int16)
        with self._lock:
            if fragment in self._kept or packed.nbytes > self._room:
                return
            self._kept[fragment] = packed, clip.rate
            self._used += packed.nbytes
            while self._used > self._room:
                self._used -= self._kept.popitem(last=False)[1][0].nbytes
