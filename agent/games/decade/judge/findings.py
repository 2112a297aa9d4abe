"""Finds the evidence for a claim in what was said, and suggests whether to keep the card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from agent.games.decade.judge.context import in_context
from agent.games.decade.judge.emotions import Line, read_line
from agent.games.decade.judge.evidence import Sign, likelihood, moments, namings
from agent.games.decade.judge.probe import FeelingFeatures, Probe, Reading, fitted
from agent.games.decade.judge.speakers import Actor, Said, probable_speakers
from agent.language.words import contains
from rules.decade.cards import Emotion

if TYPE_CHECKING:
    from agent.language.embedding import Vector

JUDGE_MODEL = "mpnet"

Verdict = Literal["keep", "doubt", "unsure"]
Why = Literal[
    "shown",
    "summarised",
    "denied_but_shown",
    "probably_theirs",
    "hinted",
    "named",
    "other_emotion",
    "someone_else",
    "one_moment",
    "denied",
    "nothing",
    "little_heard",
    "unknown_speakers",
]

KEEP, DOUBT = 0.5, 0.4  # Likelihoods. Between them we are unsure.

_REMEMBERED_LINES, _REMEMBERED_SCENES = 2_000, 2
_CLEAR = 0.7  # Before we say that something else was shown, or that someone else showed it.
_MOMENTS = 3
_FEWEST_WORDS = 8  # With fewer, and some voices unknown, we have probably missed the moment.


class Case(NamedTuple):
    player: str
    emotion: Emotion
    scene: tuple[Said, ...]
    card: int = 1
    """A second card of one emotion needs, and quotes, a second moment."""
    cast: tuple[Actor, ...] = ()


@dataclass(frozen=True)
class Finding:
    suggestion: Verdict
    quote: str | None
    why: Why
    likelihood: float
    instead: Emotion | None = None
    moments: tuple[str, ...] = ()


class _Turn(NamedTuple):
    said: Said
    speaker: str | None
    """Known or probable."""
    line: Line


class Judge:
    def __init__(self, read: Callable[[str], Reading], context: "Vector") -> None:
        self._context = context
        self._read = lru_cache(_REMEMBERED_LINES)(lambda text: read_line(text, read))
        self._turns = lru_cache(_REMEMBERED_SCENES)(self._turns_of)

    def read(self, text: str) -> None:
        """Do the slow part for a line ahead of any claim. Any thread may call it."""
        self._read(text)

    def find(self, case: Case) -> Finding:
        return attributed(case, _finding(case, self._turns(case.scene, case.cast)))

    def _turns_of(self, scene: Sequence[Said], cast: Sequence[Actor]) -> list[_Turn]:
        lines = [self._read(said.text) for said in scene]
        speakers = probable_speakers(scene, lines, cast)
        return list(map(_Turn, scene, speakers, in_context(lines, speakers, self._context)))


def load_judge(model: Path) -> Judge:
    arrays, features = fitted(), FeelingFeatures(model)
    probe = Probe(arrays["weights"], arrays["bias"])
    return Judge(lambda text: probe.read(features.of(text)), arrays["context"])


def attributed(case: Case, finding: Finding) -> Finding:
    """A quote whose speaker was only inferred is given as such."""
    heard = (said.text for said in case.scene if said.speaker == case.player)
    inferred = finding.quote and not any(finding.quote in text for text in heard)
    return replace(finding, why="probably_theirs") if inferred else finding


def _finding(case: Case, turns: Sequence[_Turn]) -> Finding:
    player, emotion, card = case.player, case.emotion, max(1, case.card)
    own = [turn.line for turn in turns if turn.speaker == player]
    found = moments(own, emotion, player, max(card, _MOMENTS))
    chances = [_chance(moment, len(own)) for moment in found] + [0.0] * card
    chance, texts = chances[card - 1], tuple(moment.text for moment in found)
    if chance >= KEEP:
        return Finding("keep", texts[card - 1], _manner(found[card - 1], own, emotion), chance, moments=texts)

    unknown = [turn.line for turn in turns if turn.speaker is None]
    maybe = [m.text for m in moments(unknown, emotion, player, _MOMENTS) if _chance(m, len(unknown)) >= DOUBT]
    words = sum(len(turn.said.text.split()) for turn in turns if turn.speaker in (player, None))
    if maybe or (unknown and words < _FEWEST_WORDS):
        return Finding("unsure", None, "unknown_speakers", 0.5, moments=tuple(maybe))
    if chance >= DOUBT:
        why: Why = "summarised" if found[card - 1].summary else "hinted"
        return Finding("unsure", texts[card - 1], why, chance, moments=texts)
    if chances[0] >= KEEP:
        return Finding("doubt", None, "one_moment", chance, moments=texts)
    if named := namings(own, emotion):
        # "I'm scared" may have been played in the voice. Reading out the card can't have been.
        read_out = all(contains(text, emotion) for text in named)
        return Finding("doubt" if read_out else "unsure", None, "named", chance, moments=texts)
    if _denies(own, emotion):
        return Finding("doubt", None, "denied", chance, moments=texts)
    if not words:
        return Finding("unsure", None, "little_heard", 0.5, moments=texts)
    if _clearest([turn.line for turn in turns if turn.said.speaker not in (player, None)], [emotion], ""):
        return Finding("doubt", None, "someone_else", chance, moments=texts)
    instead = _clearest(own, [other for other in Emotion if other != emotion], player)
    return Finding("doubt", None, "other_emotion" if instead else "nothing", chance, instead, texts)


def _chance(moment: Sign, lines: int) -> float:
    chance = likelihood(moment.strength, lines)
    return min(chance, DOUBT) if moment.announced else chance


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
