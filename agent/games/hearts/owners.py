"""Whose moment it is. A speech, a detail, a price, a swap, a scene, a question and an epilogue each have an owner."""

from typing import Literal, NamedTuple

from agent.games.hearts import notes
from agent.games.hearts.intents import Flavour
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.moves import Mark, Move
from rules.hearts.state import View

Kind = Literal["speech", "detail", "consent", "growth", "epilogue", "telling", "scene", "question"]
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

    @property
    def may_play_on(self) -> bool:
        """Whether they can end their moment by simply making their next move."""
        return self.kind in ("telling", "scene", "question")


def owners(tx: PublicTransaction, view: View) -> list[Owner]:
    """Of the moment that comes first. Nobody who has left owns any."""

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
    if view.duel:
        name = tx.recall(notes.TELLING)
        if name and name == view.duel.control:
            return present("telling", name, "tell what happens")
        asked, opening = Flavour.asked(tx), not (view.duel.moves or view.duel.announced)
        return present("question", str(asked.who), "answer a question") if asked and opening else []
    earned = {name: what for name, what in view.growth if name not in tx.recall(notes.KEPT) and growth_matters(view)}
    tasks = {name: "swap stats or keep them" if what == "swap" else "choose moves" for name, what in earned.items()}
    growing = [owner for name, task in tasks.items() for owner in present("growth", name, task)]
    if growing or view.phase != "between":
        return growing
    asked, scene = Flavour.asked(tx), tx.recall(notes.SCENE)
    cast = scene.pcs if scene else tx.recall(notes.OWN_SCENE)
    acting = [owner for name in cast for owner in present("scene", name, "finish their scene")]
    return acting + (present("question", str(asked.who), "answer a question") if asked else [])


def open_consequence(tx: PublicTransaction, view: View) -> int | None:
    """The one that we have asked about, unless the X-card has since taken it."""
    number = tx.recall(notes.OPEN_CONSEQUENCE)
    standing = number is not None and number < len(view.consequences) and not view.consequences[number].mended
    return number if standing else None


def growth_matters(view: View) -> bool:
    """After a tournament's last Duel, nothing is left to roll."""
    return view.phase == "between" or view.setup.practice


def unchanged_move(view: View, name: str) -> Move | None:
    """The one that they may still change, if they have changed the other."""
    left = [what for who, what in view.growth if who == name]
    sheet = view.pcs[name]
    return sheet.special if left == ["special"] else sheet.finisher if left == ["finisher"] else None


def others(tx: PublicTransaction, view: View, by: str | None = None) -> list[Owner]:
    """The owners whom this line would cut off, if it came from a page. Whatever is said aloud, they hear."""
    if not (tx.heard and tx.heard.page):
        return []
    player = view.seats.get(by or tx.heard.speaker or "")
    acting = {player} if player else {sheet.player for sheet in view.present}
    return [owner for owner in owners(tx, view) if acting != {owner.player}]


def waiting(found: list[Owner]) -> str:
    alike = [owner for owner in found if owner.kind == found[0].kind]
    names = dict.fromkeys(owner.player if owner.kind == "epilogue" else owner.name for owner in alike)
    return f"Waiting for {listed(list(names))} to {found[0].task}"
