"""Decides what is worth decoding, and when a turn is over. No clock or thread: frames in, utterances out."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.channel import Frame
from agent.audio.stt.detector import RATE
from agent.audio.stt.hooks import Hooks
from agent.audio.stt.self_echo import interrupts, is_ours
from agent.audio.stt.turns import A_BREATH, SHORT_PAUSE, Speech, Turns, Utterance

# Decoding starts a breath into a pause, so as to be done when a whole command's pause can be trusted.
_COMMAND_PAUSE = 0.19
_ONE_WORDS_PAUSE = 0.42  # "Yeah" often leads in to more.
_GOING_ON = 0.7  # seconds after a line, within which speech is the rest of it, though we have begun to answer
_BETWEEN_WORDS = 0.09  # A shorter pause may be inside one.
# Commands are short and fluent. Anything else is decoded early only at longer pauses, which are fewer.
_EAGER_SECONDS, _EAGER_TRIES, _LONGEST_COMMAND = 4.0, 4, 7.0
_TOO_FAR_BEHIND = 1.0  # seconds of speech, at which a decode that may be wasted can wait
# Speech over our voice is searched for an interruption this often, this far back.
_FIRST_SEARCH, _NEXT_SEARCH, _SEARCHED_SECONDS = 0.6, 0.8, 3.0
# If we are still talking this long after they stopped, it was no answer to our last word.
_BURIED_PAUSE = 0.5
# An answer may repeat our question's words. If it outlasts our voice, this much overlap is too little to be an echo.
_HEAD_START = 0.25
# A patient turn that the table's talk keeps open is reported in pieces of about this length.
_LONGEST_WAIT = 60.0
_KEPT_SAMPLES = 30 * RATE


class Decoder(Protocol):
    def transcribe(self, samples: Samples, hint: str = "") -> str: ...


class _Turn:
    """What is known of the turn in progress."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.sound: Samples = np.zeros(0, np.float32)
        self.started: float | None = None
        self.tries = 0
        self.asked: Speech | None = None
        self.tried: Speech | None = None
        self.urgent: Speech | None = None
        self.complete: Speech | None = None
        self.texts: dict[tuple[float, float], str] = {}
        """What was made of it at each pause, by its times, in case another speaker turns out to have followed."""
        self.searched: float | None = None
        self.buried = True
        """Whether all of it so far lies under our voice, with no interruption in it."""
        self.cut_in = ""
        """The words that cut our voice off."""


