"""Explains each move when it first matters, one at a time."""

from agent.games.hearts import lulls, wording
from agent.session.transaction import PublicTransaction
from rules.hearts import events as e
from rules.hearts.legal import forms, special_options
from rules.hearts.state import Duel, View

_IDLE_EXCHANGES = 3  # with control and no move, before a nudge


def coach(tx: PublicTransaction, view: View, duel: Duel, events: list[e.Event]) -> None:
    kinds = {event.kind for event in events}
    if "announced" in kinds or not kinds & {"turn_passed", "move_made", "roll_settled"}:
        return
    able = {form.kind: form.by for form in forms(view) if form.by in duel.between}
    underdog = duel.opponent(duel.control)
    if "control_taken" in kinds and underdog in view.pcs:
        if "trap_card" in able and tx.say_once("coach_trap", name=underdog):
            return
        if "trap_card" not in able and view.npc_duellist and tx.say_once("coach_underdog", name=underdog):
            return
    if "time_to_duel" in able and "turn_passed" in kinds and "control_taken" not in kinds and not duel.announced:
        if not duel.rolls and tx.say_once("coach_time_to_duel"):
            return
        if duel.exchanges_since_move and duel.exchanges_since_move % _IDLE_EXCHANGES == 0:
            tx.say("nudge", name=duel.control)
            return
    if duel.announced in view.pcs and duel.exchanges_since_move == _IDLE_EXCHANGES - 1:
        tx.say("coach_finish", winner=duel.announced)
    elif "control_taken" in kinds and not view.npc_duellist and not duel.announced and view.setup.talk != "quiet":
        lulls.invite_spectator(tx, view, duel)
    elif "control_taken" not in kinds and not duel.announced:
        _new_option(tx, view, duel, able.get("special"), "turn_passed" in kinds)


def _new_option(tx: PublicTransaction, view: View, duel: Duel, has_special: str | None, quiet: bool) -> None:
    if has_special:
        move = view.pcs[has_special].special
        options = wording.options(tx, special_options(view, has_special))
        unused = (has_special, move) not in duel.moves
        if unused and tx.say_once("coach_special", name=has_special, move=move, options=options):
            return
    if duel.rolls and view.setup.talk != "quiet" and lulls.invite_spectator(tx, view, duel):
        return
    if len(duel.rolls) >= 2 and (quiet or not view.npc_duellist):
        tx.say_once("coach_exodia")
