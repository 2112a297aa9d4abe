"""Finds where another person takes over a turn: by the voiceprints if they know the voices, else by a model."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agent.audio.devices import Samples
from agent.audio.speakers.features import FRAMES_PER_SECOND, MOST_SECONDS, RATE, Numbers, VoiceSample, around, sample_of
from agent.audio.speakers.recognition import Voiceprints
from agent.audio.speakers.segmentation import Segmentation
from agent.models.catalogue import DEFAULT_SEGMENTATION

_HOP = RATE // FRAMES_PER_SECOND
_MODEL_SECONDS = 8
_LEAST_SPEECH, _A_SENTENCE = 0.25, 1.2  # seconds on each side of a cut
_DEEP, _DEEPER = 18.0, 30.0  # decibels that the sound drops by in a true gap
_PLAIN_GAP = 0.75
_NEAR = 80  # frames in which to look for the speech on each side of a gap


class _Costs(NamedTuple):
    """The sum of votes that a change has to earn."""

    in_a_gap: float
    in_mid_flow: float
    while_talking: float
    """More, if the new voice has not yet paused: more evidence is on its way."""


_BY_PRINTS, _BY_MODEL = _Costs(45, 140, 60), _Costs(30, 70, 50)


class _Gaps(NamedTuple):
    places: NDArray[np.intp]
    depths: Numbers
    """From 0 to 1."""
    talking: bool
    """Whether the sound ends in speech."""


class Changes:
    def __init__(self, fetch: Callable[[str], Path]) -> None:
        """Raises `ModelUnavailable`."""
        self._model = Segmentation(fetch(DEFAULT_SEGMENTATION))

    def first(self, samples: Samples, prints: Voiceprints | None) -> int | None:
        """The sample at which another person takes over, or None if it is one person or too early to tell.

        It is for a turn as it grows, and looks only at the latest seconds.
        """
        start = max(0, len(samples) - MOST_SECONDS * RATE)
        sound = np.nan_to_num(np.asarray(samples[start:], np.float32), posinf=0, neginf=0)
        sample = sample_of(sound)
        if not len((gaps := _gaps(sample)).places):
            return None
        if prints and (votes := prints.votes(sample)) is not None:
            if (cut := _borne_out(_changes(votes, sample.places, gaps, _BY_PRINTS), sample, prints)) is not None:
                return start + cut
            if prints.recognise(sample):
                return None
        if sample.seconds < 2 * _A_SENTENCE and gaps.depths.max() < _PLAIN_GAP:
            return None  # Most commands are like this, and their replies needn't wait for the model.
        skipped = max(0, len(sound) - _MODEL_SECONDS * RATE)
        votes, places = self._model.votes(sound[skipped:])
        return next((start + cut for cut in _changes(votes, places + skipped, gaps, _BY_MODEL)), None)


def _gaps(sample: VoiceSample) -> _Gaps:
    """The dips in loudness that have speech on both sides."""
    least = round(_LEAST_SPEECH * FRAMES_PER_SECOND)
    if len(sample.places) < 2 * least:
        return _Gaps(sample.places[:0], sample.loudness[:0], False)
    decibels = 10 * np.log10(sample.loudness + 1e-12)
    brief, lasting = around(decibels, 3).mean(axis=1), around(decibels, 10).mean(axis=1)
    places = np.arange(len(decibels)) * _HOP + 2 * _HOP  # the middle of each frame
    dips = brief == around(brief, 10).min(axis=1)
    dips &= (places > sample.places[least - 1]) & (places < sample.places[-least])
    near = around(brief, _NEAR)[dips]
    peaks = np.minimum(near[:, : _NEAR + 1].max(axis=1), near[:, _NEAR:].max(axis=1))
    # The closure of a "t" can be as deep as a gap between people, but is not as long.
    depths = (np.clip((peaks - brief[dips]) / _DEEP, 0, 1) + np.clip((peaks - lasting[dips]) / _DEEPER, 0, 1)) / 2
    talking = sample.places[-1] >= places[-3] and brief[-1] > brief[-_NEAR:].max() - _DEEP
    return _Gaps(places[dips], depths, bool(talking))


def _changes(votes: Numbers, places: NDArray[np.intp], gaps: _Gaps, costs: _Costs) -> list[int]:
    """On the best path through the voices, which may pass from one to another only at a gap (Viterbi)."""
    totals = np.cumsum(np.pad(votes, ((1, 0), (0, 0))), axis=0)
    stretches = np.diff(totals[[0, *np.searchsorted(places, gaps.places), len(votes)]], axis=0)
    prices = costs.in_mid_flow + (costs.in_a_gap - costs.in_mid_flow) * gaps.depths + costs.while_talking * gaps.talking
    scores = stretches[0]
    paths: list[list[int]] = [[] for _ in scores]
    for place, price, stretch in zip(gaps.places, prices, stretches[1:], strict=True):
        changed, path = scores.max() - price, [*paths[scores.argmax()], int(place)]
        paths = [path if changed > score else kept for score, kept in zip(scores, paths, strict=True)]
        scores = np.maximum(scores, changed) + stretch
    return paths[scores.argmax()]


def _borne_out(changes: list[int], sample: VoiceSample, prints: Voiceprints) -> int | None:
    """The first between two named people, or between two whole sentences.

    An unpractised shout may lean towards another player, but it is seldom named as them.
    """
    edges = [0, *changes, sample.places[-1] + 1]
    for start, cut, end in zip(edges, edges[1:], edges[2:], strict=False):
        sides = sample.between(start, cut), sample.between(cut, end)
        one, other = map(prints.recognise, sides)
        differ = (one != other) if one and other else min(side.seconds for side in sides) >= _A_SENTENCE
        if differ:
            return cut
    return None
