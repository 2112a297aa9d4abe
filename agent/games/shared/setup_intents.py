"""What can be meant while any game is being set up."""

from collections.abc import Mapping
from typing import Any, Self

from agent.dialogue.intent import FreeWords, Intent, Query, Request
from rules.game import Frozen, Verbatim, Words


class Answer(Intent):
    """Whatever is said to the open question."""

    text: FreeWords = None


class Choose(Intent):
    """An answer that any question may get, such as "surprise me"."""

    choice: str
    words: Request = ""  # "one" and "two" may be places in a list that was offered


class Value(Frozen):
    slot: Verbatim
    text: Words


class Tell(Intent):
    """Answers that were picked out of a line, to the open question or to any other."""

    values: tuple[Value, ...] = ()
    whose: FreeWords = None
    correcting: bool = False
    line: Request = ""


class Reseat(Intent):
    """The whole list of players, in place of one that was misheard. With none, they are asked for again."""

    names: tuple[Words, ...] = ()


class Unplaced(Intent):
    """It may have been meant as an answer, but we can't tell which."""


class Describe(Query):
    option: Verbatim


class Recall(Query):
    """What has been settled so far?"""

    about: FreeWords = None
    whose: FreeWords = None


class Spell(Intent):
    text: FreeWords = None
    letter: FreeWords = None  # "Zoey with a Y": the name has it already
    who: str | None = None


class Confer(Intent): ...


class FillIn(Intent):
    """The whole interview as one form."""

    answers: dict[str, Any] = {}

    def given(self, slots: Mapping[str, object]) -> Self:
        return self.model_validate({"answers": slots})
