"""Looking at a virtual hand, and choosing from it without naming the cards aloud."""

from typing import Any

from agent.facilitating.decade import actors, playing, wording
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.stage import Private, PrivateRefusal
from agent.understanding.reading import Intent
from rules.decade import commands as c
from rules.decade.cards import Cards, NotHeld, holds, named
from rules.decade.challenge import just_paid
from rules.decade.state import State, View
from rules.game import Refused


def numbered(state: State, name: str) -> Cards:
    """Cards that were just paid keep their places, so that the numbers hold from before a payment to after it."""
    return tuple(sorted(state.faces.hands.get(name, ()) + just_paid(state, name)))


def chosen(turn: Play, intent: Intent, name: str) -> Cards:
    places: Any = intent.slots.get("places")
    if places or intent.means == "pay_with":
        _check_own(turn, name)
    else:
        check_not_probing(turn, intent, name)
    if not places:
        return actors.cards(intent)
    if turn.state.view.setup.cards == "physical":
        raise Refused("I can't see your cards, so name the emotions.")
    cards = numbered(turn.state, name)
    if not all(1 <= place <= len(cards) for place in places):
        raise Refused(f"{name}'s cards are numbered from 1 to {len(cards)}." if cards else f"{name} has no cards.")
    picked = tuple(cards[place - 1] for place in dict.fromkeys(places))
    if intent.means == "stake" and not holds(turn.state.faces.hands.get(name, ()), picked):
        raise NotHeld(name, "One of those has just been paid.")
    return picked


def check_not_probing(turn: Play, intent: Intent, name: str) -> None:
    """To name cards for someone else would show whether they hold them. The rules outrank a mere likeness of voice."""
    mistaken = turn.heard and turn.heard.recognised and not intent.slots.get("by")
    if turn.state.view.setup.cards == "virtual" and not mistaken:
        _check_own(turn, name)


def refusal(turn: Play, lack: NotHeld) -> Refused:
    if lack.owner in playing.open_hands(turn.state):
        return Refused(lack.reason)
    where = "headphones" if turn.state.view.setup.hands == "headphones" else "laptop"
    where = "phone" if turn.heard and turn.heard.seat else where
    spoken = lack.reason if where == "headphones" else ""
    return PrivateRefusal(
        turn.line(f"not_held_{where}", name=lack.owner).text, Private(lack.owner, lack.reason, spoken)
    )


def _check_own(turn: Play, name: str) -> None:
    if name not in playing.open_hands(turn.state) and actors.speaker(turn, turn.state.view) not in (None, name):
        raise Refused(f"That hand is {name}'s own business.")


def look(turn: Play, view: View, intent: Intent) -> None:
    name = actors.actor(turn, view, intent, view.present)
    opened, turn.outcome = playing.open_hands(turn.state), "answered"
    if view.setup.cards == "physical" or not numbered(turn.state, name):
        turn.say("counts", tally=wording.hands(view, [name]))
    elif name in opened:
        turn.say("open_hand", name=name, cards=named(opened[name]))
    else:
        _check_own(turn, name)
        paid, lines = list(just_paid(turn.state, name)), []
        for place, card in enumerate(numbered(turn.state, name), 1):
            lines.append(f"{place}. {card}{', just paid' * (card in paid)}")
            paid = paid[: paid.index(card)] + paid[paid.index(card) + 1 :] if card in paid else paid
        spoken = ". ".join(line.replace(". ", ", ") for line in lines) + "." if view.setup.hands == "headphones" else ""
        turn.private.append(Private(name, "\n".join(lines), spoken))
        turn.say("listen" if spoken else "look", name=name)
        if not spoken and turn.heard and turn.heard.source == "microphone":
            turn.say_once("coach_look")


def hide(turn: Play, view: View, intent: Intent) -> None:
    turn.private.append(Private(""))
    turn.say("hidden")


def pay_with(turn: Play, view: View, intent: Intent) -> None:
    paying = [name for name in view.present if just_paid(turn.state, name)]
    if view.challenge:
        paying = [view.challenge.by, str(view.challenge.defender)]
    name = actors.actor(turn, view, intent, paying or view.present)
    play(turn, c.PayWith(by=name, cards=chosen(turn, intent, name)))
    turn.say("paid_with")
