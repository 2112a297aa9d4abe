from collections import defaultdict

import numpy as np
import pytest

from agent.audio.phones.nearest import Nearest
from agent.audio.stt.detector import FRAME, FRAME_SECONDS, RATE
from agent.audio.stt.turns import LAPTOP
from tests.audio.phones.babble import heard_by

pytestmark = pytest.mark.thorough

ROUND = [("Ana", 1, 3), ("Ben", 4, 6), ("Cy", 7, 9)]


def shared(sounds, over=lambda _at: False):
    nearest, shares = Nearest(list(sounds)), defaultdict(list)
    count = len(next(iter(sounds.values()))) // FRAME
    for index in range(count):
        frames, at = {name: sound[index * FRAME :][:FRAME] for name, sound in sounds.items()}, index * FRAME_SECONDS
        for share in nearest.add(frames, at, over=over(at)):
            shares[share.microphone].append(share)
    for share in nearest.flush():
        shares[share.microphone].append(share)
    assert {len(each) for each in shares.values()} == {count}
    return shares


def owners(shares, start, end):
    """Those that have most of that time. The rest have next to none of it."""
    parts = {name: np.mean([it.own for it in each if start + 0.3 < it.at < end - 0.2]) for name, each in shares.items()}
    assert not any(0.1 < part < 0.7 for part in parts.values()), parts
    return {name for name, part in parts.items() if part >= 0.7}


@pytest.mark.parametrize("gains", [(0, 0, 0), (-15, 12, 0), (18, -6, -18)])
@pytest.mark.parametrize("delays", [(0, 0, 0), (0.35, 0.02, 0.15)])
def test_each_line_goes_to_its_speakers_phone_whatever_the_gains_and_delays(gains, delays):
    phones = zip(("Ana", "Ben", "Cy"), gains, delays, strict=True)
    sounds = {name: heard_by(name, ROUND, 11, gain=gain, late=late) for name, gain, late in phones}
    shares = shared(sounds | {LAPTOP: heard_by(LAPTOP, ROUND, 11)})
    assert [owners(shares, start, end) for _, start, end in ROUND] == [{"Ana"}, {"Ben"}, {"Cy"}]


def test_a_late_phones_frames_are_stamped_with_when_they_were_said():
    shares = shared({"Ana": heard_by("Ana", ROUND, 11), "Ben": heard_by("Ben", ROUND, 11, late=0.3)})
    assert next(each.at for each in shares["Ben"] if each.samples.std() > 0.02) == pytest.approx(4, abs=0.1)


def test_two_who_talk_at_once_are_both_heard():
    turns = [*ROUND, ("Ana", 10, 14), ("Cy", 11, 13)]
    shares = shared({name: heard_by(name, turns, 15) for name in ("Ana", "Ben", "Cy", LAPTOP)})
    assert owners(shares, 11, 13) == {"Ana", "Cy"}


def test_the_laptop_has_whoever_has_no_phone():
    shares = shared({name: heard_by(name, ROUND, 10) for name in ("Ana", "Cy", LAPTOP)})
    assert [owners(shares, start, end) for _, start, end in ROUND] == [{"Ana"}, {LAPTOP}, {"Cy"}]


def test_a_phone_whose_noise_belies_its_gain_is_put_right_by_the_talk():
    turns = [*ROUND, ("Ana", 10, 12), ("Cy", 13, 15)]
    sounds = {name: heard_by(name, turns, 16) for name in ("Ana", "Ben", "Cy")}
    sounds["Ana"] += np.random.default_rng(5).normal(0, 0.0015, 16 * RATE).astype(np.float32)
    assert owners(shared(sounds), 10, 12) == {"Ana"}


def test_on_a_call_a_soft_voice_is_heard_under_a_loud_one():
    turns = [*ROUND, ("Ana", 10, 14), ("Ben", 11, 13)]
    sounds = {name: heard_by(name, turns, 15, far=0) for name in ("Ana", "Ben", "Cy")}
    sounds["Ana"][np.abs(sounds["Ana"]) < 0.002] = 0  # Its silences are digital.
    assert owners(shared(sounds), 11, 13) == {"Ana", "Ben"}


def test_our_own_voice_is_no_phones_even_beside_the_speaker():
    turns = [("us", 1, 9)]
    sounds = {"Ana": heard_by("Ana", turns, 10, far=1), "Ben": heard_by("Ben", turns, 10, far=0.1)}
    shares = shared(sounds | {LAPTOP: heard_by(LAPTOP, turns, 10)}, over=lambda at: 0.9 < at < 9.3)
    assert owners(shares, 1, 9) == {LAPTOP}


def test_a_player_can_be_heard_over_our_voice():
    turns = [("us", 1, 12), ("Ben", 10, 11.4)]
    sounds = {name: heard_by(name, turns, 13, far=0.15) for name in ("Ana", "Ben", LAPTOP)}
    assert owners(shared(sounds, over=lambda at: 0.9 < at < 12.3), 10, 11) == {"Ben"}


def test_a_phone_keeps_its_player_who_sits_at_the_laptop():
    sounds = {name: heard_by(name, ROUND, 10) for name in ("Ana", "Ben", "Cy")}
    assert owners(shared(sounds | {LAPTOP: sounds["Ben"] * np.float32(1.1)}), 4, 6) == {"Ben"}


def test_a_phone_whose_clock_slips_in_a_silence_gives_no_other_its_first_word():
    turns = [*ROUND, ("Ana", 15, 17)]
    sounds = {name: heard_by(name, turns, 19) for name in ("Ana", "Ben", "Cy", LAPTOP)}
    sounds["Ana"][12 * RATE :] = heard_by("Ana", turns, 19, late=0.25)[12 * RATE :]
    shares = shared(sounds)
    loud = {name for name, each in shares.items() for it in each if it.own and it.at > 14 and it.samples.std() > 0.005}
    assert loud == {"Ana"}
