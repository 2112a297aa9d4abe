"""What a pattern holds and how it can begin, worked out once for each."""

from functools import cache, lru_cache
from typing import NamedTuple

from agent.language.grammar import Choice, Pattern, Run, Slot


class Opening(NamedTuple):
    """What a pattern can begin with."""

    first: frozenset[Run | str]  # runs, and the names of lists
    optional: bool  # it can match no words at all


@cache
def slots_in(pattern: Pattern) -> frozenset[Slot]:
    inner = (slots_in(option) for part in pattern if isinstance(part, Choice) for option in part.options)
    return frozenset(part for part in pattern if isinstance(part, Slot)).union(*inner)


@cache
def free_slots(pattern: Pattern) -> frozenset[str]:
    """The names of the slots that take any words."""
    return frozenset(slot.name for slot in slots_in(pattern) if slot.values == "text")


@lru_cache(maxsize=1_000)
def words_in(*patterns: Pattern) -> frozenset[str]:
    return frozenset(word for pattern in patterns for run in runs_in(pattern) for word in run)


@cache
def runs_in(pattern: Pattern) -> frozenset[Run]:
    inner = (runs_in(option) for part in pattern if isinstance(part, Choice) for option in part.options)
    return frozenset(part for part in pattern if isinstance(part, tuple)).union(*inner)


@cache
def each_opening(patterns: tuple[Pattern, ...]) -> list[tuple[Pattern, Opening]]:
    return [(pattern, _opening(pattern)) for pattern in patterns]


@cache
def openings(choice: Choice) -> tuple[Opening, list[tuple[Pattern, Opening]]]:
    """That of the whole choice, and that of each option."""
    each = each_opening(choice.options)
    first = frozenset[Run | str]().union(*(opening.first for _, opening in each))
    return Opening(first, any(opening.optional for _, opening in each)), each


def _opening(pattern: Pattern) -> Opening:
    first: frozenset[Run | str] = frozenset()
    for part in pattern:
        if isinstance(part, Slot):
            # Several values may open with a count or a joining word, so like text they are always worth a try.
            return Opening(first | {"text" if part.values.endswith("+") else part.values}, optional=False)
        if not isinstance(part, Choice):
            return Opening(first | {part}, optional=False)
        whole, _ = openings(part)
        first |= whole.first
        if not whole.optional:
            return Opening(first, optional=False)
    return Opening(first, optional=True)
