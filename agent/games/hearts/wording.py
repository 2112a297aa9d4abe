"""Numbers and lists as the Facilitator says them."""

import re
from collections import Counter
from collections.abc import Iterable

from agent.language.morphology import parts_of_speech
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import load
from rules.game import listed
from rules.hearts.moves import Move, Option, Stat
from rules.hearts.sheet import Stats
from rules.hearts.state import Roll, View

RESULTS = {"failure": "a miss", "partial": "a partial success", "full": "a full success"}


def signed(number: int) -> str:
    return f"{'minus' if number < 0 else 'plus'} {abs(number)}"


def spoken(move: Move) -> str:
    return move.rstrip("?")


def first_names(view: View) -> dict[str, str]:
    """For the players' characters whose first name is nobody else's, and is no title or ordinary word."""
    words = Counter(word for name in {*view.cast, *view.seats} for word in name.split())
    titles = load("hearts/cast")["titles"].split()
    firsts = {name: name.split()[0] for name in view.pcs if re.fullmatch(r"\w{3,} [A-Z][\w'’-]{2,}", name)}
    return {
        name: first
        for name, first in firsts.items()
        if words[first] == 1 and first.lower() not in titles and not parts_of_speech(first.lower())
    }


def on_first_name_terms(tx: PublicTransaction, view: View, since: int) -> None:
    """Shortens the names in our bookkeeping from this place in the reply. A Duel's billing gives them in full."""
    asked = tx.question.text if tx.question else None
    for name, first in first_names(view).items():
        for at, line in enumerate(tx.reply[since:], since):
            if isinstance(line, Line) and not line.story and line.text != asked:
                tx.reply[at] = line.but(text=re.sub(rf"\b{re.escape(name)}\b", first, line.text))


def tally(view: View, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {view.drive[name]}" for name in names)


def dice_sum(roll: Roll) -> str:
    """
    >>> dice_sum(Roll(by="A", move=Move.EXODIA, stat=Stat.MONEY, faces=(3, 4), modifier=2, forward=-1))
    '3 and 4, plus 2, minus 1 forward, makes 8'
    """
    first, second = roll.faces or (0, 0)
    terms = [signed(roll.modifier)] * bool(roll.modifier) + [f"{signed(roll.forward)} forward"] * bool(roll.forward)
    return f"{', '.join([f'{first} and {second}', *terms])}{',' * bool(terms)} makes {roll.total - roll.spent}"


def ranked(stats: Stats) -> list[Stat]:
    return sorted(Stat, key=stats.of, reverse=True)


def stats(stats: Stats, which: Iterable[Stat] = ()) -> str:
    return listed([f"{stat} {signed(stats.of(stat)).replace('plus 0', '0')}" for stat in which or ranked(stats)])


def options(tx: PublicTransaction, choices: Iterable[Option]) -> str:
    return listed([tx.part(f"options.{option}") for option in choices], "or")


def say_detail(tx: PublicTransaction, value: str | tuple[str, ...] | None) -> None:
    """One answer from a sheet or from the world."""
    if value:
        tx.say("detail", answer=listed(value) if isinstance(value, tuple) else value)
    else:
        tx.say("detail_unknown")
