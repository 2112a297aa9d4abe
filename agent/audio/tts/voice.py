"""Says lines aloud, in order, without making the caller wait."""

import atexit
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import soxr

from agent.audio.tts.fragments import Fragment
from agent.audio.tts.loaded_voices import LoadedVoices
from agent.audio.tts.loudness import at_volume
from agent.audio.tts.notation import load_ahead
from agent.audio.tts.playback import Playback, hiss
from agent.audio.tts.sounds import Blip, blip, chime
from agent.audio.tts.synthesis_queue import QueuedFragment, SynthesisQueue
from agent.audio.tts.synthesiser import PAUSE_SECONDS, Synthesiser
from agent.audio.tts.wording import head_first, pieces

LONGEST_HOLD_SECONDS = 6.0
STALLED_SECONDS = 4.0
LATELY_SECONDS = 3.0
SLOWEST, FASTEST = 0.5, 1.6
# The speaker is woken when someone talks, so a reply seldom waits for the lead-in.
_LEAD_IN_SECONDS, _AWAKE_SECONDS, _LOOK_SECONDS = 0.1, 3.0, 0.1
_WAKING_SECONDS = 0.3  # A dozing speaker would swallow the bell's stroke.
_POLL_SECONDS = 0.005


class Voice:
    """Feeds the speaker from one thread while the queue synthesises ahead. Both call the callbacks.

    `voices` maps names to Piper files. The first is loaded by `start`, and stands in for unknown or broken ones.
    No line begins from silence while `hold_while()`. Nothing is prepared while `decoding()`, which is the same
    unless it is given.
    """

    def __init__(
        self,
        voices: Mapping[str, Path],
        *,
        on_trouble: Callable[[str], None],
        hold_while: Callable[[], bool],
        decoding: Callable[[], bool] | None = None,
    ) -> None:
        self._hold_while = hold_while
        self._voices = LoadedVoices(voices, on_trouble)
        self._synthesis = SynthesisQueue(self._voices, on_trouble, give_way=decoding or hold_while)
        self._speaker: Playback | None = None
        self._changed = threading.Condition()  # guards what is waiting, and its hand-over to the speaker
        self._waiting: deque[QueuedFragment] = deque()
        self._said: deque[tuple[str, float]] = deque(maxlen=16)  # with the time at which each ends
        self._pace = 1.0
        self.volume = 1.0  # for whatever has yet to be played
        self._woken = 0.0
        self._closed = False
        self._ringing_until = 0.0
        self._thread: threading.Thread | None = None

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
        return self._voices.first

    @property
    def pace(self) -> float:
        """For lines queued from now on, and for the headphones. 1 is normal and 0.7 is slower."""
        return self._pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self._pace = min(FASTEST, max(SLOWEST, round(pace, 2)))
        if self._speaker:
            self.first.pace = self._pace

    def sounded(self, at: float) -> bool:
        """Whether our voice, or its echo, could be heard at that monotonic time."""
        return self._speaker is not None and self._speaker.sounded(at)

    def lately(self) -> str:
        """The words that are being said, or were within the last few seconds."""
        since = time.monotonic() - LATELY_SECONDS
        with self._changed:
            return " ".join(words for words, ends in self._said if ends >= since)

    def start(self, speaker: Playback | None = None) -> None:
        """Load the first voice and open the speaker, or raise `ModelUnavailable` or `SoundUnavailable`."""
        self._voices.load_first()
        self.first.pace = self._pace
        self._speaker = speaker = speaker or Playback()
        self._synthesis.start()
        self._thread = threading.Thread(target=self._play_all, args=(speaker,), name="voice", daemon=True)
        self._thread.start()
        # Exiting with a thread inside native code aborts the process.
        atexit.register(self.close)

    def say(self, text: str, voice: str) -> None:
        """Queue a line. Does nothing unless the voice has been started."""
        fragments = self._fragments(text, voice)
        if fragments and not (self.speaking or self._synthesis.has(fragments[0])):
            fragments = _head_first(fragments)
        self._queue([QueuedFragment(fragment) for fragment in fragments])

    def prepare(self, text: str, voice: str, *, start_only: bool = False) -> None:
        """Synthesise a likely line in idle time, so that it can start at once. The latest is taken first."""
        fragments = self._fragments(text, voice)
        self._synthesis.foresee(_head_first(fragments)[:1] if start_only else fragments)

    def learn(self, name: str, path: Path) -> None:
        """Add a voice, or get it ready. Call this from a thread that can wait."""
        self._voices.learn(name, path)

    def play(self, path: Path) -> None:
        """Queue the start of a piece of music."""
        self._queue([QueuedFragment(Fragment("", "", 1.0), music=path)])

    def ring(self) -> None:
        """Chime now, whoever is talking. A line that has yet to start waits for it."""
        if (speaker := self._speaker) and not self._closed:
            samples = np.concatenate([hiss(round(_WAKING_SECONDS * speaker.rate)), chime(speaker.rate)])
            self._ringing_until = time.monotonic() + len(samples) / speaker.rate
            speaker.ring(samples)

    def blip(self, kind: Blip) -> None:
        """A short sound now, over whatever is being said. No line waits for it, and it gives way to the chime."""
        if (speaker := self._speaker) and not self._closed and time.monotonic() >= self._ringing_until:
            speaker.ring(blip(kind, speaker.rate))

    def hush(self) -> None:
        """Stop mid-word and forget what is queued."""
        with self._changed:
            self._ringing_until = 0.0
            while self._waiting:
                self._waiting.pop().dropped = True
            if self._said:
                words, ends = self._said[-1]
                self._said[-1] = words, min(ends, time.monotonic())
            if self._speaker is not None:
                self._speaker.stop()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self.hush()
            self._changed.notify_all()
        self._synthesis.close()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(timeout=5)

    def _fragments(self, text: str, voice: str) -> list[Fragment]:
        return [Fragment(words, voice, self._pace) for words in pieces(text)]

    def _queue(self, queued: list[QueuedFragment]) -> None:
        with self._changed:
            if self._speaker is None or self._closed:
                return
            for piece in queued:
                self._waiting.append(piece)
                self._synthesis.want(piece)
            self._changed.notify_all()

    def _play_all(self, speaker: Playback) -> None:
        needed = 0.0
        try:
            while not self._closed:
                with self._changed:
                    self._changed.wait_for(lambda: self._waiting or self._closed, _LOOK_SECONDS)
                    piece = self._waiting[0] if self._waiting else None
                if piece or self._hold_while():
                    needed = time.monotonic()
                    self._woken = self._woken if speaker.waking else needed
                speaker.waking = time.monotonic() < needed + _AWAKE_SECONDS
                if piece:
                    self._await_turn(piece, speaker)
                    self._hand_over(piece, speaker)
                    load_ahead()  # Not before the first word, which it would delay.
                    if not self._play_out(speaker):
                        self.hush()  # The speaker reports it and reopens itself. By then these lines would be stale.
                    needed = time.monotonic()
        finally:
            speaker.close()

    def _await_turn(self, piece: QueuedFragment, speaker: Playback) -> None:
        """Wait until the piece is ready and it is polite to say it, or until it is dropped."""
        began = time.monotonic()
        earliest = max(speaker.audible_until - speaker.latency + PAUSE_SECONDS, self._woken + _LEAD_IN_SECONDS)
        while not piece.dropped:
            now = time.monotonic()
            if piece.clip is not None and now >= max(earliest, self._ringing_until):
                from_silence = not speaker.sounded(now)
                if not (from_silence and now < began + LONGEST_HOLD_SECONDS and self._hold_while()):
                    return
            time.sleep(_POLL_SECONDS)

    def _hand_over(self, piece: QueuedFragment, speaker: Playback) -> None:
        if piece.clip is None:
            return
        rate = speaker.rate
        samples = at_volume(soxr.resample(piece.clip.samples, piece.clip.rate, rate), rate, self.volume)
        with self._changed:
            if not piece.dropped:
                speaker.play(samples)
                self._waiting.popleft()
                if piece.fragment.text:
                    self._said.append((piece.fragment.text, time.monotonic() + len(samples) / rate))

    def _play_out(self, speaker: Playback) -> bool:
        """Wait for the clip to end. False if the device stopped taking it."""
        idle_polls, blocks = 0, speaker.blocks_played
        while speaker.playing:
            time.sleep(4 * _POLL_SECONDS)
            idle_polls = idle_polls + 1 if blocks == speaker.blocks_played else 0
            blocks = speaker.blocks_played
            if idle_polls * 4 * _POLL_SECONDS >= STALLED_SECONDS:
                return False
        return True


def _head_first(fragments: list[Fragment]) -> list[Fragment]:
    return [first._replace(text=words) for first in fragments[:1] for words in head_first(first.text)] + fragments[1:]
