"""A Scene of Decade, spoken into four phones in Chromium: their microphones, HTTPS, Whisper and the real command."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import onnxruntime
import pytest
import soxr
from rapidfuzz import fuzz

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from agent.storage.settings import Settings, write_settings
from tests.aloud import aloud
from tests.browser import chromium
from tests.command import run
from tests.games.decade.party import SCENE
from tests.playing import TRANSCRIPTS
from tests.room import RATE, wait_for
from tests.ui.web.gathering import Gathering

pytestmark = [pytest.mark.real, pytest.mark.live]


class Phone(NamedTuple):
    voice: str
    gain: float  # dB
    delay: float  # seconds


PHONES = {
    "Jane": Phone("voice-kristin", 0, 0.0),
    "Mark": Phone("voice-bryce", -6, 0.07),
    "Linda": Phone("voice-ljspeech", 3, 0.12),
    "Iris": Phone("voice-john", -3, 0.03),
}
# Who, how many seconds after the end of the line before, and what.
QUARREL = [
    ("Mark", 0.0, "You left without saying goodbye, and I waited at the harbour all night."),
    ("Iris", -0.8, "I sent you a letter from London, but you never wrote back to me."),
    ("Jane", -0.6, "The kitchen window is open and the rain is coming in."),
    ("Mark", 0.2, "Nobody ever gave me a letter."),
    ("Iris", -0.5, "Then somebody in this house must have stolen it."),
    ("Linda", -0.4, "Challenge Iris, two cards."),
]
ANSWER = [("Iris", 0.0, "Facilitator, I yield.")]
_SPEECH, _OTHERS, _LAPTOP, _NOISE = -26, -10, -12, -60  # dB: of full scale, of that, of that, and of full scale
_ACROSS_THE_TABLE, _MARGIN = 0.004, 2.0  # seconds
_ALIKE = 80  # per cent
_CHANNELS = ("front-left", "front-right", "rear-left", "rear-right")
# One browser stands for all the phones, so each page asks for its own device.
_OWN_DEVICE = """
    const devices = navigator.mediaDevices, capture = devices.getUserMedia.bind(devices);
    devices.getUserMedia = async ({audio}) => {
        const {deviceId} = (await devices.enumerateDevices()).find(({label}) => label === "%s");
        return capture({audio: {...audio, deviceId: {exact: deviceId}}});
    };
"""


def amplitude(decibels):
    return 10 ** (decibels / 20)


def mouths(lines, voices):
    """Each player's own sound."""
    tracks, end = {name: np.zeros(60 * RATE, np.float32) for name in PHONES}, round(_MARGIN * RATE)
    for name, gap, words in lines:
        speech = soxr.resample(voices[name].speak(words), voices[name].rate, RATE)
        first, *_, last = np.flatnonzero(abs(speech) > 0.02 * abs(speech).max())
        speech, start = speech[first:last], end + round(gap * RATE)
        tracks[name][start : (end := start + len(speech))] += speech / speech.std() * amplitude(_SPEECH)
    return {name: track[: end + round(_MARGIN * RATE)] for name, track in tracks.items()}


def play(room, tracks):
    """Into every phone and the laptop at once. The phones' sound is one stream, which keeps it in step."""
    random, everyone = np.random.default_rng(1), sum(tracks.values())

    def late(sound, seconds):
        return np.roll(sound, round(seconds * RATE))

    def noisy(sound):
        return sound + random.normal(0, amplitude(_NOISE), len(sound))

    def heard_by(name, phone):
        others = late(everyone - tracks[name], _ACROSS_THE_TABLE) * amplitude(_OTHERS)
        return late(noisy(tracks[name] + others), phone.delay) * amplitude(phone.gain)

    sound = np.stack([heard_by(*each) for each in PHONES.items()], axis=1).astype("<f4").tobytes()
    raw = "--raw", "--format=float32le", f"--rate={RATE}", "--channels=4", f"--channel-map={','.join(_CHANNELS)}"
    with ThreadPoolExecutor() as pool:
        laptop = pool.submit(room.play, noisy(everyone * amplitude(_LAPTOP)), RATE)
        subprocess.run(["pacat", "-d", "phones", "--latency-msec=100", *raw], input=sound, env=room.env, check=True)
        laptop.result()


