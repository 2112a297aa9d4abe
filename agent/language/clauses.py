"""Where a line might be cut, and whether it has ended at all."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from agent.language.address import ADDRESS_WORD, address_word
from agent.language.cues import cue_words
from agent.language.hedges import is_hedged, is_negated, is_retracted, leads_to_a_quote
from agent.language.sounds import errors, number
from agent.language.words import FILLERS, SIGNS, plain, sentences, texts, words

_LIKE_THE_ADDRESS = 0.9  # errors: with no pause to mark it, "facilitate" must not pass
_LONGEST_RUN_ON = 8  # words


class Clause(NamedTuple):
    text: str
    story: str  # the rest of the line
    last: bool  # it is the closing sentence
    hedged: bool = False  # its sentence began by supposing or denying something
    run_on: bool = False  # nothing marks where it begins


def outer_clauses(line: str, known: Container[str]) -> Iterator[Clause]:
    """The parts at either end of a line that could be a phrase. One that runs on has only `known` words."""
    parts = sentences(line)
    if not parts or is_retracted(line):
        return
    *earlier, closing = parts
    if earlier:
        yield Clause(closing, " ".join(earlier), last=True)
        yield Clause(parts[0], " ".join(parts[1:]), last=False)
    marked = re.fullmatch(r"(.+)([,;:—]| and) (.+)", closing)
    if marked and not leads_to_a_quote(marked[1]):
        hedged = is_hedged(marked[1]) or (marked[2] == " and" and is_negated(marked[1]))
        yield Clause(marked[3], " ".join([*earlier, marked[1]]), last=False, hedged=hedged)
    heard = words(closing)
    for at in range(len(heard) - 1, max(0, len(heard) - 1 - _LONGEST_RUN_ON), -1):
        if heard[at].text not in known and not number(heard[at].text):
            return
        before, text = closing[: heard[at].start], closing[heard[at].start :]
        if len(set(texts(text)) - FILLERS) < 2 or not re.search(r"\w\s+$", before) or (marked and text == marked[3]):
            continue
        if heard[at - 1].text in SIGNS:
            continue
        leans = heard[at - 1].text in cue_words("words", "leaning") or is_negated(" ".join(texts(before)[-3:]))
        if not leans and not is_hedged(before):
            yield Clause(text, " ".join([*earlier, before.strip()]), last=False, run_on=True)


def with_a_gap(line: str) -> str | None:
    """The line with a full stop before an address word that runs on from other talk.

    >>> with_a_gap("he just left facilitator undo"), with_a_gap("ask the facilitator to undo")
    ('he just left. facilitator undo', None)
    """
    heard, chosen = words(line), texts(address_word())
    for at in range(len(heard) - 2, 0, -1):
        ours = _is_the_address(heard[at].text) or texts(line)[at : at + len(chosen)] == chosen
        if ours and heard[at - 1].text not in cue_words("words", "leaning"):
            return f"{line[: heard[at - 1].end]}. {line[heard[at].start :]}"
    return None


@lru_cache(maxsize=10_000)
def _is_the_address(word: str) -> bool:
    return errors((word,), texts(ADDRESS_WORD)) <= _LIKE_THE_ADDRESS


def trails_off(line: str) -> bool:
    """
    >>> [trails_off(line) for line in ("I yield and", "I yield, um.", "I yield...", "I yield.", "No.")]
    [True, True, True, False, False]
    """
    written = re.findall(r"[^\W_]+", line)
    if not written or not texts(written[-1]) or re.search(r"(\.\.|[…,—–-])\s*$", line):
        return True
    return plain(written[-1]) in cue_words("words", "unfinished") and set(texts(line)[-3:]) - {"no"} != set()
