"""Whether a line was said to us."""

import math
import re
from typing import NamedTuple

from agent.language.sounds import errors
from agent.language.words import FILLERS, GAP, Word, texts, words

ADDRESS_WORD = "Facilitator"
_WORST = 0.3  # errors per letter
_LONGEST = 3  # "facility to her"
_LEAD_INS = FILLERS | {"the", "for", "dear", "hello", "hi", "wait", "sorry", "no"}
_SAID_OF_US = frozenset({"is", "was", "has", "said", "says", "can", "will", "does", "did", "just", "should"})
_BEFORE_THE_REQUEST = re.compile(rf"^(?:{GAP}|\?)+")
_ABOUT_US = frozenset({"the", "a", "our", "your", "this", "that", "good", "as"})


class Address(NamedTuple):
    story: str  # what was said to the table first
    request: str


def find_address(line: str) -> Address | None:
    """The address word counts when it opens a sentence, follows a comma, or ends the line.

    >>> find_address("I summon a crab! Okay facilitate her, trap card.")
    Address(story='I summon a crab!', request='trap card.')
    >>> find_address("We never had a facilitator.")
    """
    heard, wanted = words(line), texts(ADDRESS_WORD)
    for at in range(len(heard)):
        if not (end := _ends(line, heard, at, wanted)):
            continue
        first = at
        while first and heard[first - 1].text in _LEAD_INS and not _after_stop(line, heard, first):
            first -= 1
        before, after = line[: heard[first].start].strip(), line[heard[end - 1].end :]
        # Whisper sometimes puts "the" in front, but "the facilitator is slow" is talk.
        if at and heard[at - 1].text == "the" and end < len(heard) and heard[end].text in _SAID_OF_US:
            continue
        paused = first and (_after_pause(line, heard, first) or _after_pause(line, heard, at))
        if not first or (end < len(heard) and paused and set(texts(after)) - FILLERS):
            return Address(before, _BEFORE_THE_REQUEST.sub("", after))
        if not set(texts(after)) - FILLERS and (_after_pause(line, heard, at) or heard[at - 1].text not in _ABOUT_US):
            return Address("", line[: heard[at].start].rstrip(" ,") + after.strip(" ,")[-1:].replace(".", ""))
    return None


def _ends(line: str, heard: list[Word], at: int, wanted: tuple[str, ...]) -> int | None:
    """Where the address word ends, if it begins at this word and no better at the next."""

    def fits(start: int) -> list[tuple[float, int]]:
        ends = range(start + 1, min(start + _LONGEST, len(heard)) + 1)
        found = ((errors(tuple(word.text for word in heard[start:end]), wanted), end) for end in ends)
        return [(wrong, end) for wrong, end in found if wrong <= _WORST * len("".join(wanted))]

    if not (here := fits(at)) or min(here) >= min(fits(at + 1), default=(math.inf, 0)):
        return None
    # In "facilitate her, undo" the comma shows where it stops.
    paused = [(wrong, end) for wrong, end in here if end < len(heard) and _after_pause(line, heard, end)]
    return min(paused if min(here)[0] and paused else here)[1]


def _after_stop(line: str, heard: list[Word], at: int) -> bool:
    return bool(re.search(r"[.!?…]", line[heard[at - 1].end : heard[at].start]))


def _after_pause(line: str, heard: list[Word], at: int) -> bool:
    return bool(re.search(r"[.!?…,;:—]", line[heard[at - 1].end : heard[at].start]))
