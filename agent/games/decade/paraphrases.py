"""Turns a fact, or a thing that a player mentioned, into words that an actor can say. When unsure, it gives none."""

import re

from agent.language.lemmas import lemma
from agent.llm.details import PAST, SMALL, VAGUE, word_set

_LONGEST_FACT = 12  # words
_SAME_FOR_EVERYONE = PAST | word_set(
    "can can't cannot could couldn't will won't would wouldn't must might should had hadn't did didn't"
)
_IRREGULAR = {
    "is": ("am", "are"),
    "isn't": ("am not", "aren't"),
    "was": ("was", "were"),
    "wasn't": ("wasn't", "weren't"),
    "has": ("have", "have"),
    "hasn't": ("haven't", "haven't"),
    "doesn't": ("don't", "don't"),
}
_ADVERB = r"(?:never|always|still|once|just|now|often|only|also|already|no longer|\w{3,}ly)"
_FACT = re.compile(rf"(?:(?i:s?he) )?(?P<adverbs>(?:{_ADVERB} )*)(?P<verb>[a-z']+)(?P<rest>(?: .*)?)")
# Another person, a second verb to conjugate, or a first word that was the subject after all: "parents are rich".
_TANGLED = re.compile(
    r"\b(?:s?he|him|they|i|my|me|you|your)\b|\bher(?: (?:an?|the|to|in|on|at|for|and)\b|$)|[.;:!?]"
    rf"|(?:\band|\bbut|,) (?:{_ADVERB} )?[a-z]+s\b|^ (?:is|are|was|were|have|has|died)\b"
)
_STATES = re.compile(r"(?:scared|tired|obsessed|addicted|interested|engaged|married|divorced|retired|named|called)")
_THING = re.compile(r"\b(my|your|the|our) ([a-z]{3,})(?=[.,!?]|$| (\w+))", re.IGNORECASE)
_TURNED = {"my": "your", "your": "my"}


def as_mine(fact: str) -> str:
    """
    >>> as_mine("is proud of his mother"), as_mine("his name is Adam")
    ('I am proud of my mother', '')
    """
    return _retold(fact, 0)


def as_yours(fact: str) -> str:
    """
    >>> as_yours("lives in New York"), as_yours("can't whistle")
    ('you live in New York', "you can't whistle")
    """
    return _retold(fact, 1)


def topic(words: str) -> str:
    """The last thing mentioned, as its hearer would put it.

    >>> topic("Nobody bought my painting."), topic("It was the big blue one.")
    ('your painting', '')
    """
    things = [
        f"{_TURNED.get(whose.lower(), whose.lower())} {thing}"
        for whose, thing, after in _THING.findall(words)
        if thing.lower() not in VAGUE and (not after or after.lower() in SMALL)
    ]
    return things[-1] if things else ""


def _retold(fact: str, person: int) -> str:
    found = _FACT.fullmatch(fact.replace("’", "'").strip().rstrip("."))
    if not found or len(fact.split()) > _LONGEST_FACT or _TANGLED.search(found["rest"]):
        return ""
    if not (verb := _conjugated(found["verb"], found["rest"], person)):
        return ""
    subject, owner = (("I", "my"), ("you", "your"))[person]
    rest = re.sub(r"\b(?:him|her)self\b", f"{owner}self", found["rest"])
    rest = re.sub(r"\b(?:his|her)\b", owner, rest)
    return f"{subject} {found['adverbs']}{verb}{rest}"


def _conjugated(verb: str, rest: str, person: int) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb][person]
    if _STATES.fullmatch(verb) and re.match(r"$| (?:of|to|with|in|by)\b", rest):
        return f"{_IRREGULAR['is'][person]} {verb}"
    if verb in _SAME_FOR_EVERYONE or re.fullmatch(r"\w{2,}ed", verb):
        return verb
    if not re.fullmatch(r"\w{2,}[^siu']s", verb):  # "his", "famous" and "careless" are no verbs
        return ""
    return lemma(verb)
