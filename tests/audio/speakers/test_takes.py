import numpy as np
import pytest

from agent.audio.speakers import ways_in
from agent.audio.speakers.prints import LASTING_WAYS
from tests.audio.speakers.vowels import PEOPLE, RATE, vowels


def seconds(recording):
    return [round(sum(take.seconds for take in way)) for way in ways_in(recording)]


def test_shouts_are_a_way_of_their_own_wherever_they_come():
    takes = [vowels("Mark", 2, seed, shouting=seed in (1, 3)) for seed in range(5)]
    assert seconds(np.concatenate(takes)) == [6, 4]


def test_a_take_too_short_to_stand_alone_joins_another():
    assert seconds(np.concatenate([vowels("Mark", 3), vowels("Mark", 0.8, shouting=True)])) == [4]


def test_unbroken_speech_is_one_way_and_only_its_first_minutes_are_used():
    assert seconds(np.tile(vowels("Mark", 2)[RATE // 4 : -RATE // 4], 100)) == [pytest.approx(105, abs=15)]


def test_there_are_no_more_ways_than_a_print_keeps():
    takes = [vowels(person, 1.6, shouting=loud) for person in PEOPLE for loud in (False, True)]
    assert len(ways_in(np.concatenate(takes))) == LASTING_WAYS


@pytest.mark.parametrize(
    "sound",
    [np.zeros(0), np.zeros(20 * RATE), np.random.default_rng(0).normal(0, 0.1, 20 * RATE), vowels("Mark", 0.6)],
    ids=["nothing", "silence", "hiss", "a word"],
)
def test_there_is_no_way_in_too_little_speech(sound):
    assert ways_in(sound.astype(np.float32)) == []
