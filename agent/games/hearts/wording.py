"""Numbers and lists as the Facilitator says them."""

import re
from collections.abc import Iterable

from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.moves import Move, Option, Stat
from rules.hearts.sheet import Stats
from rules.hearts.state import Roll, View

RESULTS = {"failure": "a miss", "partial": "a partial success", "full": "a full success"}


def signed(number: int) -> str:
    return f"{'minus' if number < 0 else 'plus'} {abs(number)}"


def spoken(move: Move) -> str:
    return move.rstrip("?")


def said_back(words: str) -> str:
    """
    >>> said_back("my flat"), said_back("the shed behind our house"), said_back("Oh My Diner")
    ('your flat', 'the shed behind your house', 'Oh My Diner')
    """
    return re.sub(r"\b(?:my|our)\b|^(?:My|Our)(?= [a-z])", "your", words)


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
