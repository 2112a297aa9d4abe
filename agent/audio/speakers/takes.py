"""Sorts a recording of one person into their ways of speaking."""

from itertools import combinations, pairwise

import numpy as np

from agent.audio.speakers.features import (
    FRAMES_PER_SECOND,
    MOST_SECONDS,
    RATE,
    STEPS_PER_OCTAVE,
    UNVOICED,
    Numbers,
    VoiceSample,
    sample_of,
)
from agent.audio.speakers.prints import LASTING_WAYS

_LONGEST_RECORDING = 120  # seconds that are used
_PAUSE, _LONGEST_TAKE, _SHORTEST_TAKE, _SHORTEST_WAY = 0.3, 4.0, 0.3, 1.0  # seconds
# Takes are in different ways of speaking if they are this far apart in loudness or in pitch.
_DECIBELS, _OCTAVES = 12.0, 0.5
# Hiss and knocks have no pitch, and even a sob has some.
_LEAST_VOICED = 0.15


def ways_in(recording: Numbers) -> list[list[VoiceSample]]:
    """The takes of each way, the longest way first. There are none in under a second of speech."""
    ways = [[take] for take in _takes(recording[: _LONGEST_RECORDING * RATE])]
    if sum(map(_seconds, ways)) < _SHORTEST_WAY:
        return []
    manners = [_manner(way) for way in ways]
    while len(ways) > 1:
        pairs = {(a, b): float(np.linalg.norm(manners[a] - manners[b])) for a, b in combinations(range(len(ways)), 2)}
        if min(pairs.values()) > 1 and len(ways) <= LASTING_WAYS:
            brief = {index for index, way in enumerate(ways) if _seconds(way) < _SHORTEST_WAY}
            if not (pairs := {pair: apart for pair, apart in pairs.items() if brief.intersection(pair)}):
                break
        kept, joining = min(pairs, key=pairs.__getitem__)
        ways[kept] += ways.pop(joining)
        manners[kept] = _manner(ways[kept])
        del manners[joining]
    return sorted(ways, key=_seconds, reverse=True)


def _takes(recording: Numbers) -> list[VoiceSample]:
    """Cut in the middle of each pause, so that every take has some of the room's quiet."""
    step = MOST_SECONDS * RATE
    places = [start + sample_of(recording[start : start + step]).places for start in range(0, len(recording), step)]
    speech = np.concatenate([np.zeros(0, np.intp), *places])
    pauses = [(before + after) // 2 for before, after in pairwise(speech) if after - before > _PAUSE * RATE]
    takes = [
        sample_of(part)
        for stretch in np.split(recording, pauses)
        for part in np.array_split(stretch, 1 + int(len(stretch) / RATE / _LONGEST_TAKE))
    ]
    return [
        take for take in takes if take.seconds >= _SHORTEST_TAKE and (take.pitches != UNVOICED).mean() > _LEAST_VOICED
    ]


def _seconds(takes: list[VoiceSample]) -> float:
    return sum(len(take.spectra) for take in takes) / FRAMES_PER_SECOND


def _manner(takes: list[VoiceSample]) -> Numbers:
    levels, pitches = np.concatenate([take.levels for take in takes]), np.concatenate([take.pitches for take in takes])
    octaves = np.median(pitches[pitches != UNVOICED]) / STEPS_PER_OCTAVE
    return np.array([10 * np.log10(np.median(levels)) / _DECIBELS, octaves / _OCTAVES], np.float32)
