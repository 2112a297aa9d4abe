"""What the Facilitator remembers, beside the rules' state."""

from typing import Annotated, Literal

from pydantic import Field

from agent.session.memory import Gist, Note
from agent.session.transaction import PublicTransaction
from rules.game import Frozen, Name, Words
from rules.hearts.events import Event


class Floor(Frozen):
    who: Name
    events: tuple[Event, ...]  # to be told once they have finished


class Scene(Frozen, populate_by_name=True):
    npc: Name
    pcs: Annotated[tuple[Name, ...], Field(validation_alias="with", serialization_alias="with")]


class CardChange(Frozen):
    who: Name
    card: Words
    on: bool


DeedKind = Literal["deal", "stunt"]
LifeEffect = Literal["set", "lose", "gain"]


class LifeChange(Frozen):
    who: Name
    life: int
    how: LifeEffect


Change = CardChange | LifeChange

FLOOR = Note("floor", Floor | None, None)
SCENE = Note("scene", Scene | None, None)
OWN_SCENE = Note("own_scene", tuple[Name, ...], ())  # the cast of one that has no NPC
TELLING = Note("telling", Name | None, None)  # who has been asked how they took control, and has yet to say
EPILOGUE = Note("epilogue", tuple[Name, ...], ())  # the players who have yet to give theirs
FIELD = Note("field", tuple[tuple[int, tuple[Change, ...]], ...], ())  # our plays and corrections, by position
FIELD_TOLD = Gist("field", tuple[Change, ...], ())  # a player's
DEED = Gist("deed", tuple[Name, DeedKind] | None, None)  # who tried it
BYSTANDER = Gist("bystander", bool, False)  # its words are someone whom we were asked to play
DEED_RETURNED = Note("deed_returned", int, 0)  # the position of the latest that has come back
DUEL_OPENED = Note("duel_opened", int, 0)  # a position in the journal
LULL_FILLED = Note("lull_filled", int, -1)  # likewise
ENDED = Note("ended", int | None, None)  # how many Duels there had been at the finale
TRAP_SPRUNG = Note("trap_sprung", bool, False)  # and the NPC has yet to react
OPEN_CONSEQUENCE = Note("open_consequence", int | None, None)  # its detail has yet to be named, or agreed
KEPT = Note("kept", tuple[Name, ...], ())  # those who have turned down this Duel's swap or change of move
PUT_OFF = Note("put_off", bool, False)  # what follows the Duel is told once they have all chosen
NEWCOMERS = Note("newcomers", tuple[Name, ...], ())  # latecomers who have yet to send their form
FIXED_PLAN = Note("fixed_plan", bool, False)  # a table file gave the Duels


def floor_holder(tx: PublicTransaction) -> str | None:
    floor = tx.recall(FLOOR)
    return floor.who if floor else None


def epilogue_player(tx: PublicTransaction) -> str | None:
    return next(iter(tx.recall(EPILOGUE)), None)
