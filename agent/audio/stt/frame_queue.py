"""Frames on their way from the listening thread to the decoding one, with the steps to take between them."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from agent.audio.stt.channel import Frame
from agent.audio.stt.detector import FRAME_SECONDS
from agent.audio.stt.endpointer import Endpointer
from agent.audio.stt.turns import BEGINS

_MOST = round(300 / FRAME_SECONDS)


class Item(NamedTuple):
    microphone: str
    step: Frame | Callable[[Endpointer], None]

    @property
    def is_speech(self) -> bool:
        return isinstance(self.step, Frame) and self.step.score >= BEGINS


class FrameQueue:
    """Nothing is dropped: when it is full, the listening thread waits."""

    def __init__(self) -> None:
        self.speech = 0
        """How many of the frames are speech."""
        self.speech_from: Counter[str] = Counter()
        self.in_turn = False
        """Whether the decoding thread has speech in hand."""
        self._items: deque[Item] = deque()
        self._changed = threading.Condition()
        self._idle = self._closed = False

    def put(self, microphone: str, step: Frame | Callable[[Endpointer], None]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._items) < _MOST or self._closed)
            self._items.append(item := Item(microphone, step))
            self.speech += item.is_speech
            self.speech_from[microphone] += item.is_speech
            self._idle = False
            self._changed.notify_all()

    def take(self, *, in_turn: bool) -> Item | None:
        """The next item, or None once closed. Asking for it means that the last is done with."""
        with self._changed:
            self.in_turn, self._idle = in_turn, not self._items
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._items or self._closed)
            if self._closed:
                return None
            item = self._items.popleft()
            self.in_turn |= item.is_speech
            self.speech -= item.is_speech
            self.speech_from[item.microphone] -= item.is_speech
            return item

    def drain(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._idle or self._closed)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
