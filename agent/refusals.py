"""How a line can come to nothing, beyond what the rules forbid."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from rules.game import Refused


class Cause(StrEnum):
    """The code of a refusal that is ours. Each game's rules have their own, in `reasons.py`."""

    NOT_NOW = auto()
    NOT_YOURS = auto()  # it is another player's, the Host's or the table's to do
    NOT_HELD = auto()
    NO_SUCH_THING = auto()
    INCOMPLETE = auto()  # a name, a number or a choice is missing
    OUT_OF_RANGE = auto()  # too long, too many, or negative
    NAME_TAKEN = auto()
    NOT_AN_ANSWER = auto()
    INVALID = auto()  # a table file couldn't hold it
    UNAVAILABLE = auto()  # it is switched off, or we can't do it
    STALE = auto()  # play has moved on from a button or a caption


@dataclass(frozen=True)
class Private:
    """For one player alone, and so in no journal or output. With no text, it ends their look."""

    to: str
    shown: str = ""
    spoken: str = ""  # for headphones; empty if they aren't wanted


class NotAnAnswer(Refused):
    """Refused if it seems to have been said to us. Otherwise, or with no message, it is just talk."""

    def __init__(self, message: str) -> None:
        super().__init__(message, Cause.NOT_AN_ANSWER)


class FieldFaults(Refused):
    """What is wrong with a form, by the slot of each field. A page shows each beside its field."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__(" ".join(dict.fromkeys(faults.values())), Cause.INVALID)
        self.faults = dict(faults)


class FinalRefusal(Refused):
    """The words are not read in some other way instead."""


class PrivateRefusal(FinalRefusal):
    """Its reason lies in a hidden hand, so the table hears none. Nor may anything that we ask depend on it."""

    def __init__(self, message: str, reason: Private) -> None:
        super().__init__(message, Cause.NOT_HELD)
        self.reason = reason
