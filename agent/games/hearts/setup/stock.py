"""Ready-made worlds, characters and NPCs."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import TypeVar

from agent.games.hearts.setup.draft import DraftCharacter, DraftNpc, DraftWorld
from agent.session.topic_filter import fitting
from prompts import load
from rules.game import Frozen
from rules.hearts.moves import Stat
from rules.hearts.sheet import Stats

Stock = TypeVar("Stock", bound=Frozen)
_NO_FICTION = ("pronouns", "role", "voice", "stats", "special", "finisher")
_CAST = "hearts/cast"


def suitable(ready_made: Sequence[Stock], avoid: tuple[str, ...], rng: Random) -> Iterator[Stock]:
    """Shuffled, without any that touch a topic to avoid."""
    return fitting(rng.sample(ready_made, len(ready_made)), avoid, described)


def described(ready_made: Frozen) -> list[str]:
    """Its fiction, a sentence for each part. A deck is named so often that it must also pass alone."""
    parts = (value if isinstance(value, tuple) else [value] for name, value in ready_made if name not in _NO_FICTION)
    return [getattr(ready_made, "deck", None) or "", " ".join(f"{words}." for part in parts for words in part if words)]


@cache
def worlds() -> tuple[DraftWorld, ...]:
    return tuple(DraftWorld(**world) for world in load(_CAST)["worlds"])


@cache
def characters() -> tuple[DraftCharacter, ...]:
    return tuple(
        DraftCharacter(**sheet | {"stats": Stats.ranked([Stat(stat) for stat in sheet["stats"]])})
        for sheet in load(_CAST)["characters"]
    )


@cache
def npcs(kind: str) -> tuple[DraftNpc, ...]:
    """The rivals, organisers or commentators."""
    return tuple(DraftNpc(**npc) for npc in load(_CAST)[kind])


def friends() -> list[str]:
    return [name for character in characters() for name in character.friends or ()]


def manners(*, friendly: bool) -> list[str]:
    return list(load(_CAST)["friendly_manners" if friendly else "manners"])
