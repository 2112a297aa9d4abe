"""Measures how well a language model judges, which sets how much its verdict counts."""

from collections.abc import Iterator
from pathlib import Path

from agent.games.decade.judge.findings import Case
from agent.games.decade.judge.model_opinion import chance_shown, lead_in, question
from agent.games.decade.judge.speakers import Said
from agent.games.extras import JudgingTest, Score
from agent.llm import grades
from agent.llm.backend import Backend
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from prompts import load
from rules.decade.cards import Emotion

EXAM = "judging yes or no"
_GIVE_UP = 3  # failures in a row


def trials() -> Iterator[tuple[Case, bool]]:
    for trial in load("decade/trials")["trials"]:
        scene = tuple(Said(*line.split(": ", 1)) for line in trial["lines"])
        yield Case("Sam", Emotion(trial["emotion"]), scene), trial["shown"]


async def grade(llm: LanguageModel) -> tuple[int, int]:
    """Right answers, and out of how many. Each counts by its odds, since it is the odds that are used.

    An unreadable reply is wrong, and a run of them raises `LanguageModelUnavailable`.
    """
    right, failures = 0.0, 0
    cases = list(trials())
    for case, shown in cases:
        lines = [said for said in case.scene if said.speaker == case.player or lead_in(llm)]
        try:
            chance = await chance_shown(llm, question(case, lines))
        except LanguageModelUnavailable:
            if (failures := failures + 1) == _GIVE_UP:
                raise
        else:
            right, failures = right + (chance if shown else 1 - chance), 0
    return round(right), len(cases)


def shipped(name: str) -> Score | None:
    right = load("decade/judging")["measured"].get(name)
    return None if right is None else (right, len(list(trials())))


JUDGING_TEST = JudgingTest(grade, shipped)


def known_share(backend: Backend, file: Path) -> float | None:
    """As shipped for a catalogued model, or as found earlier on this computer."""
    if (model := backend.catalogued) and (score := shipped(model.name)):
        return score[0] / score[1]
    return grades.recalled(backend, file, EXAM)


async def share(llm: LanguageModel, file: Path) -> float:
    """Of the trials that it gets right. A model is tried once, and remembered."""
    backend = llm.answering
    if (known := known_share(backend, file)) is not None:
        return known
    right, out_of = await grade(llm)
    grades.remember(backend, file, right / out_of, EXAM)
    return right / out_of
