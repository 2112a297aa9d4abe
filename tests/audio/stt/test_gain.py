import numpy as np
import pytest

from agent.audio.stt.detector import FRAME, FRAME_SECONDS
from agent.audio.stt.gain import Gain


def through(gain, seconds, decibels):
    """The frames of so much noise, after the gain."""
    noise = np.random.default_rng(0).normal(0, 10 ** (decibels / 20), (round(seconds / FRAME_SECONDS), FRAME))
    return np.array([gain.raised(frame) for frame in noise.astype(np.float32)])


def decibels(frames):
    return 20 * np.log10(frames.std())


def test_quiet_speech_is_brought_up_from_its_first_syllable():
    through(gain := Gain(), 3, -90)
    assert decibels(through(gain, 0.1, -60)) == pytest.approx(-20, abs=5)
    assert decibels(through(gain, 2, -60)) == pytest.approx(-20, abs=2)


@pytest.mark.parametrize("room", [-90, -70, -50])
def test_an_empty_room_stays_quiet(room):
    assert decibels(through(Gain(), 20, room)[-30:]) < -45


def test_a_loud_microphone_is_left_alone():
    through(gain := Gain(), 1, -40)
    assert decibels(through(gain, 1, -15)) == pytest.approx(-15, abs=0.2)


def test_a_shout_after_a_whisper_is_not_clipped():
    through(gain := Gain(), 3, -90)
    through(gain, 1, -60)
    assert np.abs(through(gain, 1, -20)).max() <= 1.001


def test_a_knock_does_not_turn_the_next_words_down():
    through(gain := Gain(), 3, -90)
    through(gain, 0.1, -15)
    through(gain, 1.5, -90)
    assert decibels(through(gain, 1, -60)) > -25
