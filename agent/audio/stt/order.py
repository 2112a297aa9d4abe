"""Reports lines from several microphones in the order in which they began, so that the first Challenge wins."""

from bisect import insort
from collections.abc import Iterable
from operator import attrgetter

from agent.audio.stt.turns import Utterance

_A_COMMAND = 4.0  # seconds. A turn that has lasted longer is a speech, which nobody waits behind.


class Order:
    def __init__(self, wait: float = _A_COMMAND) -> None:
        self._wait = wait
        self.waiting: list[Utterance] = []

    def add(self, utterance: Utterance) -> None:
        insort(self.waiting, utterance, key=attrgetter("started"))

    def due(self, unfinished: Iterable[tuple[float, float]]) -> list[Utterance]:
        """Given when each turn in progress began, and how long it has lasted."""
        earliest = min((began for began, length in unfinished if length < self._wait), default=float("inf"))
        due = [each for each in self.waiting if each.started <= earliest]
        del self.waiting[: len(due)]
        return due
