"""Which voices are in memory."""

import weakref
from pathlib import Path

import pytest

from agent.audio.tts import loaded_voices
from agent.audio.tts.loaded_voices import LoadedVoices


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
