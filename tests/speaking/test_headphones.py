"""Whispers and the chime, through a virtual speaker, microphone and pair of headphones."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from agent.hearing.whisper import Transcriber
from agent.models.store import prepare
from agent.speaking.chime import PITCH
from agent.speaking.synthesiser import Synthesiser
from tests.room import RATE, Room, wait_for

pytestmark = pytest.mark.real

LONG = "You hold Anger and Love. " * 10


@contextmanager
def whisperer(room, *name):
    command = [sys.executable, Path(__file__).with_name("whisperer.py"), *name]
    with subprocess.Popen(command, env=room.env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            printed = []
            threading.Thread(target=lambda: printed.extend(map(str.strip, process.stdout)), daemon=True).start()
            wait_for(lambda: "ready" in printed, "the senses to open", 300)
            yield lambda line: print(line, file=process.stdin, flush=True), printed
            process.stdin.close()
            assert process.wait(30) == 0
        finally:
            process.kill()


def loud(sound):
    return np.flatnonzero(np.abs(sound) > 0.02)


def wait_for_end(recording, seconds=0.6):
    wait_for(lambda: loud(recording()).size, "a sound")
    wait_for(lambda: not loud(recording()[-round(seconds * RATE) :]).size, "the sound to end")


def test_a_hand_reaches_the_headphones_and_never_the_speaker():
    with Room(headphones=True) as room, whisperer(room) as (send, printed):
        send("You hold Anger and Love.")
        wait_for_end(room.overheard)
        hand = room.overheard()
        assert not room.last_sound

        room.forget()
        send(LONG)
        wait_for(lambda: loud(room.overheard()).size, "the long hand")
        send("hush")
        wait_for_end(room.overheard)
        assert np.ptp(loud(room.overheard())) < 5 * RATE

        room.forget()
        send(LONG)
        wait_for(lambda: loud(room.overheard()).size, "the long hand")
        room.unplug_headphones()
        wait_for(lambda: printed[-1].startswith("I could not read that"), "the loss to be noticed")
        send(LONG)
        send(LONG)
        wait_for(lambda: printed.count("False") == 2, "the refusals")
        room.wait_until_quiet(0.3)
        assert not room.last_sound
    assert printed[:4] == ["ready", "True", "True", "True"]
    assert sum("--headphones NAME" in line for line in printed) == 1
    words = Transcriber(prepare("whisper-base")).transcribe(hand).lower()
    assert all(word in words for word in ("you hold", "anger", "love")), words


def test_a_wrong_name_is_reported_and_the_chime_rings_over_talk_that_is_still_heard():
    onnxruntime.set_seed(1)
    player = Synthesiser(prepare("voice-bryce"))
    talk = player.speak("We should open the window before midnight.")
    with Room(feedback=True) as room, whisperer(room, "sony") as (send, printed):
        assert printed[0].startswith("No output device has 'sony' in its name. Outputs: ")
        send("chime")
        wait_for_end(room.played, 1.2)
        bell = room.played()
        room.forget()
        ringer = threading.Timer(0.5, send, ["chime"])
        ringer.start()
        room.play(talk, player.rate)
        ringer.join()
        assert loud(room.played()).size
        wait_for(lambda: printed[2:], "the talk to be written down")
    assert np.ptp(loud(bell)) < RATE
    assert np.abs(np.fft.rfft(bell)).argmax() * RATE / len(bell) == pytest.approx(PITCH, rel=0.02)
    assert len(printed) == 3
    assert "open the window before midnight" in printed[2].lower()
