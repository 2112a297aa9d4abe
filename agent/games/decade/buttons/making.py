"""The makings of a button."""

from collections.abc import Iterable

from agent.dialogue.buttons import Button, Field, Look, Option
from agent.dialogue.intent import Intent
from agent.games.decade.intents import Play
from rules.decade.cards import Emotion
from rules.decade.legal import forms
from rules.decade.state import View
from rules.game import Form


def offer(intent: Intent, look: Look, *fields: Field, label: str = "", says: str = "", hint: str = "") -> Button:
    """Under its own label and line, unless this moment has better."""
    return intent.button(
        label or intent.label, says or intent.says or f"{intent.label}.", *fields, look=look, hint=hint
    )


def legal(view: View, kind: str, me: str | None) -> Form | None:
    """One that this player may give. The table may give anyone's."""
    return next((form for form in forms(view) if form.kind == kind and (not me or form.by in (None, me))), None)


def one_card(cards: Iterable[Emotion], *more: Option) -> Field:
    return Field("cards", "", (*(Option([card], str(card)) for card in dict.fromkeys(cards)), *more))


def big_if(awaited: object) -> Look:
    return "big" if awaited else "plain"


def shares_the_board(tx: Play, names: Iterable[str]) -> bool:
    """Whether any of these people could be the one who presses a button of the whole table's."""
    return any(name in tx.state.view.people and name not in tx.setting.phones for name in names)


def speaks_for(tx: Play, me: str | None, names: Iterable[str]) -> bool:
    """The table may answer for those who share its screen, but not for anyone who has a phone to answer on."""
    return me is None and tx.setting.phones.isdisjoint(names) and len(tx.state.view.people) > 1
