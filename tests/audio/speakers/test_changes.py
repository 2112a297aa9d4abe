from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soxr

from agent.audio.speakers import Voiceprints, sample_of
from agent.audio.speakers.changes import Changes
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import ModelUnavailable
from agent.models.store import prepare
from tests.audio.speakers.vowels import RATE, one_after_another, vowels


class Model:
    """Hears another voice in the last `second_voice` seconds."""

    def __init__(self):
        self.second_voice, self.given = 0, []

    def votes(self, samples):
        self.given.append(len(samples))
        places = np.arange(0, len(samples), 270)
        return np.where(np.eye(3)[(places > len(samples) - self.second_voice * RATE).astype(int)], 0, -4), places


@pytest.fixture
def model():
    return Model()


@pytest.fixture
def changes(model, monkeypatch):
    monkeypatch.setattr("agent.audio.speakers.changes.Segmentation", lambda _path: model)
    return Changes(Path)


@cache
def enrolled():
    prints = Voiceprints()
    for name in ("Mark", "Raoul", "Iris"):
        prints.enrol(name, [sample_of(vowels(name, 7))])
    prints.enrol("Mark", [sample_of(vowels("Mark", 3, shouting=True))])
    return prints


def in_the_gap(middle):
    return pytest.approx(middle, abs=RATE // 4)


def test_each_change_is_found_in_turn_without_the_model(changes, model):
    sound, (first, second) = one_after_another(vowels("Mark", 2, 1), vowels("Iris", 2, 2), vowels("Mark", 1, 3))
    assert (cut := changes.first(sound, enrolled())) == in_the_gap(first)
    assert (cut := cut + changes.first(sound[cut:], enrolled())) == in_the_gap(second)
    assert changes.first(sound[cut:], enrolled()) is None
    assert model.given == []


def test_one_word_after_anothers_talk_is_cut_off_even_after_a_shout(changes):
    sound, (gap,) = one_after_another(vowels("Mark", 3, 1, shouting=True), vowels("Raoul", 0.6, 2) / 3)
    assert changes.first(sound, enrolled()) == in_the_gap(gap)


@pytest.mark.parametrize("name", ["Mark", "Iris"], ids=["practised", "unpractised"])
def test_a_stammer_and_a_shout_are_one_persons_however_much_has_been_heard(changes, name):
    sound, _ = one_after_another(*(vowels(name, 0.4, seed) for seed in (1, 2)), vowels(name, 1, 3, shouting=True))
    assert {changes.first(sound[:end], enrolled()) for end in range(0, len(sound), RATE // 5)} == {None}


def test_it_is_too_early_to_tell_from_the_start_of_a_word(changes):
    sound, (gap,) = one_after_another(vowels("Mark", 2, 1), vowels("Iris", 2, 2))
    assert changes.first(sound[: gap + RATE * 4 // 10], enrolled()) is None


@pytest.mark.parametrize("prints", [lambda: None, Voiceprints, enrolled], ids=["none", "empty", "others'"])
def test_the_model_is_asked_about_unknown_voices_and_only_the_latest_seconds(changes, model, prints):
    sound, gaps = one_after_another(*(vowels("Visitor", 2, seed) for seed in range(10)))
    assert changes.first(sound, prints()) is None
    model.second_voice = 2.5
    assert changes.first(sound, prints()) == in_the_gap(gaps[-1])
    assert model.given == [8 * RATE] * 2


@pytest.mark.parametrize("sound", [np.zeros(0), np.zeros(RATE), np.full(RATE, np.nan), vowels("Mark", 0.2)])
def test_too_little_speech_has_no_change(changes, model, sound):
    assert (changes.first(sound.astype(np.float32), enrolled()), model.given) == (None, [])


def test_a_damaged_model_is_named(tmp_path):
    (model := tmp_path / "model.onnx").write_bytes(b"no network")
    with pytest.raises(ModelUnavailable, match=r"model\.onnx would not load"):
        Changes(lambda _name: model)


@pytest.mark.real
def test_a_challenge_is_cut_from_talk_and_a_command_is_left_whole():
    import onnxruntime

    onnxruntime.set_seed(1)
    voices = {name: Synthesiser(prepare(f"voice-{name}")) for name in ("john", "bryce", "kristin")}

    def said(name, text):
        sound = np.pad(soxr.resample(voices[name].speak(text), voices[name].rate, RATE), RATE // 8)
        return sound + np.random.default_rng(0).normal(0, 3e-4, len(sound)).astype(np.float32)

    changes, prints = Changes(prepare), Voiceprints()
    for name in voices:
        text = "The old museum was quiet that evening, and nobody heard the window break or the painting fall."
        prints.enrol(name, [sample_of(said(name, text))])
    talk = said("john", "You never loved the sea, and you never wrote to me.")

    sound, (gap,) = one_after_another(talk, said("bryce", "Challenge!"))
    assert (cut := changes.first(sound, prints)) == in_the_gap(gap)
    assert [prints.recognise(sample_of(part)) for part in np.split(sound, [cut])] == ["john", "bryce"]
    sound, (gap,) = one_after_another(talk, said("kristin", "I wrote every week, and you know it very well."))
    assert changes.first(sound, None) == in_the_gap(gap)
    for name in voices:
        command, _ = one_after_another(said(name, "Facilitator,"), said(name, "I yield."))
        assert (changes.first(command, prints), changes.first(command, None)) == (None, None)
