"""A room with no hardware: a private PulseAudio server whose microphone and speaker the test controls."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
import soxr

from agent.audio.devices import Samples

RATE = 16_000
"""The rate of what `Room.played` returns. The devices run at 48 kHz, so the program has to resample."""
_AUDIBLE = 0.02
_RAW = ["--raw", "--format=float32le", "--channels=1", f"--rate={RATE}"]


def wait_for(condition: Callable[[], object], what: str, timeout: float = 60) -> None:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout:g} s for {what}")
        time.sleep(0.01)


class Room:
    """A program run with `env` hears what is given to `play`, and what it says is kept in `played`.

    With `feedback`, the microphone also picks up the speaker, as a laptop's does.
    With `headphones`, there is a second output, and what it plays is kept in `overheard`.
    """

    def __init__(self, *, feedback: bool = False, headphones: bool = False) -> None:
        self._feedback, self._headphones = feedback, headphones
        self._stack = ExitStack()
        self._blocks: list[Samples] = []
        self._private_blocks: list[Samples] = []
        self.last_sound = 0.0
        """The monotonic time at which the speaker was last audible, or 0."""

    def __enter__(self) -> Self:
        with ExitStack() as self._stack:
            # Not pytest's folder: a socket's path must be short.
            folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="room")))
            self._start_server(folder)
            self._tap("speaker", self._blocks)
            if self._headphones:
                self._tap("usb", self._private_blocks)
                # This is where the server moves a stream whose device is unplugged.
                subprocess.run(["pactl", "set-default-sink", "speaker"], env=self.env, check=True)
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def play(self, samples: Samples, rate: int) -> None:
        """Make a sound at the microphone, and return when it is over."""
        sound = soxr.resample(samples.astype(np.float32), rate, RATE).astype("<f4").tobytes()
        command = ["pacat", "-d", "room", "--latency-msec=100", *_RAW]
        subprocess.run(command, input=sound, env=self.env, check=True, timeout=60 + len(samples) / rate)

    def played(self) -> Samples:
        """All that the speaker has played, silence included, since the start or the last `forget`."""
        return np.concatenate([np.zeros(0, np.float32), *self._blocks])

    def overheard(self) -> Samples:
        """The same for the headphones."""
        return np.concatenate([np.zeros(0, np.float32), *self._private_blocks])

    def unplug_headphones(self) -> None:
        subprocess.run(["pactl", "unload-module", "2"], env=self.env, check=True)  # the third that was loaded

    def forget(self) -> None:
        self._blocks.clear()
        self._private_blocks.clear()

    def wait_until_sound(self, after: float = 0.0, timeout: float = 60) -> None:
        """Return once the speaker has been audible since the monotonic time `after`."""
        wait_for(lambda: self.last_sound > after, "the speaker to make a sound", timeout)

    def wait_until_quiet(self, seconds: float, timeout: float = 120) -> None:
        """Return once the speaker has been silent for `seconds`, counted from this call at the earliest."""
        began = time.monotonic()
        wait_for(lambda: time.monotonic() - max(began, self.last_sound) >= seconds, "quiet", timeout)

    def _start_server(self, folder: Path) -> None:
        socket = folder / "socket"
        # ALSA's default device is this server and nothing else, even on a machine with a sound card.
        alsa = folder / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env = {
            **os.environ,
            "ALSA_CONFIG_PATH": str(alsa),
            "PULSE_SERVER": f"unix:{socket}",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
        }
        # Without norewinds, an idle null sink sleeps for two seconds before it serves a new stream.
        modules = [f"module-null-sink sink_name={name} rate=48000 norewinds=1" for name in ("room", "speaker")]
        if self._headphones:
            modules.append(
                "module-null-sink sink_name=usb rate=48000 norewinds=1 sink_properties=device.description=Headphones"
            )
        if self._feedback:
            modules.append("module-loopback source=speaker.monitor sink=room latency_msec=40 adjust_time=0")
        modules.append(f"module-native-protocol-unix socket={socket} auth-anonymous=1 auth-cookie-enabled=0")
        log = folder / "log"
        with log.open("wb") as errors:
            loads = [f"--load={module}" for module in modules]
            self._server = self._spawn(
                "pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", *loads, stderr=errors
            )
        wait_for(lambda: socket.exists() or self._server.poll() is not None, "PulseAudio to start")
        if self._server.poll() is not None:
            raise RuntimeError(f"PulseAudio would not start:\n{log.read_text()}")

    def _spawn(self, *command: str, **pipes: Any) -> "subprocess.Popen[bytes]":
        try:
            process = subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, **pipes)
        except FileNotFoundError as error:
            raise RuntimeError("The room needs pulseaudio, pulseaudio-utils and libasound2-plugins") from error
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def _tap(self, sink: str, blocks: list[Samples]) -> None:
        command = ["parec", "-d", f"{sink}.monitor", "--latency-msec=20", *_RAW]
        tap = self._spawn(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        recorder = threading.Thread(target=self._record, args=(tap.stdout, blocks), daemon=True)
        recorder.start()
        self._stack.callback(recorder.join)
        self._stack.callback(tap.kill)
        wait_for(lambda: blocks, f"the first samples from {sink}")

    def _record(self, stream: IO[bytes], blocks: list[Samples]) -> None:
        size = 4 * RATE // 100
        while len(data := stream.read(size)) == size:
            block = np.frombuffer(data, "<f4")
            blocks.append(block)
            if blocks is self._blocks and np.abs(block).max() > _AUDIBLE:
                self.last_sound = time.monotonic()
