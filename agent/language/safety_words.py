"""Finds a safety word anywhere in a line, by its words alone. Whether the line means it is decided elsewhere."""

import re
from collections.abc import Iterator
from typing import Literal

from agent.language.sounds import errors, shape
from agent.language.words import words

SafetyWord = Literal["x_card", "pause", "off_record"]

# Only spaces and hyphens join a phrase, so "an awkward pause, the game went on" holds none.
_AND = r"[\s\-\u2010\u2011]+"
_MAYBE = r"[\s\-\u2010\u2011]*"
_WORDS: dict[SafetyWord, str] = {
    "x_card": rf"\b(?:x|ex|ecks|eks){_MAYBE}card(?:s|ed|ing)?\b",
    "pause": rf"\b(?:paus(?:ed?|ing)|paws|pores|pourse?){_AND}(?:the|this|our){_AND}games?\b|\bgame on pause\b",
    "off_record": rf"\b(?:off(?:{_AND}(?:the|a))?|pause{_AND}the){_AND}records?\b",
}
_SAID = {
    "X-card": ("ex", "card"),
    "pause the game": ("pause", "the", "game"),
    "off the record": ("off", "the", "record"),
}
_NEAR = 0.35  # errors per letter. "Next card" is further.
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


def with_safety_word(line: str) -> str | None:
    """The line with a safety word in place of the words that are most like one, if any are near enough.

    >>> with_safety_word("Offer record. My job is dull."), with_safety_word("Play your next card.")
    ('Off the record. My job is dull.', None)
    """
    heard = words(line)
    said = tuple("ex" if each.text == "x" else each.text for each in heard)
    runs = (
        (errors(said[at : at + count], wanted) / len(shape(wanted)[0]), written, at, at + count - 1)
        for written, wanted in _SAID.items()
        for count in range(len(wanted) - 1, len(wanted) + 2)
        for at in range(len(heard) - count + 1)
    )
    wrong, written, first, last = min(runs, default=(1.0, "", 0, 0))
    if wrong > _NEAR:
        return None
    start = heard[first].start
    return (
        line[:start]
        + (written[0].upper() + written[1:] if line[start].isupper() else written)
        + line[heard[last].end :]
    )
