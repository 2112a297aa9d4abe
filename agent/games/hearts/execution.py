"""Gives commands to the rules, adds what is ours to choose, and has the outcome told."""

from agent.games.hearts import consequences, floor, past_consequences
from agent.games.hearts.intents import Play
from agent.session.memory import ANSWERED_UP_TO
from rules.game import Frozen
from rules.hearts import commands as c
from rules.hearts import events as e


def play(tx: Play, *commands: Frozen, narrated: bool = False, detail: str = "") -> None:
    """Gives the commands, then whatever follows from them without a choice, and tells it all."""
    events: list[e.Event] = [event for command in commands for event in tx.do(command)]
    while follow_up := _follow_up(tx):
        events += tx.do(follow_up)
    tell(tx, events, narrated=narrated, detail=detail)


def tell(tx: Play, events: list[e.Event], *, narrated: bool = False, detail: str = "") -> None:
    """Adds the details that are the Facilitator's to choose, and passes on what is public."""
    noted = [event for event in events if isinstance(event, e.ConsequenceNoted)]
    for event in noted:
        if not event.consequence.what and not event.consequence.mended:
            what = detail or consequences.obvious_detail(tx, tx.state.view, event.consequence)
            events += tx.do(c.Describe(consequence=event.number, what=what)) if what else []
    for missed in [event.roll for event in events if isinstance(event, e.RollSettled) and event.roll.tier == "failure"]:
        if not noted:  # A miss that left no mark of its own gets one (T12).
            what = past_consequences.fresh_complication(tx, tx.state.view, missed.by)
            events += tx.do(c.Complicate(to=missed.by, what=what))
    tx.note(ANSWERED_UP_TO, tx.position)
    public: list[e.Event] = [event for event in events if not isinstance(event, e.FateSet)]
    floor.tell_or_hold(tx, tx.state.view, public, narrated=narrated or bool(tx.narration))


def _follow_up(tx: Play) -> Frozen | None:
    view, duel = tx.state.view, tx.state.view.duel
    if duel and duel.roll and not duel.roll.faces and view.setup.dice == "virtual":
        return virtual_roll(tx, duel.roll.by)
    if duel and duel.gift and len(duel.gift.among) == 1:
        return c.GiveDrive(by=duel.gift.by, target=duel.gift.among[0], amount=duel.gift.drive)
    return None


def virtual_roll(tx: Play, by: str) -> c.ReportDice:
    # Drawn by the roll's number, which undo winds back: taking a roll back brings the same faces.
    dice = tx.chance("dice", tx.state.view.dice_rolled)
    return c.ReportDice(by=by, first=dice.randint(1, 6), second=dice.randint(1, 6), virtual=True)
