import numpy as np
import pytest

from agent.audio.stt.cries import Cries
from agent.audio.stt.detector import FRAME, RATE
from agent.audio.tts.sounds import blip, chime
from benchmarks.acoustics import in_room

TIMES, NOISE = np.arange(RATE) / RATE, np.random.default_rng(0).normal(0, 0.1, RATE)


def scream():
    phase = 2 * np.pi * np.cumsum(520 + 60 * np.sin(9 * TIMES) + 25 * np.sin(40 * TIMES)) / RATE
    return 0.1 * sum(np.sin(harmonic * phase) for harmonic in range(1, 6))


def share(sound, noise=0.0005):
    cries, heard = Cries(), in_room(np.pad(sound, FRAME), 1)
    frames = heard[: len(heard) // FRAME * FRAME].reshape(-1, FRAME)
    return sum(cries.hears_one(frame, noise) for frame in frames) * FRAME / len(sound)


def test_a_scream_is_speech_unless_the_room_is_nearly_as_loud():
    assert share(scream()) > 0.7
    assert share(scream(), noise=0.02) == 0


@pytest.mark.parametrize(
    "sound",
    [chime(RATE), *(blip(kind, RATE) for kind in ("heard", "applied", "open", "close")), NOISE, np.sin(700 * TIMES)],
)
def test_our_own_sounds_hiss_and_hum_are_not(sound):
    assert share(sound) == 0
