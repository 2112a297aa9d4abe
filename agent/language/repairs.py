"""Reads a correction, and puts it into the words that it corrects."""

import re
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from agent.language.cues import everyday_words
from agent.language.matcher import Vocabulary
from agent.language.sounds import unlikeness
from agent.language.terms import Term, terms
from agent.language.words import FILLERS, GAP, texts, words

_GAP = f"{GAP}+"
_INSISTING = r"i said|i meant(?: to say)?|i mean|(?:that|it) was|it['’]s|it is|make (?:that|it)|that should be"
_CORRECTION = re.compile(
    rf"(?P<lead>(?:(?:no|nope|sorry|wait|oops|oh|actually|u[mh]+|er){_GAP})*)(?:(?P<how>{_INSISTING}){_GAP})?"
    rf"(?:not (?P<first>[^,.;:!—]+?)(?:\s*[,.;:!—]\s*|(?= but| i ))\s*(?:(?:but|{_INSISTING}){_GAP})?)?"
    rf"(?P<right>.+?)(?:{_GAP}not (?P<last>[^,.;:!]+))?[\s.!…]*",
    re.IGNORECASE,
)
_SECOND_THOUGHT = re.compile(
    rf"{_GAP}(?:(?:oh|u[mh]+|er|actually){_GAP})*"
    rf"(?:(?:no|sorry|wait|i meant?|(?:or )?rather|(?:scratch|make) (?:that|it)){_GAP}(?:(?:u[mh]+|actually){_GAP})*)+",
    re.IGNORECASE,
)
_BESIDE_A_VALUE = FILLERS | {"a", "an", "the", "my", "with", "for", "to", "against", "plus", "card", "cards", "drive"}
_ALIKE, _BARELY = 0.6, 0.5  # errors per letter
_LONGEST_MISHEARING = 3  # words
_LONGEST_LINE = 250  # characters
_MOST_THOUGHTS = 3  # each multiplies the readings to try


class Correction(NamedTuple):
    right: str
    wrong: str = ""
    whole: bool = False  # it may stand for the whole command, and not just a value
    misheard: bool = False  # "no, I said": any words may follow


class Mended(NamedTuple):
    line: str
    was: str = ""  # the words that one value replaced
    now: Term | None = None


def correction(line: str) -> Correction | None:
    """
    >>> [correction(line)[:2] for line in ("No, I said Raoul.", "Not Iris, Raoul", "Four, not five!")]
    [('Raoul', ''), ('Raoul', 'Iris'), ('Four', 'five')]
    >>> correction("Sorry, Raoul."), correction("No, Raoul?")
    (None, None)
    """
    if len(line) > _LONGEST_LINE or line.rstrip().endswith("?") or not (found := _CORRECTION.fullmatch(line.strip())):
        return None
    lead, how, wrong = set(texts(found["lead"])), (found["how"] or "").lower(), found["first"] or found["last"] or ""
    right, denied = found["right"], bool(lead & {"no", "nope"})
    if not wrong and len(parts := right.split()) == 3 and parts[0].lower() == "not":  # with no comma
        return Correction(parts[2], parts[1])
    if not (denied or wrong or how.startswith(("i ", "make", "that should"))):
        return None
    whole = how.startswith("i meant") or (how.startswith("i ") and bool(lead & {"no", "nope", "sorry", "wait", "oops"}))
    return Correction(right, wrong, whole or (denied and "wait" in lead), misheard=denied and how == "i said")


def second_thought(line: str) -> tuple[str, Correction] | None:
    """What was said first, and what corrected it in the same breath.

    >>> second_thought("I claim Envy, no wait, I discard Envy")[0]
    'I claim Envy'
    """
    found = _SECOND_THOUGHT.finditer(line) if len(line) <= _LONGEST_LINE else ()
    marks = [mark for mark in found if texts(line[mark.end() :])]
    if not 0 < len(marks) <= _MOST_THOUGHTS:
        return None
    return line[: marks[-1].start()], Correction(line[marks[-1].end() :], whole=True)


