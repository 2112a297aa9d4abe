"""Hears the talk again in idle time: many lines together, in a low-priority process. Its sound stays in memory."""

import base64
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE
from agent.models.child import Child

# In samples. Whisper passes over more of a longer window, and can't take a line that fills its 30 seconds.
_TOGETHER, _LONGEST_LINE = 16 * RATE, 29 * RATE
_MOST_WAITING = 180 * RATE  # Beyond it the oldest lines keep their first words.
_LULL = 3.0  # seconds with no new line, after which a window is heard though it isn't full
_MOST_FAILURES = 2


class Rewording(NamedTuple):
    position: int
    first: str
    better: str


class _Line(NamedTuple):
    position: int
    text: str
    samples: Samples


class SecondHearing:
    """`model` is asked before each window, since a larger one may have been fetched. `busy`: someone is talking."""

    def __init__(
        self,
        model: Callable[[], Path],
        *,
        busy: Callable[[], bool],
        on_reheard: Callable[[Sequence[Rewording]], None],
        on_trouble: Callable[[str], None],
    ) -> None:
        self.hint = ""
        self._model, self._busy, self._on_reheard, self._on_trouble = model, busy, on_reheard, on_trouble
        self._lines: deque[_Line] = deque()
        self._changed = threading.Condition()
        self._child: Child | None = None
        self._closed = False
        threading.Thread(target=self._work, name="second hearing", daemon=True).start()

    @property
    def backlog(self) -> float:
        """Seconds of talk that are waiting."""
        with self._changed:
            return sum(len(line.samples) for line in self._lines) / RATE

    def add(self, position: int, text: str, samples: Samples) -> None:
        with self._changed:
            if not self._closed and len(samples) <= _LONGEST_LINE:
                self._lines.append(_Line(position, text, samples))
            while self.backlog * RATE > _MOST_WAITING:
                self._lines.popleft()
            self._changed.notify()

    def keep_only(self, stands: Callable[[int, str], bool]) -> None:
        """Lets go of the sound of lines that have been struck or corrected."""
        with self._changed:
            self._lines = deque(line for line in self._lines if stands(line.position, line.text))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._lines.clear()
            self._changed.notify()
            if self._child:
                self._child.stop()

    def _next_window(self) -> list[_Line]:
        """Empty once closed."""
        with self._changed:
            while not self._closed and self.backlog * RATE <= _TOGETHER:
                if not self._changed.wait(_LULL) and self._lines and not self._busy():
                    break
            window = [self._lines.popleft()] if self._lines else []
            while self._lines and sum(len(line.samples) for line in (*window, self._lines[0])) <= _TOGETHER:
                window.append(self._lines.popleft())
            return window

    def _work(self) -> None:
        for _ in range(_MOST_FAILURES):
            try:
                cause = self._serve()
            except OSError as error:
                cause = error.strerror or type(error).__name__
            if self._closed:
                return
        self.close()
        self._on_trouble(f"I can't listen to the talk a second time ({cause}), so the story keeps my first hearing.")

    def _serve(self) -> str:
        """Until we close, or the child ends. Returns why it did."""
        child = answers = None
        while window := self._next_window():
            with self._changed:
                if self._closed:
                    break
                self._child = child = child or Child("agent.audio.stt.second_hearing_worker", {})
            answers = answers or child.messages()
            sounds = [base64.b64encode(line.samples.astype(np.float16).tobytes()).decode() for line in window]
            child.ask({"folder": str(self._model()), "hint": self.hint, "sounds": sounds})
            if (answer := next(answers, None)) is None:
                return "" if self._closed else child.last_words()
            pairs = zip(window, answer["texts"], strict=True)
            self._on_reheard([Rewording(line.position, line.text, _better(line.text, text)) for line, text in pairs])
        return ""


def _better(first: str, second: str) -> str:
    """In a long window Whisper may pass over a line, or most of one, or break off in a word.

    >>> _better("I never for gave you.", "I never forgave you."), _better("I never for gave you.", "You.")
    ('I never forgave you.', 'I never for gave you.')
    >>> _better("How close the water is.", "How close the wa-")
    'How close the water is.'
    """
    broken = second.endswith("-") and len(second) < len(first)
    return first if broken or 2 * len(second.split()) < len(first.split()) else second
