"""Cuts a line into passages that are short enough to quote."""

import re

from agent.language.words import sentences

MOST_WORDS = 20

_FEWEST_WORDS = 4
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St)\.$")
# Where to cut a long sentence, best first.
_JOINTS = (
    re.compile(r"(?<=[;:—–])\s+|(?<=,)\s+(?=(?:but|and|so|because|while)\b)|\s+(?=but\b)"),
    re.compile(r"(?<=,)\s+"),
    re.compile(r"\s+(?=(?:and|so|because|when|while|i|I)\b)"),
    re.compile(r"\s+"),
)


def passages(line: str) -> list[str]:
    """Exact substrings, in order. A very short sentence stays with its neighbour, as it means little alone.

    >>> passages("Jealous? Me? Don't be silly. It must be lovely, having so much talent.")
    ["Jealous? Me? Don't be silly.", 'It must be lovely, having so much talent.']
    """
    spans: list[tuple[int, int]] = []
    end = 0
    for part in (clause for sentence in sentences(line) for clause in _clauses(sentence)):
        start = line.index(part, end)
        end = start + len(part)
        if spans and _belong_together(line[slice(*spans[-1])], part):
            start = spans.pop()[0]
        spans.append((start, end))
    return [line[start:end] for start, end in spans]


def _belong_together(first: str, second: str) -> bool:
    lengths = len(first.split()), len(second.split())
    return sum(lengths) <= MOST_WORDS and (min(lengths) < _FEWEST_WORDS or bool(_TITLE.search(first)))


def _clauses(sentence: str) -> list[str]:
    if len(sentence.split()) > MOST_WORDS:
        for joint in _JOINTS:
            cuts = [cut for cut in joint.finditer(sentence) if 0.2 < cut.start() / len(sentence) < 0.8]
            if cuts:
                cut = min(cuts, key=lambda cut: abs(cut.start() - len(sentence) / 2))
                return _clauses(sentence[: cut.start()]) + _clauses(sentence[cut.end() :])
    return [sentence]
