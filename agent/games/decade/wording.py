"""Lists and numbers as the Facilitator says them."""

import re
from collections.abc import Iterable

from agent.games.decade.facts import sentence
from rules.decade.cards import Mix
from rules.decade.state import Resolution, View
from rules.game import listed


def hands(view: View, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {view.players[name].hand}" for name in names)


def points(view: View, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {view.players[name].points}" for name in names)


def have(names: list[str]) -> dict[str, str]:
    return {"names": listed(names), "have": "has" if len(names) == 1 else "have"}


def mix(copies: Mix) -> str:
    return listed([f"{count} {emotion}" for emotion, count in copies.items()])


def fact(view: View, name: str, text: str) -> str:
    """A fact about one of the others may name them itself."""
    called = view.players[name].called
    return text if text.split()[:1] and text.split()[0] in view.seats else sentence(called, text)


def facts(view: View, name: str, texts: Iterable[str]) -> list[str]:
    """Only the first repeats whom they are about."""
    said = [fact(view, name, text) for text in texts]
    subject = re.compile(rf"^{re.escape(view.players[name].called)}:? ")
    return [subject.sub("", each) if at and subject.match(said[at - 1]) else each for at, each in enumerate(said)]


def resolution(view: View, made: Resolution) -> str:
    unworded = ", with a catch" * (made.result == "downside" and not made.downside)
    return ", but ".join(facts(view, made.player, filter(None, (made.text, made.downside)))) + unworded


def example(view: View, name: str | None) -> str:
    """Someone else at the table, for a sample phrase."""
    return view.going_left(name or view.host)[0]
