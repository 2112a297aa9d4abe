"""Which line someone means by a word or two, as in "the bit about my medication"."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from agent.language.morphology import lemma
from agent.language.topics import mentions
from agent.language.words import texts

Key = TypeVar("Key")


def holding(words: Collection[str], lines: Mapping[Key, str]) -> list[Key]:
    """Those that hold the most of the words."""
    wanted = set(map(lemma, words))
    counts = {key: len(wanted.intersection(map(lemma, texts(line)))) for key, line in lines.items() if wanted}
    most = max(counts.values(), default=0)
    return [key for key, count in counts.items() if count and count == most]


def about(words: Sequence[str], lines: Mapping[Key, str]) -> list[Key]:
    """The same, or else those that touch the subject. For a few lines only."""
    return holding(words, lines) or [key for key, line in lines.items() if words and mentions(line, (" ".join(words),))]
