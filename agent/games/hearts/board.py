"""What the pages show of Hearts. Every sheet is public, so a phone shows nothing that the board couldn't."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from agent.games.hearts import (
    as_told,
    field,
    hints,
    life_points,
    notes,
    owners,
    past_consequences,
    scenes,
    tournament_flow,
    wording,
)
from agent.games.hearts.first_names import on_a_button
from agent.games.hearts.intents import AgreePrice, Flavour, Rematch
from agent.games.hearts.owners import Owner
from agent.session.transaction import PublicTransaction, Transaction
from prompts import fill, load
from rules.game import listed
from rules.hearts.moves import FINISHING_MOVES, SIDELINE_MOVES, SPECIAL_MOVES, Move, Stat
from rules.hearts.state import Duel, Roll, State, View

_ROOM, _A_CARDS_EDGES = 230, 4  # characters, on each side of the smallest board
_REFERENCE: dict[str, Iterable[Move]] = {
    "Duel Moves": (Move.TIME_TO_DUEL, Move.TRAP_CARD, Move.EXODIA),
    "Sideline Moves": SIDELINE_MOVES,
    "Special Moves": SPECIAL_MOVES,
    "Finishing Moves": FINISHING_MOVES,
}


class Card(NamedTuple):
    name: str
    kind: Literal["played", "ace", "lost", "won", "more"]
    note: str = ""


def display(tx: Transaction[State], player: str | None) -> dict[str, Any]:
    view, rules = as_told.view(tx, tx.state.view), load("hearts/rules")
    duel = _latest(view)
    roll, before = _roll(tx, view)
    found = owners.owners(tx, tx.state.view)
    return {
        "view": view,
        "duel": duel,
        "roll": roll and hints.before_dice(view, roll),
        "just_rolled": bool(roll) and not any(each.player == player for each in found),
        "outcome": hints.result(before, roll) if roll and roll.faces else "",
        "results": wording.RESULTS,
        "stats": list(Stat),
        "first_names": {name: on_a_button(name, view) for name in view.cast},
        "cards": {name: _cards(tx, view, name) for name in duel.between} if duel else {},
        "thefts": {name: _thefts(view, name) for name in view.pcs},
        "life": life_points.totals(tx) if view.duel else {},
        "crowned": view.phase == "over" and not view.setup.practice and not tournament_flow.finale_is_due(tx, view),
        "ended": view.phase == "over" and not (found or tournament_flow.finale_is_due(tx, view)),
        "sheets": [sheet for sheet in view.setup.characters if sheet.player == player],
        "step": _step(tx, view, found, player),
        "reference": {title: {move: rules[move]["text"] for move in moves} for title, moves in _REFERENCE.items()},
        "aside": _is_an_aside(tx, view, player),
        "waiting": _briefly(_waiting(tx, view, found, player), view),
    }


def _briefly(words: str, view: View) -> str:
    for name in sorted(view.cast, key=len, reverse=True):
        words = words.replace(name, on_a_button(name, view))
    return words


def _roll(tx: PublicTransaction, view: View) -> tuple[Roll | None, View]:
    """The open roll, or the latest until play moves on from it, with the game as it was before its result."""
    duel = _latest(view)
    if not duel or notes.floor_holder(tx):
        return None, view
    if duel.roll or not duel.rolls:
        return duel.roll, view
    after = view
    for _, then in reversed(tx.past.views):
        if not (earlier := _latest(then)) or earlier.rolls != duel.rolls:
            return (duel.rolls[-1] if _progress(after) == _progress(view) else None), then
        after = then
    return None, view


def _latest(view: View) -> Duel | None:
    return view.duel or next(reversed(view.finished), None)


def _progress(view: View) -> object:
    return (duel := _latest(view)) and (duel.moves, duel.control, duel.announced, duel.exchanges)


def _is_an_aside(tx: PublicTransaction, view: View, player: str | None) -> bool:
    """Whether the open question can be left to its owner's phone, while the board follows the Duel."""
    asked = Flavour.asked(tx)
    return bool(asked and view.duel and not player and view.seats[str(asked.who)] in tx.setting.phones)


def _cards(tx: PublicTransaction, view: View, name: str) -> list[Card]:
    """Until they play one, their favourite stands for their side."""
    played = [Card(card, "played") for card in field.on_field(tx, view, name)] if view.duel else []
    favourite = view.cast[name].favourite_card
    ace = [Card(favourite, "ace", "Favourite")] if favourite and view.holds_favourite(name) and not played else []
    cards = [*played, *ace, *_thefts(view, name)]
    lengths = accumulate(len(card.name) + len(card.note) + _A_CARDS_EDGES for card in reversed(cards))
    hidden = sum(length > _ROOM for length in lengths)
    return [*[Card(f"{hidden} earlier", "more")] * bool(hidden), *cards[hidden:]]


def _thefts(view: View, name: str) -> list[Card]:
    taken = (noted for noted in view.consequences if noted.mark == "card" and noted.what and not noted.mended)
    return [
        Card(noted.what, "lost", f"Taken by {on_a_button(noted.by, view)}")
        if noted.to == name
        else Card(noted.what, "won", f"Taken from {on_a_button(noted.to, view)}")
        for noted in taken
        if name in (noted.by, noted.to)
    ]


def _waiting(tx: PublicTransaction, view: View, found: list[Owner], player: str | None) -> str:
    if name := notes.floor_holder(tx):
        return f"{name} has the floor"
    if found and found[0].kind == "epilogue":
        return f"{found[0].player}'s epilogue"
    if found and found[0].kind == "scene":
        names = [each.name for each in found if each.kind == "scene"]
        return f"A scene with {npc}" if (npc := scenes.partner(tx)) else f"{listed(names)}'s scene"
    if found:
        return next((f"Your turn to {each.task}" for each in found if each.player == player), owners.waiting(found))
    if not (duel := view.duel):
        if tournament_flow.finale_is_due(tx, view):
            return "The prize, and the epilogue" if view.finished[-1].winner else "Replay the final, or let it stand"
        over = "A rematch, or the end" if Rematch.asked(tx) else "The end"
        return {"setup": "Setting up", "between": "A scene, or the next Duel"}.get(view.phase, over)
    if roll := duel.roll:
        return f"{roll.by} may spend Drive" if roll.faces else f"{roll.by} rolls two dice"
    if gift := duel.gift:
        return f"{gift.by} gives {gift.drive} Drive to {listed(gift.among, 'or')}"
    if duel.announced:
        return f"{duel.announced}'s Finishing Move" if duel.announced in view.pcs else f"{duel.announced} is closing in"
    return f"{duel.control} has control" + ("" if player else ". Make up a card, or make a move")


def _step(tx: PublicTransaction, view: View, found: list[Owner], player: str | None) -> str:
    """What this player is to do, or give their attention to."""
    steps, own, duel = load("hearts/pages")["steps"], view.played_by(player), view.duel
    if found:
        mine = next((owner for owner in found if owner.player == player), None)
        if mine and mine.kind == "consent" and not AgreePrice.asked(tx):
            return past_consequences.fact(view, view.consequences[tx.recall(notes.OPEN_CONSEQUENCE) or 0])
        return fill(steps.get(mine.kind, ""), {"name": listed(own)}) if mine else ""
    if not (duel and own) or duel.awaited:
        return ""
    name = next((each for each in own if each in duel.between), None)
    if not name:
        return str(steps["watching" if set(own) & set(view.spectators) else "departed"])
    if duel.announced:
        return fill(steps["winning" if duel.announced == name else "losing"], {"winner": duel.announced})
    return str(steps["leading" if duel.control == name else "trailing"])
