"""A year of Decade with nothing faked: one microphone that can't tell voices apart, and a real speaker."""

import json
import subprocess
import threading

import onnxruntime
import pytest

from agent.hearing.whisper import Transcriber
from agent.models.store import prepare
from agent.speaking.synthesiser import Synthesiser
from tests.command import COMMAND, records
from tests.playing import TRANSCRIPTS
from tests.room import RATE, Room, wait_for

pytestmark = pytest.mark.real

YEAR = [
    "We all pick up six cards.",
    "Facilitator, start the party with Mark.",
    "I stake Anger and invite Linda.",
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


def test_a_year_is_played_aloud(tmp_path):
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    voice, printed = Synthesiser(prepare("voice-bryce")), []
    clips = [voice.speak(line) for line in YEAR]
    # A first year is typed, so that the coaching has been said and this one is quick.
    typed = "\n".join(YEAR).replace("swim", "dance")
    records("decade", "--table", TRANSCRIPTS / "tables" / "lighthouse.toml", "--typed", "--llm", "off", typed=typed)
    words = [COMMAND, "resume", "--json", "--llm", "off"]
    with (
        Room() as room,
        subprocess.Popen(words, env=room.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as game,
    ):
        try:
            threading.Thread(target=lambda: printed.extend(map(json.loads, game.stdout)), daemon=True).start()
            room.wait_until_sound(timeout=300)
            for number, clip in enumerate(clips, 1):
                room.wait_until_quiet(1.5)
                if number == len(clips) - 2:
                    midnight = Transcriber(prepare("whisper-base")).transcribe(room.played()[: 25 * RATE])
                room.forget()
                room.play(clip, voice.rate)
                wait_for(lambda n=number: sum(bool(record["text"]) for record in printed) == n, f"line {number}")
                room.wait_until_sound(after=room.last_sound, timeout=20)
        finally:
            game.kill()
    heard = [(record["text"], record["outcome"], record["said"]) for record in printed]
    before, after = printed[-2]["state"], printed[-1]["state"]
    assert [each["result"] for each in before["resolutions"]] == ["stands"], heard
    assert (before["players"]["Mark"]["kept"], after["year"]) == ({"Anger": 1}, 3), heard
    assert "new year" in midnight.lower()
