"""What happened. Saves hold these, so their names and fields are a file format.

Each carries its outcome: replaying one needs no ruling, and a changed ruling can't rewrite an old game.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.game import Frozen, Name
from rules.hearts.moves import Growth, Move, Option
from rules.hearts.sheet import Setup, Sheet
from rules.hearts.state import Consequence, Fate, Gift, Roll


class SetUp(Frozen):
    kind: Literal["set_up"] = "set_up"
    setup: Setup


class FateSet(Frozen):
    """The only secret event."""

    kind: Literal["fate_set"] = "fate_set"
    fate: Fate


class DuelOpened(Frozen):
    kind: Literal["duel_opened"] = "duel_opened"
    between: tuple[Name, Name]
    control: Name
    final: bool
    bought: bool = False


class MoveMade(Frozen):
    kind: Literal["move_made"] = "move_made"
    by: Name
    move: Move
    option: Option | None = None
    target: Name | None = None
    roll: Roll | None = None


class DiceRolled(Frozen):
    kind: Literal["dice_rolled"] = "dice_rolled"
    roll: Roll
    virtual: bool


class RollSettled(Frozen):
    kind: Literal["roll_settled"] = "roll_settled"
    roll: Roll


class DriveChanged(Frozen):
    kind: Literal["drive_changed"] = "drive_changed"
    who: Name
    change: int
    paid: bool = False  # spent by choice, not won or lost


class ForwardChanged(Frozen):
    kind: Literal["forward_changed"] = "forward_changed"
    who: Name
    against: Name | None
    used: bool


class ControlTaken(Frozen):
    kind: Literal["control_taken"] = "control_taken"
    who: Name


class Announced(Frozen):
    kind: Literal["announced"] = "announced"
    winner: Name
    why: Literal["asked", "time", "no_drive", "move"]
    locked: bool = False


class Departed(Frozen):
    kind: Literal["departed"] = "departed"
    who: Name


class GiftChanged(Frozen):
    kind: Literal["gift_changed"] = "gift_changed"
    gift: Gift | None


class TurnPassed(Frozen):
    kind: Literal["turn_passed"] = "turn_passed"
    by: Name


class ConsequenceNoted(Frozen):
    kind: Literal["consequence_noted"] = "consequence_noted"
    number: int
    consequence: Consequence


class GrowthOffered(Frozen):
    kind: Literal["growth_offered"] = "growth_offered"
    who: Name
    what: tuple[Growth, ...]


class SheetChanged(Frozen):
    kind: Literal["sheet_changed"] = "sheet_changed"
    sheet: Sheet
    growth: Growth


class DuelEnded(Frozen):
    kind: Literal["duel_ended"] = "duel_ended"
    winner: Name | None
    last: bool


class Seated(Frozen):
    kind: Literal["seated"] = "seated"
    away: tuple[Name, ...]


class GameEnded(Frozen):
    """Between Duels, with none left to play."""

    kind: Literal["game_ended"] = "game_ended"


Event = Annotated[
    SetUp
    | FateSet
    | DuelOpened
    | MoveMade
    | DiceRolled
    | RollSettled
    | DriveChanged
    | ForwardChanged
    | ControlTaken
    | Announced
    | Departed
    | GiftChanged
    | TurnPassed
    | ConsequenceNoted
    | GrowthOffered
    | SheetChanged
    | DuelEnded
    | Seated
    | GameEnded,
    Field(discriminator="kind"),
]
