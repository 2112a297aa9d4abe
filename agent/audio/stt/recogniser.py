"""Listens to the microphones and reports each turn of speech as text."""

import atexit
import threading
from collections.abc import Callable
from dataclasses import replace

from agent.audio.devices import Samples
from agent.audio.phones.inbox import Phones
from agent.audio.stt.channel import Frame
from agent.audio.stt.detector import FRAME_SECONDS
from agent.audio.stt.endpointer import Decoder, Endpointer, not_made_out
from agent.audio.stt.frame_queue import FrameQueue
from agent.audio.stt.hooks import Hooks
from agent.audio.stt.listener import Listener, Mode, Setting, SoundSource
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.order import Order
from agent.audio.stt.turns import LAPTOP, Utterance

__all__ = ["Mode", "Recogniser", "Utterance"]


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
        phones: Phones | None = None,
    ) -> None:
        super().__init__()
        self._transcriber, self._on_utterance, self._on_trouble = transcriber, on_utterance, on_trouble
        self._waiting, self._order, self._setting = FrameQueue(), Order(), Setting()
        self._listener = Listener(
            self._waiting,
            phones or Phones(),
            on_trouble=on_trouble,
            on_hold=lambda: self.on_interrupt(),
            voice_sounded=voice_sounded,
        )
        self._endpointers: dict[str, Endpointer] = {}
        self._following = self._endpointer(LAPTOP)
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def mode(self) -> Mode:
        """Unless it is "open", the laptop hears only what is pushed. Muting covers the phones, and drops any turn."""
        return self._setting.mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._change(self._setting._replace(mode=mode))

    @property
    def pushed(self) -> bool:
        return self._setting.pushed

    @property
    def interrupting(self) -> bool:
        """False keeps it from listening while we speak, however well the echo is cancelled."""
        return self._listener.interrupting

    @interrupting.setter
    def interrupting(self, on: bool) -> None:
        self._listener.interrupting = on

    @property
    def can_interrupt(self) -> bool:
        """Whether it listens while we speak. It takes about two seconds of our voice to find out that it can."""
        return self.interrupting and self._listener.canceller.trusted and self.mode == "open"

    @property
    def level(self) -> float:
        """How loud the laptop's microphone is, from 0 to 1 on a decibel scale."""
        return self._listener.level

    @property
    def backlog(self) -> float:
        """Seconds of speech that have come in behind the decode in progress."""
        return self._waiting.speech * FRAME_SECONDS

    @property
    def decoding(self) -> bool:
        """Whether Whisper is at work, and wants the processor to itself."""
        return self._following.decoding

    @property
    def busy(self) -> bool:
        """Whether someone is talking, or what they said has yet to be reported."""
        held = self.pushed or self._listener.holding
        return not self._closed.is_set() and (held or self._waiting.speech > 0 or self._waiting.in_turn)

    def push(self, down: bool) -> None:
        """Open a turn that nothing else will end, or end it."""
        self._change(self._setting._replace(pushed=down))

    def played(self, block: Samples, rate: int, at: float) -> None:
        """Take a block that the speaker was given. Safe in an audio callback."""
        self._listener.canceller.played.add(block, rate, at)

    def catch_up(self) -> None:
        """Wait until every frame that was read has been followed. For a source that is faster than real time."""
        self._waiting.drain()

    def start(self, microphone: SoundSource | None = None) -> None:
        """Begin listening, or raise `SoundUnavailable`."""
        listened_to = microphone or Microphone(on_trouble=self._on_trouble), self._closed.is_set
        self._threads = [
            threading.Thread(target=self._listener.listen, args=listened_to, name="listening", daemon=True),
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

    def _change(self, setting: Setting) -> None:
        self._setting = setting
        self._listener.changes.put(setting)

    def _endpointer(self, microphone: str) -> Endpointer:
        if microphone not in self._endpointers:
            self._endpointers[microphone] = Endpointer(
                self._transcriber,
                self,
                player=microphone,
                on_utterance=lambda utterance: self._line_up(replace(utterance, microphone=microphone)),
                on_trouble=self._on_trouble,
                on_echo=self._listener.canceller.heard_ourselves if microphone == LAPTOP else lambda: None,
                more_is_coming=lambda: self._waiting.speech_from[microphone] > 0,
                behind=lambda: self.backlog,
            )
        return self._endpointers[microphone]

    def _follow(self) -> None:
        everyone = self._endpointers.values()
        while item := self._waiting.take(in_turn=any(each.turns.talking for each in everyone)):
            self._following = endpointer = self._endpointer(item.microphone)
            try:
                if isinstance(item.step, Frame):
                    endpointer.hear(item.step)
                else:
                    item.step(endpointer)
                if self._order.waiting:
                    for utterance in self._order.due(filter(None, (each.unfinished for each in everyone))):
                        self._report(utterance)
            except Exception as error:  # A hook that fails must not leave the game deaf.
                endpointer.forget()
                self._on_trouble(not_made_out(error))

    def _line_up(self, utterance: Utterance) -> None:
        if len(self._endpointers) == 1 or self.is_urgent(utterance.text):
            self._report(utterance)
        else:
            self._order.add(utterance)

    def _report(self, utterance: Utterance) -> None:
        if not self._closed.is_set():
            self._on_utterance(utterance)
