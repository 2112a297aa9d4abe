"""What else someone with a long name gets called: a part of it, a clipped form, or a nickname that they give."""

import re
from collections.abc import Iterator
from itertools import combinations

from agent.language.cues import everyday_words
from agent.language.morphology import is_ordinary_word, parts_of_speech

_SHORTEST = 3  # letters
_SYLLABLE = re.compile(r"([^aeiouy]*[aeiouy]+)([^aeiouy]+)([aeiouy]*)([^aeiouy]?)")
_NICKNAME = r"[\"“'‘]?((?:[Tt]he )?(?!I\b)[A-Z][\w-]+(?: (?!I\b)[A-Z][\w-]+)?)[\"”'’]?"
_NICKNAMED = tuple(
    re.compile(way.replace("@", _NICKNAME))
    for way in (
        r"(?:[,.;(—–] ?| - |\bor |\bbut |\bjust |['’]s )@,? "
        r"(?:for short|to (?:(?:his|her|their|my) (?:friends|mates|pals|fans|enemies|crew)|everyone|you)\b)",
        r"(?i:\b(?:calls? (?:him|her|them|me)|go(?:es)? by|known as|nicknamed|a\.?k\.?a\.?|alias|nickname(?:['’]s| is))"
        r"(?: just)?) @",
        r"(?<=\w) (?=[\"“'‘])@(?<=[\"”'’]) [A-Z]",
    )
)


def parts(name: str) -> list[str]:
    """
    >>> parts("Captain Ada Finch")
    ['Captain', 'Ada', 'Finch', 'Captain Ada', 'Captain Finch', 'Ada Finch']
    >>> parts("The Head Prefect")
    ['Head', 'Prefect', 'Head Prefect']
    """
    words = name.split()
    telling = [word for word in words if len(word) >= _SHORTEST and word.lower() != "the" and words.count(word) == 1]
    return [*telling, *(" ".join(pair) for pair in combinations(telling, 2) if len(words) > 2)]


def clipped(word: str) -> list[str]:
    """Without any that would be heard all evening as an ordinary word.

    >>> clipped("Bartholomew"), clipped("Penelope"), clipped("Stanley")[0], clipped("Kai")
    (['Bart', 'Barty', 'Bartie'], ['Penny', 'Pennie'], 'Stan', [])
    """
    forms = (form for form in _clippings(word.lower()) if _SHORTEST <= len(form) < len(word))
    return [form.capitalize() for form in dict.fromkeys(forms) if not _is_a_word(form)]


def _clippings(word: str) -> Iterator[str]:
    if not (word.isalpha() and (found := _SYLLABLE.match(word))):
        return
    opening, consonants, vowels, after = found.groups()
    stem = opening + consonants[0]
    yield stem
    if len(consonants) > 1:
        stem = opening + consonants[:2]
        yield stem
    elif len(stem) < _SHORTEST:  # Alex
        yield stem + vowels + after
    elif vowels == "i":  # Mari
        yield stem + vowels
    doubled = stem[-1] * (len(consonants) == 1 and stem[-1] not in "xwh")
    yield from (stem + doubled + ending for ending in ("y", "ie"))


def _is_a_word(form: str) -> bool:
    """A pet name is often a rare noun too, as Penny and Tabby are."""
    if form.endswith(("y", "ie")):
        return form in everyday_words() or bool(parts_of_speech(form) - {"NOUN"})
    return form in everyday_words() or (is_ordinary_word(form) and bool(parts_of_speech(form)))


def nicknames_in(line: str) -> list[str]:
    """
    >>> nicknames_in("Mine's Margaret Hale, Peggy to her mates"), nicknames_in("I'm Ed, but they all call me Red Fox")
    (['Peggy'], ['Red Fox'])
    """
    return list(dict.fromkeys(found[1] for way in _NICKNAMED for found in way.finditer(line)))
