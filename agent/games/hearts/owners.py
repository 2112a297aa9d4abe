"""Whose moment it is. A speech, a detail, a price, a swap and an epilogue each belong to one player."""

from typing import Literal, NamedTuple

from agent.games.hearts import notes
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.moves import Mark
from rules.hearts.state import View

Kind = Literal["speech", "detail", "consent", "growth", "epilogue"]
_NAMING: dict[Mark, str] = {
    "card": "name the card",
    "friend": "name the friend",
    "rescue": "say who is saved",
    "recovery": "say what comes back",
    "hurt": "say who is hurt",
    "price": "name the price",
    "sacrifice": "say who makes the sacrifice",
}


class Owner(NamedTuple):
    kind: Kind
    name: str
    player: str
    task: str  # what they have yet to do


def owners(tx: PublicTransaction, view: View) -> list[Owner]:
    """Of the moment that comes first. Only growth can have several, and nobody who has left owns any."""

    def present(kind: Kind, name: str, task: str) -> list[Owner]:
        return [Owner(kind, name, sheet.player, task) for sheet in view.present if sheet.name == name]

    if name := notes.floor_holder(tx):
        return present("speech", name, "finish their speech")
    if (number := open_consequence(tx, view)) is not None:
        noted = view.consequences[number]
        if not noted.what:
            return present("detail", noted.by, _NAMING[noted.mark])
        return present("consent", noted.to if noted.mark == "price" else noted.what, f"agree to the {noted.mark}")
    if player := notes.epilogue_player(tx):
        return present("epilogue", view.played_by(player)[0], "finish their epilogue")
    earned = {name: what for name, what in view.growth if name not in tx.recall(notes.KEPT) and growth_matters(view)}
    tasks = {name: "swap stats or keep them" if what == "swap" else "choose moves" for name, what in earned.items()}
    return [owner for name, task in tasks.items() for owner in present("growth", name, task)]


def open_consequence(tx: PublicTransaction, view: View) -> int | None:
    """The one that we have asked about, unless the X-card has since taken it."""
    number = tx.recall(notes.OPEN_CONSEQUENCE)
    standing = number is not None and number < len(view.consequences) and not view.consequences[number].mended
    return number if standing else None


def growth_matters(view: View) -> bool:
    """After a tournament's last Duel, nothing is left to roll."""
    return view.phase == "between" or view.setup.practice


def others(tx: PublicTransaction, view: View, by: str | None = None) -> list[Owner]:
    """The owners whom this line would cut off, if it came from a page. Whatever is said aloud, they hear."""
    if not (tx.heard and tx.heard.page):
        return []
    player = view.seats.get(by or tx.heard.speaker or "")
    acting = {player} if player else {sheet.player for sheet in view.present}
    return [owner for owner in owners(tx, view) if acting != {owner.player}]


def waiting(found: list[Owner]) -> str:
    names = dict.fromkeys(owner.player if owner.kind == "epilogue" else owner.name for owner in found)
    return f"Waiting for {listed(list(names))} to {found[0].task}"
