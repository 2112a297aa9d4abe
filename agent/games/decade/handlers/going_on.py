"""Going on without those whom play is waiting for, so that a sleeping phone stops nobody for long."""

from agent.dialogue.intent import handler
from agent.games.decade import execution, moments, notes
from agent.games.decade import intents as i
from agent.games.decade.handlers import challenges, resolutions
from agent.games.decade.intents import Play
from agent.refusals import Cause
from rules.decade import commands as c
from rules.decade.cards import counted
from rules.decade.state import View
from rules.game import Refused, listed

GRACE = 20  # seconds


@handler
def go_on(tx: Play, view: View, intent: i.GoOn) -> None:
    if not (held := moments.hold(tx, view)):
        raise Refused("There's nobody to go on without.", Cause.NOT_NOW)
    if tx.heard and tx.heard.page and not _has_waited(tx, view, held):  # Whoever says it aloud has warned them.
        return
    tx.note(notes.NUDGED, None)
    if held.kind == "call":
        challenges.cancel(tx)
    elif held.kind == "swap" and not view.swap:
        tx.note(notes.NO_SWAP, (*tx.recall(notes.NO_SWAP), *held.owners))
        tx.say("no_swap", names=listed(held.owners))
    elif held.kind == "catch" and view.turn:
        tx.note(notes.CATCH_PUT_OFF, len(view.resolutions))
        execution.carry_on(tx, view)
    elif held.kind == "catch":
        resolutions.next_year(tx, view, i.NextYear())
    else:
        execution.play(tx, c.Settle() if held.kind == "pledges" else c.MoveOn())


def _has_waited(tx: Play, view: View, held: moments.Hold) -> bool:
    """The first tap asks them."""
    if (asked := tx.recall(notes.NUDGED)) is None:
        tx.note(notes.NUDGED, tx.time)
        tx.say("nudge", reminder=moments.reminder(tx, view, held), seconds=GRACE)
    elif (left := asked + GRACE - tx.time) > 0:
        tx.say("nudged", names=listed(held.owners), seconds=counted(left, "more second"))
    else:
        return True
    tx.aside = True
    return False
