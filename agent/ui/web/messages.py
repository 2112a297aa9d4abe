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

Panel = Literal["menu"] | int | None
"""The menu, or the position of a line that is to be reworded."""


class Hello(Frozen):
    key: Short
    code: Short = ""
    watching: bool = False  # it would be a TV, and not a seat


class Numbered(Frozen):
    """The query of a message."""

    number: int


class Sound(Frozen):
    """The query of some sound, whose body is mono, little-endian and 16-bit."""

    rate: Annotated[int, Field(ge=_LOWEST_RATE, le=_HIGHEST_RATE)]
    stream: Annotated[str, StringConstraints(min_length=1, max_length=100)]
    position: Annotated[int, Field(ge=0, lt=2**40)]
    pushed: bool


class Download(Frozen):
    what: Literal["keepsake", "printable"]
    save: Short = ""
    game: Short = ""
    players: Annotated[int, Field(ge=0, le=99)] = 0


class FromForm(Frozen):
    form: Short = ""  # its id, which the answer repeats


class Press(FromForm):
    do: Literal["press"]
    ticket: Short
    answers: Annotated[dict[Short, Annotated[list[Words], Field(max_length=200)]], Field(max_length=400)] = {}


class Say(Frozen):
    do: Literal["say"]
    text: Words
    speaker: Short = ""  # whose seat the board was showing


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


class Open(Frozen):
    do: Literal["open"]
    panel: Panel


class Join(FromForm):
    do: Literal["join"]
    name: Words


class Sit(Frozen):
    """The board is to show this player's buttons."""

    do: Literal["sit"]
    player: Short
    looking: bool = False


class Free(Frozen):
    do: Literal["free"]
    player: Short


class Admit(Frozen):
    """The board's answer to a phone that has asked for this seat."""

    do: Literal["admit"]
    player: Short
    agreed: bool


class NewCode(Frozen):
    do: Literal["new_code"]


class Leave(Frozen):
    do: Literal["leave"]


class Order(FromForm):
    """From the home page."""

    do: Literal["start", "resume", "rename", "restore", "delete", "device", "test", "language", "close"]
    subject: Words = ""  # which game, save, device or server
    value: Words = ""


Message = Press | Say | Amend | Pick | Hold | Open | Join | Sit | Free | Admit | NewCode | Leave | Order
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])
