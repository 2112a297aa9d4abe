"""Lists and numbers as the Facilitator says them."""

import re
from collections.abc import Iterable
from itertools import groupby

from agent.games.decade.facts import catch, sentence
from agent.language.predicates import as_a_predicate, with_pronoun
from agent.language.pronouns import speaks_of_self
from agent.language.words import texts
from rules.decade.cards import Mix
from rules.decade.state import Resolution, View
from rules.game import listed

_IN_A_SENTENCE = 3  # facts
ANYONES = re.compile(r"(?i)(?:s?he|they|his|her|their)\b")
"""A catch that opens so may be about anyone in its Resolution."""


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


def entry(view: View, name: str, text: str) -> str:
    """Under a name on a page. "Their album" is how "Frank's album" and "my album" are both kept."""
    return _sentence(view, name, text) if text.startswith("their ") else text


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


def description(view: View, name: str, written: Iterable[str], pronoun: str = "they") -> str:
    """In whole sentences, a few facts to each."""
    called, found, follows = view.players[name].called, list[str](), False
    resolved = [resolution(view, each) for each in view.resolutions if each.player == name]

    def kind(said: str) -> tuple[bool, bool]:
        """Resolutions are in a tense of their own."""
        return said.startswith(f"{called} ") and ". " not in said, said in resolved

    for (own, _), group in groupby((_sentence(view, name, text) for text in sheet(view, name, written)), key=kind):
        if not own:
            found += [each[0].upper() + each[1:] for each in group]
            follows = False
            continue
        predicates = [with_pronoun(each.removeprefix(f"{called} "), pronoun) for each in group]
        for at in range(0, len(predicates), _IN_A_SENTENCE):
            subject = pronoun.title() if (at or follows) and pronoun != "they" else called
            found.append(f"{subject} {listed(predicates[at : at + _IN_A_SENTENCE])}")
        follows = True
    return ". ".join(found)


def resolution(view: View, made: Resolution) -> str:
    said = _sentence(view, made.player, made.text, resolved=True)
    if not made.downside:
        return said + ", with a catch" * (made.result == "downside")
    added = catch(made.text, made.downside)
    if "but" in texts(added) or "but" in texts(made.text):
        return f"{said}. The catch: {downside(view, made.player, added)}"
    if ANYONES.match(added):
        return f"{said}, but {added}"
    called = view.players[made.player].called
    about = _sentence(view, made.player, added)
    same_subject = said.startswith(f"{called} ") or about.startswith(f"{called}: ")
    return f"{said}, but {re.sub(rf'^{re.escape(called)}:? ', '', about) if same_subject else about}"


def downside(view: View, name: str, text: str) -> str:
    """By itself."""
    return text if ANYONES.match(text) else _sentence(view, name, text).removeprefix(f"{view.players[name].called}: ")


def _sentence(view: View, name: str, text: str, *, resolved: bool = False) -> str:
    """A fact about one of the others may name them itself."""
    called = view.players[name].called
    if resolved or any((each.player, each.text) == (name, text) for each in view.resolutions):
        text = (
            as_a_predicate(text) if sentence(called, text) == f"{called}: {text}" and not speaks_of_self(text) else text
        )
    others = [each for each, player in view.seats.items() if player != name]
    named = any(re.match(rf"{re.escape(each)}\b", text) for each in others)
    return text if named or (text.split()[:1] and text.split()[0] in view.seats) else sentence(called, text)


def example(view: View, name: str | None) -> str:
    """Someone else at the table, for a sample phrase."""
    return view.going_left(name or view.host)[0]
