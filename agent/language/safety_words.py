"""Finds a safety word anywhere in a line, by its words alone. Whether the line means it is decided elsewhere."""

import re
from collections.abc import Iterator
from typing import Literal

SafetyWord = Literal["x_card", "pause", "off_record"]

# Only spaces and hyphens join a phrase, so "an awkward pause, the game went on" holds none.
_AND = r"[\s\-\u2010\u2011]+"
_MAYBE = r"[\s\-\u2010\u2011]*"
_WORDS: dict[SafetyWord, str] = {
    "x_card": rf"\b(?:x|ex|ecks|eks){_MAYBE}card(?:s|ed|ing)?\b",
    "pause": rf"\b(?:paus(?:ed?|ing)|paws|pores|pourse?){_AND}(?:the|this|our){_AND}games?\b|\bgame on pause\b",
    "off_record": rf"\b(?:off(?:{_AND}(?:the|a))?|pause{_AND}the){_AND}records?\b",
}
_A_FORMER_LOVER = re.compile(r"\b(?:my|your|his|her|our|their|\w+['\u2019]s)\s+ex\s+card(?:ed|ing)\b", re.IGNORECASE)


def safety_word(line: str) -> SafetyWord | None:
    """Which one the line holds, however Whisper spells it. The X-card comes before the others.

    >>> safety_word("Off the record, I'm ex carding that."), safety_word("My ex carded me.")
    ('x_card', None)
    """
    return next((word for word, _, _ in safety_words(line)), None)


def safety_words(line: str) -> Iterator[tuple[SafetyWord, int, int]]:
    """Each one in the line, with where it starts and ends."""
    line = _A_FORMER_LOVER.sub(lambda found: "," * len(found[0]), line)
    for word, pattern in _WORDS.items():
        yield from ((word, *found.span()) for found in re.finditer(pattern, line, re.IGNORECASE))
