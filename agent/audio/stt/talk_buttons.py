"""Who held their talk button when. Words are decoded some time after it is let go, perhaps while another is down."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

_REMEMBERED = 16


class _Hold(NamedTuple):
    player: str
    began: float
    ended: float = math.inf


class Holders:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._holds: tuple[_Hold, ...] = ()  # replaced whole, since the hearing thread reads it

    @property
    def current(self) -> str | None:
        return next((hold.player for hold in self._holds[-1:] if hold.ended == math.inf), None)

    def change(self, player: str, *, down: bool) -> bool:
        """False if it changes nothing: there is one microphone, so one holder."""
        if self.current != (None if down else player):
            return False
        if down:
            self._holds = (*self._holds[-_REMEMBERED:], _Hold(player, self._clock()))
        else:
            self._holds = (*self._holds[:-1], self._holds[-1]._replace(ended=self._clock()))
        return True

    def during(self, started: float, ended: float) -> str | None:
        overlaps = ((min(ended, hold.ended) - max(started, hold.began), hold.player) for hold in self._holds)
        overlap, player = max(overlaps, default=(0.0, ""))
        return player if overlap > 0 else None
