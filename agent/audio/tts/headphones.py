"""Reads private lines to a second output device, beside whatever the speaker is saying."""

import atexit
import queue
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import soxr

from agent.audio.devices import Samples, SoundUnavailable
from agent.audio.devices.pulse_streams import play
from agent.audio.readings import Readings
from agent.audio.tts.outputs import Output, choose, outputs
from agent.audio.tts.playback import Playback, hiss
from agent.audio.tts.synthesiser import Synthesiser

# The device is opened for each line, and Bluetooth loses its first half second.
LEAD_IN_SECONDS = 0.6
_STALLED_SECONDS = 4.0


class _Secret(NamedTuple):
    text: str
    output: Output
    hushed: threading.Event


class Headphones:
    def __init__(self, voice: Synthesiser, name: str | None, on_trouble: Callable[[str], None]) -> None:
        self.readings = Readings()
        self._voice, self._name, self._on_trouble = voice, name, on_trouble
        self._secrets: queue.SimpleQueue[_Secret | None] = queue.SimpleQueue()
        self._hushed = threading.Event()
        self._failed: Output | None = None
        self._thread = threading.Thread(target=self._say_all, name="headphones", daemon=True)
        self._thread.start()
        # Exiting with a thread inside native code aborts the process.
        atexit.register(self.close)

    def find(self) -> Output:
        """Looked for each time: headphones come and go, and often become the default output when they connect."""
        return choose(outputs(), self._name)

    def say(self, text: str) -> None:
        """Queue a line, or raise `SoundUnavailable`."""
        output = self.find()
        failed, self._failed = self._failed, None
        if output == failed:  # Refused once, so that asking again gets the hand some other way.
            raise SoundUnavailable(f"{output.name!r} would not play. Choose another with --headphones NAME.")
        self._secrets.put(_Secret(text, output, self._hushed))

    def hush(self) -> None:
        self._hushed.set()
        self._hushed = threading.Event()

    def close(self) -> None:
        atexit.unregister(self.close)
        self.hush()
        self._secrets.put(None)
        self._thread.join(timeout=5)

    def _say_all(self) -> None:
        while secret := self._secrets.get():
            try:
                if not secret.hushed.is_set():
                    self._say(secret)
            except Exception as error:
                self._failed = secret.output
                # Another error's message might quote the hand.
                cause = str(error) if isinstance(error, SoundUnavailable) else type(error).__name__
                self._on_trouble(f"I could not read that to {secret.output.name!r} ({cause}): ask again.")

    def _say(self, secret: _Secret) -> None:
        rate, address = self._voice.rate, secret.output.address
        samples = np.concatenate([hiss(round(LEAD_IN_SECONDS * rate)), self._voice.speak(secret.text)])
        with self.readings.of(secret.text):
            if isinstance(address, str):
                play(address, samples, rate, secret.hushed.is_set)
            else:
                _play_through_portaudio(secret.output.name, samples, rate, secret.hushed)


def _play_through_portaudio(name: str, samples: Samples, rate: int, hushed: threading.Event) -> None:
    # By name, because the numbers change when PortAudio is restarted to find a microphone.
    speaker = Playback(name=name, only=True)
    try:
        speaker.play(soxr.resample(samples, rate, speaker.rate))
        deadline = time.monotonic() + len(samples) / rate + _STALLED_SECONDS
        while (speaker.playing or time.monotonic() < speaker.audible_until) and not hushed.wait(0.02):
            if time.monotonic() > deadline:
                raise SoundUnavailable("it has stopped")
        if speaker.dropped and not hushed.is_set():
            raise SoundUnavailable("it has stopped")
    finally:
        speaker.close()
