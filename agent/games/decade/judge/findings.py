"""Finds the evidence for a claim in what was said, and suggests whether to keep the card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from agent.games.decade.judge.emotions import read_line
from agent.games.decade.judge.evidence import Line, Sign, likelihood, moments
from agent.games.decade.judge.probe import Probe
from rules.decade.cards import Emotion

JUDGE_MODEL = "mpnet"

Verdict = Literal["keep", "doubt", "unsure"]
Why = Literal[
    "shown",
    "summarised",
    "denied_but_shown",
    "hinted",
    "other_emotion",
    "someone_else",
    "one_moment",
    "denied",
    "nothing",
    "little_heard",
    "unknown_speakers",
]

_REMEMBERED_LINES = 2_000
_KEEP, _DOUBT = 0.5, 0.4  # Likelihoods. Between them we are unsure.
_CLEAR = 0.7  # Before we say that something else was shown, or that someone else showed it.
_MOMENTS = 3
_FEWEST_WORDS = 8


class Said(NamedTuple):
    speaker: str | None
    """None if the voice is unknown."""
    text: str


@dataclass(frozen=True)
class Finding:
    suggestion: Verdict
    quote: str | None
    why: Why
    likelihood: float
    instead: Emotion | None = None
    moments: tuple[str, ...] = ()


class Judge:
    def __init__(self, model: Path) -> None:
        self._read = lru_cache(_REMEMBERED_LINES)(partial(read_line, chances=Probe(model).chances))

    def read(self, text: str) -> None:
        """Do the slow part for a line ahead of any claim. Any thread may call it."""
        self._read(text)

    def find(self, player: str, emotion: Emotion, scene: Sequence[Said], card: int = 1) -> Finding:
        """A second `card` of one emotion needs, and quotes, a second moment."""
        return judge(player, emotion, scene, card, self._read)


def judge(player: str, emotion: Emotion, scene: Sequence[Said], card: int, read: Callable[[str], Line]) -> Finding:
    card = max(1, card)
    own = [read(said.text) for said in scene if said.speaker == player]
    found = moments(own, emotion, player, max(card, _MOMENTS))
    chances = [_chance(moment, len(own)) for moment in found] + [0.0] * card
    chance, texts = chances[card - 1], tuple(moment.text for moment in found)
    if chance >= _KEEP:
        return Finding("keep", texts[card - 1], _manner(found[card - 1], own, emotion), chance, moments=texts)

    unknown = [read(said.text) for said in scene if said.speaker is None]
    maybe = [m.text for m in moments(unknown, emotion, player, _MOMENTS) if _chance(m, len(unknown)) >= _DOUBT]
    little = sum(len(said.text.split()) for said in scene if said.speaker == player) < _FEWEST_WORDS
    if maybe or (unknown and little):
        return Finding("unsure", None, "unknown_speakers", 0.5, moments=tuple(maybe))
    if chance >= _DOUBT:
        why: Why = "summarised" if found[card - 1].summary else "hinted"
        return Finding("unsure", texts[card - 1], why, chance, moments=texts)
    if chances[0] >= _KEEP:
        return Finding("doubt", None, "one_moment", chance, moments=texts)
    if _denies(own, emotion):
        return Finding("doubt", None, "denied", chance, moments=texts)
    if little:
        return Finding("unsure", None, "little_heard", 0.5, moments=texts)
    if _clearest([read(said.text) for said in scene if said.speaker not in (player, None)], [emotion], ""):
        return Finding("doubt", None, "someone_else", chance, moments=texts)
    instead = _clearest(own, [other for other in Emotion if other != emotion], player)
    return Finding("doubt", None, "other_emotion" if instead else "nothing", chance, instead, texts)


def _chance(moment: Sign, lines: int) -> float:
    chance = likelihood(moment.strength, lines)
    return min(chance, _DOUBT) if moment.announced else chance


def _manner(moment: Sign, lines: Sequence[Line], emotion: Emotion) -> Why:
    if moment.summary:
        return "summarised"
    return "denied_but_shown" if _denies(lines, emotion) else "shown"


def _denies(lines: Sequence[Line], emotion: Emotion) -> bool:
    stances = (passage.disowned.get(emotion) for line in lines for passage in line)
    return any(stance and stance.kind == "denied" for stance in stances)


def _clearest(lines: Sequence[Line], emotions: Sequence[Emotion], speaker: str) -> Emotion | None:
    chances = {each: _chance(best, len(lines)) for each in emotions for best in moments(lines, each, speaker, 1)}
    return max((each for each in chances if chances[each] >= _CLEAR), key=chances.__getitem__, default=None)
