"""What every game answers: what may be done, what follows from it, and what everyone may see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, JsonValue, TypeAdapter

State = TypeVar("State")
Event = TypeVar("Event")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        # As `model_copy` does it, in little over half the time, since every event copies the state level by level.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", self.__dict__ | changes)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", self.__pydantic_private__ and dict(self.__pydantic_private__))
        return copy


class Refused(Exception):
    """The rules forbid a command. The message is for the table: the reason, and what is possible instead."""

    def __init__(self, message: str = "", code: StrEnum | None = None) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Form:
    """A command that is legal now: who may give it, and the values that each of its slots may take."""

    kind: str
    by: str | None = None
    slots: Mapping[str, Sequence[JsonValue]] = field(default_factory=dict)


class Decision(Generic[State, Event]):
    """A decision in the making: each step sees the state that the steps before it left."""

    def __init__(self, state: State, apply: Callable[[State, Event], State]) -> None:
        self.state, self._apply = state, apply
        self.events: list[Event] = []

    def emit(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = self._apply(self.state, event)


@dataclass(frozen=True)
class Rules(Generic[State]):
    """Only `decide` refuses, and only `apply` makes a new state."""

    start: State
    decide: Callable[[State, Any], Sequence[Frozen]]
    apply: Callable[[State, Any], State]
    legal: Callable[[State], list[Form]]
    public: Callable[[State], dict[str, JsonValue]]
    avoid: Callable[[State], tuple[str, ...]]  # topics that the table has ruled out
    commands: TypeAdapter[Any]
    events: TypeAdapter[Any]
    chapter: str  # what play is divided into, such as "year"
    chapters: Callable[[State], int]  # how many have ended
    elapse: Callable[[State, int], State] | None = None  # the state some seconds later, in a game that has a clock


def listed(words: Sequence[str], last: str = "and") -> str:
    """
    >>> listed(["Heart", "Skill", "Luck"], "or")
    'Heart, Skill or Luck'
    """
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
