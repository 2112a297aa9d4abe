"""Reads out and corrects the notes that spectators would keep: the field, and life points (T23)."""

from agent.dialogue.intent import handler
from agent.games.hearts import field, life_points
from agent.games.hearts import intents as i
from agent.games.hearts.notes import CardChange, LifeChange
from agent.language.dictation import titled
from agent.language.sounds import amount, unlikeness
from agent.language.words import texts
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused, listed
from rules.hearts.state import Duel, View

_MOST_CARDS = 6  # read out for each side


@handler
def read_out(tx: PublicTransaction, view: View, intent: i.Field) -> None:
    if not view.duel:
        tx.say("field_none")
        return
    _sides(tx, view, view.duel)
    if not life_points.totals(tx):
        tx.say_once("no_life")


def _sides(tx: PublicTransaction, view: View, duel: Duel) -> None:
    totals = life_points.totals(tx)
    for name in duel.between:
        cards = field.on_field(tx, view, name)[-_MOST_CARDS:]
        tx.say("field_side" if cards else "field_empty", name=name, cards=listed(cards))
        if name in totals:
            known, points = totals[name]
            tx.say("life" if known else "life_down" if points < 0 else "life_up", name=name, points=abs(points))


@handler
def correct(tx: PublicTransaction, view: View, intent: i.FieldNote) -> None:
    if not view.duel:
        raise Refused("The field is empty between Duels.", Cause.NOT_NOW)
    who, text = intent.who, intent.text or ""
    sides = [who] if who else [side for side in view.duel.between if field.may_correct(tx, view, side)]
    if not sides:
        raise Refused("Each duellist corrects their own side, and the board can correct both.", Cause.NOT_YOURS)
    if sides[0] not in view.duel.between:
        raise Refused(f"{who} isn't duelling.", Cause.NO_SUCH_THING)
    if isinstance(intent, i.SetLife):
        if (points := amount(list(texts(text)))) is None:
            raise Refused("Give the life points as a number.", Cause.INCOMPLETE)
        if points < 0:
            raise Refused(
                "Life points can't be negative. To take some away, "
                f'say "Facilitator, {sides[0]} loses 500 life points".',
                Cause.OUT_OF_RANGE,
            )
        field.amend(tx, [LifeChange(who=side, life=points, how=intent.how) for side in sides])
    elif isinstance(intent, i.FieldAdd):
        if not texts(text):
            raise Refused("Name the card.", Cause.INCOMPLETE)
        field.amend(tx, [CardChange(who=sides[0], card=titled(text), on=True)])
    else:
        cards = [(side, card) for side in sides for card in field.on_field(tx, view, side)]
        if text:
            cards = sorted(
                (each for each in cards if _is_called(each[1], text)), key=lambda each: unlikeness(text, each[1])
            )[:1]
            if not cards:
                whose = "the field" if who or len(sides) > 1 else f"{sides[0]}'s side"
                raise Refused(f'I have no {text} on {whose}. Ask "what\'s on the field?"', Cause.NO_SUCH_THING)
        field.amend(tx, [CardChange(who=side, card=card, on=False) for side, card in cards])
    tx.outcome, tx.aside = "applied", True
    _sides(tx, view, view.duel)


def _is_called(card: str, said: str) -> bool:
    return unlikeness(said, card) < 0.35 or set(texts(said)) - {"the", "my"} <= set(texts(card))
