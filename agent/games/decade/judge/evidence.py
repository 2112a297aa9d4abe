"""The moments at which some lines show an emotion, and how much they add up to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from agent.games.decade.judge.emotions import Line
from agent.language.morphology import lemma
from agent.language.words import texts
from rules.decade.cards import Emotion

_EVEN = 0.16  # The strength at which a claim is as likely true as not, among `_USUAL_LINES`.
_USUAL_LINES = 3
_PER_LINE = 0.5  # The more that is said, the likelier it is that something sounds right by chance.
_SUMMARISED = 0.7
_BORNE_OUT = 4  # Naming a feeling shows nothing, but multiplies the odds of whatever does hint at it.
_ANNOUNCED_WORDS = 8
_APART = 3  # Passages, before one speech holds two moments.
_REPEATED = 0.6
_SHORTEST_WORD = 4  # letters; shorter words are mostly grammar


@dataclass(frozen=True)
class Sign:
    text: str
    strength: float
    summary: bool
    line: int
    place: int

    @property
    def announced(self) -> bool:
        """As in "My character is jealous", which says that it happened and explores nothing."""
        return self.summary and len(self.text.split()) <= _ANNOUNCED_WORDS


def moments(lines: Sequence[Line], emotion: Emotion, speaker: str, most: int) -> list[Sign]:
    """Best first, and no two alike."""
    name = set(texts(speaker))
    found, lift = [], _BORNE_OUT if namings(lines, emotion) else 1
    for number, line in enumerate(lines):
        for place, passage in enumerate(line):
            stance = passage.disowned.get(emotion)
            # Some players speak of their own character as "Vonda", or as "my character" and then "she".
            narrated = bool(stance and (stance.who in name or (passage.summary and stance.who in ("he", "she"))))
            if (stance and not narrated) or passage.named:
                continue
            summary, strength = passage.summary or narrated, passage.strengths[emotion]
            strength = lift * strength / (lift * strength + 1 - strength)
            strength = max(strength, _EVEN / _SUMMARISED * narrated) * (_SUMMARISED if summary else 1)
            found.append(Sign(passage.text, strength, summary, number, place))
    best: list[Sign] = []
    for moment in sorted(found, key=lambda moment: (moment.announced, -moment.strength)):
        if len(best) < most and not any(_same(moment, better) for better in best):
            best.append(moment)
    return best


def namings(lines: Sequence[Line], emotion: Emotion) -> list[str]:
    """Where the speaker says that they feel it, and no more."""
    passages = (passage for line in lines for passage in line)
    return [each.text for each in passages if emotion in each.named and emotion not in each.disowned]


def likelihood(strength: float, lines: int) -> float:
    """That the emotion was shown, if the best of so many lines is this strong."""
    even = _EVEN / (1 - _EVEN) * math.pow(max(1, lines / _USUAL_LINES), _PER_LINE)
    return strength / (strength + (1 - strength) * even)


def _same(one: Sign, other: Sign) -> bool:
    if one.line == other.line and abs(one.place - other.place) < _APART:
        return True
    first, second = _lemmas(one.text), _lemmas(other.text)
    return len(first & second) >= _REPEATED * min(len(first), len(second))


def _lemmas(text: str) -> set[str]:
    words = texts(text)
    return {lemma(word) for word in words if len(word) >= _SHORTEST_WORD} or set(words)
