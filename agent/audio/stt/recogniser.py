"""Listens to the microphone and reports each turn of speech as text."""

import atexit
import math
import queue
import threading
from collections.abc import Callable
from typing import Literal, Protocol

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME_SECONDS, Detector, Framer
from agent.audio.stt.echo import Canceller
from agent.audio.stt.endpointer import Decoder, Endpointer, Frame, not_made_out
from agent.audio.stt.frame_queue import FrameQueue
from agent.audio.stt.hooks import Hooks
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.turns import Utterance

__all__ = ["Mode", "Recogniser", "Utterance"]

Mode = Literal["open", "push", "muted"]

_POLL_SECONDS = 0.1
# Empty polls are counted, not timed, so that a laptop waking from sleep ends no turn.
_POLLS_OF_AN_OUTAGE = 10
# The last syllable is still on its way from the microphone when the key is tapped.
_FRAMES_AFTER_RELEASE = 5
# A speaker's own reckoning of when it was audible allows for this much delay.
_ALLOWED_DELAY = 0.15
# Left to run, the detector grows too dull for a bare "yes". It is reset after this many frames with no hint of speech.
_QUIET_FRAMES, _QUIET_SCORE = 32, 0.2
_METER_DECIBELS = 60


class SoundSource(Protocol):
    """A microphone, or anything that gives 16 kHz blocks with the time of their last sample."""

    def read(self, timeout: float) -> tuple[Samples, float] | None: ...
    def close(self) -> None: ...


