"""Keeps the topics to avoid out of what is dealt, even if it was dealt before the table named them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from agent.llm.details import closest
from agent.understanding.topics import mentions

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
    """Those that touch no topic, or all if every one does. Checking takes time, so each waits until it is wanted."""
    any_fit = False
    for item in items:
        if not any(mentions(text, avoid) for text in told(item)):
            any_fit = True
            yield item
    yield from () if any_fit else items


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
    hidden = {name: words[0] for name, words in stand_ins.items() if words and mentions(str(values[name]), avoid)}
    return {**values, **hidden}
