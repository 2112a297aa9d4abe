"""The signs that a passage is about a topic, which `topics` weighs."""

import math
import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import prompts
from agent.understanding.dictionary import Entry, entry
from agent.understanding.lemmas import lemma
from agent.understanding.words import texts

if TYPE_CHECKING:
    from agent.understanding.embedding import Embedder, Vector
    from agent.understanding.entailment import Entailer

Signs = dict[str, float]

_WHOSE = re.compile(r"^(?:my|our|his|her|their) (?:\S+['’]s )?(?=\S)", re.IGNORECASE)


def subject(topic: str) -> str:
    """Anyone's would be a reminder.

    >>> subject("my mum's stroke")
    'stroke'
    """
    return _WHOSE.sub("", topic.strip())


def is_named(passage: str, topic: str) -> bool:
    """Whether it has every telling word of the topic, in some form or derivation."""
    wanted, said = _telling(topic) or texts(topic), set(map(lemma, texts(passage)))
    family = {word for each in _entries(passage) for word in _family(each)}
    return bool(wanted) and all(
        (lemma(word) in said and not entry(word).part) or not family.isdisjoint(_family(entry(word))) for word in wanted
    )


def in_words(passage: str, topic: str) -> Signs:
    found = _entries(passage)
    said = set().union(*map(_family, found))
    families = [_family(entry(word)) for word in _telling(topic)]
    wholes = {each.word for each in _entries(topic) if "_" in each.word}  # "heart attack"

    def reaches(linked: Callable[[Entry], set[str]]) -> float:
        """Half of "harm to animals" is no sign of it, so every word must be reached, and one at least by this link."""
        words = set().union(*map(linked, found))
        reached = all(each & words or each & said for each in families) and any(each & words for each in families)
        return float(reached or bool(wholes & words))

    return {
        "named": reaches(_family),
        "kind": reaches(lambda each: set(each.kinds)),
        "defined": reaches(lambda each: {lemma(word) for word in _telling(each.definition)}),
    }


def in_meaning(passage: str, topic: str, embedder: "Embedder") -> Signs:
    """A rare word means little to a small model, so its definition is compared too."""
    framed, defined = _topic_vectors(topic, embedder)
    whole = _vector(passage, embedder)
    rare = [each for each in _entries(passage) if each.definition and each.word not in _common()]
    return {
        "near": _nearness(whole, framed),
        "near_definition": _nearness(whole, defined),
        "nearest_word": max((_nearness(_vector(_defining(each), embedder), defined) for each in rare), default=0.0),
    }


def in_entailment(passage: str, topic: str, entailer: "Entailer") -> Signs:
    return {"follows": entailer.odds(passage, _wording()["statement"].format(topic))}


@lru_cache(maxsize=256)
def _topic_vectors(topic: str, embedder: "Embedder") -> tuple["Vector", "Vector"]:
    known = [each for each in _entries(topic) if each.definition]
    definitions = [_defining(each) for each in [each for each in known if "_" in each.word] or known] or [topic]
    framed = _middle([embedder.embed(frame.format(topic)) for frame in _wording()["frames"]])
    return framed, _middle([embedder.embed(topic), _middle([_vector(each, embedder) for each in definitions])])


@lru_cache(maxsize=4_000)
def _vector(text: str, embedder: "Embedder") -> "Vector":
    return embedder.embed(text)


def _middle(vectors: list["Vector"]) -> "Vector":
    total = sum(vectors[1:], vectors[0])
    return total / math.sqrt(_nearness(total, total))


def _nearness(one: "Vector", other: "Vector") -> float:
    return float((one * other).sum())


def _defining(found: Entry) -> str:
    return f"{found.word.replace('_', ' ')}: {found.definition}"


def _family(found: Entry) -> set[str]:
    return {found.word, *found.relatives}


@lru_cache(maxsize=2_000)
def _entries(text: str) -> tuple[Entry, ...]:
    """Of its telling words, and of any pairs that the dictionary has, such as "pass away"."""
    pairs = (entry(f"{form}_{last}") for first, last in pairwise(texts(text)) for form in (first, lemma(first)))
    return (*map(entry, _telling(text)), *{pair.word: pair for pair in pairs if pair.definition}.values())


def _telling(text: str) -> tuple[str, ...]:
    return tuple(word for word in texts(text) if word not in small_words())


def _wording() -> dict[str, Any]:
    return prompts.load("topics/wording")


@cache
def small_words() -> frozenset[str]:
    return frozenset(_wording()["small_words"].split())


@cache
def _common() -> frozenset[str]:
    return frozenset(prompts.load("common_words")["words"].split())
