"""Whispers and the chime, through a virtual speaker, microphone and pair of headphones."""

import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import soxr

from agent.audio.tts.sounds import PITCH
from tests.room import RATE, Room, wait_for

pytestmark = [pytest.mark.real, pytest.mark.live]

LONG = "You hold Anger and Love. " * 10


@pytest.fixture(scope="module")
def table():
    """The room, a way to send the program a line, and what it has printed. Shared, as models are slow to load."""
    command = [sys.executable, Path(__file__).with_name("whisperer.py")]
    with (
        Room(feedback=True, headphones=True) as room,
        subprocess.Popen(command, env=room.env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):
        try:
            assert process.stdout.readline() == "ready\n"
            printed = []
            threading.Thread(target=lambda: printed.extend(map(str.strip, process.stdout)), daemon=True).start()
            yield room, lambda line: print(line, file=process.stdin, flush=True), printed
            process.stdin.close()
            assert process.wait(30) == 0
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def _afresh(table):
    room, _, printed = table
    room.forget()
    printed.clear()


def loud(sound):
    return np.flatnonzero(np.abs(sound) > 0.02)


def wait_for_end(recording, seconds=0.6):
    wait_for(lambda: loud(recording()).size, "a sound")
    wait_for(lambda: not loud(recording()[-round(seconds * RATE) :]).size, "the sound to end")


def test_a_whisper_is_clear_and_the_chime_does_not_drown_it_when_said_in_the_room(table):
    room, send, printed = table
    send("We should open the window before midnight.")
    wait_for_end(room.overheard, 1.5)  # Any sooner, the same words would be taken for the headphones'.
    assert not loud(room.played()).size
    talk = room.overheard()
    ringer = threading.Timer(0.3, send, ["chime"])
    ringer.start()
    room.play(talk[max(0, loud(talk)[0] - RATE // 10) :], RATE)
    ringer.join()
    wait_for(lambda: printed[1:], "the talk to be written down")
    assert "open the window before midnight" in printed[1].lower()
    bell = room.played()
    assert np.ptp(loud(bell)) < RATE
    assert np.abs(np.fft.rfft(bell)).argmax() * RATE / len(bell) == pytest.approx(PITCH, rel=0.02)


def test_a_hand_that_the_microphone_overhears_is_not_written_down(table, spoken):
    room, send, printed = table
    send(hand := "1, Anger. 2, Envy.")
    wait_for_end(room.overheard)
    leak = room.overheard()[max(0, loud(room.overheard())[0] - RATE // 10) :]
    talk = soxr.resample(spoken("Open the window before midnight."), 16_000, RATE)
    send(hand)
    room.play(np.concatenate([leak, talk]), RATE)  # as loud headphones would, and then a player
    wait_for(lambda: "midnight" in printed[-1], "the talk to be written down")
    assert not re.search("anger|envy", " ".join(printed), re.IGNORECASE)


def test_a_hand_never_reaches_the_speaker_even_when_the_headphones_are_unplugged(table):
    room, send, printed = table
    send(LONG)
    wait_for(lambda: loud(room.overheard()).size, "the hand")
    send("hush")
    wait_for_end(room.overheard)
    assert np.ptp(loud(room.overheard())) < 5 * RATE

    heard = len(room.overheard())
    send(LONG)
    wait_for(lambda: loud(room.overheard()[heard:]).size, "the hand again")
    room.unplug_headphones()
    wait_for(lambda: printed[-1].startswith("I could not read that"), "the loss to be noticed")
    room.wait_until_quiet(0.5)
    assert not loud(room.played()).size
    assert printed[:2] == ["True", "True"]

    send(LONG)
    send(LONG)
    wait_for(lambda: printed.count("False") == 2, "the refusals")
    assert sum("--headphones NAME" in line for line in printed) == 1
    wait_for(lambda: loud(room.played()).size, "the reason to be said aloud")
    send("hush")
    room.wait_until_quiet(1)
    room.forget()

    send(LONG)  # The reason is given once, so now any sound would be the hand.
    wait_for(lambda: printed.count("False") == 3, "another refusal")
    room.wait_until_quiet(2)
    assert not loud(room.played()).size
