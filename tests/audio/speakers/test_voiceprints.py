import struct
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import soxr

from agent.audio.speakers import ENOUGH_SECONDS, Voiceprints, sample_of
from agent.audio.speakers.lineup import Likeness, Lineup
from agent.audio.speakers.prints import MOST_WAYS
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from tests.audio.speakers.vowels import RATE, vowels

PLAYERS = ("Mark", "Raoul", "Iris")
# Mark's vowels and then the Ogre's. Saves hold prints like them, so never regenerate one: add a file for a new format.
FORMATS = [Path(__file__).with_name(f"voiceprint-format-{version}.bin") for version in (1, 2)]


@cache
def said(person, seconds=1.6, seed=1):
    return sample_of(vowels(person, seconds, seed))


def enrolment(person):
    return [said(person, ENOUGH_SECONDS, 0)]


@cache
def saved():
    prints = Voiceprints()
    for name in PLAYERS:
        prints.enrol(name, enrolment(name))
    return {name: prints.stored(name) for name in PLAYERS}


@pytest.fixture
def prints():
    return Voiceprints(saved())


def test_each_player_is_named_however_loud(prints):
    for name in PLAYERS:
        assert [prints.recognise(sample_of(vowels(name, 1, 2) * gain)) for gain in (0.1, 5)] == [name, name]


@pytest.mark.parametrize("enrolled", [(), PLAYERS[2:], PLAYERS])
def test_a_stranger_is_nobody_at_a_table_of_any_size(enrolled):
    prints = Voiceprints({name: saved()[name] for name in enrolled})
    assert prints.recognise(said("Visitor")) is None
    assert prints.recognise(said("Iris")) == ("Iris" if enrolled else None)


def test_voices_too_alike_are_not_guessed_between(prints):
    prints.enrol("Twin", enrolment("Mark"))
    assert prints.recognise(said("Mark")) is None
    assert prints.recognise(said("Mark"), expected=["Twin"]) is None


def test_being_expected_settles_a_close_call_and_overturns_nothing(prints, monkeypatch):
    assert prints.recognise(said("Mark"), expected=["Raoul", "Iris"]) == "Mark"
    assert prints.recognise(said("Visitor"), expected=PLAYERS) is None
    close = {name: Likeness(0, score, 3, 0, 0) for name, score in (("Mark", -1), ("Raoul", -1.2), ("Iris", -4))}
    monkeypatch.setattr(Lineup, "compare", lambda *_: close)
    assert [prints.recognise(said("Mark"), expected) for expected in ((), ["Mark"], ["Raoul"])] == [None, "Mark", None]


def test_a_shout_is_named_once_it_has_been_practised(prints):
    shouts = [sample_of(vowels(name, 1.6, 5, shouting=True)) for name in PLAYERS]
    assert [prints.recognise(shout) for shout in shouts] != list(PLAYERS)
    for name in PLAYERS:
        prints.enrol(name, [sample_of(vowels(name, 2.4, 6, shouting=True))])
    assert [prints.recognise(shout) for shout in shouts] == list(PLAYERS)
    assert [prints.recognise(said(name)) for name in PLAYERS] == list(PLAYERS)


def test_a_murmur_after_a_shout_is_speech():
    sound = np.concatenate([vowels("Mark", 1, shouting=True), vowels("Mark", 2) / 10])
    assert sample_of(sound).seconds == pytest.approx(3, abs=0.3)


def test_a_line_is_learnt_on_its_sound_alone_only_beyond_doubt(prints):
    assert not prints.adapt("Mark", said("Mark", 0.6), certain=False)
    assert not prints.adapt("Mark", said("Visitor"), certain=False)
    assert prints.stored("Mark") == saved()["Mark"]
    assert prints.adapt("Mark", said("Mark"), certain=False)
    assert prints.stored("Mark") != saved()["Mark"]


def test_a_line_that_someone_else_finishes_is_nobodys(prints):
    shared = sample_of(np.concatenate([vowels("Mark", 4, 3), vowels("Iris", 1, 3)]))
    assert prints.recognise(shared) is None
    assert not prints.adapt("Mark", shared)


@pytest.mark.parametrize(
    "sound",
    [
        np.zeros(0),
        np.ones(7),
        np.zeros(RATE),
        np.full(RATE, np.nan),
        np.random.default_rng(0).normal(0, 0.1, RATE),
        vowels("Mark", 0.2),
    ],
    ids=["nothing", "a click", "silence", "not numbers", "hiss", "one syllable"],
)
def test_too_little_speech_is_neither_named_nor_learnt(prints, sound):
    sample = sample_of(sound.astype(np.float32))
    assert prints.recognise(sample) is None
    assert not prints.adapt("Mark", sample)
    with pytest.raises(ValueError, match="too little speech"):
        prints.enrol("Mark", [sample])
    assert prints.stored("Mark") == saved()["Mark"]


