"""What can be meant while any game is being set up."""

from collections.abc import Mapping
from typing import Any, Self

from agent.dialogue.intent import FreeWords, Intent, Query, Request
from rules.game import Frozen, Name, Verbatim, Words

_FORMS = "the set-up forms"


class Answer(Intent):
    """Whatever is said to the open question."""

    on_a_page = _FORMS
    text: FreeWords = None


class Choose(Intent):
    """An answer that any question may get, such as "surprise me"."""

    on_a_page = _FORMS
    choice: str
    words: Request = ""  # "one" and "two" may be places in a list that was offered


class Value(Frozen):
    slot: Verbatim
    text: Words


class Tell(Intent):
    """Answers that were picked out of a line, to the open question or to any other."""

    on_a_page = _FORMS
    values: tuple[Value, ...] = ()
    whose: FreeWords = None
    correcting: bool = False
    line: Request = ""


class Reseat(Intent):
    """The whole list of players, in place of one that was misheard. With none, they are asked for again."""

    on_a_page = "the buttons that add and remove a player"
    names: tuple[Words, ...] = ()


class Unplaced(Intent):
    """It may have been meant as an answer, but we can't tell which."""

    on_a_page = _FORMS


class Describe(Query):
    on_a_page = "the hint under each option"
    option: Verbatim


class Recall(Query):
    """What has been settled so far?"""

    on_a_page = "the lobby, and the forms as they are filled in"
    about: FreeWords = None
    whose: FreeWords = None


class Spell(Intent):
    on_a_page = "the button that renames a player"
    text: FreeWords = None
    letter: FreeWords = None  # "Zoey with a Y": the name has it already
    who: str | None = None


class Confer(Intent):
    on_a_page = "the forms, which wait"


# Only on the pages


class TakeSeat(Intent):
    label = "Add a player"
    name: FreeWords = None


class RenamePlayer(Intent):
    label = "Rename a player"
    who: Name = ""
    name: FreeWords = None


class RemovePlayer(Intent):
    label = "Remove a player"
    who: Name = ""


class _Form(Intent):
    answers: dict[str, Any] = {}

    def given(self, slots: Mapping[str, object]) -> Self:
        return self.but(answers=dict(slots))


class SendSheet(_Form):
    """One player's form."""

    label = "I'm ready"


class ReopenSheet(Intent):
    label = "Change my character"


class FillIn(_Form):
    """The table's form, which starts play once everyone is ready."""

    label = "Start the game"


class StopWaiting(Intent):
    label = "Start without waiting"


class PutOffStart(Intent):
    label = "Don't start yet"
