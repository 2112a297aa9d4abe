"""Boils a fact down so that two wordings of it compare equal."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from agent.games.decade.facts.lexicon import opening, table, word_list
from agent.games.decade.facts.sheet_wording import tidied
from agent.language.morphology import base_of, is_past, singular
from agent.language.words import texts

# Events that leave somebody in a state, and other ways to say the same thing.
_RESULTS = {
    ("die",): ("be", "dead"),
    ("pass", "away"): ("be", "dead"),
    ("retire",): ("be", "retired"),
    ("get", "married"): ("be", "married"),
    ("get", "divorced"): ("be", "divorced"),
    ("get", "engaged"): ("be", "engaged"),
    ("get", "rich"): ("be", "rich"),
    ("go", "bankrupt"): ("be", "bankrupt"),
    ("go", "broke"): ("be", "broke"),
    ("move", "to"): ("live", "in"),
    ("emigrate", "to"): ("live", "in"),
    ("marry",): ("be", "married", "to"),
    ("get", "job"): ("have", "job"),
    ("become",): ("be",),
    ("be", "afraid", "of"): ("fear",),
    ("come", "from"): ("be", "from"),
}


class Assertion(NamedTuple):
    about: str  # "mother" in "their mother is rich"; empty for the character
    words: tuple[str, ...]  # a verb in its dictionary form, then the rest
    denied: bool
    bygone: bool  # said of the past only
    never: bool


@lru_cache(maxsize=2_000)
def assertion(fact: str) -> Assertion:
    """
    >>> assertion("doesn't have any kids").words, assertion("never got the solo show").words
    (('have', 'child'), ('get', 'solo', 'show'))
    """
    keys = list(texts(tidied(fact, ())))
    about = ""
    if len(keys) > 2 and keys[0] in ("his", "her", "their"):
        about, keys = _noun(keys[1]), keys[2:]
    denied = any(key in word_list("denials") for key in keys[:3])
    never = "never" in keys[:3]
    keys = [key for at, key in enumerate(keys) if not (at < 3 and key in word_list("denials"))]
    keys = [key for before, key in pairwise(["", *keys]) if not _is_slight(before, key)]
    bygone, keys = _tense(keys)
    if not keys:
        return Assertion(about, (), denied, bygone, never)
    words = (_verb(keys[0]), *keys[1:])
    if size := opening("failures", words):
        words, denied, never = words[size:], True, True
    elif (size := opening("endings", words)) and words[size:] and words[size].endswith("ing"):
        words, denied, bygone = words[size:], not denied, False
    words = (_verb(words[0]), *map(_noun, words[1:])) if words else ()
    for event, state in _RESULTS.items():
        if words[: len(event)] == event:
            words, bygone = state + words[len(event) :], bygone and (denied or event[0] == "be")
    return Assertion(about, words, denied, bygone, never)


def _is_slight(before: str, word: str) -> bool:
    return word in word_list("slight") or (word == "own" and before in ("his", "her", "their"))


def _tense(keys: list[str]) -> tuple[bool, list[str]]:
    """Whether the fact lies in the past, and its words from the main verb on."""
    if len(keys) < 2:
        return bool(keys) and is_past(keys[0]), keys
    first, second = keys[:2]
    if (first, second) == ("used", "to"):
        return True, keys[2:]
    if first == "once":
        return True, keys[1:]
    if first in ("has", "have") and second == "got":
        return False, ["have", *keys[2:]]
    if first in ("do", "does", "did", "will", "can") and (base_of(second) == second or first in ("will", "can")):
        return first == "did", keys[1:]
    if first in ("has", "have", "had") and is_past(second):
        return True, keys[1:]
    if first in ("is", "was") and second.endswith("ing") and base_of(second):
        return first == "was", keys[1:]
    return is_past(first), keys


def _verb(word: str) -> str:
    return _usual(base_of(word) or singular(word))


def _noun(word: str) -> str:
    return _usual(singular(word))


def _usual(word: str) -> str:
    synonyms: dict[str, str] = table("comparing")["synonyms"]
    return synonyms.get(word, word)
