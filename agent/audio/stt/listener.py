"""The listening thread: reads every microphone, heeds the mode and our own voice, and queues scored frames."""

import math
import queue
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Protocol

import numpy as np

from agent.audio.devices import BLOCK_SECONDS, Samples
from agent.audio.phones.inbox import Phones
from agent.audio.phones.microphones import Gone, Happening, Held, Microphones
from agent.audio.phones.nearest import Share
from agent.audio.stt.channel import Channel
from agent.audio.stt.detector import FRAME_SECONDS, Framer
from agent.audio.stt.echo import Canceller
from agent.audio.stt.endpointer import Endpointer
from agent.audio.stt.frame_queue import FrameQueue
from agent.audio.stt.turns import LAPTOP

Mode = Literal["open", "push", "muted"]

_POLL_SECONDS = 0.1
# Empty polls are counted, not timed, so that a laptop waking from sleep ends no turn.
_POLLS_OF_AN_OUTAGE = 10
# The last syllable is still on its way from the microphone when the key is tapped.
_FRAMES_AFTER_RELEASE = 5
# A speaker's own reckoning of when it was audible allows for this much delay.
_ALLOWED_DELAY = 0.15
_METER_DECIBELS = 60


class SoundSource(Protocol):
    """A microphone, or anything that gives 16 kHz blocks with the time of their last sample."""

    def read(self, timeout: float) -> tuple[Samples, float] | None: ...
    def close(self) -> None: ...


class NoMicrophone:
    """For a computer that hears only through phones."""

    def read(self, timeout: float) -> None:
        time.sleep(BLOCK_SECONDS)

    def close(self) -> None:
        pass


class Setting(NamedTuple):
    mode: Mode = "open"
    pushed: bool = False


