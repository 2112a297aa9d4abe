"""Devices that come and go on a real sound server."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest

from tests.audio.devices.sockets import Sockets
from tests.room import RATE, Room, wait_for

pytestmark = [pytest.mark.real, pytest.mark.live]

LOST = "I have lost the microphone. Plug it in again and I will carry on. Until then, you can type."


class Holder:
    def __init__(self, process, room):
        self._process, self._room, self.lines = process, room, []
        threading.Thread(target=lambda: self.lines.extend(map(str.strip, process.stdout)), daemon=True).start()

    def says(self, *expected):
        wait_for(lambda: len(self.lines) >= len(expected), f"{expected}")
        assert sorted(self.lines.pop(0) for _ in expected) == sorted(expected)

    def ask(self, line, answer):
        print(line, file=self._process.stdin, flush=True)
        self.says(answer)

    def hears(self):
        self.ask("hear", "listening")
        self._room.play(0.5 * np.sin(np.arange(RATE // 4) / 5), RATE)
        self.says("heard")

    def is_heard(self):
        began = time.monotonic()
        self.ask("play", "played")
        self._room.wait_until_sound(began)


@contextmanager
def holding(room, microphone, speaker, env):
    command = [sys.executable, "-m", "tests.audio.devices.holder", microphone, speaker]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=env, text=True, **pipes) as process:
        try:
            yield (holder := Holder(process, room))
            process.stdin.close()
            assert (process.wait(30), holder.lines) == (0, [])
        finally:
            process.kill()


def test_named_devices_give_way_to_the_default_and_are_taken_back():
    with Room() as room:
        sockets = Sockets(room)
        sockets.plug_microphone("Laptop")
        sockets.plug_microphone("Yeti")
        sockets.plug_speaker("Jabra", rate=16000)
        with holding(room, "YET", "jab", room.env | {"PULSE_SOURCE": "laptop"}) as holder:
            holder.says("Yeti and Jabra")
            holder.hears()
            holder.ask("play", "played")
            assert not room.last_sound
            sockets.unplug("Yeti")
            holder.says("I have lost the microphone, so I am listening through Laptop. Plug it in again to go back.")
            sockets.unplug("Jabra")
            wait_for(lambda: holder.lines, "the speaker's loss")
            assert holder.lines.pop().startswith("I have lost the speaker, so I am speaking through")
            holder.is_heard()
            sockets.plug_microphone("Yeti")
            sockets.plug_speaker("Jabra")
            holder.says("The microphone is back.", "The speaker is back.")
            holder.hears()


def test_the_only_microphone_is_not_quietly_swapped_for_the_speakers_monitor():
    with Room() as room:
        sockets = Sockets(room)
        sockets.plug_microphone("Yeti")
        sockets.pactl("set-default-source", "yeti")
        with holding(room, "", "", {key: value for key, value in room.env.items() if key != "PULSE_SOURCE"}) as holder:
            wait_for(lambda: holder.lines, "the start")
            assert holder.lines.pop().startswith("Yeti and ")
            sockets.unplug("Yeti")
            holder.says(LOST)
            holder.is_heard()
            sockets.plug_microphone("Yeti")
            holder.says("The microphone is back.")
            holder.hears()
