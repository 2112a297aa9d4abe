"""What the pages show of Hearts. Every sheet is public, so a phone shows nothing that the board couldn't."""

from collections.abc import Iterable
from typing import Any

from agent.games.hearts import field, life_points, notes, wording
from agent.session.transaction import PublicTransaction, Transaction
from prompts import load
from rules.game import listed
from rules.hearts.moves import FINISHING_MOVES, SIDELINE_MOVES, SPECIAL_MOVES, Move, Stat
from rules.hearts.state import State, View

_REFERENCE: dict[str, Iterable[Move]] = {
    "Duel Moves": (Move.TIME_TO_DUEL, Move.TRAP_CARD, Move.EXODIA),
    "Sideline Moves": SIDELINE_MOVES,
    "Special Moves": SPECIAL_MOVES,
    "Finishing Moves": FINISHING_MOVES,
}


def display(tx: Transaction[State], player: str | None) -> dict[str, Any]:
    view, rules = tx.state.view, load("hearts/rules")
    duel = view.duel or next(reversed(view.finished), None)
    return {
        "view": view,
        "duel": duel,
        "roll": duel and (duel.roll or next(reversed(duel.rolls), None)),
        "results": wording.RESULTS,
        "stats": list(Stat),
        "field": {name: field.on_field(tx, view, name) for name in view.duel.between} if view.duel else {},
        "aces": {name: field.ace(view, name) for name in duel.between} if duel else {},
        "life": life_points.totals(tx) if view.duel else {},
        "sheets": [sheet for sheet in view.setup.characters if sheet.player == player],
        "reference": {title: {move: rules[move]["text"] for move in moves} for title, moves in _REFERENCE.items()},
        "waiting": _waiting(tx, view),
    }


def _waiting(tx: PublicTransaction, view: View) -> str:
    if name := notes.floor_holder(tx):
        return f"{name} has the floor"
    if not (duel := view.duel):
        if player := notes.epilogue_player(tx):
            return f"{player}'s epilogue"
        return {"setup": "Setting up", "between": "A scene, or the next Duel"}.get(view.phase, "The end")
    if roll := duel.roll:
        return f"{roll.by} may spend Drive" if roll.faces else f"{roll.by} rolls two dice"
    if gift := duel.gift:
        return f"{gift.by} gives {gift.drive} Drive to {listed(gift.among, 'or')}"
    if duel.announced in view.pcs:
        return f"{duel.announced}'s Finishing Move"
    return f"Play on: {duel.control} has control"
