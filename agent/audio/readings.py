"""Hands that were read to headphones, which a microphone may overhear. Written down, they would be public."""

import math
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agent.language.dictation import sounds_like
from agent.language.words import texts

_LAG = 1.0  # seconds by which wireless headphones may still be playing
_KEPT = 8  # readings, since a line is reported only once it has been decoded
_MOSTLY = 2 / 3  # of a sentence's words. "I stake Envy" is the player's own.
_SENTENCES = re.compile(r"(?<=[.!?]) +")


@dataclass
class _Reading:
    words: tuple[str, ...]
    began: float
    ended: float = math.inf


class Readings:
    """Times are by the monotonic clock. Safe from any thread."""

    def __init__(self) -> None:
        self._latest: deque[_Reading] = deque(maxlen=_KEPT)

    @contextmanager
    def of(self, text: str) -> Iterator[None]:
        self._latest.append(reading := _Reading(texts(text), time.monotonic()))
        try:
            yield
        finally:
            reading.ended = time.monotonic() + _LAG

    def during(self, started: float, ended: float) -> list[str]:
        """The words that were being read."""
        return [
            word for each in tuple(self._latest) if each.began < ended and started < each.ended for word in each.words
        ]


def without(heard: str, read: list[str], is_urgent: Callable[[str], bool]) -> str:
    """What was `heard`, but for the sentences that are mostly words that were being `read`."""

    def overheard(sentence: str) -> bool:
        words = texts(sentence)
        return sum(bool(sounds_like(word, read)) for word in words) >= _MOSTLY * len(words) and not is_urgent(sentence)

    return " ".join(each for each in _SENTENCES.split(heard) if not overheard(each)) if read else heard
