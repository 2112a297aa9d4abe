"""A line from a file: when it was said, and the speaker's name in front of it."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from agent.storage.entries import FACILITATOR, Heard
from prompts import load

Numbered = tuple[int, str]  # a line, after its number in the file

_CLOCK = re.compile(r"(?:(\d{1,3}):([0-5]?\d)|(\d{1,4})):([0-5]?\d)(?:[.,](\d{1,9})\d*)?")
# A colon between digits is a time's, and the brackets of "Mark (he/him, host)" may hold anything.
_LABEL = re.compile(r"((?>\([^()]{0,60}\)|[^:：!?]|(?<=\d):(?=\d)){1,100}?)(?:：|:(?!(?<=\d:)\d))(.*)")
_ASIDE = re.compile(r"\([^()]*\)")
_EMPHASIS = re.compile(r"(\*\*|__)([^*_]{1,100}?)(?::\1|\1:)")
_LONGEST, _MOST_WORDS_INVERTED = 60, 4
# What comes before the comma in speech, as a surname does in "Jones, Mark".
_OPENERS = frozenset(
    {FACILITATOR.lower(), "ah", "alright", "also", "and", "anyway", "but", "fine", "first", "hey", "listen", "look"}
    | {"no", "now", "oh", "ok", "okay", "please", "right", "so", "sorry", "then", "uh", "um", "wait", "well", "yeah"}
    | {"yes"}
)
# No sentence or name ends with one.
DANGLING = frozenset(
    {"a", "about", "against", "an", "and", "as", "at", "because", "but", "for", "from", "i", "if", "into", "my", "of"}
    | {"or", "than", "the", "to", "until", "with", "your"}
)
_WORDS_PER_SECOND = 2.5


class Timed(NamedTuple):
    heard: Heard
    started: float | None = None  # seconds since the file began
    ended: float | None = None
    line: int = 0  # in the file
    heading: bool = False  # it stands above the talk, and may be a title
    label: str | None = None  # the file's number for a voice that is unknown


def place(path: Path, line: int) -> str:
    """For a message. Some formats have no lines to count."""
    return f"{path}, line {line}" if line else str(path)


def timed(speaker: str | None, text: str, started: float | None, number: int) -> Timed:
    """For a file that says only when a line began."""
    ended = None if started is None else started + len(text.split()) / _WORDS_PER_SECOND
    return Timed(Heard(speaker=speaker, text=text), started, ended, number)


def seconds(clock: str) -> float | None:
    """
    >>> seconds("1:05"), seconds("01:00:02,5"), seconds("1:99")
    (65.0, 3602.5, None)
    """
    if not (parts := _CLOCK.fullmatch(clock)):
        return None
    return int(parts[1] or 0) * 3600 + int(parts[2] or parts[3]) * 60 + float(f"{parts[4]}.{parts[5] or 0}")


def labelled(line: str) -> tuple[str | None, str]:
    """The speaker, if one is named, and the words.

    >>> labelled("Jones, Mark (he/him): Shadow Game: win")
    ('Jones, Mark (he/him)', 'Shadow Game: win')
    >>> labelled("Facilitator, fact about Raoul: he sings"), labelled("At 11:30 we left")
    ((None, 'Facilitator, fact about Raoul: he sings'), (None, 'At 11:30 we left'))
    """
    if ":" not in line and "：" not in line:
        return None, line
    bare = f"{bold[2]}:{line[bold.end() :]}" if (bold := _EMPHASIS.match(line)) else line
    if (found := _LABEL.fullmatch(bare)) and could_be_a_name(name := found[1].strip()):
        return name, found[2].strip()
    return None, line


def could_be_a_name(label: str) -> bool:
    name = _ASIDE.sub("", label).strip() or label
    surname, comma, given = name.partition(",")
    if not name or len(name) > _LONGEST:
        return False
    if not comma:
        return True
    spoken = not _OPENERS.isdisjoint(surname.lower().split()) or "," in given or not (surname and given)
    evenly_cased = name.islower() or is_capitalised(name)
    return not spoken and evenly_cased and len(name.split()) <= _MOST_WORDS_INVERTED


def is_capitalised(label: str) -> bool:
    """As a name is, and a piece of a sentence is not.

    >>> is_capitalised("Ana de Souza (she/her)"), is_capitalised("Five points")
    (True, False)
    """
    words = _ASIDE.sub("", label).split()
    return bool(words) and not any(word[0].islower() for word in (words[0], words[-1]))


def is_common(word: str) -> bool:
    """Whether it is more likely to open a sentence than to be a name."""
    return word.lower() in _common_words()


@cache
def _common_words() -> frozenset[str]:
    return frozenset({"i", FACILITATOR.lower(), *load("common_words")["words"].split()})