def test_only_speech_is_counted_and_a_long_one_is_not_all_kept(prints):
    assert sample_of(np.pad(vowels("Mark", 1), RATE)).seconds == pytest.approx(1, abs=0.1)
    speech = sample_of(np.tile(vowels("Mark", 3), 20))
    assert speech.seconds == pytest.approx(60, rel=0.15)
    assert len(speech.spectra) <= 1200
    assert prints.recognise(speech) == "Mark"


def test_a_characters_voice_is_their_players_and_outlasts_rechecks(prints):
    assert prints.recognise(said("Ogre")) is None
    prints.enrol("Iris", enrolment("Ogre"))
    sizes = []
    for _ in range(MOST_WAYS):
        prints.enrol("Iris", enrolment("Visitor"))
        sizes.append(len(prints.stored("Iris")))
    assert [prints.recognise(said(voice)) for voice in ("Iris", "Ogre", "Visitor")] == ["Iris"] * 3
    assert sizes[-1] == sizes[-2] < 47_000


def test_adapting_follows_a_voice_that_drifts(prints):
    def tired(seed, by):
        return sample_of(soxr.resample(vowels("Iris", 1.6, seed), RATE * (1 - by), RATE))

    assert prints.recognise(tired(0, 0.07)) is None
    for seed, by in enumerate([0.03, 0.04, 0.05, 0.05, 0.06, 0.06, 0.07, 0.07, 0.07, 0.07], 1):
        assert prints.adapt("Iris", tired(seed, by))
    assert Voiceprints({**saved(), "Iris": prints.stored("Iris")}).recognise(tired(0, 0.07)) == "Iris"
    assert len(prints.stored("Iris")) == len(saved()["Iris"])


def test_someone_elses_line_is_not_learnt_and_adapting_enrols_nobody(prints):
    assert not prints.adapt("Mark", said("Raoul"))
    assert not prints.adapt("Iris", said("Visitor"))
    assert not prints.adapt("Visitor", said("Visitor"))
    assert {name: prints.stored(name) for name in prints.names} == saved()


def test_a_forgotten_voice_leaves_no_trace(prints):
    prints.forget("Mark")
    prints.forget("Nobody")
    assert prints.names == PLAYERS[1:]
    assert prints.recognise(said("Mark")) is None
    alone = Voiceprints()
    alone.enrol("Iris", enrolment("Iris"))
    assert prints.stored("Iris") == alone.stored("Iris")


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.stem)
def test_a_print_in_a_released_format_is_still_read_and_added_to(stored):
    prints = Voiceprints({**saved(), "Mark": stored.read_bytes()})
    assert prints.recognise(said("Mark")) == "Mark"
    assert prints.adapt("Mark", said("Mark", seed=2))
    prints = Voiceprints({**saved(), "Mark": prints.stored("Mark")})
    assert [prints.recognise(said(voice)) for voice in ("Mark", "Ogre", "Raoul")] == ["Mark", "Mark", "Raoul"]


def resealed(data):
    return data[:5] + struct.pack("<I", zlib.crc32(data[9:])) + data[9:]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-4],
        lambda data: data[:4] + b"\x03" + data[5:],
        lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
        lambda data: resealed(data[:-3]),
        lambda data: resealed(data[:-4]),
        lambda data: resealed(data[:-4] + struct.pack("<f", np.nan)),
        lambda data: resealed(data[:-4] + struct.pack("<f", -1)),
        lambda data: resealed(data[:15] + struct.pack("<f", -9) + data[19:]),
    ],
)
def test_an_unreadable_print_is_skipped(damage):
    prints = Voiceprints({**saved(), "Mark": damage(saved()["Mark"])})
    assert prints.names == PLAYERS[1:]
    assert prints.recognise(said("Iris")) == "Iris"


@pytest.mark.real
def test_two_men_are_told_apart_by_a_short_command():
    import onnxruntime

    onnxruntime.set_seed(1)
    prints, commands = Voiceprints(), {}
    for name in ("john", "bryce"):
        voice = Synthesiser(prepare(f"voice-{name}"))
        introduction, commands[name] = (
            sample_of(np.pad(soxr.resample(voice.speak(text), voice.rate, RATE), RATE // 4))
            for text in (
                "The old museum was quiet that evening, and nobody heard the window break or the painting fall.",
                "I challenge Iris for three cards.",
            )
        )
        prints.enrol(name, [introduction])
    assert {name: prints.recognise(sample) for name, sample in commands.items()} == {"john": "john", "bryce": "bryce"}
    prints.forget("john")
    assert prints.recognise(commands["john"]) is None
