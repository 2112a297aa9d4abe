"""The signs that a passage is about a topic, which `topics` weighs."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import prompts
from agent.language.morphology import lemma
from agent.language.words import texts

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector
    from agent.language.entailment import Entailer

_WHOSE = re.compile(r"^(?:my|our|his|her|their) (?:\S+['’]s )?(?=\S)", re.IGNORECASE)
_SHORTEST_ROOT = 5  # letters, or a mother would be a kind of moth


def subject(topic: str) -> str:
    """Anyone's would be a reminder.

    >>> subject("my mum's stroke")
    'stroke'
    """
    return _WHOSE.sub("", topic.strip())


def is_named(passage: str, topic: str) -> bool:
    """Whether it has every telling word of the topic, in some form or derivation."""
    wanted = [word for word in texts(topic) if word not in small_words()] or texts(topic)
    said = set().union(*map(_roots, texts(passage)))
    return bool(wanted) and all(said & _roots(word) for word in wanted)


def nearness(passage: str, topic: str, embedder: "Embedder", commonplace: Sequence[float]) -> float:
    """What the topic shares with any line of a game is discounted, or a vague one would be near them all."""
    return _product(_vector(passage, embedder), _topic_vector(topic, embedder, tuple(commonplace)))


def framed(topic: str) -> list[str]:
    return [frame.format(topic) for frame in _wording()["frames"]]


def middle(lines: Iterable[str], embedder: "Embedder") -> "Vector":
    first, *rest = (_vector(line, embedder) for line in lines)
    return _unit(sum(rest, first))


def entailment(passage: str, topic: str, entailer: "Entailer") -> float:
    return entailer.odds(passage, _wording()["statement"].format(topic))


@cache
def small_words() -> frozenset[str]:
    return frozenset(_wording()["small_words"].split())


@lru_cache(maxsize=20_000)
def _roots(word: str) -> frozenset[str]:
    base = word if word in _wording()["unrelated"] else lemma(word)
    # The lemmatiser leaves a word like "stalking" alone, since it is also a noun, but it knows "stalked".
    if len(base) > 5 and base.endswith("ing") and lemma(past := f"{base[:-3]}ed") != past:
        base = lemma(past)
    derived = (
        base.removesuffix(ending) + other
        for ending, others in _wording()["endings"].items()
        if base.endswith(ending)
        for other in others
    )
    found = {word, base, *(root for root in derived if len(root) >= _SHORTEST_ROOT)}
    return frozenset(found.union(*(family for family in map(str.split, _wording()["families"]) if base in family)))


@lru_cache(maxsize=256)
def _topic_vector(topic: str, embedder: "Embedder", commonplace: tuple[float, ...]) -> "Vector":
    import numpy as np

    vector, common = middle(framed(topic), embedder), _unit(np.array(commonplace, np.float32))
    return _unit(vector - _product(vector, common) * common)


@lru_cache(maxsize=4_000)
def _vector(text: str, embedder: "Embedder") -> "Vector":
    return embedder.embed(text)


def _unit(vector: "Vector") -> "Vector":
    return vector / math.sqrt(_product(vector, vector))


def _product(one: "Vector", other: "Vector") -> float:
    return float((one * other).sum())


def _wording() -> dict[str, Any]:
    return prompts.load("topics/wording")
