"""All that a page can send."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, TypeAdapter

from agent.storage.text import LONGEST_LINE
from rules.game import Frozen

LARGEST = 100_000  # bytes
LONGEST_SOUND = 3  # seconds
_LOWEST_RATE, _HIGHEST_RATE = 8_000, 96_000
LARGEST_SOUND = LONGEST_SOUND * _HIGHEST_RATE * 2  # bytes
Words = Annotated[str, StringConstraints(max_length=LONGEST_LINE)]
Short = Annotated[str, StringConstraints(max_length=100)]


class Hello(Frozen):
    key: Short


class Numbered(Frozen):
    """The query of a message."""

    number: int


class Sound(Frozen):
    """The query of some sound, whose body is mono, little-endian and 16-bit."""

    rate: Annotated[int, Field(ge=_LOWEST_RATE, le=_HIGHEST_RATE)]
    stream: Annotated[str, StringConstraints(min_length=1, max_length=100)]
    position: Annotated[int, Field(ge=0, lt=2**40)]
    pushed: bool


class Press(Frozen):
    do: Literal["press"]
    ticket: Short
    answers: Annotated[dict[Short, Annotated[list[Words], Field(max_length=200)]], Field(max_length=100)] = {}


class Say(Frozen):
    do: Literal["say"]
    text: Words


class Amend(Frozen):
    do: Literal["amend"]
    position: int
    text: Words
    speaker: Short = ""


class Pick(Frozen):
    do: Literal["pick"]
    position: int
    ours: bool
    out: bool


class Hold(Frozen):
    do: Literal["hold"]
    down: bool


class Reissue(Frozen):
    do: Literal["reissue"]
    player: Short


Message = Press | Say | Amend | Pick | Hold | Reissue
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])
