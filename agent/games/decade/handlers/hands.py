"""Looking at a virtual hand, and choosing from it without naming the cards aloud."""

from agent.dialogue.intent import Intent, handler
from agent.games.decade import coaching, execution, moments, notes, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.intents import Play, numbered
from agent.refusals import Cause, Private, PrivateRefusal
from rules.decade import commands as c
from rules.decade.cards import Cards, NotHeld, holds, named
from rules.decade.challenge import just_paid
from rules.decade.state import View
from rules.game import Refused


def chosen(tx: Play, intent: i.Stake | i.PayWith, name: str) -> Cards:
    places = intent.places
    if places or isinstance(intent, i.PayWith):
        _check_own(tx, name)
    else:
        check_not_probing(tx, intent, name)
    if not places:
        return intent.cards
    if tx.state.view.setup.cards == "physical":
        raise Refused("I can't see your cards, so name the emotions.", Cause.UNAVAILABLE)
    cards = numbered(tx.state, name)
    if not all(1 <= place <= len(cards) for place in places):
        raise Refused(
            f"{name}'s cards are numbered from 1 to {len(cards)}." if cards else f"{name} has no cards.",
            Cause.OUT_OF_RANGE,
        )
    picked = tuple(cards[place - 1] for place in dict.fromkeys(places))
    if isinstance(intent, i.Stake) and not holds(tx.state.faces.hands.get(name, ()), picked):
        raise NotHeld(name, "One of those has just been paid.")
    return picked


def check_not_probing(tx: Play, intent: Intent, name: str) -> None:
    """To name cards for someone else would show whether they hold them. The rules outrank a mere likeness of voice."""
    mistaken = tx.heard and tx.heard.recognised and not intent.by
    if tx.state.view.setup.cards == "virtual" and not mistaken:
        _check_own(tx, name)


def refusal(tx: Play, intent: Intent, refused: Refused) -> Refused:
    """Keeps from the table what a hand lacks, and any cards that were typed at a seat and never laid down."""
    typist, opened = moments.tapper(tx), execution.open_hands(tx.state)
    if isinstance(refused, NotHeld):
        name, reason = refused.owner, refused.reason
        if name in opened or (name in tx.recall(notes.READ_ALOUD) and not typist):
            return Refused(reason, Cause.NOT_HELD)
    elif typist and typist not in opened and intent.uses_hand and _names_cards(intent) and str(refused):
        name, reason = typist, str(refused)
    else:
        return refused
    where = "phone" if tx.heard and tx.heard.seat and not tx.heard.page else coaching.hand_screen(tx, name)
    where = "headphones" if where != "phone" and _listens(tx) else where
    spoken = reason if where == "headphones" else ""
    return PrivateRefusal(tx.line(f"not_held_{where}", name=name).text, Private(name, reason, spoken))


def _listens(tx: Play) -> bool:
    return tx.state.view.setup.hands == "headphones" and not (tx.heard and tx.heard.page)


def _names_cards(intent: Intent) -> bool:
    return not {"cards", "instead"}.isdisjoint(intent.slots)


def _check_own(tx: Play, name: str) -> None:
    if name not in execution.open_hands(tx.state) and who_acts.speaker(tx, tx.state.view) not in (None, name):
        raise Refused(f"That hand is {name}'s own business.", Cause.NOT_YOURS)


@handler
def look(tx: Play, view: View, intent: i.Hand) -> None:
    name = who_acts.actor(tx, view, intent, view.present)
    opened, tx.outcome = execution.open_hands(tx.state), "answered"
    if view.setup.cards == "physical" or not numbered(tx.state, name):
        tx.say("counts", tally=wording.hands(view, [name]))
        if view.setup.cards == "physical" and intent.aloud:
            tx.say("cannot_read_real_cards")
        return
    _check_own(tx, name)
    hearing = tx.recall(notes.READ_ALOUD)
    if name in (*opened, *hearing) or intent.confirmed:
        if name not in (*opened, *hearing):
            tx.note(notes.READ_ALOUD, (*hearing, name))
        tx.say("open_hand", name=name, cards=named(sorted(tx.state.faces.hands.get(name, ()))))
        if intent.confirmed:
            tx.say("hand_stays_aloud")
    elif intent.aloud:
        asking = i.Hand(by=name, aloud=True, confirmed=True)
        tx.ask(tx.line("confirm_aloud"), asking, to=who_acts.speaker(tx, view), patience=2)
        tx.outcome = "asked"
    else:
        _show(tx, name)


def _show(tx: Play, name: str) -> None:
    paid, lines = list(just_paid(tx.state, name)), []
    for place, card in enumerate(numbered(tx.state, name), 1):
        lines.append(f"{place}. {card}{', just paid' * (card in paid)}")
        paid = paid[: paid.index(card)] + paid[paid.index(card) + 1 :] if card in paid else paid
    where = coaching.hand_screen(tx, name)
    spoken = ". ".join(line.replace(". ", ", ") for line in lines) + "." if _listens(tx) else ""
    tx.private.append(Private(name, "\n".join(lines), spoken))
    # The offer is no question, since a yes that was meant for something else would give the hand away.
    tx.say("listen" if spoken else {"phone": "look_phone", "board": "look_board"}.get(where, "look"), name=name)


def not_aloud(tx: Play, view: View, asked: i.Hand) -> None:
    if view.setup.hands == "headphones":
        look(tx, view, i.Hand(by=asked.by))
    else:
        tx.say("coach_look")


@handler
def hide(tx: Play, view: View, intent: i.Hide) -> None:
    hearing, name = tx.recall(notes.READ_ALOUD), who_acts.known(tx, view, intent)
    if name in hearing or (hearing and not name):
        tx.note(notes.READ_ALOUD, tuple(each for each in hearing if name not in (each, None)))
    tx.private.append(Private(""))
    tx.say("hidden")


@handler
def pay_with(tx: Play, view: View, intent: i.PayWith) -> None:
    paying = [name for name in view.present if just_paid(tx.state, name)]
    if view.challenge:
        paying = [view.challenge.by, str(view.challenge.defender)]
    name = who_acts.actor(tx, view, intent, paying or view.present)
    play(tx, c.PayWith(by=name, cards=chosen(tx, intent, name)))
    tx.say("paid_with")
