"""The word lists and expressions of speech.toml, english.toml and common_words.toml, in prompts/."""

import re
from functools import cache

from prompts import load


@cache
def cue_words(table: str, name: str) -> frozenset[str]:
    return frozenset(load("speech")[table][name].split())


@cache
def cue(name: str) -> re.Pattern[str]:
    ways = load("speech")["hedges"][name]
    return re.compile(rf"\b(?:{ways if isinstance(ways, str) else '|'.join(ways)})\b")


@cache
def common_words() -> frozenset[str]:
    return frozenset(load("common_words")["words"].split())


@cache
def everyday_words() -> frozenset[str]:
    return common_words() | cue_words("words", "leaning") | {"i"}


@cache
def word_class(*names: str) -> frozenset[str]:
    """Every word in these classes."""
    return frozenset(word for name in names for word in load("english")[name].split())


def is_grammar(word: str) -> bool:
    return word in word_class(
        "auxiliaries", "modals", "subjects", "determiners", "prepositions", "conjunctions", "adverbs"
    )


def is_adverb(word: str) -> bool:
    return word in word_class("adverbs", "stresses") or (word.endswith("ly") and len(word) > 5 and word != "supply")


def is_auxiliary(word: str) -> bool:
    return word in word_class("auxiliaries", "modals") or word.endswith("n't") or word == "cannot"
