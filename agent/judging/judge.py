"""Finds the evidence for a claim in what was said, and suggests whether to keep the card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from agent.judging.probe import Probe
from agent.judging.reading import Passage, read_line
from rules.decade.cards import Emotion

JUDGE_MODEL = "minilm"

Suggestion = Literal["keep", "doubt", "unsure"]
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
_KEEP, _DOUBT = 0.3, 0.2


class Said(NamedTuple):
    speaker: str | None
    """None if the voice is unknown."""
    text: str


@dataclass(frozen=True)
class Finding:
    suggestion: Suggestion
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
        def best(lines: list[str]) -> list[Passage]:
            found = [max(read, key=lambda p: p.strengths[emotion]) for read in map(self._read, lines) if read]
            return sorted(found, key=lambda p: -p.strengths[emotion])

        own = best([said.text for said in scene if said.speaker == player])
        unknown = best([said.text for said in scene if said.speaker is None])
        if not own:
            why: Why = "unknown_speakers" if unknown else "little_heard"
            return Finding("unsure", None, why, 0.5, moments=tuple(p.text for p in unknown[:3]))
        moments = tuple(p.text for p in own[:3])
        strength = own[card - 1].strengths[emotion] if len(own) >= card else 0.0
        if strength >= _KEEP:
            return Finding("keep", own[card - 1].text, "shown", strength, moments=moments)
        if strength >= _DOUBT:
            return Finding("unsure", own[card - 1].text, "hinted", strength, moments=moments)
        return Finding("doubt", None, "one_moment" if card > 1 else "nothing", strength, moments=moments)
