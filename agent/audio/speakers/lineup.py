"""Weighs an utterance against every enrolled voice, and against decoys who stand for everyone else."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from agent.audio.speakers.features import BANDS, FRAMES_PER_SECOND, PITCHES, Numbers, VoiceSample
from agent.audio.speakers.prints import CEPSTRA, COSINES, Print, Way, nearest

# A decoy is an enrolled voice from a longer or shorter throat: so many bands and steps of pitch higher.
_DECOYS = ((-2, -4), (2, 4))
# No frame counts against a voice by more than this, so a cough or an unpractised sound can't decide.
_MOST_AGAINST = 4.0
# The quiet between words is partly their own echo, which the prints already hold.
_NOISE_SHARE = 0.2
# Pitch is the first thing that acting changes, so it counts for little.
_PITCH_WEIGHT, _PITCH_BLUR, _STRAY_PITCHES = 0.3, 4.0, 0.1
# How far to discount the directions in which the players' own ways of speaking differ.
_ACTING = 1.5


@dataclass(frozen=True)
class Likeness:
    """How like one person an utterance is. Scores and leads are mean log likelihood ratios of a frame."""

    way: int
    """Their way of speaking that fits it best."""
    score: float
    lead_over_decoys: float
    worst_second: float
    """The lead over other people in the second where it is least."""
    offset: float
    """How far its sentences lie to one side of their sounds, as a mean square of standard deviations."""


class Lineup:
    """Each way of speaking is a mixture of Gaussians, and all share one covariance. It never changes once made."""

    def __init__(self, prints: Mapping[str, Print]) -> None:
        self.prints = prints
        real = [way for voiceprint in prints.values() for way in voiceprint.ways]
        if not real:
            return
        ways = real + [_decoy(way, *shift) for shift in _DECOYS for way in real]
        self._powers = np.exp(np.concatenate([way.sounds for way in ways]))
        self._shares = np.log(np.concatenate([way.counts / way.counts.sum() for way in ways]))
        self._first_sounds = np.cumsum([0, *(len(way.counts) for way in ways)])
        self._pitch_odds = _PITCH_WEIGHT * np.column_stack([_pitch_odds(way.pitches) for way in ways])
        self._way_counts = np.array([len(voiceprint.ways) for voiceprint in prints.values()] * (1 + len(_DECOYS)))
        self._first_ways = np.cumsum(self._way_counts) - self._way_counts

        # A few seconds of one person can't fill a covariance, but the table's speech together can.
        spread = np.average([one.spread for one in prints.values()], 0, [one.frames for one in prints.values()])
        spread = spread + np.eye(CEPSTRA) * (0.03 * np.median(np.diag(spread)) + 2e-3)
        self._whitening = _whitening(spread + _ACTING * _between_ways(prints.values(), _whitening(spread)))

    def votes(self, sample: VoiceSample) -> Numbers:
        """For each frame and voice, decoys too, the log likelihood against the best voice. Someone must be enrolled."""
        return self._votes(self._by_way(self._fit(sample)[2], sample))

    def compare(self, sample: VoiceSample) -> dict[str, Likeness]:
        """The sample must hold some speech."""
        if not self.prints:
            return {}
        frames, sounds, by_sound = self._fit(sample)
        by_way = self._by_way(by_sound, sample)
        votes, people = self._votes(by_way), len(self.prints)
        scores, seconds = votes.mean(axis=0), _second_by_second(votes[:, :people])

        likenesses = {}
        for person, name in enumerate(self.prints):
            first, count = self._first_ways[person], self._way_counts[person]
            own = slice(self._first_sounds[first], self._first_sounds[first + count])
            others = np.arange(people) != person
            likenesses[name] = Likeness(
                way=int(by_way[:, first : first + count].mean(axis=0).argmax()),
                score=float(scores[person]),
                lead_over_decoys=float(scores[person] - scores[people:].max()),
                worst_second=float((seconds[:, [person]] - seconds[:, others]).min(initial=np.inf)),
                offset=_offset(frames - sounds[own][by_sound[:, own].argmax(axis=1)]),
            )
        return likenesses

    def _fit(self, sample: VoiceSample) -> tuple[Numbers, Numbers, Numbers]:
        """The frames and the sounds, both whitened, and the log likelihood of each frame as each sound."""
        frames = sample.spectra @ self._whitening
        sounds = np.log(self._powers + _NOISE_SHARE * sample.noise / np.median(sample.levels)) @ self._whitening
        return frames, sounds, frames @ sounds.T + (self._shares - np.square(sounds).sum(axis=1) / 2)

    def _by_way(self, by_sound: Numbers, sample: VoiceSample) -> Numbers:
        best = np.maximum.reduceat(by_sound, self._first_sounds[:-1], axis=1)
        return np.asarray(best + self._pitch_odds[sample.pitches], np.float32)

    def _votes(self, by_way: Numbers) -> Numbers:
        by_voice = np.maximum.reduceat(by_way, self._first_ways, axis=1) - np.log(self._way_counts)
        return np.asarray(np.maximum(by_voice - by_voice.max(axis=1, keepdims=True), -_MOST_AGAINST), np.float32)


def _whitening(spread: Numbers) -> Numbers:
    """From log spectra to numbers in which the covariance is the identity."""
    return np.asarray(COSINES @ np.linalg.cholesky(np.linalg.inv(spread)), np.float32)


def _between_ways(prints: Collection[Print], whitening: Numbers) -> Numbers:
    """The covariance of how far a sound moves when its speaker shouts, sobs or puts on a voice."""
    moves = [
        (one.sounds - nearest(one.sounds @ whitening, other.sounds @ whitening) @ other.sounds) @ COSINES
        for voiceprint in prints
        for one, other in permutations(voiceprint.ways, 2)
    ]
    rows = np.concatenate([np.zeros((1, CEPSTRA), np.float32), *moves])
    # A handful of moves, from a table where few have acted, would be mostly chance.
    return np.asarray(rows.T @ rows / (len(rows) + CEPSTRA / 2), np.float32)


def _offset(misses: Numbers) -> float:
    """Over a long line, two other people's offsets would cancel."""
    sentences = np.array_split(misses, max(1, round(len(misses) / FRAMES_PER_SECOND / 2)))
    return float(np.mean([np.square(sentence.mean(axis=0)).mean() for sentence in sentences]))


def _second_by_second(votes: Numbers) -> Numbers:
    span = min(len(votes), FRAMES_PER_SECOND)
    totals = np.cumsum(np.pad(votes, ((1, 0), (0, 0))), axis=0)
    return np.asarray((totals[span:] - totals[:-span]) / span, np.float32)


def _decoy(way: Way, bands: int, steps: int) -> Way:
    sounds = way.sounds[:, np.clip(np.arange(BANDS) - bands, 0, BANDS - 1)]
    return Way(sounds, way.counts, way.pitches[np.clip(np.arange(PITCHES) - steps, 0, PITCHES - 1)])


def _pitch_odds(counts: Numbers) -> Numbers:
    """The log odds of each pitch against chance, and last a zero, which is where `UNVOICED` points."""
    blurred = np.convolve(counts, np.exp(-np.square(np.arange(-12, 13) / _PITCH_BLUR) / 2), "same") + 1e-6
    odds = (1 - _STRAY_PITCHES) * blurred / blurred.mean() + _STRAY_PITCHES
    return np.append(np.log(odds), 0).astype(np.float32)