def mendings(
    line: str, fix: Correction, vocabulary: Vocabulary, meant: Container[object], known: Container[str]
) -> Iterator[Mended]:
    """The line with the corrected values in it, likeliest first.

    `meant` has the values that it was taken to hold, and `known` the words that phrases are made of.
    """
    if not (new := only_values(fix.right, vocabulary)):
        return
    right, kinds = fix.right[new[0].start : new[-1].end], frozenset().union(*(term.lists for term in new))
    every = terms(line, vocabulary, _BARELY)
    old = [term for term in every if term.lists & kinds]
    old = [term for term in old if term.value in meant] or [term for term in old if not _is_known(line, term, known)]
    spans = [(term.start, term.end, not term.slip) for term in old]
    clear = [term for term in every if not term.slip and not _is_known(line, term, known)]
    unknown = [(*span, False) for span in _unknown(line, known, clear)]

    def rank(span: tuple[int, int, bool]) -> tuple[bool, float, int]:
        return span[2], min(_ALIKE, unlikeness(line[span[0] : span[1]], right)), -span[0]

    if fix.wrong:
        denied = {term.value for term in terms(fix.wrong, vocabulary)}
        places = [(term.start, term.end) for term in old if term.value in denied]
        places += [span[:2] for span in unknown if unlikeness(line[span[0] : span[1]], fix.wrong) <= _BARELY]
    elif len(new) > 1 and old:
        places = [(old[0].start, old[-1].end)]
    else:
        # Other words are likelier than a value to be the mistake only if they stood for one, or sound like this one.
        odd = [span for span in unknown if line[span[0] : span[1]] in meant or rank(span)[1] < _ALIKE]
        places = [span[:2] for span in (*sorted(spans + odd, key=rank), *sorted(unknown, key=rank))]
    for start, end in dict.fromkeys(places):
        if texts(line[start:end]) != texts(right):
            yield Mended(line[:start] + right + line[end:], line[start:end], new[0] if len(new) == 1 else None)
    if not old and not fix.wrong:
        yield Mended(f"{line.rstrip('.!?… ')} {fix.right}")


def only_values(text: str, vocabulary: Vocabulary) -> list[Term]:
    """The values that make up some words, or nothing if there is more to them."""
    found = [term for term in terms(text, vocabulary) if not _is_known(text, term, _BESIDE_A_VALUE)]
    rest = (word for word in words(text) if not any(term.start <= word.start < term.end for term in found))
    return found if all(word.text in _BESIDE_A_VALUE for word in rest) else []


def alias(mended: Mended, line: str, vocabulary: Vocabulary, known: Container[str]) -> tuple[str, str] | None:
    """The words of `line` that should be taken for a name from now on. They must mean nothing else."""
    said = texts(mended.was)
    if not mended.now or not mended.now.lists & {"pc", "npc"} or not 0 < len(said) <= _LONGEST_MISHEARING:
        return None
    taken = {word for ways in vocabulary.values() for way in ways for word in texts(way)}
    ordinary = all(word in known or word in everyday_words() for word in said)
    # Our list of words is short, but Whisper knows them all, and gives a capital only to what it takes for a name.
    if ordinary or taken.intersection(said) or not (mended.was[0].isupper() or line.islower()):
        return None
    return " ".join(said), str(mended.now.value)


def _is_known(line: str, term: Term, known: Container[str]) -> bool:
    return "number" not in term.lists and all(word in known for word in texts(line[term.start : term.end]))


def _unknown(line: str, known: Container[str], clear: list[Term]) -> Iterator[tuple[int, int]]:
    def strange(at: int, text: str) -> bool:
        inside = any(term.start <= at < term.end for term in clear)
        return not inside and text not in FILLERS and text not in known

    heard = words(line)
    for odd, group in groupby(heard, lambda word: strange(word.start, word.text)):
        if odd and len(run := list(group)) <= _LONGEST_MISHEARING:
            yield run[0].start, run[-1].end
            if run[-1] in heard[-2:-1] and all(term.end != heard[-1].end for term in clear):
                yield run[0].start, heard[-1].end  # as in "row all"
