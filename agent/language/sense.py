"""What a reader makes of a line: how likely each label is, and which words fill its slots."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from agent.language.examples import Label
from agent.language.names import places_of

ANYONE = "alex"  # Every name at the table is read as this one, so that none is stranger than another.
_STOPS, _SURELY_NOT = frozenset(",.;:!?…—"), 0.9
_PIECE = re.compile(r"\d+|[^\W\d_]+|[^\w\s]")


class Piece(NamedTuple):
    """A word, a name or a mark of punctuation."""

    text: str
    start: int
    end: int


class Span(NamedTuple):
    text: str
    chance: float  # that of its least certain piece
    start: int


def pieces(line: str, names: Iterable[str] = ()) -> list[Piece]:
    """
    >>> [piece.text for piece in pieces("Um, Annie Mae's 3", ["Annie", "Annie Mae"])]
    ['um', ',', 'alex', "'", 's', '3']
    """
    found = [Piece(each[0].lower().replace("’", "'"), *each.span()) for each in _PIECE.finditer(line)]
    for name in sorted(names, key=len, reverse=True):
        for start, end in places_of(name, line):
            if not any(each.text == ANYONE and each.start <= start < each.end for each in found):
                found = [each for each in found if not start <= each.start < end] + [Piece(ANYONE, start, end)]
    return sorted(found, key=lambda each: each.start)


@dataclass(frozen=True)
class Sense:
    line: str
    scores: Mapping[Label, float]  # log odds
    pieces: Sequence[Piece] = ()
    tags: Sequence[Mapping[str, float]] = ()  # for each piece, the log odds of each slot, and of "" for none
    slots_of: Callable[[Label], Sequence[str]] = lambda label: ()
    usual_slots: Callable[[Label], Sequence[str]] = lambda label: ()  # those that nearly all its examples fill

    def chances(self, weight: Callable[[Label], float] = lambda label: 1.0) -> dict[Label, float]:
        """Likeliest first. `weight` says how well each label suits the moment, and zero rules it out."""
        top = max(self.scores.values())
        odds = {label: math.exp(score - top) * weight(label) for label, score in self.scores.items()}
        total = sum(odds.values())
        return {label: odds[label] / total for label in sorted(odds, key=lambda each: -odds[each]) if odds[label]}

    def spans(self, label: Label, slots: Iterable[str] | None = None) -> dict[str, list[Span]]:
        """The runs of words that fill each slot, if the line means this. `slots` narrows those that it may have."""
        allowed = ["", *(slot for slot in self.slots_of(label) if slots is None or slot in slots)]
        tagged = [(piece, *_likeliest(tags, allowed)) for piece, tags in zip(self.pieces, self.tags, strict=True)]
        # To cut dictation short changes what was said, so within a clause the next word gets the benefit of the doubt.
        for at, (piece, slot, chance) in enumerate(tagged[1:], 1):
            if not slot and tagged[at - 1][1] == "text" and piece.text not in _STOPS and chance < _SURELY_NOT:
                tagged[at] = piece, "text", 1.0
        found: dict[str, list[Span]] = {}
        for slot, group in groupby(tagged, key=lambda each: each[1]):
            run = list(group)
            start, end = run[0][0].start, run[-1][0].end
            if slot and (text := self.line[start:end].strip(' ,.;:—–"“”')):
                found.setdefault(slot, []).append(Span(text, min(chance for _, _, chance in run), start))
        return found


def _likeliest(scores: Mapping[str, float], allowed: Sequence[str]) -> tuple[str, float]:
    best = max(allowed, key=lambda slot: scores[slot])
    return best, 1 / sum(math.exp(scores[slot] - scores[best]) for slot in allowed)
