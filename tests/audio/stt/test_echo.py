"""The canceller alone, with bursts of noise for our voice and a hum for a player's."""

import sys

import numpy as np
import pytest
import soxr

from agent.audio.stt.detector import FRAME, RATE
from agent.audio.stt.echo import CANNOT_COPE, Canceller
from benchmarks.feeding import PLAYER, Path, track

pytestmark = pytest.mark.real


def voice(seconds, seed):
    noise = np.convolve(np.random.default_rng(seed).standard_normal(round(seconds * RATE)), np.hanning(7) / 1.5, "same")
    return (0.2 * noise * np.abs(np.sin(np.arange(len(noise)) * 9 / RATE))).astype(np.float32)


def cancel(path, seconds, *others, rate=RATE):
    """The canceller, its notices, what it left, and in which frames it would have let someone be heard."""
    played, trouble, left, someone = track(seconds, (0.5, voice(seconds, 1))), [], [], []
    heard = (
        path.echo(played)
        + track(seconds, *others)
        + np.random.default_rng(2).normal(0, 3e-4, len(played)).astype(np.float32)
    )
    canceller, at_rate, size = Canceller(trouble.append), soxr.resample(played, RATE, rate), FRAME * rate // RATE
    for index in range(len(played) // FRAME):
        at = 100 + index * FRAME / RATE
        canceller.played.add(at_rate[index * size :][:size], rate, at + 0.02 * (index % 3))
        cancelled = canceller.cancel(heard[index * FRAME :][:FRAME], at)
        left.append(cancelled.samples)
        someone.append(canceller.trusted and cancelled.someone)
    return canceller, trouble, np.concatenate(left), np.array(someone)


def frames(start, end):
    return slice(round(start * RATE / FRAME), round(end * RATE / FRAME))


@pytest.mark.parametrize(
    ("path", "rate"),
    [(Path(), 48_000), (Path(delay=0.6), RATE), (Path(drift=60), RATE), (Path(decibels=None), RATE)],
    ids=["laptop", "wireless", "two clocks", "headphones"],
)
def test_the_echo_goes_and_a_quieter_player_stays(path, rate):
    player = sum(np.sin(np.arange(0.7 * RATE) * 0.07 * harmonic) for harmonic in (2, 3, 4, 5)) * PLAYER
    canceller, trouble, left, someone = cancel(path, 7, (6.2, player), rate=rate)
    assert (canceller.trusted, trouble) == (True, [])
    assert not someone[frames(0, 6.2)].any()
    assert left[5 * RATE : 6 * RATE].std() < PLAYER / 3
    assert left[round(6.2 * RATE) :][: len(player)].std() > player.std() / 2
    assert someone[frames(6.2, 6.9)].sum() >= 8
    assert canceller.delay == pytest.approx(path.delay if path.decibels else 0, abs=0.01)


@pytest.mark.parametrize(
    "path",
    [Path(change=(3.5, 8, 0)), Path(change=(3.5, 0, 0.1)), Path(decibels=-70, change=(3.5, 75, 0))],
    ids=["louder", "later", "headphones unplugged"],
)
def test_a_changed_echo_is_soon_shut_out_and_learnt_again(path):
    canceller, _, _, someone = cancel(path, 7)
    assert someone[frames(3.5, 7)].sum() * FRAME / RATE < 0.6  # before Whisper would first be asked
    assert canceller.trusted


def test_a_speaker_that_distorts_is_never_trusted_and_that_is_said_once():
    canceller, trouble, _, someone = cancel(Path(drive=40), 12.5)
    assert (canceller.trusted, someone.any(), trouble) == (False, False, [CANNOT_COPE])


def test_without_the_library_it_is_never_trusted(monkeypatch):
    monkeypatch.setitem(sys.modules, "pywebrtc_audio", None)
    canceller, trouble, _, someone = cancel(Path(decibels=None), 2.5)
    assert (canceller.trusted, someone.any(), len(trouble)) == (False, False, 1)
    assert "would not load" in trouble[0]
