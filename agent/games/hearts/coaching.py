"""Explains each move when it first matters, one at a time."""

from agent.games.hearts import lulls
from agent.session.transaction import PublicTransaction
from rules.hearts import events as e
from rules.hearts.legal import forms
from rules.hearts.moves import SPECIAL_MOVES, Move
from rules.hearts.state import Duel, View

_IDLE_EXCHANGES = 3  # with control and no move, before a nudge
_BETWEEN_NUDGES = 6


def coach(tx: PublicTransaction, view: View, duel: Duel, events: list[e.Event]) -> None:
    kinds = {event.kind for event in events}
    if "announced" in kinds or not kinds & {"turn_passed", "move_made", "roll_settled"}:
        return
    able = {form.kind: form.by for form in forms(view) if form.by in duel.between}
    underdog = duel.opponent(duel.control)
    if "control_taken" in kinds and underdog in view.pcs:
        if "trap_card" in able and trap_card(tx, view, underdog):
            return
        if "trap_card" not in able and view.npc_duellist and tx.say_once("coach_underdog", name=underdog):
            return
    if "time_to_duel" in able and "turn_passed" in kinds and "control_taken" not in kinds and not duel.announced:
        if not _knows_time_to_duel(tx, view) and tx.say_once("coach_time_to_duel"):
            return
        if duel.exchanges_since_move % _BETWEEN_NUDGES == _IDLE_EXCHANGES:
            tx.say("nudge", name=duel.control)
            return
    if duel.announced in view.pcs and duel.exchanges_since_move == _IDLE_EXCHANGES - 1:
        tx.say("coach_finish", winner=duel.announced)
    elif "control_taken" in kinds and not view.npc_duellist and not duel.announced and view.setup.talk != "quiet":
        lulls.invite_spectator(tx, view, duel)
    elif "control_taken" not in kinds and not duel.announced:
        _new_option(tx, view, duel, able.get("special"), "turn_passed" in kinds)


def has_seen(view: View, *moves: Move) -> bool:
    """Whether anyone has made one of these, so that the table needs no telling."""
    return any(move in moves for duel in (*view.finished, view.duel) if duel for _, move in duel.moves)


def trap_card(tx: PublicTransaction, view: View, name: str) -> bool:
    return not has_seen(view, Move.TRAP_CARD) and tx.say_once("coach_trap", name=name)


def _knows_time_to_duel(tx: PublicTransaction, view: View) -> bool:
    told = tx.has_said("coach_narrate_pair") or tx.has_said("coach_narrate_explained")
    return told or has_seen(view, Move.TIME_TO_DUEL)


def _new_option(tx: PublicTransaction, view: View, duel: Duel, has_special: str | None, quiet: bool) -> None:
    if has_special:
        move = view.pcs[has_special].special
        if not has_seen(view, *SPECIAL_MOVES) and tx.say_once("coach_special", name=has_special, move=move):
            return
    if duel.rolls and view.setup.talk != "quiet" and lulls.invite_spectator(tx, view, duel):
        return
    if view.setup.talk == "chatty" and len(duel.rolls) >= 2 and (quiet or not view.npc_duellist):
        tx.say_once("coach_exodia")
