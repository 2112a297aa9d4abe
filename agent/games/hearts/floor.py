"""A Special or Finishing Move gets room to be narrated. The rules have settled it; only the telling waits."""

from agent.games.hearts import announcements, notes
from agent.session.transaction import PublicTransaction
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
    held = tuple(event for event in events if not (event is made and rolled))
    tx.note(notes.FLOOR, notes.Floor(who=made.by, events=held))


def release(tx: PublicTransaction, view: View) -> None:
    if floor := tx.recall(notes.FLOOR):
        tx.note(notes.FLOOR, None)
        announcements.tell(tx, view, list(floor.events), narrated=True)
