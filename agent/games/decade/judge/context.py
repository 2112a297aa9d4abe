"""Reads each line in the light of those around it: "Oh no" is Pity after a loss, and a cheer is no rage."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING

from agent.games.decade.judge.emotions import Line, Passage
from agent.games.decade.judge.probe import LABELS, Chances

if TYPE_CHECKING:
    from agent.language.embedding import Vector

_REACH = 3  # lines, for the speaker's own


def in_context(lines: Sequence[Line], speakers: Sequence[str | None], weights: "Vector") -> list[Line]:
    """`weights` says, for each label, what each figure of `surroundings` adds to its log odds."""
    moods = [mood(line) for line in lines]
    shifts = [(weights * surroundings(moods, speakers, at)).sum(axis=1).tolist() for at in range(len(lines))]
    return [[_shifted(passage, shift) for passage in line] for line, shift in zip(lines, shifts, strict=True)]


def mood(line: Line) -> Chances:
    return {label: fmean(passage.strengths[label] for passage in line) if line else 0.0 for label in LABELS}


def surroundings(moods: Sequence[Chances], speakers: Sequence[str | None], at: int) -> list[float]:
    """The mood of the line that it answers, of the line that answers it, and of the speaker's own lines nearby."""
    near = range(max(0, at - _REACH), min(len(moods), at + _REACH + 1))
    own = [other for other in near if other != at and speakers[at] and speakers[other] == speakers[at]]
    before, after = ([other] if other in near and other not in own else [] for other in (at - 1, at + 1))
    return [
        fmean(moods[other][label] for other in group) if group else 0.0
        for group in (before, after, own)
        for label in LABELS
    ]


def _shifted(passage: Passage, shifts: Sequence[float]) -> Passage:
    odds = {label: passage.strengths[label] * math.exp(shift) for label, shift in zip(LABELS, shifts, strict=True)}
    total = sum(odds.values())
    return replace(passage, strengths={label: each / total for label, each in odds.items()})
