"""Devices that come and go where there is only PortAudio, as on macOS and Windows."""

from contextlib import closing

import numpy as np
import pytest

from agent.audio.devices import connection
from agent.audio.devices.streams import devices_now
from agent.audio.stt.microphone import Microphone
from agent.audio.tts.playback import Playback
from tests.audio.devices.fake_portaudio import Card, FakePortAudio
from tests.room import wait_for


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(connection, "TICK_SECONDS", 0.001)
    monkeypatch.setattr(connection, "_STALLED_TICKS", 10**6)  # A busy machine would look like a stall.


def unplug(system, card):
    system.plugged.remove(card)
    for stream in system.streams:
        stream.active &= stream.card is not card


def test_a_microphone_is_found_again_and_the_other_streams_survive_the_restart(monkeypatch):
    yeti, laptop, buds = Card("Yeti"), Card("Laptop", "output"), Card("Buds", "output")
    system, said = FakePortAudio(monkeypatch, yeti, laptop, buds, flowing=True), []
    with (
        closing(Microphone(on_trouble=said.append)) as microphone,
        closing(Playback(on_trouble=said.append)),
        closing(Playback(name="Buds", only=True, on_trouble=said.append)),
    ):
        unplug(system, yeti)
        wait_for(lambda: said, "the loss")
        assert (microphone.connected, system.restarts) == (False, 0)
        system.plugged.append(yeti)  # Every device now has another number.
        wait_for(lambda: len(said) > 1, "the return")
        assert sorted(stream.card.name for stream in system.streams if stream.active) == ["Buds", "Laptop", "Yeti"]
    assert [line.partition(".")[0] for line in said] == ["I have lost the microphone", "The microphone is back"]
    assert system.restarts == 1


def test_a_device_that_opens_but_gives_nothing_is_lost_once_and_not_said_to_be_back(monkeypatch):
    monkeypatch.setattr(connection, "_STALLED_TICKS", 20)
    card, said = Card("Yeti", stalled=True), []
    system = FakePortAudio(monkeypatch, card, flowing=True)
    with closing(Microphone(on_trouble=said.append)) as microphone:
        wait_for(lambda: len(system.streams) > 3, "several attempts")
        assert (len(said), microphone.read(0)) == (1, None)
        card.stalled = False
        wait_for(lambda: "The microphone is back." in said, "the return")


def test_a_stream_that_only_broke_is_reopened_without_a_word(monkeypatch):
    system, said = FakePortAudio(monkeypatch, Card("Yeti"), flowing=True), []
    with closing(Microphone(on_trouble=said.append)) as microphone:
        system.streams[0].active = False
        wait_for(lambda: len(system.streams) > 1 and microphone.connected, "another stream")
    assert not said


def test_a_stand_in_with_another_rate_plays_at_the_same_pitch(monkeypatch):
    laptop, jabra = Card("Laptop", "output", rate=48000), Card("Jabra", "output", rate=16000)
    system, said, rates = FakePortAudio(monkeypatch, laptop, jabra, flowing=True), [], set()
    with closing(Playback(name="jab", on_trouble=said.append)) as speaker:
        unplug(system, jabra)
        wait_for(lambda: said, "the loss")
        speaker.on_played = lambda _block, rate, _at: rates.add(rate)
        speaker.play(np.sin(2 * np.pi * 440 * np.arange(8000) / 16000).astype(np.float32))
        wait_for(lambda: not speaker.playing, "the clip")
        played = np.concatenate(list(system.streams[-1].played))
        assert np.abs(np.fft.rfft(played)).argmax() * 48000 / len(played) == pytest.approx(440, abs=5)
        assert (speaker.name, speaker.rate, rates) == ("Laptop", 16000, {16000})
        system.plugged.append(jabra)
        wait_for(lambda: len(said) > 1, "the return")
    assert said == [
        "I have lost the speaker, so I am speaking through Laptop. Plug it in again to go back.",
        "The speaker is back.",
    ]


def test_nothing_stands_in_for_headphones_and_nobody_waits_for_them(monkeypatch):
    laptop, buds = Card("Laptop", "output"), Card("Buds", "output", stalled=True)
    system, said = FakePortAudio(monkeypatch, laptop, buds, flowing=True), []
    with closing(Playback(name="Buds", only=True, on_trouble=said.append)) as speaker:
        speaker.play(np.ones(100, np.float32))
        unplug(system, buds)
        wait_for(lambda: said and speaker.blocks_played > 20, "the loss")
        assert (speaker.playing, speaker.dropped) == (False, True)
        speaker.play(np.ones(100, np.float32))
        assert not speaker.playing
    assert {stream.card.name for stream in system.streams} == {"Buds"}


def test_without_a_server_another_process_can_list_the_devices(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text(
        "class default: device = [0, -1]\n"
        "def query_devices(): return [dict(name='Yeti', hostapi=0, max_input_channels=1, default_samplerate=8e3)]\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert [(each.name, each.default) for each in devices_now("input")] == [("Yeti", True)]
