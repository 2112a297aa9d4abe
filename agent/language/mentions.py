"""The names, terms and numbers that turn up in some words."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from agent.language import meaning
from agent.language.matcher import Matcher, Vocabulary
from agent.language.sounds import number
from agent.language.words import texts, words
from prompts import load

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector

_PLAIN, _MISHEARD = 0.2, 0.45  # errors per letter
_ALIKE, _PLAINLY_ALIKE, _LEAD = 0.4, 0.55, 0.08  # cosines
_MOST_OF_ONE = 20


class Mention(NamedTuple):
    value: str | int
    times: int = 1
    plain: bool = True


def mentions(said: str, values: str, vocabulary: Vocabulary, *, exact: bool = False) -> list[Mention]:
    """From one list, in order. Unless `exact`, the words are known to hold a value, so it may have been misheard.

    >>> cards = {"card": {"Love": "Love", "Envy": "Envy"}}
    >>> [each[:2] for each in mentions("a couple of loves and the NV", "card", cards)]
    [('Love', 2), ('Envy', 1)]
    >>> [each.value for each in mentions("a pair", "number", {})], mentions("a card for you", "number", {}, exact=True)
    ([2], [])
    >>> [each.times for each in mentions("two, Love and Envy", "card", cards)]
    [1, 1]
    """
    plurals = {f"{way.lower()}s": way for way in vocabulary.get(values, ())}
    said = re.sub(r"\w+", lambda word: plurals.get(word[0].lower(), word[0]), said)
    heard, matcher = texts(said), Matcher(said, vocabulary, generous=False)
    fits = sorted(
        (score.errors / score.letters, at - end, at, end, value)
        for at in range(len(heard))
        for name, end, value, score in matcher.values_at(at)
        if name == values and score.errors <= (0 if exact else _MISHEARD) * score.letters
    )
    taken: set[int] = set()
    found: dict[int, Mention] = {}
    for doubt, _, at, end, value in fits:
        # Beside a value that was plainly said, a poor likeness is just another word.
        if taken.isdisjoint(range(at, end)) and (doubt <= _PLAIN or not found):
            taken.update(range(at, end))
            count = 1 if values == "number" else _count(_clause_before(said, at), heard[end : end + 1])
            found[at] = Mention(value, count, doubt <= _PLAIN)
    if values == "number" and not exact and not (fits and fits[0][0] == 0) and (loose := _quantity(heard)) is not None:
        return [Mention(loose)]
    return [found[at] for at in sorted(found)]


def likest(said: str, values: str, vocabulary: Vocabulary) -> list[Mention]:
    """The term that means the same, as Envy does for "jealous". A name means nothing, so none is taken for another."""
    ways, embedder = vocabulary.get(values, {}), meaning.embedder()
    if not embedder or values not in load("readers")["mentions"]["terms"]:
        return []
    nearness: dict[str, float] = {}
    for way, value in ways.items():
        nearness[value] = max(nearness.get(value, 0), float(_vector(embedder, way) @ _vector(embedder, said)))
    (best, near), (_, next_near) = sorted(nearness.items(), key=lambda each: -each[1])[:2]
    return [Mention(best, plain=near >= _PLAINLY_ALIKE and near - next_near >= _LEAD)] if near >= _ALIKE else []


@lru_cache(maxsize=256)
def _vector(embedder: "Embedder", text: str) -> "Vector":
    return embedder.embed(text.lower())


def _quantity(heard: tuple[str, ...]) -> int | None:
    loose: dict[str, int] = load("readers")["mentions"]["quantities"]
    return next((loose[word] for word in reversed(heard) if word in loose), None)


def _clause_before(said: str, at: int) -> tuple[str, ...]:
    """In "two cards: Anger and Love" the number is of them all."""
    return texts(re.split(r"[,.;:!?]", said[: words(said)[at].start])[-1])[-3:]


def _count(before: tuple[str, ...], after: tuple[str, ...]) -> int:
    if after == ("twice",):
        return 2
    word = next((word for word in reversed(before) if word not in ("of", "my", "the", "more")), "")
    exact = said[0] if (said := number(word)) and not said[1] else _quantity((word,))
    return exact if exact and exact <= _MOST_OF_ONE else 1
