"""Keeps the topics to avoid out of what is dealt, even if it was dealt before the table named them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from agent.language.details import closest
from agent.language.topics import mentions, might_mention, names, plainly_mentions

Value = TypeVar("Value")


def chosen(texts: Sequence[str], avoid: tuple[str, ...], rng: Random) -> str | None:
    """One at random, of those that touch no topic. Only those that come up are checked."""
    left = list(texts)
    while left:
        if not mentions(text := rng.choice(left), avoid):
            return text
        left.remove(text)
    return None


def fitting(items: Sequence[Value], avoid: tuple[str, ...], told: Callable[[Value], list[str]]) -> Iterator[Value]:
    """Those that seem clear of every topic, or else that name none, or else all. Each is checked when it is wanted."""
    for touches in (might_mention, names, plainly_mentions):
        fit = (item for item in items if not any(touches(text, avoid) for text in told(item)))
        for first in fit:
            yield first
            yield from fit
            return
    yield from items


def closest_allowed(words: str, texts: Iterable[str], avoid: tuple[str, ...], ignoring: Collection[str] = ()) -> str:
    left = list(texts)
    while (found := closest(words, left, ignoring)) and mentions(found, avoid):
        left.remove(found)
    return found


def veiled(
    values: Mapping[str, Value], script: Mapping[str, Sequence[str]], avoid: tuple[str, ...]
) -> dict[str, Value | str]:
    """A game's script has `stand_ins` for the values that are fiction. Names and numbers have none.

    >>> veiled({"name": "Spider", "deck": "spiders"}, {"stand_ins.deck": ["a secret deck"]}, ("spiders",))
    {'name': 'Spider', 'deck': 'a secret deck'}
    """
    stand_ins = {name: script.get(f"stand_ins.{name}") for name in values} if avoid else {}
    hidden = {name: it[0] for name, it in stand_ins.items() if it and plainly_mentions(str(values[name]), avoid)}
    return {**values, **hidden}
