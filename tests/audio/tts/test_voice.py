"""The voice with stand-ins for Piper and the device. A sentence sounds as a level that gives its length."""

import threading
import time
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from agent.audio.tts import loaded_voices
from agent.audio.tts import playback as speaker_module
from agent.audio.tts import voice as module
from agent.audio.tts.synthesiser import Abandoned
from agent.audio.tts.voice import Voice
from agent.models.store import ModelUnavailable
from tests.room import wait_for

RATE = 8000


class FakeSynthesiser:
    rate = RATE
    asked = None

    def __init__(self, path):
        if path.name == "broken":
            raise RuntimeError("not a\nmodel")
        self.sign = -1 if path.name == "villain" else 1

    def speak_piece(self, piece, pace, attempt):
        self.asked.append((piece, pace))
        if piece == "Ponder.":
            wait_for(lambda: attempt.options.terminate, "it to be called off")
            self.asked.append("called off")
            raise Abandoned
        if piece == "Fail.":
            raise MemoryError
        return np.full(600 * RATE if piece == "Endless." else 160, self.sign * len(piece) / 100, np.float32)


class Device:
    rate, latency, up = RATE, 0.01, True

    def __init__(self):
        self.levels = []
        self.stalled = False
        self.stopped = threading.Event()

    def open(self, _kind, _name, callback, **_):
        def run():
            while not self.stopped.wait(0.01):
                if self.stalled:
                    continue
                block = np.empty((80, 2), np.float32)
                callback(block, RATE, False)
                self.levels.append(round(100 * float(block[40, 1])))

        threading.Thread(target=run, daemon=True).start()
        return self

    def close(self):
        self.stopped.set()


