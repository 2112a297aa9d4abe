"""Ready-made worlds, characters and NPCs."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TypeVar

from agent.facilitating.hearts.setup.draft import DraftCharacter, DraftNpc, DraftWorld
from agent.understanding.topics import mentions
from prompts import load
from rules.game import Frozen
from rules.hearts.moves import Stat
from rules.hearts.sheet import Stats

Stock = TypeVar("Stock", bound=Frozen)
_CAST = "hearts/cast"


def suitable(ready_made: Sequence[Stock], avoid: tuple[str, ...], rng: Random) -> list[Stock]:
    """Shuffled, without any that touch a topic to avoid."""
    shuffled = rng.sample(ready_made, len(ready_made))
    return [each for each in shuffled if not mentions(" ".join(str(value) for _, value in each), avoid)] or shuffled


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