class Recogniser(Hooks):
    """One thread scores frames and another follows the turns and decodes, so nothing is missed while Whisper works.

    Every callback is called from those threads.
    """

    def __init__(
        self,
        transcriber: Decoder,
        *,
        on_utterance: Callable[[Utterance], None],
        on_trouble: Callable[[str], None],
        voice_sounded: Callable[[float], bool],
    ) -> None:
        super().__init__()
        self.interrupting = True
        """False keeps it from listening while we speak, however well the echo is cancelled."""
        self._on_utterance, self._on_trouble, self._voice_sounded = on_utterance, on_trouble, voice_sounded
        self._canceller = Canceller(on_trouble)
        self._waiting = FrameQueue()
        self._endpointer = Endpointer(
            transcriber,
            self,
            on_utterance=self._report,
            on_trouble=on_trouble,
            on_echo=self._canceller.heard_ourselves,
            more_is_coming=lambda: self._waiting.speech > 0,
        )
        self._level = 0.0
        self._mode: Mode = "open"
        self._pushed = False
        self._changes: queue.SimpleQueue[tuple[Mode, bool]] = queue.SimpleQueue()
        # The listening thread's own view of those two, which keeps in step with the sound.
        self._heeded: tuple[Mode, bool] = (self._mode, self._pushed)
        self._lingering = self._quiet = 0
        self._deaf = False
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def patience(self) -> float:
        """Seconds of silence that end a turn which is not a whole command."""
        return self._endpointer.turns.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._endpointer.turns.patience = seconds

    @property
    def mode(self) -> Mode:
        """Unless it is "open", only what is pushed is heard. Muting also drops the turn in progress."""
        return self._mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._mode = mode
        self._changes.put((mode, self._pushed))

    @property
    def pushed(self) -> bool:
        return self._pushed

    @property
    def can_interrupt(self) -> bool:
        """Whether it listens while we speak. It takes about two seconds of our voice to find out that it can."""
        return self.interrupting and self._canceller.trusted and self._mode == "open"

    @property
    def level(self) -> float:
        """How loud the microphone is, from 0 to 1 on a decibel scale."""
        return self._level

    @property
    def backlog(self) -> float:
        """Seconds of speech that have come in behind the decode in progress."""
        return self._waiting.speech * FRAME_SECONDS

    @property
    def decoding(self) -> bool:
        """Whether Whisper is at work, and wants the processor to itself."""
        return self._endpointer.decoding

    @property
    def busy(self) -> bool:
        """Whether someone is talking, or what they said has yet to be reported."""
        held = self._pushed or self._heeded[1] or self._lingering > 0
        return not self._closed.is_set() and (held or self._waiting.speech > 0 or self._waiting.in_turn)

    def push(self, down: bool) -> None:
        """Open a turn that nothing else will end, or end it."""
        self._pushed = down
        self._changes.put((self._mode, down))

    def played(self, block: Samples, rate: int, at: float) -> None:
        """Take a block that the speaker was given. Safe in an audio callback."""
        self._canceller.played.add(block, rate, at)

    def catch_up(self) -> None:
        """Wait until every frame that was read has been followed. For a source that is faster than real time."""
        self._waiting.drain()

    def start(self, microphone: SoundSource | None = None) -> None:
        """Begin listening, or raise `SoundUnavailable`."""
        detector = Detector()
        microphone = microphone or Microphone(on_trouble=self._on_trouble)
        self._threads = [
            threading.Thread(target=self._listen, args=(microphone, detector), name="listening", daemon=True),
            threading.Thread(target=self._follow, name="whisper", daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        # Exiting with a thread inside native code aborts the process.
        atexit.register(self.close)

    def close(self) -> None:
        """Release the microphone and drop whatever has not been reported."""
        atexit.unregister(self.close)
        self._closed.set()
        self._waiting.close()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(timeout=5)

    def _listen(self, microphone: SoundSource, detector: Detector) -> None:
        framer, empty_polls = Framer(), 0
        try:
            while not self._closed.is_set():
                block = microphone.read(_POLL_SECONDS)
                while not self._changes.empty():
                    self._heed(*self._changes.get())
                empty_polls = 0 if block else empty_polls + 1
                if block:
                    for frame, at in framer.frames(*block):
                        self._hear(frame, at, detector)
                else:
                    self._linger(_FRAMES_AFTER_RELEASE)
                if empty_polls == _POLLS_OF_AN_OUTAGE:
                    framer, self._level = Framer(), 0.0
                    self._go_deaf(detector)
        finally:
            microphone.close()

    def _heed(self, mode: Mode, pushed: bool) -> None:
        was, was_pushed = self._heeded
        if pushed and not was_pushed:
            self._linger(_FRAMES_AFTER_RELEASE)
            self._waiting.put(self._endpointer.push)
        elif was_pushed and not pushed:
            self._lingering = _FRAMES_AFTER_RELEASE
        elif mode == "muted" != was and not pushed and not self._lingering:
            self._waiting.put(self._endpointer.forget)
        self._heeded = mode, pushed

    def _linger(self, frames: int) -> None:
        if 0 < self._lingering <= frames:
            self._waiting.put(self._endpointer.release)
            if self._heeded[0] != "open":
                self._waiting.put(self._endpointer.forget)
        self._lingering = max(0, self._lingering - frames)

    def _hear(self, frame: Samples, at: float, detector: Detector) -> None:
        mode, pushed = self._heeded[0], self._heeded[1] or self._lingering > 0
        if mode == "muted" and not pushed:
            self._level = 0.0
            self._go_deaf(detector)
            return
        loudness = 1 + 20 * math.log10(float(np.std(frame)) + 1e-9) / _METER_DECIBELS
        self._level = min(1.0, max(0.0, loudness, self._level - 0.03))
        cancelled = self._canceller.cancel(frame, at) if self.interrupting else None
        late = max(0.0, self._canceller.delay - _ALLOWED_DELAY)
        if mode != "open" and not pushed:
            self._go_deaf(detector)
        elif not any(self._voice_sounded(moment) for moment in (at, at + FRAME_SECONDS, at - late, at - late / 2)):
            self._pass_on(Frame(frame, at, detector.score(frame)), detector)
        elif cancelled and self._canceller.trusted:
            score = detector.score(cancelled.samples)
            self._pass_on(Frame(cancelled.samples, at, score if cancelled.someone else 0.0, over=True), detector)
        else:
            self._go_deaf(detector)
        self._linger(1)

    def _pass_on(self, frame: Frame, detector: Detector) -> None:
        self._deaf = False
        self._quiet = self._quiet + 1 if frame.score < _QUIET_SCORE else 0
        if self._quiet == _QUIET_FRAMES:
            self._quiet = 0
            detector.reset()
        self._waiting.put(frame)

    def _go_deaf(self, detector: Detector) -> None:
        """What was said before still counts."""
        if not self._deaf:
            self._deaf = True
            self._waiting.put(self._endpointer.break_off)
            detector.reset()

    def _follow(self) -> None:
        while (item := self._waiting.take(in_turn=self._endpointer.turns.talking)) is not None:
            try:
                if isinstance(item, Frame):
                    self._endpointer.hear(item)
                else:
                    item()
            except Exception as error:  # A hook that fails must not leave the game deaf.
                self._endpointer.forget()
                self._on_trouble(not_made_out(error))

    def _report(self, utterance: Utterance) -> None:
        if not self._closed.is_set():
            self._on_utterance(utterance)
