"""Finding and opening devices, against a stand-in for the sounddevice module."""

import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from agent.audio.devices import Device, SoundUnavailable, find_device, list_devices
from agent.audio.devices.devices import named, unique_name
from agent.audio.devices.streams import open_stream
from agent.audio.stt import microphone as module
from agent.audio.stt.detector import RATE
from agent.audio.stt.microphone import Microphone
from agent.audio.tts.playback import Playback
from tests.audio.devices.fake_portaudio import Card, FakePortAudio

INPUTS = [
    Device("Monitor of Yeti", "yeti.monitor", monitor=True),
    Device("Yeti", "usb-blue"),
    Device("Yeti Nano", "usb-nano"),
    Device("Webcam", "usb-cam-1"),
    Device("Webcam", "usb-cam-2"),
]


@pytest.mark.parametrize("device", [Microphone, Playback])
def test_without_portaudio_starting_names_the_fix(monkeypatch, device):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    with pytest.raises(SoundUnavailable, match=r"^PortAudio, the sound library, is missing: .*install"):
        device()


@pytest.mark.parametrize(("kind", "name"), [("input", "microphone"), ("output", "speaker")])
def test_a_missing_device_is_named(monkeypatch, kind, name):
    FakePortAudio(monkeypatch)
    with pytest.raises(SoundUnavailable, match=f"^No {name} was found: connect one"):
        find_device(kind)


@pytest.mark.parametrize(
    ("refusal", "fix"), [("Device unavailable", "close programs"), ("Invalid sample rate", "48000")]
)
def test_a_device_that_refuses_is_named_with_the_cause_and_the_fix(monkeypatch, refusal, fix):
    FakePortAudio(monkeypatch, Card("Table mic", accepts=[], refusal=refusal))
    with pytest.raises(SoundUnavailable, match=rf"'Table mic' would not open \({refusal}\).*{fix}"):
        Microphone()


@pytest.mark.parametrize(("channels", "accepts", "opened"), [(32, range(33), 2), (6, [6], 6), (1, [1], 1)])
def test_a_device_is_opened_on_its_own_terms(monkeypatch, channels, accepts, opened):
    FakePortAudio(monkeypatch, Card("Table mic", channels=channels, accepts=accepts))
    stream = open_stream("input", print)
    assert (stream.samplerate, stream.channels) == (44100, opened)


@pytest.mark.parametrize(
    ("name", "address"), [("YETI", "usb-blue"), ("nano", "usb-nano"), ("monitor", "yeti.monitor"), ("m-2", "usb-cam-2")]
)
def test_any_part_of_a_name_finds_a_device(name, address):
    assert named("input", INPUTS, name).address == address


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("sony", "No microphone has 'sony' in its name. Choose from 'Yeti', 'Yeti Nano', 'usb-cam-1', 'usb-cam-2'."),
        ("yet", "More than one microphone has 'yet' in its name. Choose from 'Yeti', 'Yeti Nano'."),
        ("webcam", "More than one microphone has 'webcam' in its name. Choose from 'usb-cam-1', 'usb-cam-2'."),
    ],
)
def test_a_name_that_means_none_or_several_lists_the_choices(name, why):
    with pytest.raises(SoundUnavailable) as refusal:
        named("input", INPUTS, name)
    assert str(refusal.value) == why


def test_every_device_has_a_name_that_finds_it():
    alsa = [Device("USB (hw:1,0)", 1), Device("USB (hw:2,0)", 2), Device("HDA (hw:0,0)", 0)]
    for found in (INPUTS, alsa):
        assert [named("input", found, unique_name(each, found)) for each in found] == found


def test_windows_devices_are_listed_once_under_their_whole_names(monkeypatch):
    whole = "Microphone Array (Realtek High Definition Audio)"
    FakePortAudio(monkeypatch, Card(whole[:31]), Card("Microsoft Sound Mapper - Input"), Card(whole, interface=1))
    monkeypatch.setattr(sys, "platform", "win32")
    assert list_devices("input") == [Device(whole, 0)]


def test_blocks_that_arrive_late_are_resampled_and_keep_their_capture_time(monkeypatch):
    system = FakePortAudio(monkeypatch, Card("Table mic"))
    arrivals = iter([100.1] + [101.0] * 9)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: next(arrivals)))
    with closing(Microphone()) as microphone:
        for _ in range(10):
            system.streams[0].tick(4410)
        blocks = [microphone.read(timeout=1) for _ in range(10)]
    assert [ended for _, ended in blocks] == pytest.approx(np.linspace(100.1, 101, 10), abs=0.05)
    assert sum(len(samples) for samples, _ in blocks) == pytest.approx(RATE, rel=0.05)


@pytest.mark.parametrize(("first", "warnings"), [(0.0, 1), (0.01, 0)])
def test_a_microphone_that_has_only_ever_given_zeros_is_reported_once(monkeypatch, first, warnings):
    card, said = Card("Table mic", rate=RATE, channels=1, level=first), []
    system = FakePortAudio(monkeypatch, card)
    with closing(Microphone(on_trouble=said.append)) as microphone:
        for _ in range(5):
            system.streams[0].tick(20 * RATE)
            microphone.read(timeout=1)
            card.level = 0.0
    assert [line.partition(",")[0] for line in said] == warnings * [
        "The microphone has given only silence so far. Unmute it"
    ]


def test_a_device_whose_name_cannot_be_decoded_is_named_as_well_as_it_can_be(monkeypatch):
    monkeypatch.setattr(FakePortAudio(monkeypatch), "query_devices", lambda *_, **__: b"Micr\xf3fono".decode())
    with pytest.raises(SoundUnavailable, match=r"Micr.fono"):
        list_devices("input")
