"""Takes the topics out of a request to avoid them, with a word tagger that is fitted to examples."""

import math
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from agent.language import classifier, meaning
from agent.language.morphology import endings
from agent.language.topic_signs import small_words
from agent.language.words import plain

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector

EXAMPLES, TAGGER = "topics/requests", "topics/tagger"
OUTSIDE, FIRST, MIDDLE, LAST, ONLY = range(5)
"""Where a word stands in a topic."""

_TOKEN = re.compile(r"[^\W_]+(?:['’/-][^\W_]+)*|[,.;:!?&]")
_JOINS = frozenset({"and", "as", "because", "but", "since", "so"})
_OF_ONESELF = re.compile(r"(?:i|my|we|our)\b")
_A_REASON = 0.3  # the chance of being a request, under which a clause about oneself is only a reason
_MOST_WORDS = 200
_REACH = 3  # words on each side
_BENEFIT_OF_THE_DOUBT = 0.5  # in log odds: a wrong topic is heard when it is read back, but a missed one is silent


def topics_in(sentence: str) -> list[str]:
    """In the speaker's own words, without their reasons.

    >>> topics_in("Could we leave out wasps and harm to animals? I was stung."), topics_in("Oh, how dreadful.")
    (['wasps', 'harm to animals'], [])
    """
    return list(_topics_in(sentence, meaning.embedder()))


def wants_none(sentence: str) -> bool:
    """For a line without a topic: whether it says that there are none, as opposed to being no answer at all.

    >>> wants_none("No, we're happy with anything."), wants_none("Oh, how dreadful.")
    (True, False)
    """
    chances = classifier.chances(EXAMPLES, sentence)
    return chances["none"] == max(chances.values())


def tokens(sentence: str) -> list[str]:
    return _TOKEN.findall(sentence.lower())


def clues(words: Sequence[str], known: Collection[str]) -> list[list[str]]:
    """For each word. One that isn't `known` counts only by its form, so that any topic is like any other."""
    parts = [_part(word) for word in map(plain, words)]
    names = [word if word in known else part for word, part in zip(map(plain, words), parts, strict=True)]
    edge, found = ["|"] * _REACH, []
    near, kinds = [*edge, *names, *edge], [*edge, *parts, *edge]
    for at in range(len(words)):
        here = at + _REACH
        found.append(
            [
                "word",
                *(f"{step}={near[here + step]}" for step in range(-_REACH, _REACH + 1)),
                *(f"{step}~{kinds[here + step]}" for step in (-1, 0, 1)),
                *(f"{step}={near[here + step]} {near[here + step + 1]}" for step in range(-_REACH, _REACH)),
                f"kinds {' '.join(kinds[here - 1 : here + 2])}",
                f"between {near[here - 1]} {near[here + 1]}",
                *(f"after {name}" for name in dict.fromkeys(names[:at])),
                *(f"before {name}" for name in dict.fromkeys(names[at + 1 :])),
            ]
        )
    return found


def senses(words: Sequence[str], embedder: "Embedder") -> "Vector":
    """For each word: its own meaning and its neighbours'."""
    import numpy as np

    each = np.pad(embedder.embed_each(list(words)), ((1, 1), (0, 0)))
    return np.hstack([each[:-2], each[1:-1], each[2:]])


@lru_cache(maxsize=64)
def _topics_in(sentence: str, embedder: "Embedder | None") -> list[str]:
    import numpy as np

    if not (words := tokens(sentence)[:_MOST_WORDS]):
        return []
    (places, arrays), probe = classifier.fitted(TAGGER), "meaning" if embedder else "words"
    weights, known = arrays[probe].astype(np.float32), set(arrays["known"].tolist())
    present = ([places[clue] for clue in each if clue in places] for each in clues(words, known))
    scores = np.array([weights[:, each].sum(axis=1) for each in present])
    if embedder:
        # Not a matrix product, which could wake a pool of spinning threads.
        scores += np.einsum("wd,td->wt", senses(words, embedder), weights[:, len(places) :])
    asking = min(max(classifier.chances(EXAMPLES, sentence)["topics"], 1e-6), 1 - 1e-6)
    head_start = math.log(asking / (1 - asking)) + _BENEFIT_OF_THE_DOUBT
    tags = _likeliest(scores.tolist(), arrays[f"{probe}_steps"].tolist(), head_start)
    tags = _without_reasons(words, tags)
    topics: list[list[str]] = []
    for word, tag in zip(words, tags, strict=True):
        if tag in (FIRST, ONLY) or not word[0].isalnum():
            topics.append([])
        if tag != OUTSIDE and word[0].isalnum():
            topics[-1].append(word)
    return list(dict.fromkeys(" ".join(topic) for topic in topics if set(topic) - small_words()))


def _without_reasons(words: list[str], tags: list[int]) -> list[int]:
    """A reason is private, and a topic is saved and read aloud. One is dropped only if some topic is left."""
    kept, start = list(tags), 0
    ends = (at for at, word in enumerate(words) if not word[0].isalnum() or (word in _JOINS and not tags[at]))
    for end in (*ends, len(words)):
        clause = " ".join(words[start:end])
        tagged = [tag != OUTSIDE for tag in tags[start:end]]
        says_more = any(tagged) and not all(tagged)  # "My dad's cancer" alone is a topic.
        if says_more and _OF_ONESELF.match(clause) and classifier.chances(EXAMPLES, clause)["topics"] < _A_REASON:
            kept[start:end] = [OUTSIDE] * len(tagged)
        start = end + 1
    return kept if any(kept) else tags


def _likeliest(scores: list[list[float]], steps: list[list[float]], head_start: float) -> list[int]:
    """Viterbi's search. The path with no topic at all is kept apart, since the others get a head start on it."""
    nothing, paths = 0.0, [(-math.inf, list[int]()) for _ in steps]
    for at, row in enumerate(scores):
        begun = (nothing + head_start, [OUTSIDE] * at)
        ways = [*enumerate(paths), (OUTSIDE, begun)]
        best = [
            max((so_far + steps[last][tag], tags) for last, (so_far, tags) in (ways if tag else ways[:-1]))
            for tag in range(len(steps))
        ]
        paths = [(so_far + row[tag], [*tags, tag]) for tag, (so_far, tags) in enumerate(best)]
        nothing += steps[OUTSIDE][OUTSIDE] + row[OUTSIDE]
    ways = [*enumerate(paths), (OUTSIDE, (nothing, [OUTSIDE] * len(scores)))]
    return max((so_far + steps[last][OUTSIDE], tags) for last, (so_far, tags) in ways)[1]


def _part(word: str) -> str:
    if not word[:1].isalnum():
        return word
    ending = next((ending for ending in ("ing", "ed", "ly", "s") if word.endswith(ending)), "")
    return word if word in small_words() else f"<{endings(word)}-{ending}>"
