"""What one line shows of each emotion, whoever said it and whatever is claimed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from agent.judging.passages import passages
from agent.judging.probe import Chances
from agent.judging.stance import is_summary, plain, stances
from rules.decade.cards import Emotion

_MOST_PASSAGES = 12
_CONTEXT = 0.5  # The share of a passage's strength that comes from the line around it.
_DISOWNED = 0.1


@dataclass(frozen=True)
class Passage:
    text: str
    strengths: Chances
    denies: frozenset[Emotion]
    ascribes: frozenset[Emotion]
    """Feelings that it says someone else has."""
    summary: bool


def read_line(line: str, chances: Callable[[str], Chances]) -> tuple[Passage, ...]:
    chances = cache(chances)
    parts = {part: stances(part) for part in passages(line)[:_MOST_PASSAGES] if plain(part)}
    summary = is_summary(line)
    read = []
    for part, named in parts.items():
        strengths = {}
        for emotion in Emotion:
            if named.get(emotion, "own") != "own":
                strengths[emotion] = _DISOWNED * chances(part)[emotion]
                continue
            # A denial would lend the feeling's name to everything near it.
            context = " ".join(other for other in parts if parts[other].get(emotion, "own") == "own")
            strengths[emotion] = (1 - _CONTEXT) * chances(part)[emotion] + _CONTEXT * chances(context)[emotion]
        denies = frozenset(emotion for emotion, stance in named.items() if stance == "denied")
        ascribes = frozenset(emotion for emotion, stance in named.items() if stance == "theirs")
        read.append(Passage(part, strengths, denies, ascribes, summary))
    return tuple(read)
