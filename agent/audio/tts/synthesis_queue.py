"""Where lines are synthesised: those that are to be said first, and in idle time those that may be."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.audio.tts.fragments import Clip, Fragment, Fragments
from agent.audio.tts.loaded_voices import LoadedVoices
from agent.audio.tts.sounds import opening_bars
from agent.audio.tts.synthesiser import Abandoned, Attempt

_MOST_FORESEEN = 200  # pieces; the oldest guesses are the least likely
_MUSIC_RATE = 44100
_POLL_SECONDS = 0.01


@dataclass
class QueuedFragment:
    fragment: Fragment
    music: Path | None = None
    clip: Clip | None = None
    dropped: bool = False


class SynthesisQueue:
    """Nothing that is only foreseen is synthesised while `give_way()`."""

    def __init__(self, voices: LoadedVoices, on_trouble: Callable[[str], None], give_way: Callable[[], bool]) -> None:
        self._voices, self._on_trouble, self._give_way = voices, on_trouble, give_way
        self._fragments = Fragments()
        self._changed = threading.Condition()  # guards the two queues and the guess
        self._wanted: deque[QueuedFragment] = deque()
        self._prepared_for: deque[Fragment] = deque(maxlen=_MOST_FORESEEN)
        self._guess: tuple[Fragment, Attempt] | None = None
        self._closed = False
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        jobs = {"piper": self._synthesise_all, "piper's minder": self._mind_guesses}
        self._threads = [threading.Thread(target=job, name=name, daemon=True) for name, job in jobs.items()]
        for thread in self._threads:
            thread.start()

    def has(self, fragment: Fragment) -> bool:
        return fragment in self._fragments

    def want(self, piece: QueuedFragment) -> None:
        """Give the piece its clip as soon as may be."""
        piece.clip = None if piece.music else self._fragments.get(piece.fragment)
        if piece.clip is None:
            with self._changed:
                self._wanted.append(piece)
                self._changed.notify_all()

    def foresee(self, fragments: Sequence[Fragment]) -> None:
        """These come before any that were foreseen earlier."""
        with self._changed:
            for fragment in reversed(fragments):
                with suppress(ValueError):
                    self._prepared_for.remove(fragment)
                if fragment not in self._fragments:
                    self._prepared_for.appendleft(fragment)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._prepared_for.clear()
            if guess := self._guess:
                guess[1].abandon()
            self._changed.notify_all()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(timeout=5)

    def _synthesise_all(self) -> None:
        while not self._closed:
            idle = bool(self._prepared_for) and not self._give_way()
            with self._changed:
                piece = self._wanted.popleft() if self._wanted else None
                if not piece and idle and self._prepared_for:
                    self._guess = self._prepared_for.popleft(), Attempt()
                    self._changed.notify_all()
                elif not piece and not self._closed:
                    self._changed.wait(5 * _POLL_SECONDS if self._prepared_for else None)
            if piece and not piece.dropped:
                piece.clip = self._made(piece)
            elif self._guess:
                self._try(*self._guess)

    def _made(self, piece: QueuedFragment) -> Clip:
        try:
            if piece.music:
                return Clip(opening_bars(piece.music, _MUSIC_RATE), _MUSIC_RATE)
            return self._clip(piece.fragment)
        except Exception as error:  # One bad line must not leave the game mute.
            # The error's message may quote the line.
            line = f"I could not say a line aloud ({type(error).__name__}): read it on the screen."
            self._on_trouble(f"I could not play {piece.music} ({error})." if piece.music else line)
            return Clip(np.zeros(0, np.float32), _MUSIC_RATE)

    def _try(self, fragment: Fragment, attempt: Attempt) -> None:
        with suppress(Exception):  # It is reported if the line is ever wanted.
            try:
                self._clip(fragment, attempt)
            except Abandoned:
                self.foresee([fragment])
        self._guess = None

    def _mind_guesses(self) -> None:
        """Calls off a guess as soon as the cores are needed, unless it has turned out to be the next thing to say."""
        while not self._closed:
            busy = self._guess is not None and self._give_way()
            with self._changed:
                guess = self._guess
                if guess and (self._wanted[0].fragment != guess[0] if self._wanted else busy):
                    guess[1].abandon()
                if not self._closed:
                    self._changed.wait(_POLL_SECONDS if guess else None)

    def _clip(self, fragment: Fragment, attempt: Attempt | None = None) -> Clip:
        if (clip := self._fragments.get(fragment)) is None:
            known, synthesiser = self._voices.knows(fragment.voice), self._voices.get(fragment.voice)
            clip = Clip(synthesiser.speak_piece(fragment.text, fragment.pace, attempt), synthesiser.rate)
            if known:  # Otherwise its own voice may yet arrive.
                self._fragments.put(fragment, clip)
        return clip
