"""Reads a file of claims: JSON Lines, each with a player, an emotion and a scene."""

import json
import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from agent.games.decade.judge.findings import Case
from agent.games.decade.judge.speakers import Actor, Said
from agent.importers.table_file import validated
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import LONGEST_LINE, read_text, tidy
from rules.decade.cards import Emotion

MOST_LINES, MOST_ACTORS = 2000, 16  # in one scene
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _emotion(name: object) -> Emotion:
    if (spelled := str(name).strip().capitalize()) not in list(Emotion):
        raise ValueError(f'"{name}" is not one of the twelve emotions.{did_you_mean(str(name), Emotion)}')
    return Emotion(spelled)


_Emotion = Annotated[Emotion, BeforeValidator(_emotion)]


def _shown(text: str) -> str:
    """Nothing that a terminal would obey. Other text is left as it is, so that a quote can be found in it."""
    return tidy(text) if _CONTROL.search(text) else text


_Text = Annotated[str, AfterValidator(_shown)]


class _Line(BaseModel):
    speaker: _Text | None = None
    text: Annotated[str, Field(max_length=LONGEST_LINE), AfterValidator(_shown)]


class _Claim(BaseModel):
    player: Annotated[_Text, Field(min_length=1)]
    emotion: _Emotion
    scene: Annotated[list[_Line], Field(max_length=MOST_LINES)]
    card: Annotated[int, Field(ge=1, le=10)] = 1
    stakes: Annotated[dict[_Text, list[_Emotion]], Field(max_length=MOST_ACTORS)] = {}


def read_cases(path: Path) -> list[Case]:
    """The whole file is checked first, so that a fault never leaves half the answers."""
    cases = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip() and not line.lstrip().startswith(("#", "//", "```")):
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

    def spelled(name: str) -> str:
        return claim.player if name.strip().casefold() == claim.player.strip().casefold() else name.strip()

    scene = tuple(Said(spelled(line.speaker or "") or None, line.text) for line in claim.scene)
    stakes = {spelled(name): tuple(cards) for name, cards in claim.stakes.items()}
    if stakes:  # Without them, we don't know who else was there or what they meant to show.
        stakes = {claim.player: (claim.emotion,)} | stakes
    cast = tuple(Actor(name, stake=cards) for name, cards in stakes.items())
    return Case(claim.player, claim.emotion, scene, claim.card, cast)
