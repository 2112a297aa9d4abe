import numpy as np
import pytest

from agent.audio.stt.detector import FRAME, FRAME_SECONDS, RATE, Framer
from agent.audio.stt.turns import Turns


def feed(turns, *stretches):
    """Feed (seconds, score) stretches. Each frame's samples start with its number, so that losses show."""
    scores = [score for seconds, score in stretches for _ in range(round(seconds / FRAME_SECONDS))]
    frames = [np.arange(FRAME, dtype=np.float32) + number for number in range(len(scores))]
    offers = [turns.add(frame, frame[0] * FRAME_SECONDS, score) for frame, score in zip(frames, scores, strict=True)]
    return [speech for speech in offers if speech]


def numbers(*speeches):
    return [int(number) for speech in speeches for number in speech.samples[::FRAME]]


def test_the_turn_so_far_is_handed_over_unchanged_with_its_margins():
    turns = Turns()
    assert feed(turns, (1, 0), (1, 0.9), (0.3, 0)) == []
    so_far, final = turns.so_far(), turns.finish()
    assert (so_far.final, final.final) == (False, True)
    assert final.samples is so_far.samples
    assert (final.started, final.ended) == pytest.approx((1, 2), abs=FRAME_SECONDS)
    assert len(final.samples) / RATE > 1.5


@pytest.mark.parametrize(("patience", "count"), [(0.8, 2), (2.0, 1)])
def test_patience_decides_whether_a_thinking_pause_ends_the_turn(patience, count):
    speeches = feed(Turns(patience), (1, 0.9), (1.5, 0), (1, 0.9), (3, 0))
    assert sum(speech.final for speech in speeches) == count


def test_a_tenth_of_a_second_of_speech_is_a_turn():
    assert feed(Turns(), (1, 0), (0.1, 0.9), (1, 0))[-1].final


@pytest.mark.parametrize("sound", [(FRAME_SECONDS, 0.9), (5, 0.4)], ids=["click", "murmur"])
def test_what_is_not_clearly_speech_is_no_turn(sound):
    assert feed(Turns(), (1, 0), sound, (1, 0)) == []


def test_a_long_speech_is_split_at_its_first_pause():
    first, second = (speech for speech in feed(Turns(), (17, 0.9), (0.32, 0), (5, 0.9), (1, 0)) if speech.final)
    assert (first.ended, second.started) == pytest.approx((17, 17.32), abs=FRAME_SECONDS)


def test_unbroken_speech_is_split_in_the_gaps_between_words_with_nothing_lost():
    words = [(6.4, 0.9), (0.096, 0.4)] * 12
    speeches = [speech for speech in feed(Turns(), *words, (1, 0)) if speech.final]
    kept = numbers(*speeches)
    assert kept == list(range(len(kept)))
    assert len(kept) >= 12 * 203
    assert all(len(speech.samples) < 28 * RATE for speech in speeches)
    assert all(numbers(speech)[0] % 203 >= 200 for speech in speeches[1:])


def test_blocks_of_any_length_become_timed_frames():
    framer, samples = Framer(), np.arange(3000, dtype=np.float32)
    frames = [frame for i in range(0, 3000, 300) for frame in framer.frames(samples[i : i + 300], (i + 300) / RATE)]
    assert np.array_equal(np.concatenate([frame for frame, _ in frames]), samples[: 5 * FRAME])
    assert [at for _, at in frames] == pytest.approx([i * FRAME_SECONDS for i in range(5)])


def test_a_turn_is_brought_up_by_one_gain_however_the_gain_moved():
    turns = Turns()
    for at, gain in enumerate([50, 40, 30, 10, 4, 4, 4, 4, 4]):
        turns.add(np.full(FRAME, 0.01, np.float32), at * FRAME_SECONDS, float(at > 1), gain=gain)
    assert turns.finish().samples == pytest.approx(0.04)
