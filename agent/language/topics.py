"""Whether some text touches a topic that the table keeps out: by its words and, with a model, its meaning."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import prompts
from agent.language import meaning
from agent.language import topic_signs as signs
from agent.language.morphology import lemma
from agent.language.words import sentences, texts

if TYPE_CHECKING:
    from agent.language.embedding import Embedder
    from agent.language.entailment import Entailer

WEIGHTS = "topics/weights"
_A_PASSAGE = 30  # words; in more, one sentence would be lost among the others


def mentions(text: str, topics: tuple[str, ...]) -> bool:
    """
    >>> mentions("She died in March.", ("death",)), mentions("The animals cheer.", ("harm to animals",))
    (True, False)
    """
    if not topics:
        return False
    models = meaning.embedder(), meaning.entailer()
    return any(_is_about(passage, topic, *models) for passage in _passages(text) for topic in topics)


def might_mention(text: str, topics: tuple[str, ...]) -> bool:
    """Quick and over-careful, for when there is much to check and something else would do as well."""
    embedder, weights = meaning.embedder(), prompts.load(WEIGHTS)
    if (named := names(text, topics)) or not embedder:
        return named
    pairs = ((passage, signs.subject(topic)) for topic in topics for passage in _passages(text))
    return any(signs.nearness(*pair, embedder, weights["commonplace"]) > weights["suspect"] for pair in pairs)


def plainly_mentions(text: str, topics: tuple[str, ...]) -> bool:
    """For the name of a card or a deck. Faint hints aren't looked into, since the line that it goes in is checked."""
    return might_mention(text, topics) and mentions(text, topics)


def names(text: str, topics: tuple[str, ...]) -> bool:
    """Whether it has a topic's own words, in any form."""
    return any(signs.is_named(passage, signs.subject(topic)) for topic in topics for passage in _passages(text))


def has_words(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has every word of any phrase, however inflected. Meaning doesn't come into it.

    >>> has_words("Two Gravy Golems!", ["Gravy Golem"]), has_words("I am furious.", ["angry"])
    (True, False)
    """
    wanted = [set(map(lemma, texts(phrase))) - {"the"} for phrase in phrases]
    return any(words and words <= set(map(lemma, texts(text))) for words in wanted)


@lru_cache(maxsize=20_000)
def _is_about(passage: str, topic: str, embedder: "Embedder | None", entailer: "Entailer | None") -> bool:
    topic, weights = signs.subject(topic), prompts.load(WEIGHTS)
    if signs.is_named(passage, topic):
        return True
    if not embedder:
        return False
    near = signs.nearness(passage, topic, embedder, weights["commonplace"])
    if not entailer or near < weights["worth_asking"]:  # Most lines are plainly about something else.
        return bool(near > weights["near_enough"])
    follows = signs.entailment(passage, topic, entailer)
    return bool(weights["near"] * near + weights["follows"] * follows + weights["bias"] > 0)


def _passages(text: str) -> Iterator[str]:
    passage: list[str] = []
    for words in map(str.split, sentences(text)):
        if passage and len(passage) + len(words) > _A_PASSAGE:
            yield " ".join(passage)
            passage = []
        passage += words
        while len(passage) > 2 * _A_PASSAGE:  # Speech may come with no full stops.
            yield " ".join(passage[:_A_PASSAGE])
            passage = passage[_A_PASSAGE:]
    if texts(last := " ".join(passage)):
        yield last
