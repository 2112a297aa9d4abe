"""Life points, for players who use any. They are followed in the narration, and decide nothing."""

import re
from typing import Literal

from agent.games.hearts import field
from agent.games.hearts.notes import LifeChange, LifeEffect
from agent.language.sounds import amount
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.hearts.state import Duel, View

_AMOUNT = r"(?P<amount>(?:\w+ ){1,5}?)"
_POINTS = r"(?:life points|lifepoints|life|lp|hit points|hp)\b"
_LIFE: tuple[tuple[LifeEffect | Literal["deal"], re.Pattern[str]], ...] = (
    ("set", re.compile(rf"\b(?:down to|up to|at|on|with|have|has|to) {_AMOUNT}{_POINTS}")),
    (
        "lose",
        re.compile(rf"\b(?:lose|loses|lost|take|takes|took|pay|pays) {_AMOUNT}(?:{_POINTS}|(?:points of )?damage)"),
    ),
    ("deal", re.compile(rf"\b(?:deal|deals|dealing|for|inflict|inflicts) {_AMOUNT}(?:points of )?damage")),
    ("gain", re.compile(rf"\b(?:gain|gains|heal|heals|recover|recovers|regain|regains) {_AMOUNT}{_POINTS}")),
)


def overhear(tx: PublicTransaction, view: View, duel: Duel, speaker: str) -> None:
    spoken, changes = " ".join(texts(tx.narration)), []
    found = sorted((match.start(), how, match) for how, pattern in _LIFE for match in pattern.finditer(spoken))
    for start, how, match in found:
        if (points := amount(match["amount"].split())) is not None and points >= 0:
            subjects = _subjects(spoken[:start], duel, speaker, how)
            if how == "set" and (
                len(subjects) == 1 or totals(tx)
            ):  # From a phone, only "we both start on" sets another's.
                subjects = [who for who in subjects if field.may_correct(tx, view, who)]
            changes += [LifeChange(who=who, life=points, how="lose" if how == "deal" else how) for who in subjects]
    field.overheard(tx, changes)


def totals(tx: PublicTransaction) -> dict[str, tuple[bool, int]]:
    """For each side: whether a total was ever given, and that total or else the change so far."""
    life: dict[str, tuple[bool, int]] = {}
    for change in field.changes(tx):
        if isinstance(change, LifeChange):
            known, points = (True, 0) if change.how == "set" else life.get(change.who, (False, 0))
            points += -change.life if change.how == "lose" else change.life
            life[change.who] = (known, max(0, points) if known else points)
    return life


def _subjects(before: str, duel: Duel, speaker: str, how: str) -> list[str]:
    """Whom the last name or pronoun before the verb stands for."""
    if how == "deal":
        return [duel.opponent(speaker)]
    ways = {"i me my": [speaker], "you your": [duel.opponent(speaker)], "we both each": list(duel.between)}
    who = {
        word: names
        for words, names in (ways | {name: [name] for name in duel.between}).items()
        for word in texts(words)
    }
    return next((who[word] for word in reversed(before.split()) if word in who), [])
