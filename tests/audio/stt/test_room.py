"""Ears and voice together, through PortAudio and a virtual microphone and speaker."""

import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

from tests.room import RATE, Room, wait_for

pytestmark = [pytest.mark.real, pytest.mark.live]


@contextmanager
def parrot(room):
    """Yields a way to send it a line and the list of what it has heard. It must end cleanly and quietly."""
    command = [sys.executable, "-m", "tests.audio.stt.parrot"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=room.env, cwd=Path(__file__).parents[3], text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "listening\n", process.stderr.read()
            heard = []
            reader = threading.Thread(target=lambda: heard.extend(line.strip().lower() for line in process.stdout))
            reader.start()
            yield lambda line: print(line, file=process.stdin, flush=True), heard
            process.stdin.close()
            assert (process.wait(30), process.stderr.read()) == (0, "")
            reader.join()
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def _models_ready(transcriber, spoken):
    """Prepared here, so that the parrot has no progress to print."""


def test_half_duplex_hears_players_and_would_hear_itself_without_its_guard(transcriber, spoken):
    with Room(feedback=True) as room, parrot(room) as (send, heard):
        send("/half-duplex")
        send("Do you want to play a trap card? " * 20 + "Pancakes are ready.")
        room.wait_until_sound()
        wait_for(lambda: np.count_nonzero(np.abs(room.played()) > 0.02) > RATE, "a sentence")
        send("/hush")
        room.wait_until_quiet(0.8)
        room.play(spoken("Yes."), RATE)
        wait_for(lambda: heard, "the answer")
        send("/unguard")
        send("I can hear my own voice.")
        wait_for(lambda: len(heard) > 1, "the echo")
        played = transcriber.transcribe(room.played()).lower()
    assert heard[0].strip(".!") == "yes"
    assert "own voice" in heard[1]
    assert "do you want to play" in played
    assert "pancakes" not in played


def test_a_player_cuts_it_off_but_its_own_words_do_not(spoken):
    interruption = spoken("Facilitator, I spend one Drive.")
    with Room(feedback=True) as room, parrot(room) as (send, heard):
        send('Anyone can say "pause the game" to stop, or "X-card" to drop the last thing that came up.')
        send("The sharks circle in the dark water, and nobody dares to move. " * 60)
        send("/tell when it can be interrupted")
        wait_for(lambda: np.count_nonzero(np.abs(room.played()) > 0.02) > 3.5 * RATE, "the bait to be said")
        wait_for(lambda: heard, "the echo to be learnt")
        assert heard == ["can be interrupted"]
        # A busy machine drops sound, after which the echo has to be learnt again. A player would repeat themselves.
        for _ in range(8):
            room.play(interruption, RATE)
            with suppress(TimeoutError):
                room.wait_until_quiet(1, timeout=4)
                break
        room.wait_until_quiet(0.5, timeout=10)
        wait_for(lambda: any("one drive" in line for line in heard), "the interruption's words")
    assert not any(word in line for line in heard for word in ("pause", "x-card", "sharks"))
