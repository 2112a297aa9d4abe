"""The word lists, and ways to find their entries in a run of words."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import prompts
from agent.language.words import NUMBERS

Phrase = tuple[str, ...]


def table(name: str) -> dict[str, Any]:
    found: dict[str, Any] = prompts.load("decade/facts")[name]
    return found


@cache
def word_list(*names: str) -> frozenset[str]:
    """Every word in these lists, or in these classes of english.toml."""
    lists = prompts.load("english") | table("words")
    return frozenset(word for name in names for word in lists[name].split())


@cache
def phrases_in(text: str) -> frozenset[Phrase]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


@cache
def _by_first_word(name: str) -> dict[str, list[Phrase]]:
    index: dict[str, list[Phrase]] = {}
    for phrase in sorted(phrases_in(table("phrases")[name]), key=len, reverse=True):
        index.setdefault(phrase[0], []).append(phrase)
    return index


def opening(name: str, keys: Sequence[str], at: int = 0) -> int:
    """The length of the longest phrase of this list that starts at `at`, or 0."""
    for phrase in _by_first_word(name).get(keys[at], ()) if at < len(keys) else ():
        if tuple(keys[at : at + len(phrase)]) == phrase:
            return len(phrase)
    return 0


def is_number(word: str) -> bool:
    return word.isdecimal() or word in NUMBERS or word.partition("-")[0] in word_list("tens")
