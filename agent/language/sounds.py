"""How far what was heard is from what might have been said, by spelling and by sound."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from jellyfish import metaphone
from numpy.typing import NDArray
from rapidfuzz.distance.Levenshtein import distance
from rapidfuzz.process import cdist

from agent.language.words import NUMBERS, SIGNS, texts

# Numbers are too short to repair by distance ("five" is nearly "nine"), so only these stand in for them.
_SOUNDS_LIKE = {
    "won": 1,
    "to": 2,
    "too": 2,
    "tree": 3,
    "free": 3,
    "for": 4,
    "fore": 4,
    "fine": 5,
    "sign": 5,
    "fife": 5,
    "sex": 6,
    "ate": 8,
}
_PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
_TENS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_EXACT = {word: value for value, word in enumerate(NUMBERS)} | _PLURALS | _TENS
_LETTER_NAMES = (
    {letter: f"{letter}ee" for letter in "bcdgptvz"}
    | {letter: f"e{letter}" for letter in "flmnsx"}
    | {"h": "aitch", "j": "jay", "k": "kay", "q": "cue", "r": "ar"}
)
_VOWEL_NAMES = {"a": "ay", "e": "ee", "i": "eye", "o": "oh", "u": "you", "y": "why"}
_HOMOPHONE_ERRORS, _LETTER_ERRORS, _SOUND_ERRORS = 0.3, 0.4, 0.7


@lru_cache(maxsize=20_000)
def shape(words: tuple[str, ...]) -> tuple[str, str]:
    """The letters and the sounds of some words, run together, since gaps are often misheard."""
    spoken = tuple(map(_spelled, words))
    return "".join(spoken), "".join(map(metaphone, spoken))


def letter_name(word: str) -> str:
    """
    >>> [letter_name(word) for word in ("b", "a", "sam")]
    ['bee', 'ay', 'sam']
    """
    return _LETTER_NAMES.get(word) or _VOWEL_NAMES.get(word, word)


def _spelled(word: str) -> str:
    """Whisper writes a sound that it can't place as initials.

    >>> _spelled("nv"), _spelled("my")
    ('envee', 'my')
    """
    initials = len(word) in (2, 3) and set(word) <= _LETTER_NAMES.keys()
    return "".join(_LETTER_NAMES[letter] for letter in word) if initials else word


def errors(heard: tuple[str, ...], wanted: tuple[str, ...]) -> float:
    """Roughly how many letters are wrong, forgiving those that sound right.

    >>> errors(("trap", "cart"), ("trap", "card")) < errors(("trap", "cars"), ("trap", "card"))
    True
    """
    (letters, sounds), (wanted_letters, wanted_sounds) = shape(heard), shape(wanted)
    return _LETTER_ERRORS * distance(letters, wanted_letters) + _SOUND_ERRORS * distance(sounds, wanted_sounds)


def error_table(heard: Sequence[tuple[str, ...]], letters: Sequence[str], sounds: Sequence[str]) -> NDArray[np.float64]:
    """`errors` in bulk: a row for each of `heard`, and a column for each wanted shape."""
    heard_letters, heard_sounds = zip(*map(shape, heard), strict=True)
    by_letter, by_sound = cdist(heard_letters, letters, scorer=distance), cdist(heard_sounds, sounds, scorer=distance)
    return np.asarray(_LETTER_ERRORS * by_letter + _SOUND_ERRORS * by_sound)


def unlikeness(heard: str, wanted: str) -> float:
    """Errors per letter of `wanted`: 0 is the same, and above 0.5 is something else."""
    target = texts(wanted)
    return errors(texts(heard), target) / max(1, len(shape(target)[0]))


def number(word: str) -> tuple[int, float] | None:
    """The number that a word is, and the errors in taking it so."""
    if word in _EXACT:
        return _EXACT[word], 0.0
    if word in _SOUNDS_LIKE:
        return _SOUNDS_LIKE[word], _HOMOPHONE_ERRORS
    return (int(word), 0.0) if word.isdecimal() and len(word) < 10 else None


def numbers(line: str) -> list[int]:
    """Those that were heard exactly.

    >>> numbers("two for Kai and -1 for Sol")
    [2, -1]
    """
    found = ((before in SIGNS, number(word)) for before, word in pairwise(("", *texts(line))))
    return [-value[0] if negative else value[0] for negative, value in found if value and not value[1]]


def amount(words: Sequence[str]) -> int | None:
    """A number of any size, from the end of some words.

    >>> [amount(said.split()) for said in ("only fifteen hundred", "a thousand and fifty", "minus 4000", "my last")]
    [1500, 1050, -4000, None]
    """
    total, part, found, negative = 0, 0, False, False
    for word in words:
        if word in ("hundred", "thousand"):
            part = (part or 1) * (100 if word == "hundred" else 1000)
            total, part = (total + part, 0) if word == "thousand" else (total, part)
        elif (value := number(word)) and not value[1]:
            part += value[0]
        elif word not in ("and", "a"):
            total, part, found, negative = 0, 0, False, word in SIGNS
            continue
        found = found or word not in ("and", "a")
    return (total + part) * (-1 if negative else 1) if found else None
