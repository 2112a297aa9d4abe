"""Lists and numbers as the Facilitator says them."""

import re
from collections.abc import Iterable

from agent.games.decade.facts import catch, sentence
from agent.language.words import texts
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
    """A downside makes sense only after its Resolution."""
    made = next((each for each in view.resolutions if (each.player, each.downside) == (name, text)), None)
    return resolution(view, made) if made and text else _sentence(view, name, text)


def sheet(view: View, name: str, written: Iterable[str]) -> list[str]:
    """As they stand on the sheet, but with each Resolution and its downside made one."""
    written, subject = list(written), f"{view.players[name].called} "
    caught = {each.downside: each for each in view.resolutions if each.player == name and each.downside in written}
    return [
        resolution(view, caught[text]).removeprefix(subject) if text and text in caught else text
        for text in written
        if text not in [each.text for each in caught.values() if each.downside]
    ]


def facts(view: View, name: str, written: Iterable[str]) -> list[str]:
    """Only the first repeats whom they are about."""
    said = [_sentence(view, name, text) for text in sheet(view, name, written)]
    subject = re.compile(rf"^{re.escape(view.players[name].called)}:? ")
    return [subject.sub("", each) if at and subject.match(said[at - 1]) else each for at, each in enumerate(said)]


def resolution(view: View, made: Resolution) -> str:
    said = _sentence(view, made.player, made.text)
    if not made.downside:
        return said + ", with a catch" * (made.result == "downside")
    added = catch(made.text, made.downside)
    if "but" in texts(added) or "but" in texts(made.text):
        return f"{said}. The catch: {downside(view, made.player, added)}"
    called = view.players[made.player].called
    about = _sentence(view, made.player, added)
    same_subject = said.startswith(f"{called} ") or about.startswith(f"{called}: ")
    return f"{said}, but {re.sub(rf'^{re.escape(called)}:? ', '', about) if same_subject else about}"


def downside(view: View, name: str, text: str) -> str:
    """By itself."""
    return _sentence(view, name, text).removeprefix(f"{view.players[name].called}: ")


def _sentence(view: View, name: str, text: str) -> str:
    """A fact about one of the others may name them itself."""
    others = [each for each, player in view.seats.items() if player != name]
    named = any(re.match(rf"{re.escape(each)}\b", text) for each in others)
    return (
        text
        if named or (text.split()[:1] and text.split()[0] in view.seats)
        else sentence(view.players[name].called, text)
    )


def example(view: View, name: str | None) -> str:
    """Someone else at the table, for a sample phrase."""
    return view.going_left(name or view.host)[0]
