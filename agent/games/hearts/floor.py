"""A Special or Finishing Move gets room to be narrated. The rules have settled it; only the telling waits."""

from agent.games.hearts import announcements
from agent.session.transaction import PublicTransaction
from rules.hearts import RULES
from rules.hearts import events as e
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES
from rules.hearts.state import View


def tell_or_hold(tx: PublicTransaction, view: View, events: list[e.Event], *, narrated: bool) -> None:
    made = next((event for event in events if isinstance(event, e.MoveMade)), None)
    rolled = any(isinstance(event, e.DiceRolled) for event in events)
    if narrated or not made or not (made.move in SPECIAL_MOVES or (made.move in FINISHING_MOVES and rolled)):
        announcements.tell(tx, view, events, narrated=narrated)
        return
    announcements.invite(tx, view, made)
    if tx.aloud:
        tx.say_once("coach_floor")
    held = [event.model_dump(mode="json") for event in events if not (event is made and rolled)]
    tx.note("floor", {"who": made.by, "events": list(held)})


def release(tx: PublicTransaction, view: View) -> None:
    if floor := tx.recall("floor"):
        tx.note("floor", None)
        announcements.tell(tx, view, [RULES.events.validate_python(event) for event in floor["events"]], narrated=True)
