"""The kinds of value that every game's table file and interview hold, and their limits."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from agent.language.dictation import LONGEST_ANSWER, LONGEST_NAME
from agent.language.words import plain, texts
from agent.storage.errors import did_you_mean
from rules import game
from rules.game import Frozen, listed

MOST_NAMES, MOST_TEXTS = 50, 200


def spelled_as(*known: StrEnum | str) -> BeforeValidator:
    def respell(value: object) -> object:
        if match := next((name for name in known if texts(name) == texts(str(value))), None):
            return match
        raise ValueError(
            f'"{str(value)[:LONGEST_ANSWER]}" is not {listed(known, "or")}.{did_you_mean(str(value), known)}'
        )

    return BeforeValidator(lambda value: value if value is None else respell(value))


def among(name: str, known: Iterable[str]) -> str | None:
    """The known spelling. Accents and the shape of an apostrophe count only where they tell two names apart.

    >>> among("zoe o'neil", ["Zoë O'Neil"]), among("zoe", ["Zoë", "Zoe"]), among("Zed", ["Zoe"])
    ("Zoë O'Neil", 'Zoe', None)
    """
    alike = [each for each in known if plain(each) == plain(name)]
    return next((each for each in alike if each.casefold() == name.casefold()), alike[0] if len(alike) == 1 else None)


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _nameable(name: object) -> object:
    if isinstance(name, str) and not texts(name):
        raise ValueError("a name needs a word that can be said")
    return name


Name = Annotated[game.OwnName, StringConstraints(max_length=LONGEST_NAME), BeforeValidator(_nameable)]
Text = Annotated[game.Words, StringConstraints(max_length=LONGEST_ANSWER)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_as_list), Field(max_length=MOST_NAMES)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list), Field(max_length=MOST_TEXTS)]
Mention = Annotated[Name, game.Text.NAME]  # of someone who has an entry of their own
FileName = Annotated[Text, game.Text.VERBATIM]
VoiceFile = Annotated[FileName | None, Field(exclude=True)]  # It is read once, and no save holds its name.
Topics = Annotated[Texts, game.Text.VERBATIM]


class DraftPlayer(Frozen):
    name: Name
    voice: VoiceFile = None
