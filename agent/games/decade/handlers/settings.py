"""Changes to what was set up: the deck, the clock, the hands, and why the last year is the last."""

from collections import Counter

from agent.dialogue.common_intents import Avoid
from agent.dialogue.intent import Intent, handler
from agent.games.decade import coaching, execution, notes, who_acts
from agent.games.decade import intents as i
from agent.games.decade.intents import Play
from agent.games.shared import safety
from agent.refusals import Cause
from rules.decade import commands as c
from rules.decade.arrival import undealt
from rules.decade.cards import MIXES, THINNED
from rules.decade.sheet import YEARS
from rules.decade.state import View
from rules.game import Refused, listed


def _amend(tx: Play, view: View, **changes: object) -> None:
    execution.give(tx, c.Amend(setup=view.setup.but(**changes)))
    execution.carry_on(tx, tx.state.view)
    tx.aside = not tx.question


def _as_host(tx: Play, view: View, intent: Intent, power: str) -> None:
    if who_acts.host(tx, view, intent) != view.host:  # D4
        raise Refused(f"Only the Host, {view.host}, can {power}.", Cause.NOT_YOURS)


@handler
def set_mix(tx: Play, view: View, intent: i.SetMix) -> None:
    _as_host(tx, view, intent, "change the deck")
    mix = MIXES[intent.mix] if intent.mix else Counter(intent.cards)
    _amend(tx, view, mix=dict(mix), removed=())
    if not tx.reply:
        tx.say("new_deck", count=view.draw)


@handler
def thin(tx: Play, view: View, intent: i.Thin) -> None:
    _as_host(tx, view, intent, "change the deck")
    if not (cards := tuple(card for card in dict.fromkeys(intent.cards) if card in view.setup.copies)):
        raise Refused("The deck has none of those.", Cause.NO_SUCH_THING)
    tx.do(c.Amend(setup=view.setup.but(removed=view.setup.removed + cards)))
    if view.setup.cards == "physical":
        tx.say("take_out", cards=listed(cards))
    tx.say("new_deck", count=tx.state.view.draw)
    execution.carry_on(tx, view)


@handler
def set_parting(tx: Play, view: View, intent: i.Parting) -> None:
    """D46, D47"""
    if view.year != YEARS:
        raise Refused(f"The parting belongs to year {YEARS}, and this is year {view.year}.", Cause.NOT_NOW)
    parting = intent.parting or view.setup.parting or "other"
    reason = who_acts.dictated(tx, intent.text) if intent.text else ""
    execution.give(tx, c.Amend(setup=view.setup.but(parting=parting, reason=reason or view.setup.reason)))
    if parting == view.setup.parting:
        tx.say("parting_reason")
        return
    tx.say("parting_other" if parting == "other" else "parting", parting=parting)
    if not reason:
        tx.say("coach_reason")
    if undealt(view) and (cards := [card for card in THINNED.get(parting, ()) if card in view.setup.copies]):
        line = tx.line("offer_thinning", host=view.host, cards=listed(cards))
        tx.ask(line, i.Thin(cards=tuple(cards), by=view.host), to=view.host)
    elif undealt(view):
        tx.say("thin_yourself", host=view.host)


@handler
def set_minutes(tx: Play, view: View, intent: i.SetMinutes) -> None:
    _as_host(tx, view, intent, "change the clock")
    _amend(tx, view, minutes=intent.minutes)
    tx.say("minutes_set", minutes=intent.minutes)


@handler
def set_hands(tx: Play, view: View, intent: i.SetHands) -> None:
    if view.setup.cards == "physical":
        raise Refused("You're holding real cards, so that is up to you.", Cause.UNAVAILABLE)
    dealt = sum(bool(view.players[name].hand) for name in view.people) > 1
    if intent.hands == "open" != view.setup.hands and dealt and not intent.confirmed:
        who_acts.confirm(tx, intent, "confirm_open_hands")
        return
    _amend(tx, view, hands=intent.hands)
    on_pages = intent.hands == "laptop" and coaching.by_buttons(tx)
    tx.say("hands_private" if on_pages else f"hands_{intent.hands}")


@handler
def set_suggestions(tx: Play, view: View, intent: i.SetSuggestions) -> None:
    _amend(tx, view, suggestions=intent.suggestions)
    tx.say(f"suggestions_{intent.suggestions}")


@handler
def set_cards(tx: Play, view: View, intent: i.SetCards) -> None:
    kind, changes = intent.kind, intent.kind != view.setup.cards
    if not changes:
        tx.note(notes.NEXT_CARDS, None)
        tx.say(f"cards_already_{kind}")
    elif undealt(view):
        tx.say(f"cards_{kind}")
        _amend(tx, view, cards=kind)
    elif view.year < view.setup.years:  # D5
        tx.note(notes.NEXT_CARDS, kind)
        tx.say(f"cards_next_year_{kind}")
    else:
        raise Refused(tx.line(f"cards_too_late_{kind}").text, Cause.NOT_NOW)
    tx.aside = not tx.question


@handler
def set_method(tx: Play, view: View, intent: i.SetMethod) -> None:
    _amend(tx, view, method=intent.method)
    tx.say("coach_collusion" if intent.method == "collusion" else "method_set")


@handler
def avoid(tx: Play, view: View, intent: Avoid) -> None:
    _amend(tx, view, avoid=safety.add(tx, safety.topics_to_add(tx, intent.text or "")))
