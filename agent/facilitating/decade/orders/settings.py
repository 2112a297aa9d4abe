"""Changes to what was set up: the deck, the clock, the hands, and why the last year is the last."""

from collections import Counter

from agent.facilitating import safety
from agent.facilitating.decade import actors, playing
from agent.facilitating.decade.playing import Play
from agent.understanding.reading import Intent
from rules.decade import commands as c
from rules.decade.arrival import undealt
from rules.decade.cards import MIXES, THINNED
from rules.decade.sheet import YEARS
from rules.decade.state import View
from rules.game import Refused, listed


def _amend(turn: Play, view: View, **changes: object) -> None:
    playing.give(turn, c.Amend(setup=view.setup.but(**changes)))
    playing.carry_on(turn, turn.state.view)
    turn.aside = not turn.question


def _as_host(turn: Play, view: View, intent: Intent, power: str) -> None:
    if actors.host(turn, view, intent) != view.host:  # D4
        raise Refused(f"Only the Host, {view.host}, can {power}.")


def set_mix(turn: Play, view: View, intent: Intent) -> None:
    _as_host(turn, view, intent, "change the deck")
    mix = MIXES[str(intent.slots["mix"])] if "mix" in intent.slots else Counter(actors.cards(intent))
    _amend(turn, view, mix=dict(mix), removed=())
    if not turn.reply:
        turn.say("new_deck", count=view.draw)


def thin(turn: Play, view: View, intent: Intent) -> None:
    _as_host(turn, view, intent, "change the deck")
    if not (cards := tuple(card for card in dict.fromkeys(actors.cards(intent)) if card in view.setup.copies)):
        raise Refused("The deck has none of those.")
    turn.do(c.Amend(setup=view.setup.but(removed=view.setup.removed + cards)))
    if view.setup.cards == "physical":
        turn.say("take_out", cards=listed(cards))
    turn.say("new_deck", count=turn.state.view.draw)
    playing.carry_on(turn, view)


def set_parting(turn: Play, view: View, intent: Intent) -> None:
    """D46, D47"""
    if view.year != YEARS:
        raise Refused(f"The parting belongs to year {YEARS}, and this is year {view.year}.")
    parting = str(intent.slots.get("parting") or view.setup.parting or "other")
    reason = actors.dictated(turn, intent) if intent.slots.get("text") else ""
    playing.give(turn, c.Amend(setup=view.setup.but(parting=parting, reason=reason or view.setup.reason)))
    if parting == view.setup.parting:
        turn.say("parting_reason")
        return
    turn.say("parting_other" if parting == "other" else "parting", parting=parting)
    if not reason:
        turn.say("coach_reason")
    if undealt(view) and (cards := [card.value for card in THINNED.get(parting, ()) if card in view.setup.copies]):
        line = turn.line("offer_thinning", host=view.host, cards=listed(cards))
        turn.ask(line, Intent(means="thin", slots={"cards": list(cards), "by": view.host}), to=view.host)
    elif undealt(view):
        turn.say("thin_yourself", host=view.host)


def set_minutes(turn: Play, view: View, intent: Intent) -> None:
    _as_host(turn, view, intent, "change the clock")
    _amend(turn, view, minutes=actors.number(intent, "minutes"))
    turn.say("minutes_set", minutes=intent.slots["minutes"])


def set_hands(turn: Play, view: View, intent: Intent) -> None:
    if view.setup.cards == "physical":
        raise Refused("You're holding real cards, so that is up to you.")
    dealt = sum(bool(view.players[name].hand) for name in view.people) > 1
    if intent.slots["hands"] == "open" != view.setup.hands and dealt and not intent.slots.get("confirmed"):
        actors.confirm(turn, intent, "confirm_open_hands")
        return
    _amend(turn, view, hands=intent.slots["hands"])
    turn.say(f"hands_{intent.slots['hands']}")


def set_suggestions(turn: Play, view: View, intent: Intent) -> None:
    _amend(turn, view, suggestions=intent.slots["suggestions"])
    turn.say(f"suggestions_{intent.slots['suggestions']}")


def set_cards(turn: Play, view: View, intent: Intent) -> None:
    _amend(turn, view, cards=intent.slots["kind"])
    if not turn.reply:
        turn.say("method_set")


def set_method(turn: Play, view: View, intent: Intent) -> None:
    _amend(turn, view, method=intent.slots["method"])
    turn.say("coach_collusion" if intent.slots["method"] == "collusion" else "method_set")


def avoid(turn: Play, view: View, intent: Intent) -> None:
    _amend(turn, view, avoid=safety.add(turn, safety.topics_to_add(turn, str(intent.slots["text"]))))
