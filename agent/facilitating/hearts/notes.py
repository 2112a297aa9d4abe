"""The notes that spectators would keep: what is on the field, and life points if the players use any."""

import re
from typing import Any

from agent.facilitating.dictation import titled
from agent.facilitating.hearts import field
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent
from agent.understanding.sounds import amount, unlikeness
from agent.understanding.words import texts
from rules.game import Refused, listed
from rules.hearts.state import Duel, View

_MOST_CARDS = 6  # read out for each side
_AMOUNT = r"(?P<amount>(?:\w+ ){1,5}?)"
_POINTS = r"(?:life points|lifepoints|life|lp|hit points|hp)\b"
_LIFE = (
    ("set", re.compile(rf"\b(?:down to|up to|at|on|with|have|has|to) {_AMOUNT}{_POINTS}")),
    (
        "lose",
        re.compile(rf"\b(?:lose|loses|lost|take|takes|took|pay|pays) {_AMOUNT}(?:{_POINTS}|(?:points of )?damage)"),
    ),
    ("deal", re.compile(rf"\b(?:deal|deals|dealing|for|inflict|inflicts) {_AMOUNT}(?:points of )?damage")),
    ("gain", re.compile(rf"\b(?:gain|gains|heal|heals|recover|recovers|regain|regains) {_AMOUNT}{_POINTS}")),
)


def overhear_life(stage: Stage, duel: Duel, speaker: str) -> None:
    spoken, changes = " ".join(texts(stage.narration)), []
    found = sorted((match.start(), how, match) for how, pattern in _LIFE for match in pattern.finditer(spoken))
    for start, how, match in found:
        if (points := amount(match["amount"].split())) is not None:
            for who in _subjects(spoken[:start], duel, speaker, how):
                changes.append({"who": who, "life": points, "how": "lose" if how == "deal" else how})
    field.overheard(stage, changes)


def read_out(stage: Stage, view: View, intent: Intent) -> None:
    if not view.duel:
        stage.say("field_none")
        return
    life = life_points(stage)
    for name in view.duel.between:
        cards = field.on_field(stage, view, name)[-_MOST_CARDS:]
        stage.say("field_side" if cards else "field_empty", name=name, cards=listed(cards))
        if name in life:
            known, points = life[name]
            stage.say("life" if known else "life_down" if points < 0 else "life_up", name=name, points=abs(points))


def correct(stage: Stage, view: View, intent: Intent) -> None:
    if not view.duel:
        raise Refused("The field is empty between Duels.")
    who, text = intent.slots.get("who"), str(intent.slots.get("text", ""))
    sides = [str(who)] if who else list(view.duel.between)
    if sides[0] not in view.duel.between:
        raise Refused(f"{who} isn't duelling.")
    if intent.means == "set_life":
        if (points := amount(list(texts(text)))) is None:
            raise Refused("Give the life points as a number.")
        field.amend(stage, [{"who": side, "life": points, "how": intent.slots.get("how", "set")} for side in sides])
    elif intent.means == "field_add":
        field.amend(stage, [{"who": sides[0], "card": titled(text), "on": True}])
    else:
        cards = [(side, card) for side in sides for card in field.on_field(stage, view, side)]
        if text:
            cards = sorted(
                (each for each in cards if _is_called(each[1], text)), key=lambda each: unlikeness(text, each[1])
            )[:1]
            if not cards:
                raise Refused(f'I have no {text} on the field. Ask "what\'s on the field?"')
        field.amend(stage, [{"who": side, "card": card, "on": False} for side, card in cards])
    stage.outcome, stage.aside = "applied", True
    read_out(stage, view, intent)


def _is_called(card: str, said: str) -> bool:
    return unlikeness(said, card) < 0.35 or set(texts(said)) - {"the", "my"} <= set(texts(card))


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


def life_points(stage: Stage) -> dict[str, tuple[bool, int]]:
    """For each side: whether a total was ever given, and that total or else the change so far."""
    life: dict[str, tuple[bool, int]] = {}
    change: dict[str, Any]
    for change in field.changes(stage):
        if "life" in change:
            known, points = life.get(change["who"], (False, 0))
            points = {"set": 0, "lose": points, "gain": points}[change["how"]] + change["life"] * (
                -1 if change["how"] == "lose" else 1
            )
            known = known or change["how"] == "set"
            life[change["who"]] = (known, max(0, points) if known else points)
    return life
