"""Claims, objections and discards."""

from agent.dialogue.intent import handler
from agent.games.decade import execution, who_acts
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.intents import Play
from agent.refusals import Cause
from agent.session.transaction import Unclear
from rules.decade import claims
from rules.decade import commands as c
from rules.decade.cards import Emotion, holds
from rules.decade.state import View
from rules.game import Refused, listed


def _claimant(tx: Play, view: View, intent: i.Claim | i.Discard) -> str:
    """Stakes are face up, so the card itself often says whose it is."""
    cards, claimants = intent.cards + (intent.dropped if isinstance(intent, i.Claim) else ()), claims.claimants(view)
    able = [name for name in claimants if holds(claims.unclaimed(view, name), cards)]
    return who_acts.actor(
        tx, view, intent, able or claimants[:1], prompted=able[:1] == claimants[:1] and not view.claim
    )


@handler
def make(tx: Play, view: View, intent: i.Claim) -> None:
    name = _claimant(tx, view, intent)
    # The discards come first, since one made afterwards would close the claim before anyone could object.
    execution.give(tx, *(c.Discard(by=name, card=card) for card in intent.dropped))
    if (cards := intent.cards or claims.unclaimed(tx.state.view, name)) or not intent.dropped:
        execution.give(tx, c.MakeClaim(by=name, cards=cards))
    execution.carry_on(tx, view)


@handler
def discard(tx: Play, view: View, intent: i.Discard) -> None:
    cards = intent.cards
    if view.phase == "midnight" and not view.objection:
        able = [
            name for name in view.kisses if view.luck(name) in ("alone", "rejected") and not view.kisses[name].closed
        ]
        name = who_acts.actor(tx, view, intent, [name for name in able if holds(view.players[name].kept, cards)])
        if len(cards) != 1:
            raise Refused("Going unkissed costs one Kept card. Name it.", Cause.INCOMPLETE)
        if execution.toast_due(tx) is not None:
            execution.give(tx, c.Toast())
    else:
        disputed = view.objection and (not cards or view.objection.card in cards)
        name = who_acts.known(tx, view, intent) or (
            view.objection.claimant if view.objection and disputed else _claimant(tx, view, intent)
        )
        if not cards:
            cards = (
                (view.objection.card,)
                if view.objection and view.objection.claimant == name
                else claims.unclaimed(view, name)
            )
        if not cards:
            raise Refused(f"{name} has nothing left to discard.", Cause.NO_SUCH_THING)
    execution.give(tx, *(c.Discard(by=name, card=card) for card in cards))
    execution.carry_on(tx, view)


@handler
def object_to(tx: Play, view: View, intent: i.Object) -> None:
    by, card, claimant = who_acts.known(tx, view, intent), intent.card, intent.claimant
    if view.objection and not by and not card and intent.too:
        second(tx, view, i.Second(by=intent.by))
        return
    open_to_it = claims.contestable(view)
    fitting = [(name, each) for name, each in open_to_it if card in (None, each) and claimant in (None, name)]
    if place := int(intent.place or 0):
        fitting = fitting[place - 1 : place]
    elif view.objection and not card and not claimant:
        fitting = [(view.objection.claimant, view.objection.card)]
    elif view.claim and (
        pending := [each for each in fitting if each[0] == view.claim.by and each[1] in view.claim.cards]
    ):
        fitting = pending
    elif not view.claim and not card and fitting:  # DR10: once it is Kept, the card has to be named.
        raise Unclear(tx.line("ask_card", cards=_choices(fitting)).text, "card", "emotion")
    fitting = [each for each in fitting if each[0] != by] or fitting
    if not fitting:
        raise Refused(f"No claim{f' to {card}' if card else ''} is open to objection.", Cause.NO_SUCH_THING)
    if len(fitting) > 1 and fitting[0][0] != by:
        if card:
            raise Unclear(tx.line("ask_claimant", card=card).text, "claimant", "pc")
        raise Unclear(tx.line("ask_card", cards=_choices(fitting)).text, "card", "emotion")
    play(tx, c.Object(by=by, claimant=fitting[0][0], card=fitting[0][1]))


def _choices(open_to_it: list[tuple[str, Emotion]]) -> str:
    return listed(list(dict.fromkeys(card for _, card in open_to_it)), "or")


@handler
def let_stand(tx: Play, view: View, intent: i.LetStand) -> None:
    play(tx, c.LetStand(by=who_acts.known(tx, view, intent)))


@handler
def second(tx: Play, view: View, intent: i.Second) -> None:
    play(tx, c.Second(by=who_acts.known(tx, view, intent)))