def add_microphones(room):
    def load(*words):
        subprocess.run(["pactl", "load-module", *words], env=room.env, check=True, capture_output=True)

    # Or the sound server would make the first phone the laptop's microphone too.
    subprocess.run(["pactl", "set-default-source", "room.monitor"], env=room.env, check=True)
    layout = "channels=4", f"channel_map={','.join(_CHANNELS)}"
    load("module-null-sink", "sink_name=phones", "rate=48000", "norewinds=1", *layout)
    for name, channel in zip(PHONES, _CHANNELS, strict=True):
        source = f"source_name={name}", f"source_properties=device.description={name}", "master=phones.monitor"
        load("module-remap-source", *source, f"master_channel_map={channel}", "channel_map=mono", "remix=no")


def heard(table):
    return [record for line in table.printed if line.startswith("{") and (record := json.loads(line))["text"]]


def speak(table, tracks, lines_in_all):
    """Returns when the Facilitator has answered."""
    began = time.monotonic()
    play(table.room, tracks)
    with suppress(TimeoutError):  # The comparison says what is missing.
        wait_for(lambda: len(heard(table)) >= lines_in_all, "the lines", 30)
        table.room.wait_until_sound(after=began, timeout=30)
    table.room.wait_until_quiet(1.5)


def test_each_line_of_a_scene_lands_once_with_its_speaker():
    opening = ["We all pick up our cards.", "Jane: Facilitator, start the party with Mark.", *SCENE]
    # The first Challenge of a game is explained at length, so it is typed.
    typed = "\n".join(
        [*opening, "Mark: Facilitator, start the scene.", "Jane: Challenge Mark, one card.", "Mark: I yield."]
    )
    write_settings(Settings(pace=1.5))
    setting = "--table", TRANSCRIPTS / "tables" / "lighthouse.toml", "--suggestions", "off"
    run("decade", *setting, "--typed", "--llm", "off", typed=typed, check=True)
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    voices = {name: Synthesiser(prepare(phone.voice)) for name, phone in PHONES.items()}
    quarrel, answer = mouths(QUARREL, voices), mouths(ANSWER, voices)

    board = "--phones", "--address", "127.0.0.1", "--port", 0
    with aloud("resume", "--json", "--llm", "off", "--no-offers", *board) as table:
        add_microphones(table.room)
        table.wait_for("The board is at")
        with chromium("--use-fake-ui-for-media-stream", env=table.room.env) as browser:
            pages = Gathering(browser, re.search(r"http://\S+", "".join(table.printed))[0], keyboard=False)
            for name in PHONES:
                pages.seat(name, script=_OWN_DEVICE % name)
                pages.phones[name].context.grant_permissions(["microphone"])
                pages.phones[name].get_by_role("button", name="Use as my mic").tap()
            pages.sees(pages.board, "Phone listening: Jane, Mark, Linda, Iris")
            table.room.wait_until_sound()
            table.room.wait_until_quiet(1.5)
            speak(table, quarrel, len(QUARREL))
            speak(table, answer, len(QUARREL + ANSWER))
            records = heard(table)
            assert pages.faults == []

    def as_written(text):
        said = (words for _, _, words in QUARREL + ANSWER)
        return next((words for words in said if fuzz.ratio(words.lower(), text.lower()) >= _ALIKE), text)

    landed = [(record["speaker"], as_written(record["text"])) for record in records]
    account = "\n".join("{start}-{end} {speaker}: {text} ({outcome})".format(**record) for record in records)
    assert sorted(landed, key=str) == sorted([(name, words) for name, _, words in QUARREL + ANSWER], key=str), account
    challenge, yielding = (record for record in records if record["outcome"] != "talk")
    assert challenge["state"]["challenge"] == {"by": "Linda", "defender": "Iris", "npc": None, "bid": 2}
    assert (yielding["outcome"], yielding["state"]["challenge"]) == ("applied", None)
