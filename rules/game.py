"""What every game answers: what may be done, what follows from it, and what everyone may see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cache, cached_property
from types import UnionType
from typing import Annotated, Any, Generic, Self, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, JsonValue, TypeAdapter, ValidationError

State = TypeVar("State")
Event = TypeVar("Event")


@dataclass(frozen=True)
class OwnWords:
    """Marks text in the players' own words, which the X-card can strike."""

    stand_in: str = ""  # the key in prompts/safety/stand_ins.toml of what then replaces it; with none, it is left blank


class Text(Enum):
    """Marks every other string in a command, an event or a note."""

    OWN_NAME = auto()  # a name as the players gave it, which can be struck too
    NAME = auto()  # refers to someone by such a name, so it changes if that is struck
    VERBATIM = auto()  # never struck: a voice, a file, a topic to avoid, or a key of our own


Words = Annotated[str, OwnWords()]
OwnName = Annotated[str, Text.OWN_NAME]
Name = Annotated[str, Text.NAME]
Verbatim = Annotated[str, Text.VERBATIM]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. Each value must be of its field's type already: nothing is converted."""
        for name, value in changes.items():
            if type(value) not in _classes(type(self), name) and not _fits(type(self), name, value):
                raise TypeError(f"{type(self).__name__}.{name} can't be {value!r}")
        # As `model_copy` does it, in little over half the time, since every event copies the state level by level.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", self.__dict__ | changes)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", self.__pydantic_private__ and dict(self.__pydantic_private__))
        return copy


@cache
def _classes(model: type[Frozen], name: str) -> frozenset[object]:
    """Most values are of a class that their field names outright, and so need no validator."""
    if name not in model.model_fields:
        raise TypeError(f"{model.__name__} has no field {name!r}")
    hint = model.model_fields[name].annotation
    arms = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return frozenset(get_args(arm)[0] if get_origin(arm) is Annotated else arm for arm in arms)


@cache
def _validator(model: type[Frozen], name: str) -> Callable[..., object]:
    hint: Any = model.model_fields[name].annotation
    return TypeAdapter(hint).validator.validate_python


def _fits(model: type[Frozen], name: str, value: object) -> bool:
    try:
        valid = _validator(model, name)(value, strict=True)
    except ValidationError:
        return False
    return valid is value or valid == value  # Even a strict validator makes a model out of a dict.


class Refused(Exception):
    """The rules forbid a command. The message is for the table: the reason, and what is possible instead."""

    def __init__(self, message: str, code: StrEnum) -> None:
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
    command: Any  # the union of its commands' types
    event: Any
    chapter: str = "round"  # what play is divided into, such as "year"
    chapters: Callable[[State], int] = lambda _state: 0  # how many have ended
    elapse: Callable[[State, int], State] | None = None  # the state some seconds later, in a game that has a clock

    @cached_property
    def commands(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.command)

    @cached_property
    def events(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.event)


def listed(words: Sequence[str], last: str = "and") -> str:
    """
    >>> listed(["Heart", "Skill", "Luck"], "or")
    'Heart, Skill or Luck'
    """
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
