"""What a game says of its story's shape. The rest is the same for every game."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

OPEN = sys.maxsize
Voices = Mapping[str | None, str]
"""The character of each speaker who has a part, or "" if that can't be told. None is an unknown voice."""


@dataclass(frozen=True)
class Dispute:
    """Someone contested what had just been said."""

    made: int  # positions
    settled: int
    challenger: str  # characters
    defender: str
    upheld: bool  # True too while it is open, since the statement isn't yet so
    statement: int | None = None


@dataclass(frozen=True)
class Part:
    """A Scene or a Duel."""

    kind: Literal["scene", "duel"]
    chapter: int  # its year, or the number of its Duel
    start: int  # positions, both included
    end: int
    title: str  # as it would come after "in"
    cast: tuple[str, ...]  # If there are just two, each is the other's "you".
    voices: tuple[tuple[int, Voices], ...]  # each with the position that it holds from
    ruled: tuple[str, ...] = ()  # sentences for what the rules settled
    disputes: tuple[Dispute, ...] = ()
    date: str = ""
    npcs: tuple[tuple[str, int], ...] = ()  # those of the cast who are, each with where it came in

    def cast_at(self, position: int) -> list[str]:
        return [name for name in self.cast if dict(self.npcs).get(name, 0) <= position]

    def voice_of(self, speaker: str | None, position: int) -> str | None:
        return next((each for at, each in reversed(self.voices) if at <= position), self.voices[0][1]).get(speaker)


@dataclass(frozen=True)
class Outline:
    parts: Sequence[Part] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # the character behind each way to name one
    pronouns: Mapping[str, str] = field(default_factory=dict)
    nicknames: Mapping[str, str] = field(default_factory=dict)  # whom "Mum" or "barman" may call
    facts: Callable[[], Sequence[str]] = tuple  # sentences that the game holds for itself, such as those on sheets
