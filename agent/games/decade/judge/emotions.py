"""What one line shows of each emotion, whoever said it and whatever is claimed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from agent.games.decade.judge.passages import passages
from agent.games.decade.judge.probe import Chances, Reading
from agent.games.decade.judge.stance import Stance, disowned, is_about_cards, is_summary, named, plain
from rules.decade.cards import Emotion

_MOST_PASSAGES = 24
_NEIGHBOURS = 2  # Passages on each side that are a passage's context.
_CONTEXT = 0.85  # The share of a passage's strength that comes from reading it in its context.
_FEWEST_WORDS = 4
_CLAUSE = re.compile(r"(?<=[,;:.!?—–])(?=\s)|(?=\s(?:but|[iI] just|it's just)\b)")


@dataclass(frozen=True)
class Passage:
    text: str
    strengths: Chances
    """With its neighbours taken into account."""
    disowned: dict[Emotion, Stance]
    summary: bool
    named: tuple[Emotion, ...] = ()
    """Those that it names, if it does nothing else."""


Line = Sequence[Passage]


def read_line(line: str, read: Callable[[str], Reading]) -> Line:
    read = cache(read)
    parts = [part for passage in passages(line) for part in _separated(passage)]
    parts = [part for part in parts if plain(part) and not is_about_cards(part)][:_MOST_PASSAGES]
    stances, summary = [disowned(part) for part in parts], is_summary(line)
    names = [named(part) if read(part).bare else () for part in parts]
    found = []
    for place, part in enumerate(parts):
        near = range(max(0, place - _NEIGHBOURS), min(len(parts), place + _NEIGHBOURS + 1))
        strengths = {}
        for label, alone in read(part).chances.items():
            # A denial or a bare naming would lend the feeling's name to everything near it.
            lenders = (other for other in near if other == place or not (label in stances[other] or names[other]))
            context = " ".join(parts[other] for other in lenders)
            strengths[label] = (1 - _CONTEXT) * alone + _CONTEXT * read(context).chances[label]
        found.append(Passage(part, strengths, stances[place], summary, names[place]))
    return tuple(found)


def _separated(passage: str) -> list[str]:
    """Parts a denial from whatever gives it the lie.

    >>> _separated("I'm not scared, but what if I don't wake up?")
    ["I'm not scared,", "but what if I don't wake up?"]
    """
    if not disowned(passage):
        return [passage]
    runs = groupby(_CLAUSE.split(passage), key=lambda clause: bool(disowned(clause)))
    parts = [(disowns, "".join(clauses).strip()) for disowns, clauses in runs]
    if any(not disowns and len(part.split()) >= _FEWEST_WORDS for disowns, part in parts):
        return [part for disowns, part in parts if disowns or len(part.split()) >= _FEWEST_WORDS]
    return [passage]
