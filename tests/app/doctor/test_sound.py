"""The sound check: its diagnoses, its place in the command, and one whole run."""

import json
import subprocess
import sys
import threading

import numpy as np
import pytest

from agent.app.device_choice import chosen_devices
from agent.app.doctor import run_doctor
from agent.app.doctor.findings import Levels, Measurement, of_device, of_trials
from agent.app.doctor.trials import OUR_PHRASE, YOUR_PHRASE, Meter
from agent.app.doctor.whisper import described
from agent.app.options import Options
from agent.audio.devices import Device, find_device
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import FACILITATOR_VOICE
from agent.models.store import prepare
from agent.storage.errors import BadInput
from agent.storage.settings import read_settings
from tests.audio.devices.fake_portaudio import Card, FakePortAudio
from tests.audio.devices.sockets import Sockets
from tests.room import RATE, Room, wait_for


def tone(gain):
    return np.clip(gain * np.sin(np.arange(RATE, dtype=np.float32) / 5), -1, 1)


def trial(phrase, gain, heard=None):
    return Measurement(phrase, phrase if heard is None else heard, Levels.of(tone(gain)))


@pytest.mark.parametrize(
    ("round_trip", "your_voice", "faults", "words"),
    [
        (trial(OUR_PHRASE, 0.3), None, [], "I spoke, and heard"),
        (trial(OUR_PHRASE, 0.002), None, [], "I spoke, and heard"),
        (trial(OUR_PHRASE, 0.3), trial(YOUR_PHRASE, 0.001, ""), [], "no clipping"),
        (trial(OUR_PHRASE, 3), trial(YOUR_PHRASE, 0.3), [], "You spoke"),
        (trial(OUR_PHRASE, 0, ""), trial(YOUR_PHRASE, 0.3, "We're ready to play!"), [], "usual with headphones"),
        (trial(OUR_PHRASE, 0, ""), trial(YOUR_PHRASE, 0, ""), ["zeros"], "Unmute it, and"),
        (trial(OUR_PHRASE, 3), None, ["clipping"], "Turn down its input volume, or the speaker"),
        (None, trial(YOUR_PHRASE, 0.002), ["quiet"], "Turn up its input volume"),
        (None, trial(YOUR_PHRASE, 0.3, "Thanks for watching."), ["not_understood"], "Come closer"),
    ],
)
def test_each_fault_of_level_is_named_with_its_fix(round_trip, your_voice, faults, words):
    findings = of_trials(round_trip, your_voice)
    assert [each.fault for each in findings if each.fault] == faults
    assert words in " ".join(each.text for each in findings)


@pytest.mark.parametrize(("rate", "fault"), [(8000, "rate"), (48000, None)])
def test_on_windows_a_headsets_true_rate_is_found_though_it_opens_at_44100(monkeypatch, rate, fault):
    name, mme, direct_sound, wasapi = "Headset (WH-1000XM4 Hands-Free AG Audio)", 0, 1, 2
    cards = Card(name[:31], interface=mme), Card(name, interface=direct_sound), Card(name, rate=rate, interface=wasapi)
    FakePortAudio(monkeypatch, *cards, Card("Webcam", rate=8000, interface=wasapi))
    monkeypatch.setattr(sys, "platform", "win32")
    assert of_device("input", find_device("input"), 44100).fault == fault


def test_a_telephone_rate_and_a_muted_device_are_faults_and_an_idle_gpu_is_advice():
    assert of_device("input", Device("Headset", "bluez", rate=8000), 44100).fault == "rate"
    assert of_device("output", Device("Laptop", "pci", muted=True), 44100).fault == "muted"
    hearing, gpu = described("whisper-base.en", has_gpu=True, on_gpu=False)
    assert ("on the processor" in hearing.text, "cuBLAS" in gpu.text, gpu.fault) == (True, True, None)


@pytest.mark.parametrize(("redraw", "shown"), [(False, "  Level: -13 dB, good\n"), (True, "\r  Level [####")])
def test_the_meter_redraws_only_when_it_may(capsys, redraw, shown):
    Meter(redraw=redraw).add(tone(0.3))
    assert capsys.readouterr().err.startswith(shown)


