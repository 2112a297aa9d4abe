"""Claiming a Stake, and judging a claim."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Look, Option, choice, literally
from agent.games.decade import intents as i
from agent.games.decade import moments
from agent.games.decade.buttons import arrival
from agent.games.decade.buttons.making import big_if, offer, one_card, shares_the_board, speaks_for
from agent.games.decade.intents import Play
from agent.games.decade.waiting_line import briefly
from rules.decade import claims
from rules.decade.cards import Cards
from rules.decade.state import Objection, View

_A_ROW = 3  # cards


def claiming(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    """A claim is answered before the next is offered, since that would Keep it unanswered."""
    if (claim := view.claim) and _may_judge(tx, view, me, claim.by):
        label = f"Agree: {claim.by} keeps {briefly(claim.cards)}"
        yield offer(i.Agree(by=me), "big", label=label, hint="You saw it in the Scene")
        yield _objecting(view, me, claim.by, claim.cards, big_if(len(set(claim.cards)) <= _A_ROW))
    elif me and not claim and (cards := claims.unclaimed(view, me)):
        everything = [Option(list(cards), "all of them")] if cards[1:] else []
        yield offer(i.Claim(by=me), "big", one_card(cards, *everything), hint="One that you showed in the Scene")
        fits = len(set(cards)) + len(everything) <= _A_ROW
        yield offer(i.Discard(by=me), big_if(fits), one_card(cards), hint="One that you didn't")
    elif not claim:
        yield from arrival.picking_up(tx, view, me)


def _may_judge(tx: Play, view: View, me: str | None, claimant: str) -> bool:
    return me != claimant if me else shares_the_board(tx, claims.judges(view, but=claimant))


def _objecting(view: View, me: str | None, claimant: str, cards: Cards, look: Look) -> Button:
    seconded = len(claims.judges(view, but=claimant)) > 1
    hint, says = "Discarded if seconded" if seconded else "It is discarded", f"I object to {literally(claimant)}'s "
    objecting = i.Object(by=me, claimant=claimant)
    if len(set(cards)) == 1:
        label = f"Object to {claimant}'s {cards[0]}"
        return offer(objecting.but(card=cards[0]), look, label=label, says=f"{says}{cards[0]}.", hint=hint)
    which = choice("card", "", dict.fromkeys(cards))
    return offer(objecting, look, which, label=f"Object to {claimant}'s claim", says=says + "{card}.", hint=hint)


def second_thoughts(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    """DR10: a card that has been Kept can still be objected to."""
    for claimant in dict.fromkeys(name for name, _ in view.reversible if _may_judge(tx, view, me, name)):
        pending = view.claim.cards if view.claim and view.claim.by == claimant else ()
        if cards := tuple(card for name, card in view.reversible if name == claimant and card not in pending):
            yield _objecting(view, me, claimant, cards, "minor")


def seconding(tx: Play, view: View, objection: Objection, me: str | None) -> Iterator[Button]:
    undecided = moments.to_second(view)
    keeps = f"{objection.claimant} keeps {objection.card}"
    if me in undecided or (not me and shares_the_board(tx, undecided)):
        yield offer(
            i.Second(by=me),
            "big",
            label=f"Second: discard {objection.card}",
            hint=f"{objection.claimant} didn't show it",
        )
    if me in undecided:
        yield offer(i.LetStand(by=me), "big", hint=f"{keeps}, if nobody does")
    elif undecided[1:] and speaks_for(tx, me, undecided):
        yield offer(i.LetStand(), "big", label="Nobody seconds it", says="Nobody seconds it.", hint=keeps)
    elif me and me == objection.by:
        yield offer(i.LetStand(by=me), "plain", label="Withdraw my objection", says="I withdraw it.", hint=keeps)
    elif me == objection.claimant:
        giving_up = i.Discard(by=me, cards=(objection.card,))
        yield offer(giving_up, "plain", label=f"Give up my {objection.card}", says=f"I discard {objection.card}.")
