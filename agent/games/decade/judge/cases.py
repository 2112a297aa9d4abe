"""Reads a file of claims: JSON Lines, each with a player, an emotion and a scene."""

import json
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from agent.games.decade.judge.findings import Said
from agent.games.decade.judge.model_opinion import Case
from agent.importers.table_file import validated
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import LONGEST_LINE, read_text
from rules.decade.cards import Emotion

MOST_LINES = 2000  # in one scene


def _emotion(name: object) -> Emotion:
    if (spelled := str(name).strip().capitalize()) not in list(Emotion):
        raise ValueError(f'"{name}" is not one of the twelve emotions.{did_you_mean(str(name), Emotion)}')
    return Emotion(spelled)


class _Line(BaseModel):
    speaker: str | None = None
    text: Annotated[str, Field(max_length=LONGEST_LINE)]


class _Claim(BaseModel):
    player: Annotated[str, Field(min_length=1)]
    emotion: Annotated[Emotion, BeforeValidator(_emotion)]
    scene: Annotated[list[_Line], Field(max_length=MOST_LINES)]
    card: Annotated[int, Field(ge=1, le=10)] = 1


def read_cases(path: Path) -> list[Case]:
    """The whole file is checked first, so that a fault never leaves half the answers."""
    cases = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                cases.append(_case(json.loads(line)))
        except json.JSONDecodeError as fault:
            raise BadInput(
                f"{path}, line {number}: this is not JSON ({fault.msg}). Put one claim on each line."
            ) from None
        except (ValueError, RecursionError) as fault:
            raise BadInput(f"{path}, line {number}: {fault}") from None
    return cases


def _case(record: object) -> Case:
    if not isinstance(record, dict):
        raise ValueError("this should be an object with a player, an emotion and a scene.")
    claim = validated(_Claim, record)

    def speaker(line: _Line) -> str | None:
        name = (line.speaker or "").strip()
        return claim.player if name.casefold() == claim.player.strip().casefold() else name or None

    return Case(claim.player, claim.emotion, tuple(Said(speaker(line), line.text) for line in claim.scene), claim.card)
