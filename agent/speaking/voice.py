"""Says lines aloud, in order, without making the caller wait."""

import atexit
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soxr

from agent.sound import Samples, SoundUnavailable
from agent.speaking.chime import chime
from agent.speaking.music import opening_bars
from agent.speaking.speaker import Speaker, hiss
from agent.speaking.synthesiser import PAUSE_SECONDS, Synthesiser
from agent.speaking.wording import pieces

LONGEST_HOLD_SECONDS = 6.0
STALLED_SECONDS = 4.0
# The lead-in runs while Piper works, so only a cached line waits for it.
_LEAD_IN_SECONDS = 0.1
_WAKING_SECONDS = 0.3  # A dozing speaker would swallow the bell's stroke.
_POLL_SECONDS = 0.005


@dataclass
class _Piece:
    text: str
    voice: str
    samples: Samples | None = None
    dropped: bool = False
    music: Path | None = None


class Voice:
    """One thread synthesises ahead while another feeds the speaker. Both call the callbacks.

    `voices` maps names to Piper files. The first is loaded by `start`, and stands in for unknown or broken ones.
    """

    def __init__(
        self, voices: Mapping[str, Path], *, on_trouble: Callable[[str], None], hold_while: Callable[[], bool]
    ) -> None:
        self._paths = dict(voices)
        self._on_trouble = on_trouble
        self._hold_while = hold_while
        self._synthesisers: dict[str, Synthesiser] = {}
        self._loading = {name: threading.Lock() for name in voices}
        self._speaker: Speaker | None = None
        self._changed = threading.Condition()  # guards what is waiting, and its hand-over to the speaker
        self._waiting: deque[_Piece] = deque()
        self._unsynthesised: queue.SimpleQueue[_Piece | None] = queue.SimpleQueue()
        self._closed = False
        self._ringing_until = 0.0
        self._threads: list[threading.Thread] = []

    @property
    def speaking(self) -> bool:
        """Whether anything is queued or sounding."""
        speaker = self._speaker
        with self._changed:
            return speaker is not None and (
                bool(self._waiting) or speaker.playing or time.monotonic() < speaker.audible_until
            )

    @property
    def first(self) -> Synthesiser:
        """The first voice, once started."""
        return self._synthesisers[next(iter(self._paths))]

    def sounded(self, at: float) -> bool:
        """Whether our voice, or its echo, could be heard at that monotonic time."""
        return self._speaker is not None and self._speaker.sounded(at)

    def start(self, speaker: Speaker | None = None) -> None:
        """Load the first voice and open the speaker, or raise `SoundUnavailable`."""
        name, path = next(iter(self._paths.items()))
        self._synthesisers[name] = _load(path)
        self._speaker = speaker = speaker or Speaker()
        self._threads = [
            threading.Thread(target=self._synthesise_all, args=(speaker.rate,), name="piper", daemon=True),
            threading.Thread(target=self._play_all, args=(speaker,), name="voice", daemon=True),
            threading.Thread(target=self._load_all, name="voice loader", daemon=True),
        ]
        for thread in self._threads:
            thread.start()
        # Exiting with a thread inside native code aborts the process.
        atexit.register(self.close)

    def say(self, text: str, voice: str) -> None:
        """Queue a line. Does nothing unless the voice has been started."""
        self._queue([_Piece(words, voice) for words in pieces(text)])

    def learn(self, name: str, path: Path) -> None:
        """Add a voice, loading it now. Call this from a thread that can wait."""
        self._paths = self._paths | {name: path}
        self._loading = self._loading | {name: threading.Lock()}
        self._synthesiser(name)

    def play(self, path: Path) -> None:
        """Queue the start of a piece of music."""
        self._queue([_Piece(path.name, "", music=path)])

    def ring(self) -> None:
        """Chime now, whoever is talking. A line that has yet to start waits for it."""
        if (speaker := self._speaker) and not self._closed:
            samples = np.concatenate([hiss(round(_WAKING_SECONDS * speaker.rate)), chime(speaker.rate)])
            self._ringing_until = time.monotonic() + len(samples) / speaker.rate
            speaker.ring(samples)

    def hush(self) -> None:
        """Stop mid-word and forget what is queued."""
        with self._changed:
            self._ringing_until = 0.0
            while self._waiting:
                self._waiting.pop().dropped = True
            if self._speaker is not None:
                self._speaker.stop()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self.hush()
            self._changed.notify_all()
        self._unsynthesised.put(None)
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(timeout=5)

    def _queue(self, queued: list[_Piece]) -> None:
        with self._changed:
            if self._speaker is None or self._closed:
                return
            for piece in queued:
                self._waiting.append(piece)
                self._unsynthesised.put(piece)
            self._changed.notify_all()

    def _synthesise_all(self, rate: int) -> None:
        while (piece := self._unsynthesised.get()) is not None:
            if piece.dropped:
                continue
            try:
                if piece.music:
                    piece.samples = opening_bars(piece.music, rate)
                    continue
                synthesiser = self._synthesiser(piece.voice)
                piece.samples = soxr.resample(synthesiser.speak_piece(piece.text), synthesiser.rate, rate)
            except Exception as error:  # One bad line must not leave the game mute.
                line = f"I could not say a line aloud ({error!r}): read it on the screen."
                self._on_trouble(f"I could not play {piece.music} ({error})." if piece.music else line)
                piece.samples = np.zeros(0, np.float32)

    def _load_all(self) -> None:
        """Loading takes about a second, which would be a hole before a voice's first line."""
        for name in self._loading:
            if not self._closed:
                self._synthesiser(name)

    def _synthesiser(self, name: str) -> Synthesiser:
        first = self.first
        if name not in self._loading:
            return first
        with self._loading[name]:
            if name not in self._synthesisers:
                try:
                    self._synthesisers[name] = _load(self._paths[name])
                except SoundUnavailable as error:
                    self._synthesisers[name] = first
                    self._on_trouble(str(error))
            return self._synthesisers[name]

    def _play_all(self, speaker: Speaker) -> None:
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or self._closed)
                    if self._closed:
                        return
                    piece = self._waiting[0]
                speaker.waking = True
                self._await_turn(piece, speaker)
                with self._changed:
                    if piece.samples is not None and not piece.dropped:
                        speaker.play(piece.samples)
                        self._waiting.popleft()
                if not self._play_out(speaker):
                    with self._changed:
                        self._closed = True
                        self.hush()
                    self._on_trouble("The speaker has stopped: reconnect it and restart, or read on from the screen.")
                speaker.waking = False
        finally:
            speaker.close()

    def _await_turn(self, piece: _Piece, speaker: Speaker) -> None:
        """Wait until the piece is ready and it is polite to say it, or until it is dropped."""
        began = time.monotonic()
        earliest = max(speaker.audible_until - speaker.latency + PAUSE_SECONDS, began + _LEAD_IN_SECONDS)
        while not piece.dropped:
            now = time.monotonic()
            if piece.samples is not None and now >= max(earliest, self._ringing_until):
                from_silence = not speaker.sounded(now)
                if not (from_silence and now < began + LONGEST_HOLD_SECONDS and self._hold_while()):
                    return
            time.sleep(_POLL_SECONDS)

    def _play_out(self, speaker: Speaker) -> bool:
        """Wait for the clip to end. False if the device stopped taking it."""
        idle_polls, blocks = 0, speaker.blocks_played
        while speaker.playing:
            time.sleep(4 * _POLL_SECONDS)
            idle_polls = idle_polls + 1 if blocks == speaker.blocks_played else 0
            blocks = speaker.blocks_played
            if idle_polls * 4 * _POLL_SECONDS >= STALLED_SECONDS:
                return False
        return True


def _load(path: Path) -> Synthesiser:
    try:
        return Synthesiser(path)
    except Exception as error:  # onnxruntime's errors share no narrower base.
        cause = " ".join(str(error).split())
        raise SoundUnavailable(
            f"The voice {path} would not load ({cause}): delete it to have it fetched again."
        ) from error