class Listener:
    def __init__(
        self,
        waiting: FrameQueue,
        phones: Phones,
        *,
        on_trouble: Callable[[str], None],
        on_hold: Callable[[], None],
        voice_sounded: Callable[[float], bool],
    ) -> None:
        self.interrupting = True
        self.canceller = Canceller(on_trouble)
        self.level = 0.0
        self.changes: queue.SimpleQueue[Setting] = queue.SimpleQueue()
        self._waiting, self._phones, self._on_hold, self._voice_sounded = waiting, phones, on_hold, voice_sounded
        self._microphones = Microphones(voice_sounded)
        self._channels = {LAPTOP: Channel()}
        # The setting keeps in step with the laptop's sound, which waits for the phones'.
        self._heeded = Setting()
        self._due: deque[tuple[int, Setting]] = deque()  # each after so many of its frames
        self._read = self._taken = self._lingering = 0
        self._deaf: set[str] = set()
        self._held: set[str] = set()

    @property
    def holding(self) -> bool:
        """Whether a key or a button holds a turn open."""
        return self._heeded.pushed or self._lingering > 0 or bool(self._held or self._due)

    def listen(self, microphone: SoundSource, closed: Callable[[], bool]) -> None:
        framer, empty_polls = Framer(), 0
        try:
            while not closed():
                block = microphone.read(_POLL_SECONDS)
                while not self.changes.empty():
                    self._due.append((self._read, self.changes.get()))
                self._catch_up(at_once=not block)
                for chunk in self._phones.take():
                    self._take(self._microphones.from_phone(chunk))
                empty_polls = 0 if block else empty_polls + 1
                if block:
                    for frame, at in framer.frames(*block):
                        self._read += 1
                        self._take(self._microphones.from_laptop(frame, at))
                else:
                    self._linger(_FRAMES_AFTER_RELEASE)
                if empty_polls == _POLLS_OF_AN_OUTAGE:
                    framer, self.level = Framer(), 0.0
                    self._go_deaf(LAPTOP)
                if empty_polls >= _POLLS_OF_AN_OUTAGE and self._microphones.any_phone:
                    self._take(self._microphones.without_laptop(time.monotonic()))
        finally:
            microphone.close()

    def _catch_up(self, *, at_once: bool = False) -> None:
        while self._due and (at_once or self._due[0][0] <= self._taken):
            self._heed(self._due[0][1])
            self._due.popleft()

    def _heed(self, setting: Setting) -> None:
        was = self._heeded
        if setting.pushed and not was.pushed:
            self._linger(_FRAMES_AFTER_RELEASE)
            self._waiting.put(LAPTOP, Endpointer.push)
        elif was.pushed and not setting.pushed:
            self._lingering = _FRAMES_AFTER_RELEASE
        if setting.mode == "muted" != was.mode:
            kept = setting.pushed or self._lingering
            for name in [name for name in self._channels if name != LAPTOP or not kept]:
                self._waiting.put(name, Endpointer.forget)
        self._heeded = setting

    def _linger(self, frames: int) -> None:
        if 0 < self._lingering <= frames:
            self._waiting.put(LAPTOP, Endpointer.release)
            if self._heeded.mode != "open":
                self._waiting.put(LAPTOP, Endpointer.forget)
        self._lingering = max(0, self._lingering - frames)

    def _take(self, happenings: Iterable[Happening]) -> None:
        for each in happenings:
            if isinstance(each, Held):
                self._hold(each)
            elif isinstance(each, Gone):
                self._go_deaf(each.player)
            elif each.microphone == LAPTOP:
                self._hear_laptop(each)
                self._taken += 1
                self._catch_up()
            else:
                self._hear_phone(each)

    def _hold(self, button: Held) -> None:
        if button.down and self._heeded.mode != "muted":
            self._held.add(button.player)
            self._on_hold()
            self._waiting.put(button.player, Endpointer.push)
        elif button.player in self._held:
            self._waiting.put(button.player, Endpointer.release)
            self._held.remove(button.player)

    def _hear_phone(self, share: Share) -> None:
        held = share.microphone in self._held
        over = not held and self._voice_sounded(share.at)
        if self._heeded.mode == "muted" or (over and not self.interrupting):
            self._go_deaf(share.microphone)
        else:
            # What is said with the laptop's talk key is the laptop's.
            self._pass_on(share._replace(own=held or (share.own and not self._heeded.pushed)), over=over)

    def _hear_laptop(self, share: Share) -> None:
        (_, frame, at, own), mode = share, self._heeded.mode
        pushed = self._heeded.pushed or self._lingering > 0
        if mode == "muted" and not pushed:
            self.level = 0.0
            self._go_deaf(LAPTOP)
            return
        loudness = 1 + 20 * math.log10(float(np.std(frame)) + 1e-9) / _METER_DECIBELS
        self.level = min(1.0, max(0.0, loudness, self.level - 0.03))
        cancelled = self.canceller.cancel(frame, at) if self.interrupting else None
        late = max(0.0, self.canceller.delay - _ALLOWED_DELAY)
        if mode != "open" and not pushed:
            self._go_deaf(LAPTOP)
        elif not any(self._voice_sounded(moment) for moment in (at, at + FRAME_SECONDS, at - late, at - late / 2)):
            self._pass_on(share._replace(own=own or pushed), over=False)
        elif cancelled and self.canceller.trusted:
            self._pass_on(Share(LAPTOP, cancelled.samples, at, (own or pushed) and cancelled.someone), over=True)
        else:
            self._go_deaf(LAPTOP)
        self._linger(1)

    def _pass_on(self, share: Share, *, over: bool) -> None:
        if (name := share.microphone) not in self._channels:
            self._channels[name] = Channel()
        self._deaf.discard(name)
        self._waiting.put(name, self._channels[name].scored(share.samples, share.at, own=share.own, over=over))

    def _go_deaf(self, name: str) -> None:
        """What was said before still counts."""
        if name in self._channels and name not in self._deaf:
            self._deaf.add(name)
            self._waiting.put(name, Endpointer.break_off)
            self._channels[name].reset()
