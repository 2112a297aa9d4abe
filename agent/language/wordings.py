"""Writes out a game's plain wordings, and finds those that are spelt or sound like what was heard."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from agent.language.address import ADDRESS_WORD, address_word, find_address
from agent.language.sounds import error_table, shape
from agent.language.words import NUMBERS, texts, words

COUNTS = NUMBERS[1:11]
_DICTATED = "..."
_SHORT = 12  # letters
_NEAR, _NEAR_IF_SHORT = 0.6, 0.85  # errors per letter: a word or two can be misheard beyond recognition
_KEEPS_CAPITAL = re.compile(r"I |X-|Earth|Shadow")

_Lists = tuple[tuple[str, tuple[str, ...]], ...]


class _Index:
    def __init__(self, said: Sequence[str]) -> None:
        self.said = list(said)
        self._letters, self._sounds = [shape(texts(each))[0] for each in said], [shape(texts(each))[1] for each in said]
        self._lengths = np.array([len(letters) for letters in self._letters])

    def distances(self, heard: tuple[str, ...]) -> NDArray[np.float64]:
        wrong = error_table([heard], self._letters, self._sounds)[0]
        return np.asarray(2 * wrong / (self._lengths + len(shape(heard)[0])))


def nearest(
    text: str, templates: tuple[str, ...], vocabulary: Mapping[str, Mapping[str, str]]
) -> Iterator[tuple[str, float]]:
    """Each near wording with its errors per letter, nearest first.

    >>> next(nearest("Facilitator, the cat is he lies.", ("The catch is ...", "Next year."), {}))[0]
    'Facilitator, the catch is he lies.'
    """
    lists = tuple((name, spellings(ways)) for name, ways in vocabulary.items())
    address = find_address(text)
    request = address.request if address else text
    word = ADDRESS_WORD if find_address(text, only=ADDRESS_WORD) else address_word()
    whole, openings = _written_out(templates, lists, word, addressed=address is not None)
    heard, found = words(request), []
    for count in range(1, len(heard) + 1):
        rest = request[heard[count].start :] if count < len(heard) else ""
        among, limit = (openings, _NEAR) if rest else (whole, _NEAR_IF_SHORT if is_short(request) else _NEAR)
        wrong = among.distances(tuple(each.text for each in heard[:count]))
        for at in np.flatnonzero(wrong <= limit).tolist():
            found.append((float(wrong[at]), among.said[at].replace(_DICTATED, rest)))
    seen = set()
    for errors, wording in sorted(found):
        if wording not in seen:
            seen.add(wording)
            yield f"{address.story} {_to_us(word, wording)}".strip() if address else wording, errors


def distance(text: str, wording: str) -> float:
    return float(_Index([wording]).distances(texts(text))[0])


def is_short(text: str) -> bool:
    return len("".join(texts(text))) <= _SHORT


def spellings(ways: Mapping[str, str]) -> tuple[str, ...]:
    """Names and terms, without their loose synonyms."""
    return tuple(said for said, value in ways.items() if said == value or said.istitle())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _to_us(word: str, wording: str) -> str:
    return f"{word}, {wording if _KEEPS_CAPITAL.match(wording) else wording[0].lower() + wording[1:]}"


@lru_cache(maxsize=16)
def _written_out(templates: tuple[str, ...], lists: _Lists, word: str, *, addressed: bool) -> tuple[_Index, _Index]:
    """The whole wordings, and the openings for dictated words."""
    values, said = {**dict(lists), "number": COUNTS}, []
    for template in templates:
        parts = [
            [value for choice in part.split("|") for value in values.get(choice, [choice])] if at % 2 else [part]
            for at, part in enumerate(re.split(r"\{(.*?)\}", template))
        ]
        said += [capitalised("".join(way)) for way in product(*parts)]
    if not addressed:
        # The address word may be what was misheard. Without it, a short opening would fit too much talk.
        said = [each for each in said if _DICTATED not in each] + [_to_us(word, each) for each in said]
    whole, openings = [each for each in said if _DICTATED not in each], [each for each in said if _DICTATED in each]
    return _Index(whole), _Index(openings)
