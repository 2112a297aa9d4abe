"""Sound from the phones, on its way from the web server to the listening thread. It is never stored."""

import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

PhoneState = Literal["off", "open", "held", "dropped"]

DROPPED_SECONDS = 1.5
_MOST_WAITING = 2_000  # chunks; only a listening thread that has died leaves so many


class Chunk(NamedTuple):
    player: str
    pcm: bytes
    """Mono, little-endian and 16-bit. With none, the phone's microphone has been turned off."""
    rate: int = 0
    stream: str = ""
    """Names one unbroken capture."""
    position: int = 0
    """How many samples of that stream came before."""
    pushed: bool = False
    arrived: float = 0.0


class Phones:
    """Nothing here blocks."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: deque[Chunk] = deque(maxlen=_MOST_WAITING)
        self._latest: dict[str, Chunk] = {}

    def add(self, player: str, pcm: bytes, *, rate: int, stream: str, position: int, pushed: bool) -> None:
        if pcm:
            self._waiting.append(chunk := Chunk(player, pcm, rate, stream, position, pushed, self._clock()))
            self._latest[player] = chunk._replace(pcm=b"")

    def leave(self, player: str) -> None:
        if self._latest.pop(player, None):
            self._waiting.append(Chunk(player, b""))

    def state(self, player: str) -> PhoneState:
        if not (latest := self._latest.get(player)):
            return "off"
        if self._clock() - latest.arrived > DROPPED_SECONDS:
            return "dropped"
        return "held" if latest.pushed else "open"

    def take(self) -> list[Chunk]:
        """For the listening thread."""
        return [self._waiting.popleft() for _ in range(len(self._waiting))]
