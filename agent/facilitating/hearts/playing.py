"""Gives commands to the rules, adds what is ours to choose, and has the outcome told."""

from agent.facilitating.hearts import consequences, floor, memory
from agent.facilitating.stage import Turn
from rules.game import Frozen
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.state import State

Play = Turn[State]


def play(turn: Play, *commands: Frozen, narrated: bool = False, detail: str = "") -> None:
    """Gives the commands, then whatever follows from them without a choice, and tells it all."""
    events: list[e.Event] = [event for command in commands for event in turn.do(command)]
    while follow_up := _follow_up(turn):
        events += turn.do(follow_up)
    tell(turn, events, narrated=narrated, detail=detail)


def tell(turn: Play, events: list[e.Event], *, narrated: bool = False, detail: str = "") -> None:
    """Adds the details that are the Facilitator's to choose, and passes on what is public."""
    noted = [event for event in events if isinstance(event, e.ConsequenceNoted)]
    for event in noted:
        if not event.consequence.what and not event.consequence.mended:
            what = detail or consequences.obvious_detail(turn, turn.state.view, event.consequence)
            events += turn.do(c.Describe(consequence=event.number, what=what)) if what else []
    for missed in [event.roll for event in events if isinstance(event, e.RollSettled) and event.roll.tier == "failure"]:
        if not noted:  # A miss that left no mark of its own gets one (T12).
            what = memory.fresh_complication(turn, turn.state.view, missed.by)
            events += turn.do(c.Complicate(to=missed.by, what=what))
    turn.note("answered_up_to", turn.position)
    public: list[e.Event] = [event for event in events if not isinstance(event, e.FateSet)]
    floor.tell_or_hold(turn, turn.state.view, public, narrated=narrated or bool(turn.narration))


def _follow_up(turn: Play) -> Frozen | None:
    view, duel = turn.state.view, turn.state.view.duel
    if duel and duel.roll and not duel.roll.faces and view.setup.dice == "virtual":
        return virtual_roll(turn, duel.roll.by)
    if duel and duel.gift and len(duel.gift.among) == 1:
        return c.GiveDrive(by=duel.gift.by, target=duel.gift.among[0], amount=duel.gift.drive)
    return None


def virtual_roll(turn: Play, by: str) -> c.ReportDice:
    # Drawn by the roll's number, which undo winds back: taking a roll back brings the same faces.
    dice = turn.chance("dice", turn.state.view.dice_rolled)
    return c.ReportDice(by=by, first=dice.randint(1, 6), second=dice.randint(1, 6), virtual=True)
