"""Choosing the device that hands are read to."""

import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from agent.audio.audio import Audio
from agent.audio.devices import Device, SoundUnavailable
from agent.audio.equipment import Equipment
from agent.audio.tts.outputs import Output, choose, of_devices, outputs
from agent.audio.tts.playback import Playback
from tests.audio.devices.fake_portaudio import Card, FakePortAudio

LAPTOP, TV, BUDS = Output("Laptop", "pci", main=True), Output("TV", "hdmi"), Output("Galaxy Buds", "bluez")


@pytest.mark.parametrize(("wanted", "chosen"), [(None, BUDS), ("tv", TV), ("GALAX", BUDS), ("hdmi", TV)])
def test_the_named_device_is_chosen_or_else_headphones(wanted, chosen):
    assert choose([LAPTOP, TV, BUDS], wanted) == chosen


@pytest.mark.parametrize(
    ("found", "wanted", "why"),
    [
        ([LAPTOP, TV], None, r"no headphones. Outputs: 'Laptop' \(main\), 'TV'. Choose one with --headphones NAME"),
        ([LAPTOP, BUDS], "sony", "No output device has 'sony'"),
        ([LAPTOP, BUDS], "lap", "'Laptop' is the main output"),
        ([Output("Headphones", 0, main=True), TV], None, "'Headphones' is the main output"),
        ([LAPTOP, Output("Speaker + Headphones", 1)], None, "no headphones"),
    ],
)
def test_a_refusal_says_why(found, wanted, why):
    with pytest.raises(SoundUnavailable, match=why):
        choose(found, wanted)


def test_a_virtual_output_is_as_public_as_what_it_feeds():
    equaliser = Device("EQ", "eq", default=True, feeds=("pci",))
    others = [Device("Laptop", "pci"), Device("Both", "both", feeds=("usb", "pci")), Device("USB", "usb")]
    assert [each.address for each in of_devices([equaliser, *others]) if not each.main] == ["usb"]
    assert all(each.main for each in of_devices(others))


def test_the_main_output_is_the_speaker_that_was_chosen(monkeypatch):
    FakePortAudio(monkeypatch, Card("Headphones (hw:0,0)", "output"), Card("TV (hw:1,0)", "output"))
    with closing(Playback(name="tv")):
        assert [each.name for each in outputs() if each.main] == ["TV (hw:1,0)"]


@pytest.mark.parametrize(
    ("platform", "devices"),
    [
        ("win32", [("Speakers", 0), ("Microsoft Sound Mapper - Output", 0), ("Speakers (Realtek)", 1), ("USB", 0)]),
        ("linux", [("default", 0), ("dmix", 0), ("HDA Intel: Analog (hw:0,0)", 0), ("USB (hw:1,0)", 0)]),
    ],
)
def test_other_names_for_the_default_output_are_not_private(monkeypatch, platform, devices):
    FakePortAudio(monkeypatch, *(Card(name, "output", interface=api) for name, api in devices))
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.delenv("ALSA_CARD", raising=False)
    assert [each.address for each in outputs() if not each.main] == [3]


def test_a_name_that_matches_nothing_is_reported_at_the_start(monkeypatch):
    monkeypatch.setattr("agent.audio.tts.headphones.outputs", lambda: [LAPTOP, BUDS])
    notices = []
    audio = Audio(notices.append, Equipment(headphones="sony"))
    audio._open_headphones(SimpleNamespace(first=None))
    audio.close()
    assert [line.partition(". Outputs")[0] for line in notices] == ["No output device has 'sony' in its name"]


def test_without_sound_a_whisper_is_declined_and_explained_once():
    notices = []
    audio = Audio(notices.append)
    assert [audio.whisper("Envy."), audio.whisper("Envy.")] == [False, False]
    assert len(notices) == 1
    assert "--headphones NAME" in notices[0]
