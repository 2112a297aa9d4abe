"""Whole games with nothing faked: PortAudio, Whisper, Piper, llama.cpp and a terminal."""

import os
import select
import subprocess
import sys
import time
import wave

import numpy as np
import onnxruntime
import pytest
import soxr

from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from agent.session.speech_hints import hint, near_misses
from tests.command import COMMAND, PRACTICE, records
from tests.games.decade.party import Party
from tests.room import RATE, Room, wait_for

pytestmark = pytest.mark.real

DUEL = [
    "I summon the Pancake Dragon. Your move.",
    "Facilitator, time to duel with Skill.",
    "I rolled three and four.",
    "I spend one Drive.",
    "Facilitator, call the duel.",
    "Facilitator, finishing move.",
    "I rolled six and four.",
]
YEAR = [
    "We all pick up six cards.",
    "Facilitator, start the party with Mark.",
    "I stake Anger.",
    "I invite Linda.",
    "I accept.",
    "Facilitator, start the scene.",
    "Linda challenges Mark, two cards.",
    "I counter with three.",
    "Facilitator, end the scene.",
    "I claim Anger.",
    "We all agree.",
    "Facilitator, skip to midnight.",
    "Mark and Linda kiss each other.",
    "Facilitator, time for resolutions.",
    "Yes, go ahead.",
    "Facilitator, one point: he learns to swim.",
    "Facilitator, settle it.",
    "Facilitator, next year.",
]


@pytest.fixture(scope="module")
def player():
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    voice = Synthesiser(prepare("voice-bryce"))
    return [voice.speak(line) for line in DUEL], voice.rate


def ended_well(state):
    return (state["results"], state["characters"]["Mira"]["drive"]) == (["Mira"], 3)


def recorded(path, clips, rate):
    sound = np.concatenate([np.pad(clip, (rate, rate)) for clip in clips])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("<i2").tobytes())
    return path


def test_a_recording_is_replayed(player, tmp_path):
    recording = recorded(tmp_path / "duel.wav", *player)
    assert ended_well(records("replay", recording, "--table", PRACTICE, "--llm", "off")[-1]["state"])


def test_a_year_of_decade_is_followed_from_one_voice_with_no_names():
    onnxruntime.set_seed(1)
    voice, whisper = Synthesiser(prepare("voice-bryce")), Transcriber(prepare("whisper-base.en"))
    game, heard = Party(source="microphone"), []
    whisper.near_misses = lambda text: near_misses(game.session, text)
    typed = Party(source="microphone")
    for line in YEAR:
        wanted = typed.hear(line).outcome
        for pace in (1.0, 0.9, 1.1):  # As a player would, it confirms a guess or says the line again.
            voice.pace = pace
            sound = soxr.resample(np.pad(voice.speak(line), voice.rate // 4), voice.rate, RATE)
            heard += [text := whisper.transcribe(sound, hint(game.session)), game.hear(text).said]
            if game.outcome == "asked" != wanted:
                game.hear("Yes.")
            if game.outcome == wanted:
                break
    assert ([each.result for each in game.view.resolutions], game.view.year) == (["stands"], 2), heard


def test_a_spoken_interview_leads_from_nothing_to_a_duel_in_which_a_move_is_spotted(tmp_path):
    onnxruntime.set_seed(1)
    voice = Synthesiser(prepare("voice-bryce"))
    answers = [
        "Spiders, please.",
        "That is all.",
        "No, thank you.",
        "Anna, Ben and Robert.",
        "Quick start.",
        "We are ready.",
    ]
    play = "I sacrifice my own dragon to power the cannon!"
    recording = recorded(tmp_path / "table.wav", map(voice.speak, [*answers, play]), voice.rate)
    (tmp_path / "empty.toml").write_text('game = "hearts"')
    printed = records("replay", recording, "--table", tmp_path / "empty.toml", "--llm", "off", "--seed", 1)
    assert [record["outcome"] for record in printed] == ["cue", *["applied"] * len(answers), "asked"], printed
    assert (printed[-1]["state"]["phase"], printed[-1]["said"][-1]) == ("duel", "Time to Duel with Money?")


@pytest.mark.live
def test_a_finishers_song_comes_out_of_the_speaker(tmp_path):
    seconds, pitch = 2, 1000
    recorded(tmp_path / "anthem.wav", [0.5 * np.sin(2 * np.pi * pitch * np.arange(seconds * RATE) / RATE)], RATE)
    (tmp_path / "table.toml").write_text(PRACTICE.read_text().replace("Syrup Thunder", "anthem.wav"))
    records("duel", "--table", tmp_path / "table.toml", "--typed", "--llm", "off", typed="call the duel\n")

    def tone_was_played():
        sound = room.played()[-RATE // 2 :]
        return len(sound) == RATE // 2 and np.abs(np.fft.rfft(sound))[pitch // 2] > 1000

    words = [COMMAND, "resume", "--llm", "off"]
    with Room() as room, subprocess.Popen(words, env=room.env, stdin=subprocess.PIPE, text=True) as game:
        try:
            print("finishing move", file=game.stdin, flush=True)
            wait_for(tone_was_played, "the song")
            assert game.poll() is None
        finally:
            game.kill()


def _read_until(terminal, awaited, nudge):
    """A status line is redrawn only where it differs, so after a while Ctrl-L asks for all of it."""
    screen, nudge_at, give_up = b"", time.monotonic() + 10, time.monotonic() + 120
    while awaited not in screen:
        assert time.monotonic() < give_up, screen
        if time.monotonic() > nudge_at:
            os.write(terminal, nudge)
            nudge_at = time.monotonic() + 10
        screen += (shown := os.read(terminal, 4096) if select.select([terminal], [], [], 1)[0] else b"")
        if b"\x1b[6n" in shown:  # A terminal is asked where its cursor is.
            os.write(terminal, b"\x1b[5;1R")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_terminal_has_a_status_line_and_ctrl_c_saves():
    import pty

    ours, theirs = pty.openpty()
    words = [COMMAND, "duel", "--table", PRACTICE, "--typed", "--llm", "off", "--no-offers", "--save", "tty"]
    with subprocess.Popen(
        words, stdin=theirs, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm"}
    ) as game:
        try:
            os.close(theirs)
            for keys, awaited in ((b"", b"Control"), (b"call the duel\r", b"To win"), (b"\x03", b"resume tty")):
                os.write(ours, keys)
                _read_until(ours, awaited, nudge=keys if keys == b"\x03" else b"\x0c")
            assert game.wait(30) == 0
        finally:
            game.kill()
            os.close(ours)
