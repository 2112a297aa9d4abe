"""The laptop's microphone and the phones', put in step and shared out. No clock or thread."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agent.audio.devices import Samples
from agent.audio.phones.inbox import DROPPED_SECONDS, Chunk
from agent.audio.phones.nearest import Nearest, Share
from agent.audio.phones.tracks import Track
from agent.audio.stt.detector import FRAME_SECONDS
from agent.audio.stt.turns import LAPTOP

_HOLDS_KEPT = 16
_WAIT = 1.0  # seconds for a late phone, after which the others go on without it
_RINGS_ON = 0.3  # seconds after a talk button is let go


class Held(NamedTuple):
    """A phone's talk button has gone down, or come up."""

    player: str
    down: bool


class Gone(NamedTuple):
    """A phone's open microphone has stopped."""

    player: str


Happening = Share | Held | Gone


class Microphones:
    """With no phone on, the laptop's frames go straight through."""

    def __init__(self, voice_sounded: Callable[[float], bool]) -> None:
        self._voice_sounded = voice_sounded
        self._tracks: dict[str, Track] = {}
        self._nearest = Nearest([LAPTOP])
        self._waiting: deque[tuple[Samples | None, float]] = deque()
        self._heard: set[str] = set()  # the phones that `_nearest` has frames of
        self._holds: deque[tuple[float, float]] = deque(maxlen=_HOLDS_KEPT)
        self._latest = -math.inf  # when the latest frame began

    @property
    def any_phone(self) -> bool:
        return bool(self._tracks or self._heard)

    def from_phone(self, chunk: Chunk) -> Iterator[Happening]:
        track = self._tracks.get(chunk.player)
        if track and not (chunk.pcm and track.continues(chunk)):
            yield from self._drop(chunk.player)
            track = None
        if not chunk.pcm:
            return
        if not track:
            self._tracks[chunk.player] = track = Track(chunk)
            if chunk.pushed:
                yield Held(chunk.player, down=True)
            elif chunk.player not in self._nearest.microphones:
                self._nearest.join(chunk.player)
        track.add(chunk)
        while track.pushed and (frame := track.next_frame()):
            yield Share(chunk.player, *frame, own=True)

    def from_laptop(self, frame: Samples | None, at: float) -> Iterator[Happening]:
        self._waiting.append((frame, at))
        self._latest = at
        for player in [name for name, track in self._tracks.items() if at - track.arrived > DROPPED_SECONDS]:
            yield from self._drop(player)
        while self._waiting and not self._is_awaited(self._waiting[0][1]):
            yield from self._share(*self._waiting.popleft())

    def without_laptop(self, now: float) -> Iterator[Happening]:
        """Keeps the phones going while it gives nothing."""
        self._latest = max(self._latest, now - _WAIT)
        while self._latest + 2 * FRAME_SECONDS <= now:
            yield from self.from_laptop(None, self._latest + FRAME_SECONDS)

    def _drop(self, player: str) -> Iterator[Happening]:
        if (track := self._tracks.pop(player)).pushed:
            self._holds.append((track.began, track.ends + _RINGS_ON))
            yield Held(player, down=False)

    def _is_awaited(self, at: float) -> bool:
        tracks = (track for track in self._tracks.values() if not track.pushed and track.lacks(at))
        return any(self._latest - min(at, track.arrived) < _WAIT for track in tracks)

    def _share(self, laptop: Samples | None, at: float) -> Iterator[Happening]:
        open_phones = {name: track for name, track in self._tracks.items() if not track.pushed}
        frames = {name: frame for name, track in open_phones.items() if (frame := track.frame_at(at)) is not None}
        if self._heard.union(frames):
            own = {} if laptop is None else {LAPTOP: laptop}
            shares = self._nearest.add(frames | own, at, over=self._voice_sounded(at))
            gone = {name for name in self._heard if name not in frames and not self._nearest.holds(name)}
            self._heard = self._heard.union(frames) - gone
            shares += [] if self._heard else self._nearest.flush()
        else:
            shares, gone = [] if laptop is None else [Share(LAPTOP, laptop, at, own=True)], set()
        for share in shares:
            yield share._replace(own=False) if share.microphone == LAPTOP and self._is_held(share.at) else share
        yield from map(Gone, gone)

    def _is_held(self, at: float) -> bool:
        down = any(track.pushed and track.began <= at for track in self._tracks.values())
        return down or any(began <= at <= ended for began, ended in self._holds)
