"""Whether some text touches a topic that the table keeps out: by its words and, with a model, its meaning."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import prompts
from agent.understanding import meaning
from agent.understanding import topic_signs as signs
from agent.understanding.lemmas import lemma
from agent.understanding.words import sentences, texts

if TYPE_CHECKING:
    from agent.understanding.embedding import Embedder
    from agent.understanding.entailment import Entailer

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


def has_words(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has every word of any phrase, however inflected. Meaning doesn't come into it.

    >>> has_words("Two Gravy Golems!", ["Gravy Golem"]), has_words("I am furious.", ["angry"])
    (True, False)
    """
    wanted = [set(map(lemma, texts(phrase))) - {"the"} for phrase in phrases]
    return any(words and words <= set(map(lemma, texts(text))) for words in wanted)


def score(found: signs.Signs, weights: Mapping[str, float]) -> float:
    """Above zero, it is stopped."""
    return weights["bias"] + sum(weights[sign] * strength for sign, strength in found.items())


@lru_cache(maxsize=20_000)
def _is_about(passage: str, topic: str, embedder: "Embedder | None", entailer: "Entailer | None") -> bool:
    topic, weights = signs.subject(topic), prompts.load(WEIGHTS)
    if signs.is_named(passage, topic):
        return True
    found = signs.in_words(passage, topic)
    if not embedder:
        return score(found, weights["words"]) > 0
    found |= signs.in_meaning(passage, topic, embedder)
    likely = score(found, weights["meaning"])
    if not entailer or likely < weights["worth_asking"]:  # Most lines are plainly about something else.
        return likely > 0
    return score(found | signs.in_entailment(passage, topic, entailer), weights["entailment"]) > 0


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
