"""Listens to the microphone and reports each turn of speech as text."""

import atexit
import math
import queue
import sys
import threading
from collections.abc import Callable
from typing import Literal, Protocol

import numpy as np

from agent.hearing.detector import FRAME_SECONDS, Detector, Framer
from agent.hearing.microphone import Microphone
from agent.hearing.turns import Speech, Turns, Utterance
from agent.hearing.whisper import Transcriber
from agent.sound import Samples

__all__ = ["Ears", "Utterance"]

ONLY_ZEROS_SECONDS = 45.0
STALLED_SECONDS = 4.0
_POLL_SECONDS = 0.1
_METER_DECIBELS = 60

_PERMISSION = {
    "darwin": "allow this terminal under System Settings > Privacy & Security > Microphone",
    "win32": "allow desktop apps under Settings > Privacy & security > Microphone",
}.get(sys.platform, "check that the right input is chosen in your sound settings")


class Source(Protocol):
    """A microphone, or anything that gives 16 kHz blocks with the time of their last sample."""

    def read(self, timeout: float) -> tuple[Samples, float] | None: ...
    def close(self) -> None: ...


class Ears:
    """One thread finds speech and another decodes it, so nothing is missed while Whisper works.

    Every callback is called from those threads.
    """

    def __init__(
        self,
        transcriber: Transcriber,
        *,
        on_utterance: Callable[[Utterance], None],
        on_trouble: Callable[[str], None],
        voice_sounded: Callable[[float], bool],
    ) -> None:
        self.hint = ""
        """Whisper's prompt, read afresh for every decode."""
        self.is_complete: Callable[[str], bool] = lambda _text: False
        """Whether a text is a whole command, which ends the turn at a short pause."""
        self.is_urgent: Callable[[str], bool] = lambda _text: False
        self.is_interruption: Callable[[str], bool] = lambda _text: False
        self.on_interrupt: Callable[[], None] = lambda: None
        self.own_words: Callable[[], str] = lambda: ""
        self.patience_for: Callable[[Samples], float | None] = lambda _samples: None
        self.interrupting = True
        self.mode: Literal["open", "push", "muted"] = "open"
        self._pushed = False
        self._transcriber = transcriber
        self._on_utterance = on_utterance
        self._on_trouble = on_trouble
        self._voice_sounded = voice_sounded
        self._level = 0.0
        self._lock = threading.Lock()  # guards the turns and the count
        self._turns = Turns()
        self._undecoded = 0
        self._speeches: queue.SimpleQueue[Speech | None] = queue.SimpleQueue()
        self._last_decode: tuple[Samples, str] | None = None
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def patience(self) -> float:
        """Seconds of silence that end a turn which is not a whole command."""
        return self._turns.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._turns.patience = seconds

    @property
    def level(self) -> float:
        """How loud the microphone is, from 0 to 1 on a decibel scale."""
        return self._level

    @property
    def busy(self) -> bool:
        """Whether someone is talking, or what they said has yet to be reported."""
        with self._lock:
            return not self._closed.is_set() and (self._turns.talking or self._undecoded > 0)

    @property
    def can_interrupt(self) -> bool:
        return False

    @property
    def pushed(self) -> bool:
        return self._pushed

    @property
    def backlog(self) -> float:
        return 0.0

    def push(self, down: bool) -> None:
        self._pushed = down

    def played(self, block: Samples, rate: int, at: float) -> None:
        """Take a block that the speaker was given."""

    def start(self, microphone: Source | None = None) -> None:
        """Begin listening, or raise `SoundUnavailable`."""
        detector = Detector()
        microphone = microphone or Microphone()
        self._threads = [
            threading.Thread(target=self._listen, args=(microphone, detector), name="ears", daemon=True),
            threading.Thread(target=self._decode_all, name="whisper", daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        # Exiting with a thread inside native code aborts the process.
        atexit.register(self.close)

    def close(self) -> None:
        """Release the microphone and drop whatever has not been reported."""
        atexit.unregister(self.close)
        self._closed.set()
        self._speeches.put(None)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(timeout=5)

    def _listen(self, microphone: Source, detector: Detector) -> None:
        framer = Framer()
        empty_polls = 0.0
        only_zeros = 0.0
        try:
            while not self._closed.is_set():
                block = microphone.read(_POLL_SECONDS)
                if block is None:
                    # Polls are counted, not timed, so that a laptop waking from sleep raises no alarm.
                    empty_polls += 1
                    if empty_polls * _POLL_SECONDS >= STALLED_SECONDS:
                        empty_polls = -math.inf  # once for each outage
                        self._level = 0.0
                        self._end_turn()
                        self._on_trouble("The microphone has stopped: reconnect it and restart, or play on by typing.")
                    continue
                empty_polls = 0.0
                for frame, at in framer.frames(*block):
                    self._hear(frame, at, detector)
                    only_zeros = -math.inf if frame.any() else only_zeros + FRAME_SECONDS
                    if only_zeros >= ONLY_ZEROS_SECONDS:
                        only_zeros = -math.inf
                        self._on_trouble(f"The microphone has given only silence so far: unmute it, and {_PERMISSION}.")
        finally:
            microphone.close()

    def _hear(self, frame: Samples, at: float, detector: Detector) -> None:
        loudness = 1 + 20 * math.log10(float(np.std(frame)) + 1e-9) / _METER_DECIBELS
        self._level = min(1.0, max(0.0, loudness, self._level - 0.03))
        shut = self.mode != "open" and not self._pushed
        if shut or self._voice_sounded(at) or self._voice_sounded(at + FRAME_SECONDS):
            # What was said before our voice began still counts.
            self._end_turn()
            detector.reset()
            return
        score = detector.score(frame)
        with self._lock:
            self._submit(self._turns.add(frame, at, score))

    def _end_turn(self) -> None:
        with self._lock:
            self._submit(self._turns.finish())

    def _submit(self, speech: Speech | None) -> None:
        if speech is not None:
            self._undecoded += 1
            self._speeches.put(speech)

    def _decode_all(self) -> None:
        while (speech := self._speeches.get()) is not None and not self._closed.is_set():
            try:
                self._decode(speech)
            except Exception as error:  # One bad turn must not leave the game deaf.
                self._on_trouble(f"I could not make that out ({error!r}): say it again, or type it.")
            finally:
                with self._lock:
                    self._undecoded -= 1

    def _decode(self, speech: Speech) -> None:
        if not speech.final and self._turns.paused is not speech:
            return
        if self._last_decode is None or self._last_decode[0] is not speech.samples:
            self._last_decode = speech.samples, self._transcriber.transcribe(speech.samples, self.hint)
        text = self._last_decode[1]
        if not text or self._closed.is_set():
            return
        if speech.final:
            self._on_utterance(Utterance(text, speech.started, speech.ended, speech.samples))
        elif self.is_complete(text):
            with self._lock:
                # If they went on talking while we decoded, it was not the whole of it.
                if self._turns.paused is speech:
                    self._submit(self._turns.finish())
