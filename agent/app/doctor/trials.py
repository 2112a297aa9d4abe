"""Speaks and listens for the sound check. What is recorded stays in memory."""

import time
from collections.abc import Callable

import numpy as np
import soxr

from agent.app.doctor.findings import Levels, Trial
from agent.app.doctor.meter import Meter
from agent.audio.devices import Samples, SoundUnavailable
from agent.audio.stt.detector import FRAME_SECONDS, Detector, Framer
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.playback import TAIL_SECONDS, Speaker, hiss
from agent.audio.tts.synthesiser import Synthesiser

OUR_PHRASE = "Testing the speaker and the microphone."
YOUR_PHRASE = "We are ready to play."
_LEAD_IN_SECONDS = 0.4  # A speaker that has dozed loses the start.
_WAIT_SECONDS, _PAUSE_SECONDS, _LONGEST_SECONDS = 8.0, 1.0, 15.0
_STALLED_SECONDS = 5.0


def start_saying(speaker: Speaker, voice: Synthesiser, text: str) -> None:
    samples = soxr.resample(voice.speak(text), voice.rate, speaker.rate)
    speaker.play(np.concatenate([hiss(round(_LEAD_IN_SECONDS * speaker.rate)), samples]))


def say(speaker: Speaker, voice: Synthesiser, text: str) -> None:
    start_saying(speaker, voice, text)
    while speaker.playing or time.monotonic() < speaker.audible_until:
        time.sleep(0.02)


class MicrophoneTrial:
    """Its trials raise `SoundUnavailable` if the microphone stops."""

    def __init__(self, microphone: Microphone, transcriber: Transcriber, *, redraw: bool) -> None:
        self._microphone, self._transcriber, self._redraw = microphone, transcriber, redraw
        self._detector = Detector()

    def to_speaker(self, speaker: Speaker, voice: Synthesiser) -> Trial:
        start_saying(speaker, voice, OUR_PHRASE)
        # A wireless speaker lags by more than it reports.
        return self._trial(
            OUR_PHRASE,
            time.monotonic(),
            lambda at, _spoke: not speaker.playing and at > speaker.audible_until + 2 * TAIL_SECONDS,
        )

    def to_player(self, since: float) -> Trial:
        def over(at: float, spoke: float | None) -> bool:
            return at > min(since + _LONGEST_SECONDS, spoke + _PAUSE_SECONDS if spoke else since + _WAIT_SECONDS)

        return self._trial(YOUR_PHRASE, since, over)

    def _trial(self, phrase: str, since: float, over: Callable[[float, float | None], bool]) -> Trial:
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
        return Trial(phrase, self._transcriber.transcribe(samples) if spoke else "", Levels.of(samples))
