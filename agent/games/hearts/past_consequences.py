"""Brings consequences back: as a Duel opens, in a lull, in a prompt, and at the end."""

from collections.abc import Iterable

from agent.language.topics import mentions, might_mention
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from prompts import fill, load, script
from rules.hearts.state import Consequence, View

NO_DETAIL = ("confronted", "fear")  # consequences with no card, friend or price to name
_FACTS = "hearts/tournament"


def standing(view: View, names: Iterable[str] = ()) -> list[tuple[int, Consequence]]:
    """What still holds, the latest first. With names, only what touches them."""
    names = set(names)
    found = [
        (number, noted)
        for number, noted in enumerate(view.consequences)
        if not noted.mended
        and (not names or names & {noted.by, noted.to})
        and not mentions(_story(view, noted), view.setup.avoid)
    ]
    return found[::-1]


def kind(noted: Consequence) -> str:
    """The key of its lines. A card can be won back for someone else."""
    return "recovery_for" if noted.mark == "recovery" and noted.to != noted.by else noted.mark


def fact(view: View, noted: Consequence) -> str:
    """One plain sentence, the same each time."""
    book = load(_FACTS)
    if noted.mark == "complication":
        return fill(book["complications"][noted.what][1], _values(view, noted))
    return fill(book["facts"][kind(noted)][bool(noted.what) - 1], _values(view, noted))


def _story(view: View, noted: Consequence) -> str:
    """What would be told of it."""
    if noted.mark != "complication":
        return noted.what
    return fill(" ".join(load(_FACTS)["complications"][noted.what]), _values(view, noted))


def onset(tx: PublicTransaction, view: View, noted: Consequence) -> None:
    if not mentions(_story(view, noted), view.setup.avoid):
        tx.narrate_text(fill(load(_FACTS)["complications"][noted.what][0], _values(view, noted)))


def bring_back(tx: PublicTransaction, view: View, names: Iterable[str] = (), most: int = 1) -> bool:
    """Narrates the return of consequences that have not come back yet."""
    told = 0
    for number, noted in standing(view, names):
        if told < most and tx.first_time(f"returned/{number}/{noted.mark}"):
            told += 1
            if noted.mark == "complication":
                tx.narrate_text(fill(load(_FACTS)["complications"][noted.what][2], _values(view, noted)))
            elif noted.what or noted.mark in NO_DETAIL:
                tx.narrate(f"returns.{kind(noted)}", **_values(view, noted))
            else:
                tx.narrate_text(fact(view, noted))
    return bool(told)


def fresh_complication(tx: PublicTransaction, view: View, to: str) -> str:
    used = [noted.what for noted in view.consequences if noted.mark == "complication"]
    book = load(_FACTS)["complications"]
    known = {key: lines for key, lines in book.items() if view.holds_favourite(to) or "{ace}" not in lines[0]}
    shuffled = sorted(tx.chance("plan", "complications").sample(list(known), len(known)), key=used.count)
    drawn = (Consequence(mark="complication", what=key, by=to, to=to, duel=0) for key in shuffled)
    return next(
        (each.what for each in drawn if not might_mention(_story(view, each), view.setup.avoid)), str(shuffled[0])
    )


def _values(view: View, noted: Consequence) -> dict[str, str]:
    deck = view.cast[noted.to].deck
    cards = veiled({"ace": view.cast[noted.to].favourite_card, "deck": deck}, script("hearts/story"), view.setup.avoid)
    # Retold by us, "your helmet" would be the listener's.
    what = f'"{noted.what}"' if noted.what.lower().startswith(("your ", "my ")) else noted.what
    return {"by": noted.by, "to": noted.to, "what": what, **cards}
