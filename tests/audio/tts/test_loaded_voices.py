"""Which voices are in memory."""

import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent.audio.audio import Audio
from agent.audio.tts import loaded_voices
from agent.audio.tts.loaded_voices import LoadedVoices
from agent.models.catalogue import LOW_VOICES
from agent.storage.entries import Line


@pytest.fixture
def rig(monkeypatch):
    loads, alive = [], weakref.WeakValueDictionary()

    class Synthesiser:
        def __init__(self, path):
            self.name, alive[path.name] = path.name, self
            loads.append(path.name)

    monkeypatch.setattr(loaded_voices, "Synthesiser", Synthesiser)
    voices = LoadedVoices({name: Path(name) for name in ("host", "low", "high")}, print)
    voices.load_first()
    return voices, loads, alive


def test_a_voice_is_not_loaded_until_a_character_has_it(rig):
    voices, loads, _ = rig
    assert loads == ["host"]
    voices.learn("high", Path("high"))
    assert loads == ["host", "high"]
    assert voices.get("high").name == "high"
    assert loads == ["host", "high"]


def test_a_third_character_takes_the_place_of_the_one_who_has_been_silent_longest(rig):
    voices, _, alive = rig
    for name in ("low", "high", "gruff"):
        voices.learn(name, Path(name))
    assert set(alive) == {"host", "low", "high"}
    assert [voices.get(name).name for name in ("low", "host", "gruff")] == ["low", "host", "gruff"]
    assert set(alive) == {"host", "low", "gruff"}
    assert voices.get("high").name == "high"


def test_a_save_that_names_the_voice_that_babbles_is_spoken_in_another(monkeypatch):
    audio, used = Audio(print), []
    audio._voice = SimpleNamespace(say=lambda _text, voice: used.append(voice))
    monkeypatch.setattr(audio, "_send_for", print)
    audio.expect("", {"Vex": "voice-norman"}, dictating=False)
    audio.say(Line(text="Ha!", speaker="Vex"))
    assert used[0] in LOW_VOICES