@pytest.mark.parametrize(
    ("options", "sound", "keys", "well"),
    [
        ({}, False, ["sound", "language_model"], True),
        ({}, True, ["sound"], False),
        ({"speaker": "default"}, False, ["sound"], False),
        ({"llm": "off"}, False, ["language_model"], True),
        ({"llm": "off"}, True, ["sound", "language_model"], False),
    ],
)
def test_a_machine_with_no_devices_fails_only_if_sound_was_asked_for(monkeypatch, capsys, options, sound, keys, well):
    FakePortAudio(monkeypatch)
    monkeypatch.setattr("agent.app.sessions.backend_for", lambda _options: None)
    assert run_doctor(Options(json=True, **options), sound=sound) == well
    record = json.loads(capsys.readouterr().out)
    assert list(record) == keys
    assert "sound" not in keys or [each["fault"] for each in record["sound"]["findings"]] == ["missing", "missing"]


def test_a_missing_portaudio_is_one_fault_with_its_fix(monkeypatch, capsys):
    FakePortAudio(monkeypatch)
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    assert not run_doctor(Options(), sound=True)
    assert capsys.readouterr().out.count("Fault: PortAudio, the sound library, is missing") == 1


def test_a_choice_is_remembered_in_full_outlasts_an_absence_and_can_be_cleared(monkeypatch, capsys):
    system = FakePortAudio(monkeypatch, Card("Laptop"), Card("Blue Yeti (hw:1,0)"), Card("TV", "output"))
    assert chosen_devices("lap", "tv", remember=False) == ("Laptop", "TV")
    assert chosen_devices(None, None, remember=True) == (None, None)
    with pytest.raises(BadInput, match=r"--speaker: No speaker has 'sony' in its name. Choose from 'TV'"):
        chosen_devices("lap", "sony", remember=True)
    assert read_settings().microphone is None
    chosen_devices("yeti", None, remember=True)
    assert chosen_devices(None, None, remember=True) == ("Blue Yeti", None)
    del system.listed[1]
    assert chosen_devices(None, None, remember=True) == (None, None)
    assert "Blue Yeti, isn't there, so the default stands in" in capsys.readouterr().err
    assert read_settings().microphone == "Blue Yeti"
    chosen_devices("Default", None, remember=True)
    assert read_settings().microphone is None


OFFLINE = """
import os, sys
def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(99)
sys.addaudithook(forbid)
from agent.cli.app import main
main()
"""


@pytest.fixture
def doctor():
    for name in ("whisper-base.en", FACILITATOR_VOICE):
        prepare(name)
    return [sys.executable, "-c", OFFLINE, "doctor", "--whisper", "base"]


@pytest.mark.real
@pytest.mark.live
def test_it_hears_itself_on_the_chosen_microphone_without_the_network(doctor):
    with Room(feedback=True) as room:
        Sockets(room).plug_microphone("Yeti")
        done = subprocess.run(
            [*doctor, "--microphone", "yet"], env=room.env, input="", capture_output=True, text=True, timeout=240
        )
    assert done.returncode == 0, done.stdout + done.stderr
    for words in ("  Yeti (in use", "Hearing: Whisper base", "Round trip: I spoke, and heard", "Sound is working."):
        assert words in done.stdout
    assert "dB, good\n" in done.stderr
    assert read_settings().microphone == "Yeti"


@pytest.mark.real
@pytest.mark.live
def test_with_headphones_it_asks_for_a_phrase_and_says_its_verdict(doctor):
    player, notices = Synthesiser(prepare("voice-bryce")), []
    phrase = player.speak(YOUR_PHRASE)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with Room() as room, subprocess.Popen([*doctor, "--sound", "--json"], env=room.env, text=True, **pipes) as process:
        threading.Thread(target=notices.extend, args=(process.stderr,), daemon=True).start()
        # The meter shows that it is listening.
        wait_for(lambda: "Level" in "".join(notices).partition("please say")[2], "the request", timeout=240)
        room.play(phrase, player.rate)
        room.forget()
        report = json.loads(process.stdout.read())["sound"]
        assert np.abs(room.played()).max() > 0.1
    assert (process.returncode, report["round_trip"]["understood"]) == (0, False)
    assert report["your_voice"]["understood"]
