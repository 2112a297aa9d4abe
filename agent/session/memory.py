"""What is remembered beside the rules' state. Each key is declared once, and its name and JSON are the save format."""

import re
from collections.abc import Mapping
from copy import copy
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from pydantic import JsonValue, TypeAdapter

from rules.game import Name, Verbatim, Words

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
_DIGEST = "digest/N"
Held = Mapping[str, JsonValue]
"""Notes, or an entry's gist, as they are saved."""


class Key(Generic[T]):
    """Every string in its type has one of the markers in rules/game.py, which is how the X-card finds it."""

    def __init__(self, name: str, hint: "TypeForm[T]", default: T) -> None:
        self.name, self.hint, self.default = name, hint, default

    def of(self, held: Held) -> T:
        saved = held.get(self.name)
        return self.default if saved is None else self._adapter.validate_python(saved)

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json", by_alias=True)

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.hint)


class Note(Key[T]):
    """It lasts until it is changed or undone. A name that ends in "/N" is that of a family."""

    def numbered(self, number: int) -> Self:
        member = copy(self)
        member.name, member._adapter = f"{self.name.removesuffix('N')}{number}", self._adapter
        return member


class Gist(Key[T]):
    """It is picked out of one line, and is struck with it."""

    def put(self, gist: dict[str, JsonValue], value: T) -> None:
        gist[self.name] = self.dump(value)

    def is_in(self, gist: Held) -> bool:
        return self.name in gist

    def alone(self, gist: Held) -> dict[str, JsonValue]:
        """The gist without its other keys."""
        return {self.name: gist[self.name]} if self.name in gist else {}


class DraftGist(Gist[T]):
    """Words that are meant for the game, but may not be in it yet."""


class LineGist(Gist[T]):
    """The heard line itself, or a part of it, which gives the game no words."""


class Digest(Note[T]):
    """Made from the story since the position that is its number, so it goes when any of that is struck."""

    def __init__(self, hint: "TypeForm[T]", default: T) -> None:
        super().__init__(_DIGEST, hint, default)


def is_digest(name: str) -> bool:
    return family(name) == _DIGEST


def family(name: str) -> str:
    """
    >>> family("year/10"), family("floor")
    ('year/N', 'floor')
    """
    return re.sub(r"/\d+$", "/N", name)


def keys_in(module: ModuleType) -> tuple[Key[Any], ...]:
    return tuple(each for each in vars(module).values() if isinstance(each, Key))


SETUP = "setup"  # the name of the interview's note, whose type is each game's own
ANSWERED_UP_TO = Note("answered_up_to", int, 0)  # the position of the latest talk that we have replied to

READ_AS = LineGist("read_as", Words, "")  # the words that the line was taken for, together with the one before
REST = LineGist("rest", tuple[Words, ...], ())  # commands that wait for our question about the one before them
ALIAS = LineGist("alias", tuple[Words, Name] | None, None)  # some misheard words, and the name that they now are
REPLACES = Gist("replaces", int | None, None)  # the position of the line that it completes or corrects
DICTATED = DraftGist("dictated", tuple[Words, ...], ())  # the words in it that went into the game
MADE_FROM = DraftGist("made_from", tuple[tuple[int, Words], ...], ())  # earlier lines, with what each was reworded as
TOPICS = Gist("topics", tuple[Verbatim, ...], ())  # those that it ruled out, which is all that is kept of it
TO = Gist("to", Name | None, None)  # the NPC that it was said to
