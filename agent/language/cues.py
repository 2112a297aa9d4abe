"""The word lists and expressions of prompts/speech.toml."""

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
def everyday_words() -> frozenset[str]:
    return frozenset(load("common_words")["words"].split()) | cue_words("words", "leaning") | {"i"}