class Endpointer:
    """For one microphone, which may be a `player`'s own.

    `more_is_coming` tells whether its speech is already waiting, which makes a decode of the turn so far stale.
    `behind` gives the seconds that are waiting from all microphones.
    """

    def __init__(
        self,
        decoder: Decoder,
        hooks: Hooks,
        *,
        on_utterance: Callable[[Utterance], None],
        on_trouble: Callable[[str], None],
        on_echo: Callable[[], None],
        more_is_coming: Callable[[], bool],
        behind: Callable[[], float] = lambda: 0.0,
        player: str = "",
    ) -> None:
        self.turns = Turns()
        self.decoding = False
        self._decoder, self._hooks = decoder, hooks
        self._on_utterance, self._on_trouble, self._on_echo = on_utterance, on_trouble, on_echo
        self._more_is_coming, self._behind, self._player = more_is_coming, behind, player
        self._turn = _Turn()
        self._decoded: tuple[Samples, bool, str] | None = None
        self._last_ended = -math.inf

    @property
    def unfinished(self) -> tuple[float, float] | None:
        """When the turn in progress began, and how long its speech has lasted."""
        began = self.turns.started if self._turn.started is None else self._turn.started
        return None if began is None else (began, self.turns.latest - began)

    def hear(self, frame: Frame) -> None:
        turns = self.turns
        turns.patience = self._hooks.patience
        if speech := turns.add(frame.samples, frame.at, frame.score, over=frame.over, gain=frame.gain):
            self._take(speech)
        while not self._player and (speech := turns.cut(self._hooks.change)):
            self._take(speech, self._turn.texts.get((speech.started, speech.ended)))
        if not turns.talking:
            return
        turn = self._turn
        turn.buried &= frame.over and not turns.held and (turns.started or frame.at) > self._last_ended + _GOING_ON
        if turns.held:
            return
        if frame.over and not turn.cut_in:
            self._search(frame.at)
        if not turn.buried:
            self._hurry()
        elif turns.silence >= _BURIED_PAUSE:
            self.forget()

    def push(self) -> None:
        """Hold a turn open. Someone who began a moment before their tap keeps their first word."""
        if self.turns.length > 1 or self.turns.silence >= SHORT_PAUSE:
            self.finish()
        self.turns.held = True

    def release(self) -> None:
        self.finish()
        self.turns.held = False

    def break_off(self) -> None:
        """The sound stops here for a while. A speaker whom we hold the turn for keeps it."""
        if not self.turns.held:
            self.finish()

    def finish(self) -> None:
        if speech := self.turns.finish():
            self._take(speech)

    def forget(self) -> None:
        self.turns.forget()
        self._turn, self._decoded = _Turn(), None

    def _search(self, now: float) -> None:
        """Look for an interruption as they go, and once more when they pause."""
        turn, silence = self._turn, self.turns.silence
        if not (speech := self.turns.so_far()) or not speech.overlap:
            return
        fresh = speech.ended - (speech.started if turn.searched is None else turn.searched)
        due = fresh >= (_FIRST_SEARCH if turn.searched is None else _NEXT_SEARCH)
        paused = fresh > 0 and silence >= _BETWEEN_WORDS
        if (due or paused) and not (self._more_is_coming() and fresh < _SEARCHED_SECONDS / 2 and silence < SHORT_PAUSE):
            turn.searched = speech.ended
            recent = round(_SEARCHED_SECONDS * RATE)
            samples = speech.samples if len(speech.samples) <= recent else speech.samples[-recent:]
            heard = self._decode(samples, interrupting=True)
            if interrupts(heard, self._hooks.own_words(), self._hooks.is_interruption):
                turn.cut_in, turn.buried = heard, False
                self._hooks.on_interrupt()
            elif len(heard.split()) > 3 and is_ours(heard, self._hooks.own_words()):
                self._on_echo()

    def _hurry(self) -> None:
        """At a pause, decode ahead, and end the turn early if it needs no more."""
        turns, turn, hooks = self.turns, self._turn, self._hooks
        if turns.silence < A_BREATH or not (speech := turns.so_far()):
            return
        worth_it = turn.tried is not speech and turns.silence >= self._pause_worth_decoding()
        if worth_it and not self._more_is_coming() and self._behind() < _TOO_FAR_BEHIND:
            turn.tried, turn.tries = speech, turn.tries + 1
            turn.texts[speech.started, speech.ended] = text = self._words_in(speech, turn)
            if text and hooks.is_urgent(text):
                turn.urgent = speech
            elif text and not turn.parts and hooks.is_complete(text):
                turn.complete = speech
            elif text:
                hooks.on_words_so_far(" ".join((*turn.parts, text)), self._player)
        if turn.urgent is speech and turns.silence >= _BETWEEN_WORDS:
            self.finish()
            return
        if turns.silence < (_COMMAND_PAUSE if turn.complete is speech else SHORT_PAUSE):
            return
        if turn.asked is not speech:
            turns.allow(hooks.patience_of(self._player) if self._player else hooks.patience_for(speech.samples))
            turn.asked = turns.so_far()
        if turn.complete is not speech or turns.patient:
            return
        waited = " " in turn.texts[speech.started, speech.ended] or turns.silence >= _ONE_WORDS_PAUSE
        # If they went on talking while we decoded, it was not the whole of it.
        if waited and not self._more_is_coming():
            self.finish()

    def _pause_worth_decoding(self) -> float:
        length = self.turns.length
        if length <= _EAGER_SECONDS and self._turn.tries < _EAGER_TRIES:
            return A_BREATH
        return SHORT_PAUSE if length <= _LONGEST_COMMAND else 2 * SHORT_PAUSE

    def _take(self, speech: Speech, text: str | None = None) -> None:
        turn = self._turn
        rambling = not self.turns.held and turn.started is not None and speech.ended - turn.started > _LONGEST_WAIT
        if ends := speech.final or rambling:
            self._turn = _Turn()
        if turn.buried and speech.overlap:
            return
        text, hooks = self._words_in(speech, turn) if text is None else text, self._hooks
        # A safety word that was heard once is not lost to a worse hearing, unless that one found more words.
        garbled = not turn.parts and len(text) < 1.5 * len(turn.cut_in) and not hooks.is_interruption(text)
        if garbled and hooks.is_urgent(turn.cut_in):
            text = turn.cut_in
        if text:
            turn.parts.append(text)
            turn.sound = np.concatenate([turn.sound, speech.samples])[:_KEPT_SAMPLES]
            turn.started = speech.started if turn.started is None else turn.started
        if ends:
            self._decoded = None
            if turn.started is not None:
                text, self._last_ended = " ".join(turn.parts), speech.ended
                self._on_utterance(Utterance(text, turn.started, speech.ended, turn.sound, self.turns.held))

    def _words_in(self, speech: Speech, turn: _Turn) -> str:
        """If what overlapped our voice may be ours, only what came after it counts."""
        text, hooks = self._decode(speech.samples, interrupting=bool(turn.cut_in)), self._hooks
        if not text or not speech.overlap or (speech.overlap < _HEAD_START and speech.after_us is not None):
            return text
        ours = hooks.own_words()
        if interrupts(text, ours, hooks.is_interruption) or not (hooks.is_interruption(text) or is_ours(text, ours)):
            return text
        return "" if speech.after_us is None else self._decode(speech.after_us)

    def _decode(self, samples: Samples, *, interrupting: bool = False) -> str:
        if not len(samples):
            return ""
        if self._decoded is None or self._decoded[0] is not samples or self._decoded[1] != interrupting:
            hooks = self._hooks
            hint = f"{hooks.interruption_hint} {hooks.hint}" if interrupting else hooks.hint
            self.decoding = True
            try:
                self._decoded = samples, interrupting, self._decoder.transcribe(samples, hint)
            except Exception as error:  # One bad turn must not leave the game deaf.
                self._decoded = samples, interrupting, ""
                self._on_trouble(not_made_out(error))
            self.decoding = False
        return self._decoded[2]


def not_made_out(error: Exception) -> str:
    """Without the error's message, which may quote talk."""
    return f"I could not make that out ({type(error).__name__}): say it again, or type it."
