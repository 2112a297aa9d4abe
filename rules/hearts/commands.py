"""What can be asked of the rules. Chance and the Facilitator's choices arrive here as data."""

from typing import Annotated, Literal

from pydantic import Field

from rules.game import Frozen, Name, OwnName, Words
from rules.hearts.moves import Move, Option, Stat
from rules.hearts.sheet import PlannedDuel, Setup


class Begin(Frozen):
    kind: Literal["begin"] = "begin"
    setup: Setup
    plan: tuple[PlannedDuel, ...]


class TimeToDuel(Frozen):
    kind: Literal["time_to_duel"] = "time_to_duel"
    by: Name
    stat: Stat


class TrapCard(Frozen):
    kind: Literal["trap_card"] = "trap_card"
    by: Name


class Exodia(Frozen):
    kind: Literal["exodia"] = "exodia"
    by: Name


class EarthToJoey(Frozen):
    kind: Literal["earth_to_joey"] = "earth_to_joey"
    by: Name
    target: Name


class Worst(Frozen):
    kind: Literal["worst"] = "worst"
    by: Name


class AnotherFailure(Frozen):
    kind: Literal["another_failure"] = "another_failure"
    by: Name
    target: Name


class YourPlan(Frozen):
    kind: Literal["your_plan"] = "your_plan"
    by: Name


class Special(Frozen):
    kind: Literal["special"] = "special"
    by: Name
    option: Option
    target: Name | None = None  # whom to duel or rescue; from the sideline, whom it is aimed at


class Finish(Frozen):
    kind: Literal["finish"] = "finish"
    by: Name


class ReportDice(Frozen):
    kind: Literal["dice"] = "dice"
    by: Name
    first: int
    second: int
    virtual: bool = False


class SpendDrive(Frozen):
    kind: Literal["spend"] = "spend"
    by: Name
    amount: int


class GiveDrive(Frozen):
    kind: Literal["give"] = "give"
    by: Name
    target: Name
    amount: int


class PassTurn(Frozen):
    kind: Literal["pass_turn"] = "pass_turn"
    by: Name


class CallDuel(Frozen):
    kind: Literal["call_duel"] = "call_duel"


class EndDuel(Frozen):
    kind: Literal["end_duel"] = "end_duel"


class SwapStats(Frozen):
    kind: Literal["swap"] = "swap"
    by: Name
    stat: Stat
    other_stat: Stat


class ChangeMove(Frozen):
    kind: Literal["change_move"] = "change_move"
    by: Name
    move: Move


class Describe(Frozen):
    """Says which card, friend or price a consequence was about."""

    kind: Literal["describe"] = "describe"
    consequence: int
    what: Words


class Waive(Frozen):
    """A price that was never agreed is not owed (TR26)."""

    kind: Literal["waive"] = "waive"
    consequence: int


class Complicate(Frozen):
    """The Facilitator's answer to a miss (T12). Story only (TR24)."""

    kind: Literal["complicate"] = "complicate"
    to: Name
    what: Words


class Replan(Frozen):
    kind: Literal["replan"] = "replan"
    plan: tuple[PlannedDuel, ...]


class Amend(Frozen):
    """A correction to what was set up, or a newcomer."""

    kind: Literal["amend"] = "amend"
    setup: Setup
    renamed: tuple[Name, Name] | None = None  # a newcomer's old name, and the one that they have in `setup`


class Seat(Frozen):
    kind: Literal["seat"] = "seat"
    player: OwnName
    present: bool
    plan: tuple[PlannedDuel, ...] | None = None  # without a leaver; by default their Duels are dropped


class SetDrive(Frozen):
    kind: Literal["set_drive"] = "set_drive"
    who: Name
    amount: int


class SetControl(Frozen):
    kind: Literal["set_control"] = "set_control"
    who: Name


class NextDuel(Frozen):
    kind: Literal["next_duel"] = "next_duel"


class Rematch(Frozen):
    kind: Literal["rematch"] = "rematch"
    winner: Name
    control: Name


Declaration = TimeToDuel | Exodia | EarthToJoey | Worst | AnotherFailure | YourPlan | Finish
Command = Annotated[
    Begin
    | Declaration
    | TrapCard
    | Special
    | ReportDice
    | SpendDrive
    | GiveDrive
    | PassTurn
    | CallDuel
    | EndDuel
    | SwapStats
    | ChangeMove
    | Describe
    | Waive
    | Complicate
    | Replan
    | Amend
    | Seat
    | SetDrive
    | SetControl
    | NextDuel
    | Rematch,
    Field(discriminator="kind"),
]

MOVE_OF_KIND = {
    "time_to_duel": Move.TIME_TO_DUEL,
    "trap_card": Move.TRAP_CARD,
    "exodia": Move.EXODIA,
    "earth_to_joey": Move.EARTH_TO_JOEY,
    "worst": Move.WORST,
    "another_failure": Move.ANOTHER_FAILURE,
    "your_plan": Move.YOUR_PLAN,
}
