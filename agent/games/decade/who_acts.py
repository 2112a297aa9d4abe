"""Who gave a command, and the people and words that it names. It sees the public view only."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from agent.dialogue import seat_permissions
from agent.dialogue.intent import Intent
from agent.games.decade.vocabulary import EVERYONE, ME
from agent.language.dictation import LONGEST_ANSWER
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction, Unclear
from rules.decade.cards import named
from rules.decade.state import View
from rules.game import Refused

if TYPE_CHECKING:
    from agent.games.decade.intents import Dictation


def speaker(tx: PublicTransaction, view: View) -> str | None:
    if tx.heard and tx.heard.speaker:
        return view.seats.get(tx.heard.speaker)
    return view.people[0] if len(view.people) == 1 else None


def known(tx: PublicTransaction, view: View, intent: Intent) -> str | None:
    """A name in the line counts before the voice, so that one player can speak for another."""
    if (name := intent.by) and view.players[name].simulated:
        raise Refused(f"I'm playing {name}, who makes their own choices.", Cause.NOT_YOURS)
    return name or speaker(tx, view)


def teller(tx: PublicTransaction, view: View, intent: "Dictation") -> str | None:
    """Whom "I" and "my" stand for in dictated words. One player may be speaking for another, so the voice is first."""
    if intent.teller is not None:
        return intent.teller or None
    voice = speaker(tx, view)
    return intent.by or voice if tx.heard and tx.heard.recognised else voice or intent.by


def actor(tx: PublicTransaction, view: View, intent: Intent, able: Iterable[str], *, prompted: bool = False) -> str:
    """With `prompted`, the first who is able has just been called on by name, so an unknown voice is theirs."""
    able = [name for name in dict.fromkeys(able) if name in view.people]
    outranked = len(able) == 1 and tx.heard and tx.heard.recognised and not intent.by
    if not outranked and (name := known(tx, view, intent)):
        return name
    if len(able) > 1 and not prompted:
        raise Unclear(_who(tx, intent), "by", "pc")
    # If nobody can, anyone will do: the rules then say why not.
    return able[0] if able else view.turn or view.host


def _who(tx: PublicTransaction, intent: Intent) -> str:
    """It says what it is asking about, since two people may have spoken at once."""
    occasion = f"who.{intent.means}" if f"who.{intent.means}" in tx.setting.script else "who.other"
    slots, cards = intent.slots, getattr(intent, "cards", ())
    what = named(cards) if cards else slots.get("count") or slots.get("text") or "that"
    return tx.line("who.bid" if occasion == "who.challenge" and "bid" not in slots else occasion, what=what).text


def host(tx: PublicTransaction, view: View, intent: Intent) -> str:
    """A Host's command is taken to be the Host's, unless we are certain that it isn't."""
    by_voice = tx.heard and tx.heard.recognised and not intent.by
    return view.host if by_voice else known(tx, view, intent) or view.host


def check_seat(tx: PublicTransaction, view: View, name: str) -> None:
    """For what the table may do to this player by agreement. A phone is not the table, so it must be theirs."""
    seat_permissions.check_actors(tx.heard.seat if tx.heard else None, [name], view.seats)


def guests(tx: PublicTransaction, view: View, intent: Intent, said: Iterable[str], me: str | None = None) -> list[str]:
    names: list[str] = []
    for name in said:
        if name == EVERYONE:
            names += view.present
        else:
            names.append(me or actor(tx, view, intent, view.present) if name == ME else name)
    return list(dict.fromkeys(names))


def guest(tx: PublicTransaction, view: View, intent: Intent, said: str | None, me: str | None = None) -> str:
    """With no name, the speaker."""
    if said == EVERYONE:
        raise Refused("Name one player for that.", Cause.INCOMPLETE)
    return guests(tx, view, intent, [said or ME], me)[0]


def dictated(tx: PublicTransaction, text: str | None) -> str:
    if len(text := text or "") > LONGEST_ANSWER:
        raise Refused(f"That can be {LONGEST_ANSWER} characters at most.", Cause.OUT_OF_RANGE)
    tx.dictate(text)
    return text


def confirm(tx: PublicTransaction, intent: Intent, occasion: str, **values: object) -> None:
    tx.ask(tx.line(occasion, **values), intent.given({"confirmed": True}), patience=3)
    tx.outcome = "asked"
