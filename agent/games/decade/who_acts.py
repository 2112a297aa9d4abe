"""Who gave a command, and the people, cards and words that it names. It sees the public view only."""

from collections.abc import Iterable
from typing import Any

from agent.dialogue import seat_permissions
from agent.dialogue.reading import Intent
from agent.games.decade.vocabulary import EVERYONE, ME
from agent.games.shared.draft_fields import LONGEST_ANSWER
from agent.language.address import find_address
from agent.session.transaction import PublicTransaction, Unclear
from rules.decade.cards import Cards, Emotion, named
from rules.decade.legal import forms
from rules.decade.state import View
from rules.game import Refused


def addressed(tx: PublicTransaction) -> bool:
    return tx.answering or bool(tx.heard and find_address(tx.heard.text))


def speaker(tx: PublicTransaction, view: View) -> str | None:
    if tx.heard and tx.heard.speaker:
        return view.seats.get(tx.heard.speaker)
    return view.people[0] if len(view.people) == 1 else None


def known(tx: PublicTransaction, view: View, intent: Intent) -> str | None:
    """A name in the line counts before the voice, so that one player can speak for another."""
    if (name := intent.slots.get("by")) and view.players[str(name)].simulated:
        raise Refused(f"I'm playing {name}, who makes their own choices.")
    return str(name) if name else speaker(tx, view)


def teller(tx: PublicTransaction, view: View, intent: Intent) -> str | None:
    """Whom "I" and "my" stand for in dictated words. One player may be speaking for another, so the voice is first."""
    if "teller" in intent.slots:  # The words came in an earlier line than this one.
        return str(intent.slots["teller"]) or None
    named, voice = str(intent.slots.get("by") or ""), speaker(tx, view)
    return (named or voice if tx.heard and tx.heard.recognised else voice or named) or None


def actor(tx: PublicTransaction, view: View, intent: Intent, able: Iterable[str], *, prompted: bool = False) -> str:
    """With `prompted`, the first who is able has just been called on by name, so an unknown voice is theirs."""
    able = [name for name in dict.fromkeys(able) if name in view.people]
    outranked = len(able) == 1 and tx.heard and tx.heard.recognised and not intent.slots.get("by")
    if not outranked and (name := known(tx, view, intent)):
        return name
    if len(able) > 1 and not prompted:
        raise Unclear(_who(tx, intent), "by", "pc")
    # If nobody can, anyone will do: the rules then say why not.
    return able[0] if able else view.turn or view.host


def _who(tx: PublicTransaction, intent: Intent) -> str:
    """It says what it is asking about, since two people may have spoken at once."""
    occasion = f"who.{intent.means}" if f"who.{intent.means}" in tx.setting.script else "who.other"
    asks_bid = intent.means == "challenge" and "bid" not in intent.slots
    what = named(cards(intent)) if cards(intent) else intent.slots.get("count") or intent.slots.get("text") or "that"
    return tx.line("who.bid" if asks_bid else occasion, what=what).text


def able_to(view: View, kind: str) -> list[str]:
    return [form.by for form in forms(view) if form.kind == kind and form.by]


def invited(view: View) -> list[str]:
    """Those who have still to say whether they will join."""
    return view.scene.undecided if view.scene and view.phase == "party" else []


def host(tx: PublicTransaction, view: View, intent: Intent) -> str:
    """A Host's command is taken to be the Host's, unless we are certain that it isn't."""
    by_voice = tx.heard and tx.heard.recognised and not intent.slots.get("by")
    return view.host if by_voice else known(tx, view, intent) or view.host


def check_seat(tx: PublicTransaction, view: View, name: str) -> None:
    """For what the table may do to this player by agreement. A phone is not the table, so it must be theirs."""
    seat_permissions.check_actors(tx.heard.seat if tx.heard else None, [name], view.seats)


def guests(tx: PublicTransaction, view: View, intent: Intent, slot: str, me: str | None = None) -> list[str]:
    said: Any = intent.slots[slot]
    names: list[str] = []
    for name in [said] if isinstance(said, str) else said:
        if name == EVERYONE:
            names += view.present
        else:
            names.append(me or actor(tx, view, intent, view.present) if name == ME else name)
    return list(dict.fromkeys(names))


def guest(tx: PublicTransaction, view: View, intent: Intent, slot: str, me: str | None = None) -> str:
    if intent.slots[slot] == EVERYONE:
        raise Refused("Name one player for that.")
    return guests(tx, view, intent, slot, me)[0]


def cards(intent: Intent, slot: str = "cards") -> Cards:
    said: Any = intent.slots.get(slot, ())
    return tuple(map(Emotion, said))


def number(intent: Intent, slot: str) -> int | None:
    return int(str(intent.slots[slot])) if slot in intent.slots else None


def dictated(tx: PublicTransaction, intent: Intent) -> str:
    if len(text := str(intent.slots["text"])) > LONGEST_ANSWER:
        raise Refused(f"That can be {LONGEST_ANSWER} characters at most.")
    tx.dictate(text)
    return text


def confirm(tx: PublicTransaction, intent: Intent, occasion: str, **values: object) -> None:
    tx.ask(tx.line(occasion, **values), intent.given(confirmed=True), patience=3)
    tx.outcome = "asked"
