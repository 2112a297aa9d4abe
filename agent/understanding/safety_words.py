"""Finds a safety word anywhere in a line, by its words alone. Whether the line means it is decided elsewhere."""

import re
from typing import Literal

SafetyWord = Literal["x_card", "pause", "off_record"]

# Only spaces and hyphens join a phrase, so "an awkward pause, the game went on" holds none.
_AND = r"[\s\-\u2010\u2011]+"
_MAYBE = r"[\s\-\u2010\u2011]*"
_WORDS: dict[SafetyWord, re.Pattern[str]] = {
    "x_card": re.compile(rf"\b(?:x|ex|ecks|eks){_MAYBE}card(?:s|ed|ing)?\b"),
    "pause": re.compile(rf"\b(?:paus(?:e|ing)|paws|pores|pours){_AND}(?:the|this|our){_AND}games?\b"),
    "off_record": re.compile(rf"\boff{_AND}(?:the{_AND})?record\b"),
}
_A_FORMER_LOVER = re.compile(r"\b(?:my|your|his|her|our|their|\w+['\u2019]s)\s+ex\s+card(?:ed|ing)\b")


def safety_word(line: str) -> SafetyWord | None:
    """Which one the line holds, however Whisper spells it. The X-card comes before the others.

    >>> safety_word("Off the record, I'm ex carding that."), safety_word("My ex carded me.")
    ('x_card', None)
    """
    line = _A_FORMER_LOVER.sub(",", line.lower())
    return next((word for word, pattern in _WORDS.items() if pattern.search(line)), None)
