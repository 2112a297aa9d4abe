"""The kinds of value that every game's table file holds, and their limits."""

from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from agent.storage.hints import did_you_mean
from agent.understanding.words import texts
from rules.game import listed

LONGEST_NAME, LONGEST_ANSWER, MOST_NAMES = 40, 400, 50


def spelled_as(*known: StrEnum | str) -> BeforeValidator:
    def respell(value: object) -> object:
        if match := next((name for name in known if texts(name) == texts(str(value))), None):
            return match
        raise ValueError(f'"{value}" is not {listed(known, "or")}.{did_you_mean(str(value), known)}')

    return BeforeValidator(lambda value: value if value is None else respell(value))


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _nameable(name: object) -> object:
    if isinstance(name, str) and not texts(name):
        raise ValueError("a name needs a word that can be said")
    return name


Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), BeforeValidator(_nameable)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_ANSWER)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_as_list), Field(max_length=MOST_NAMES)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list), Field(max_length=200)]
