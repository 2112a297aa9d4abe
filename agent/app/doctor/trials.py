"""Speaks and listens for the sound check. What is recorded stays in memory."""

import sys
import time
from collections.abc import Callable

import numpy as np
import soxr

from agent.app.doctor.findings import FLOOR, FULL, QUIET, Levels, Measurement, decibels
from agent.audio.devices import Samples, SoundUnavailable
from agent.audio.stt.detector import FRAME_SECONDS, RATE, Detector, Framer
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.playback import TAIL_SECONDS, Playback, hiss
from agent.audio.tts.synthesiser import Synthesiser

_CELLS, _RANGE = 30, 60  # and the decibels that they span
OUR_PHRASE = "Testing the speaker and the microphone."
YOUR_PHRASE = "We are ready to play."
_LEAD_IN_SECONDS = 0.4  # A speaker that has dozed loses the start.
_WAIT_SECONDS, _PAUSE_SECONDS, _LONGEST_SECONDS = 8.0, 1.0, 15.0
_STALLED_SECONDS = 5.0


class Meter:
    """One bar that is redrawn, or else a line each second that a screen reader can say."""

    def __init__(self, *, redraw: bool) -> None:
        self._redraw, self._every = redraw, RATE // 15 if redraw else RATE
        self._count, self._loudness, self._peak = 0, FLOOR, 0.0

    def add(self, block: Samples) -> None:
        if not len(block):
            return
        self._count += len(block)
        self._loudness = max(self._loudness, decibels(float(block.std())))
        self._peak = max(self._peak, float(np.abs(block).max()))
        if self._count >= self._every:
            self._show()
            self._count, self._loudness, self._peak = 0, FLOOR, 0.0

    def clear(self) -> None:
        if self._redraw:
            print(f"\r{'':<60}\r", end="", file=sys.stderr, flush=True)

    def _show(self) -> None:
        word = "too loud" if self._peak >= FULL else "good" if self._loudness >= QUIET else "quiet"
        reading = f"{self._loudness:.0f} dB, {word}" if self._peak else "silent"
        if self._redraw:
            bar = ("#" * round(_CELLS * (1 + self._loudness / _RANGE))).ljust(_CELLS, "-")
            print(f"\r  Level [{bar}] {reading:<18}", end="", file=sys.stderr, flush=True)
        else:
            print(f"  Level: {reading}", file=sys.stderr, flush=True)


def start_saying(speaker: Playback, voice: Synthesiser, text: str) -> None:
    samples = soxr.resample(voice.speak(text), voice.rate, speaker.rate)
    speaker.play(np.concatenate([hiss(round(_LEAD_IN_SECONDS * speaker.rate)), samples]))


def say(speaker: Playback, voice: Synthesiser, text: str) -> None:
    start_saying(speaker, voice, text)
    while speaker.playing or time.monotonic() < speaker.audible_until:
        time.sleep(0.02)


class MicrophoneTrial:
    """Its trials raise `SoundUnavailable` if the microphone stops."""

    def __init__(self, microphone: Microphone, transcriber: Transcriber, *, redraw: bool) -> None:
        self._microphone, self._transcriber, self._redraw = microphone, transcriber, redraw
        self._detector = Detector()

    def to_speaker(self, speaker: Playback, voice: Synthesiser) -> Measurement:
        start_saying(speaker, voice, OUR_PHRASE)
        # A wireless speaker lags by more than it reports.
        return self._trial(
            OUR_PHRASE,
            time.monotonic(),
            lambda at, _spoke: not speaker.playing and at > speaker.audible_until + 2 * TAIL_SECONDS,
        )

    def to_player(self, since: float) -> Measurement:
        def over(at: float, spoke: float | None) -> bool:
            return at > min(since + _LONGEST_SECONDS, spoke + _PAUSE_SECONDS if spoke else since + _WAIT_SECONDS)

        return self._trial(YOUR_PHRASE, since, over)

    def _trial(self, phrase: str, since: float, over: Callable[[float, float | None], bool]) -> Measurement:
        """`over` is given the time that has been heard up to, and when speech was last heard."""
        meter, framer, blocks = Meter(redraw=self._redraw), Framer(), list[Samples]()
        at, spoke = 0.0, None
        self._detector.reset()
        try:
            while not (blocks and over(at, spoke)):
                if not (read := self._microphone.read(_STALLED_SECONDS)):
                    raise SoundUnavailable("The microphone has stopped. Plug it in again, or choose another.")
                block, at = read
                if at > since:
                    blocks.append(block)
                    meter.add(block)
                    for frame, began in framer.frames(block, at):
                        spoke = began + FRAME_SECONDS if self._detector.score(frame) >= 0.5 else spoke
        finally:
            meter.clear()
        samples = np.concatenate(blocks)
        # Whisper makes words up for noise.
        return Measurement(phrase, self._transcriber.transcribe(samples) if spoke else "", Levels.of(samples))
