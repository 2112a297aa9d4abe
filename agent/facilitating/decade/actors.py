"""Who gave a command, and the people, cards and words that it names. It sees the public view only."""

from collections.abc import Iterable
from typing import Any

from agent.facilitating.decade.vocabulary import EVERYONE, ME
from agent.facilitating.drafting import LONGEST_ANSWER
from agent.facilitating.interpreting import own_seat
from agent.facilitating.stage import Stage, Unclear
from agent.understanding.addressing import find_address
from agent.understanding.reading import Intent
from rules.decade.cards import Cards, Emotion, named
from rules.decade.legal import forms
from rules.decade.state import View
from rules.game import Refused


def addressed(stage: Stage) -> bool:
    return stage.answering or bool(stage.heard and find_address(stage.heard.text))


def speaker(stage: Stage, view: View) -> str | None:
    if stage.heard and stage.heard.speaker:
        return view.seats.get(stage.heard.speaker)
    return view.people[0] if len(view.people) == 1 else None


def known(stage: Stage, view: View, intent: Intent) -> str | None:
    """A name in the line counts before the voice, so that one player can speak for another."""
    if (name := intent.slots.get("by")) and view.players[str(name)].simulated:
        raise Refused(f"I'm playing {name}, who makes their own choices.")
    return str(name) if name else speaker(stage, view)


def teller(stage: Stage, view: View, intent: Intent) -> str | None:
    """Whom "I" and "my" stand for in dictated words. One player may be speaking for another, so the voice is first."""
    if "teller" in intent.slots:  # The words came in an earlier line than this one.
        return str(intent.slots["teller"]) or None
    named, voice = str(intent.slots.get("by") or ""), speaker(stage, view)
    return (named or voice if stage.heard and stage.heard.recognised else voice or named) or None


def actor(stage: Stage, view: View, intent: Intent, able: Iterable[str], *, prompted: bool = False) -> str:
    """With `prompted`, the first who is able has just been called on by name, so an unknown voice is theirs."""
    able = [name for name in dict.fromkeys(able) if name in view.people]
    outranked = len(able) == 1 and stage.heard and stage.heard.recognised and not intent.slots.get("by")
    if not outranked and (name := known(stage, view, intent)):
        return name
    if len(able) > 1 and not prompted:
        raise Unclear(_who(stage, intent), "by", "pc")
    # If nobody can, anyone will do: the rules then say why not.
    return able[0] if able else view.turn or view.host


def _who(stage: Stage, intent: Intent) -> str:
    """It says what it is asking about, since two people may have spoken at once."""
    occasion = f"who.{intent.means}" if f"who.{intent.means}" in stage.setting.script else "who.other"
    asks_bid = intent.means == "challenge" and "bid" not in intent.slots
    what = named(cards(intent)) if cards(intent) else intent.slots.get("count") or intent.slots.get("text") or "that"
    return stage.line("who.bid" if asks_bid else occasion, what=what).text


def able_to(view: View, kind: str) -> list[str]:
    return [form.by for form in forms(view) if form.kind == kind and form.by]


def invited(view: View) -> list[str]:
    """Those who have still to say whether they will join."""
    return view.scene.undecided if view.scene and view.phase == "party" else []


def host(stage: Stage, view: View, intent: Intent) -> str:
    """A Host's command is taken to be the Host's, unless we are certain that it isn't."""
    by_voice = stage.heard and stage.heard.recognised and not intent.slots.get("by")
    return view.host if by_voice else known(stage, view, intent) or view.host


def check_seat(stage: Stage, view: View, name: str) -> None:
    """For what the table may do to this player by agreement. A phone is not the table, so it must be theirs."""
    own_seat.check_actors(stage.heard.seat if stage.heard else None, [name], view.seats)


def guests(stage: Stage, view: View, intent: Intent, slot: str, me: str | None = None) -> list[str]:
    said: Any = intent.slots[slot]
    names: list[str] = []
    for name in [said] if isinstance(said, str) else said:
        if name == EVERYONE:
            names += view.present
        else:
            names.append(me or actor(stage, view, intent, view.present) if name == ME else name)
    return list(dict.fromkeys(names))


def guest(stage: Stage, view: View, intent: Intent, slot: str, me: str | None = None) -> str:
    if intent.slots[slot] == EVERYONE:
        raise Refused("Name one player for that.")
    return guests(stage, view, intent, slot, me)[0]


def cards(intent: Intent, slot: str = "cards") -> Cards:
    said: Any = intent.slots.get(slot, ())
    return tuple(map(Emotion, said))


def number(intent: Intent, slot: str) -> int | None:
    return int(str(intent.slots[slot])) if slot in intent.slots else None


def dictated(stage: Stage, intent: Intent) -> str:
    if len(text := str(intent.slots["text"])) > LONGEST_ANSWER:
        raise Refused(f"That can be {LONGEST_ANSWER} characters at most.")
    stage.dictate(text)
    return text


def confirm(stage: Stage, intent: Intent, occasion: str, **values: object) -> None:
    stage.ask(stage.line(occasion, **values), intent.given(confirmed=True), patience=3)
    stage.outcome = "asked"
