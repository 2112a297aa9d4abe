"""The details of a lasting consequence: which card, which friend, what price. Asking never holds up play."""

import re

from agent.games.hearts import field, notes, npc_speech, owners, past_consequences
from agent.games.hearts import intents as i
from agent.games.hearts.card_names import named_cards
from agent.games.hearts.late_answers import is_game_talk, is_late
from agent.language import dictation
from agent.language.dictation import titled
from agent.language.words import contains, texts
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.state import Consequence, View

_LAPSE = 2  # lines
_MOST_CHOICES = 6
_LONGEST_NAME, _LONGEST_PRICE = 6, 30  # words
_LEAD_IN = re.compile(
    r"^(?:(?:it's|it is|i(?:'ll| will)? (?:take|choose|pick|steal|save|rescue|destroy|want|give up)(?: back)?"
    r"|fine,|okay,|you (?:have to|must|will) (?:give me|give up|hand over)|give me|his|her|their|your|my)\s+)+",
    re.IGNORECASE,
)


def obvious_detail(tx: PublicTransaction, view: View, noted: Consequence) -> str:
    """What needs no asking, or is the Facilitator's to choose."""
    rng = tx.chance("plan", ("detail", tx.position))
    match noted.mark:
        case "card" if noted.by in view.npcs:
            return field.in_play(tx, view, noted.to)
        case "card":
            card = _known_card(tx, view, noted.to, field.latest_play(tx, view, noted.by))
            return "" if view.has_lost(noted.to, card) else card
        case "friend":
            friends = _friends(view, noted.to)
            return friends[0] if len(friends) == 1 else ""
        case "sacrifice" if noted.what:  # A player said no, so it falls to someone else.
            friends = [name for name in _friends(view, noted.by) if name in view.npcs]
            return rng.choice(friends) if friends else tx.part("parts.old_friend")
        case "hurt" if friends := _friends(view, noted.by):  # TR22. The taunt has missed its target.
            target = view.duel.rolls[-1].target if view.duel and view.duel.rolls else None
            return rng.choice([name for name in friends if name != target] or [tx.part("parts.old_friend")])
        case "sacrifice" if friends := _friends(view, noted.by):
            return rng.choice(friends)
        case "price" if noted.by in view.npcs:
            return tx.part("price")
    return ""


def as_typed(tx: PublicTransaction, view: View, noted: Consequence, answer: str) -> str:
    if not texts(answer):
        raise Refused("That doesn't name one.", Cause.NOT_AN_ANSWER)
    words = answer.strip().rstrip(".!")
    return _known_card(tx, view, noted.to, words) or words if noted.mark in ("card", "recovery") else words


def detail_in(tx: PublicTransaction, view: View, noted: Consequence, answer: str) -> str:
    """The answer's substance, or Refused if it is just talk."""
    if noted.mark in ("card", "recovery") and (card := _known_card(tx, view, noted.to, answer)):
        return card
    named = [name for name in view.cast if name != noted.to and contains(answer, name)]
    if named and noted.mark not in ("card", "recovery", "price"):
        return named[0]
    what = _LEAD_IN.sub("", answer.strip()).rstrip(".!")
    if dictation.is_reaction(answer) or dictation.is_stalling(answer) or is_game_talk(answer) or is_late(tx, answer):
        raise Refused("That doesn't name one.", Cause.NOT_AN_ANSWER)
    if noted.mark == "price":  # "Your helmet" would be nobody's by the time that it comes back.
        owned = re.search(r"\b(your|his|her|their) $", answer[: answer.find(what)], re.IGNORECASE)
        whose = owned and owned[1].lower().replace("your", f"{noted.to}'s")
        what = f"{whose} {what}" if whose else what[:1].lower() + what[1:]
    longest = _LONGEST_PRICE if noted.mark == "price" else _LONGEST_NAME
    if (
        not texts(what)
        or len(what.split()) > longest
        or answer.endswith("?")
        or (what.startswith("I ") and noted.mark != "price")
    ):
        raise Refused("That doesn't name one.", Cause.NOT_AN_ANSWER)
    return titled(what) if noted.mark in ("card", "recovery") else what


def tell(tx: PublicTransaction, view: View, events: list[e.Event]) -> None:
    numbers = dict.fromkeys(event.number for event in events if isinstance(event, e.ConsequenceNoted))
    for number in numbers:
        noted = view.consequences[number]
        values = {"by": noted.by, "to": noted.to, "what": noted.what}
        if noted.mended:
            continue
        if noted.mark == "complication":
            past_consequences.onset(tx, view, noted)
        elif (noted.mark == "price" and noted.what) or (noted.mark == "sacrifice" and noted.what in view.pcs):  # TR26
            agree = i.AgreePrice(consequence=number)
            occasion, to = ("noted_price", noted.to) if noted.mark == "price" else ("ask_consent", noted.what)
            tx.ask(tx.line(occasion, **values), agree, to=to)
            tx.note(notes.OPEN_CONSEQUENCE, number)
        elif noted.what or noted.mark in past_consequences.NO_DETAIL:
            tx.narrate_text(tx.line(f"noted_{past_consequences.kind(noted)}", **values).text)
            if noted.mark == "card" and noted.to in view.npcs and view.duel and not view.duel.announced:
                npc_speech.npc_says(tx, view, view.duel, "robbed")
        else:
            describe = i.Describe(consequence=number)
            line = tx.line(f"ask_{noted.mark}", **values)
            tx.ask(line, describe, slot="what", values="text", to=noted.by, patience=_LAPSE)
            tx.note(notes.OPEN_CONSEQUENCE, number)


def choices(tx: PublicTransaction, view: View, noted: Consequence) -> list[str]:
    """The likely answers, for a page to offer."""
    if noted.mark == "card":
        owner = view.cast[noted.to]
        cards = dict.fromkeys((owner.favourite_card, *reversed(field.played(tx, noted.to)), *owner.cards))
        return [card for card in cards if card and not view.has_lost(noted.to, card)][:_MOST_CHOICES]
    return _friends(view, noted.to)[:_MOST_CHOICES] if noted.mark in ("friend", "rescue") else []


def let_go(tx: i.Play) -> None:
    """Play goes on without the answer. Nobody owes a price, or makes a sacrifice, that they haven't agreed to."""
    view = tx.state.view
    number = owners.open_consequence(tx, view)
    tx.note(notes.OPEN_CONSEQUENCE, None)
    if number is None:
        return
    if (noted := view.consequences[number]).mark == "price":
        tx.do(c.Waive(consequence=number))
        tx.say("price_waived")
    elif noted.mark == "sacrifice" and noted.what:
        events = tx.do(c.Describe(consequence=number, what=obvious_detail(tx, view, noted)))
        tell(tx, tx.state.view, events)


def _friends(view: View, name: str) -> list[str]:
    taken = [loss.what for loss in view.consequences if loss.mark == "friend" and not loss.mended]
    return [
        friend for friend in (view.pcs[name].friends if name in view.pcs else ()) if friend not in (*taken, *view.away)
    ]


def _known_card(tx: PublicTransaction, view: View, owner: str, narration: str) -> str:
    known = (view.cast[owner].favourite_card, *view.cast[owner].cards, *field.played(tx, owner))
    return next((card for card in named_cards(narration, known) if card in known), "")