@pytest.fixture
def rig(monkeypatch):
    rig = SimpleNamespace(device=Device(), trouble=[], talking=False, asked=[])
    monkeypatch.setattr(FakeSynthesiser, "asked", rig.asked)
    monkeypatch.setattr(loaded_voices, "Synthesiser", FakeSynthesiser)
    monkeypatch.setattr(module, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(module, "_LEAD_IN_SECONDS", 0)
    monkeypatch.setattr(module, "_WAKING_SECONDS", 0)
    monkeypatch.setattr(module, "LONGEST_HOLD_SECONDS", 600)
    monkeypatch.setattr(speaker_module, "Connection", rig.device.open)
    voices = {name: Path(name) for name in ("host", "villain")}
    rig.voice = Voice(voices, on_trouble=rig.trouble.append, hold_while=lambda: rig.talking)
    rig.voice.start()
    yield rig
    rig.voice.close()


def played(rig):
    wait_for(lambda: not rig.voice.speaking, "the voice to finish")
    return [level for level, _ in groupby(filter(None, rig.device.levels))]


def test_lines_are_said_in_order_each_in_its_voice(rig):
    rig.voice.say("Go. Draw.", "host")
    rig.voice.say("Ha!", "villain")
    rig.voice.say("Who?", "unknown")
    assert played(rig) == [3, 5, -3, 4]


def test_hush_cuts_off_and_drops_the_queue(rig):
    rig.voice.say("Endless. Never.", "host")
    wait_for(lambda: any(rig.device.levels), "sound")
    rig.voice.hush()
    rig.voice.say("Go.", "host")
    assert played(rig) == [8, 3]


def test_it_waits_for_a_player_to_finish(rig):
    rig.talking = True
    rig.voice.say("Go.", "host")
    wait_for(lambda: len(rig.device.levels) > 15, "time to pass")
    assert rig.voice.speaking
    assert not any(rig.device.levels)
    assert not rig.voice.sounded(time.monotonic())
    rig.talking = False
    assert played(rig) == [3]


def test_it_does_not_wait_for_ever(rig, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_HOLD_SECONDS", 0.05)
    rig.talking = True
    rig.voice.say("Go.", "host")
    assert played(rig) == [3]


def test_once_begun_it_does_not_wait(rig, monkeypatch):
    monkeypatch.setattr(speaker_module, "TAIL_SECONDS", 600)
    rig.voice.say("Go.", "host")
    played(rig)
    rig.talking = True
    rig.voice.say("Draw.", "host")
    assert played(rig) == [3, 5]


def test_it_remembers_when_it_sounded(rig):
    before = time.monotonic()
    rig.voice.say("Endless.", "host")
    wait_for(lambda: any(rig.device.levels), "sound")
    during = time.monotonic()
    blocks = len(rig.device.levels)
    wait_for(lambda: len(rig.device.levels) > blocks + 1, "more sound")
    rig.voice.hush()
    assert [rig.voice.sounded(at) for at in (before - 0.1, during, time.monotonic() + 2)] == [False, True, False]


def test_the_chime_neither_waits_for_talk_nor_closes_our_ears(rig):
    rig.talking = True
    rig.voice.ring()
    wait_for(lambda: any(rig.device.levels), "the chime")
    assert not rig.voice.sounded(time.monotonic())


def test_a_line_that_fails_is_reported_and_the_next_is_said(rig):
    rig.voice.say("Fail. Go.", "host")
    assert played(rig) == [3]
    assert "MemoryError" in rig.trouble[0]


def test_nothing_waits_for_a_stalled_speaker_and_it_is_used_again_when_it_is_back(rig, monkeypatch):
    monkeypatch.setattr(module, "STALLED_SECONDS", 0.05)
    rig.device.stalled = True
    rig.voice.say("Endless. Never.", "host")
    played(rig)
    monkeypatch.setattr(module, "STALLED_SECONDS", 600)
    rig.device.stalled = False
    rig.voice.say("Go.", "host")
    assert played(rig)[-1] == 3
    assert 6 not in played(rig)


def test_the_volume_reaches_the_speaker(rig):
    rig.voice.volume = 4
    rig.voice.say("Go.", "host")
    assert played(rig)[-1] == 12


def test_a_line_is_synthesised_once_for_each_pace(rig):
    for pace in (1, 0.7, 1, 9):
        rig.voice.pace = pace
        rig.voice.say("Go.", "host")
    played(rig)
    assert rig.asked == [("Go.", 1), ("Go.", 0.7), ("Go.", module.FASTEST)]
    assert rig.voice.first.pace == module.FASTEST


def test_a_prepared_line_waits_for_hearing_is_silent_and_is_not_synthesised_again(rig):
    rig.talking = True
    rig.voice.prepare("Draw.", "host")
    wait_for(lambda: len(rig.device.levels) > 3, "time to pass")
    assert not rig.asked
    rig.talking = False
    wait_for(lambda: rig.asked, "the synthesis")
    assert not rig.voice.speaking
    rig.voice.say("Draw.", "host")
    assert played(rig) == [5]
    assert len(rig.asked) == 1


def test_the_start_of_a_line_can_be_prepared_alone(rig):
    rig.voice.prepare("Mira: Time to Duel, with Skill. Roll.", "host", start_only=True)
    wait_for(lambda: rig.asked, "the synthesis")
    rig.voice.say("Mira: Time to Duel, with Heart.", "host")
    played(rig)
    assert [text for text, _ in rig.asked] == ["Mira:", "Time to Duel, with Heart."]


@pytest.mark.parametrize("need", ["line", "hearing"])
def test_preparing_is_called_off_when_the_cores_are_needed(rig, need):
    rig.voice.prepare("Ponder.", "host")
    wait_for(lambda: rig.asked, "the synthesis")
    if need == "line":
        rig.voice.say("Go.", "host")
        assert played(rig) == [3]
    rig.talking = True
    wait_for(lambda: "called off" in rig.asked, "it to stop")


def test_only_a_line_that_breaks_a_silence_starts_with_a_short_piece(rig):
    rig.voice.say("Mira: Time to Duel, with Skill.", "host")
    rig.voice.say("Pip: Time to Duel, with Heart.", "host")
    assert played(rig) == [5, 25, 30]


def test_it_knows_what_it_has_said_lately(rig, monkeypatch):
    rig.voice.say("Go. Endless. Never.", "host")
    wait_for(lambda: 8 in rig.device.levels, "the second piece")
    assert rig.voice.lately() == "Go. Endless."
    rig.voice.hush()
    monkeypatch.setattr(module, "LATELY_SECONDS", -1)
    assert rig.voice.lately() == ""


def test_a_blip_neither_waits_for_talk_nor_closes_our_ears(rig):
    rig.talking = True
    rig.voice.blip("open")
    wait_for(lambda: any(rig.device.levels), "the blip")
    assert not rig.voice.sounded(time.monotonic())
    assert not rig.voice.speaking


def test_the_first_voice_stands_in_for_a_broken_one(rig):
    rig.voice.close()
    rig.device.stopped.clear()
    rig.voice = Voice({"host": Path("host"), "npc": Path("broken")}, on_trouble=rig.trouble.append, hold_while=bool)
    rig.voice.start()
    rig.voice.say("Go.", "npc")
    assert played(rig) == [3]
    assert len(rig.trouble) == 1


def test_a_broken_first_voice_stops_the_start_in_one_line(rig):
    with pytest.raises(ModelUnavailable, match=r"broken would not load \(not a model\)"):
        Voice({"host": Path("broken")}, on_trouble=print, hold_while=bool).start()
