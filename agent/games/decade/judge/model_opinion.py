"""Has a language model weigh the evidence for a claim, and say what it sees."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import create_model

from agent.games.decade.judge.findings import Finding, Said
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from prompts import fill, load
from rules.decade.cards import FACES, Emotion

_MOST_LINES, _LONGEST_LINE, _LONGEST_QUOTE = 24, 40, 24  # lines, words, words: under 1,500 tokens in all
_TOKENS, _WITHIN = 60, 120.0


@dataclass(frozen=True)
class Case:
    player: str
    emotion: Emotion
    scene: tuple[Said, ...]
    card: int = 1  # 2 for their second of this emotion
    final: bool = field(default=True, compare=False)  # the Scene is over


@dataclass(frozen=True)
class Opinion:
    shown: bool
    quote: str  # the player's own words, whatever the model wrote
    feeling: str


def shortlist(case: Case, finding: Finding, *, brief: bool) -> tuple[Said, ...]:
    """The best moments. A model that reads quickly also gets the talk around them."""
    best = [at for at, said in enumerate(case.scene) if said.speaker == case.player and _moment_in(said, finding)]
    if brief:
        return tuple(Said(case.player, moment) for moment in finding.moments[:2])
    nearest = sorted(range(len(case.scene)), key=lambda at: min((abs(at - each) for each in best), default=-at))
    return tuple(case.scene[at] for at in sorted(nearest[:_MOST_LINES]))


async def weigh(
    llm: LanguageModel, case: Case, finding: Finding, lines: tuple[Said, ...], first: str = ""
) -> Opinion | None:
    """`first` is the moment that an earlier card took. Raises MindUnavailable."""
    if not (own := [said for said in lines if said.speaker == case.player]):
        return None
    book, numbers = load("decade/judging")["model"], iter(range(1, len(own) + 1))
    labels = [f"{next(numbers)}. {case.player}" if said.speaker == case.player else said.speaker for said in lines]
    scene = "\n".join(
        f"{label or 'Someone'}: {_clipped(said.text, _LONGEST_LINE)}" for label, said in zip(labels, lines, strict=True)
    )
    values = {"scene": scene, "player": case.player, "emotion": case.emotion}
    second = fill(book["second"], {"first": first}) if first else ""
    user = fill(book["user"], values | {"pick": fill(book["pick"], values | {"second": second}) if own[1:] else ""})
    system = fill(book["system"], {"emotions": "\n".join(f"{name}: {face.sense}" for name, face in FACES.items())})
    literal: Any = Literal
    places, emotions = tuple(range(1, len(own) + 1)), ("none", *(emotion.value for emotion in Emotion))
    schema = create_model("Opinion", line=(literal[places], ...), emotion=(literal[emotions], ...), feeling=(str, ...))
    said = dict(await llm.structured(Prompt(system, user, _TOKENS, 0.0, 1), schema, within=_WITHIN, background=True))
    line = own[said["line"] - 1]
    quote = _moment_in(line, finding) or _clipped(line.text, _LONGEST_QUOTE)
    return Opinion(said["emotion"] == case.emotion, quote, said["feeling"])


def _moment_in(said: Said, finding: Finding) -> str | None:
    return next((moment for moment in (finding.quote, *finding.moments) if moment and moment in said.text), None)


def _clipped(text: str, most: int) -> str:
    """
    >>> _clipped("It is  all mine", 3)
    'It is  all'
    """
    rest = text.split(maxsplit=most)[most:]
    return text.removesuffix(rest[0] if rest else "").strip()
