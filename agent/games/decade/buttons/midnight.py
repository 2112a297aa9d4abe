"""Kisses, swaps and the way on to Resolutions."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, choice, literally
from agent.games.decade import intents as i
from agent.games.decade import moments, waiting
from agent.games.decade.buttons.making import big_if, legal, offer, one_card, speaks_for
from agent.games.decade.intents import Play
from rules.decade import midnight
from rules.decade.cards import named
from rules.decade.state import Kiss, Swap, View


def kissing(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if me:
        yield from _declaring(view, me)
    if not view.toasted:
        if legal(view, "toast", me) and speaks_for(tx, me, view.people):
            yield offer(i.Refuse(), "big", label="Count down", says="No more Challenges.", hint="Nobody Challenges")
        return
    if me and me in midnight.lonely(view):
        look, kept = big_if(me in waiting.to_discard(view)), view.players[me].kept
        yield offer(i.Discard(by=me), look, one_card(kept), hint="Going unkissed costs a Kept card")
    if view.swap:
        yield from _answering(view.swap, me)
    elif me:
        yield from _swapping(tx, view, me)
    swapping = moments.to_swap(tx, view)
    if not (midnight.undeclared(view) or waiting.to_discard(view) or view.swap):
        if not swapping:
            yield offer(i.Resolutions(by=me), big_if(me in (None, view.host)), hint="When the kisses have been told")
        elif speaks_for(tx, me, swapping):
            yield offer(i.Resolutions(), "plain", hint="With no more swaps")


def _declaring(view: View, me: str) -> Iterator[Button]:
    if not (form := legal(view, "declare_kiss", me)):
        return
    awaited, suitor = me in midnight.undeclared(view), waiting.suitor(view, me)
    if suitor:
        label, says = f"Kiss {suitor} back", f"I kiss {literally(suitor)}."
        yield offer(i.Kiss(by=me, text=suitor), "big", label=label, says=says, hint="Then you may swap Kept cards")
    look: Look = "plain" if awaited or view.luck(me) == "waiting" else "minor"
    partners = choice("text", "", [*filter(None, form.slots["partner"]), "nobody"])
    hint = "Going unkissed costs a Kept card" if awaited else "To change your mind"
    yield offer(i.Kiss(by=me), "big" if awaited and not suitor else look, partners, hint=hint)
    if not view.kisses.get(me, Kiss()).negated:
        who = Field("text", "Who?", hint="Such as: the waiter")
        yield offer(i.Kiss(by=me), look, who, label="Kiss an NPC", hint="It can be Challenged")


def _swapping(tx: Play, view: View, me: str) -> Iterator[Button]:
    if not (form := legal(view, "offer_swap", me)):
        return
    partner, awaited = midnight.partner_of(view, me), me in moments.to_swap(tx, view)
    uneven, labels = view.setup.house_rules.uneven_swaps, {"give": "Give", "take": f"Take from {partner}"}
    sides = {side: sorted(map(str, form.slots[side])) for side in labels if form.slots[side]}
    fields = [
        choice(side, labels[side], cards, least=int(not uneven), most=min(len(cards), midnight.MOST_SWAPPED))
        for side, cards in sides.items()
    ]
    if awaited:
        yield offer(i.NoSwap(by=me), "big", hint=f"Or make {partner} an offer")
    says = f"Swap {' for '.join(f'{{{side}}}' for side in sides)}."
    hint = "Up to three cards" if uneven else "Card for card, up to three"
    yield offer(i.Swap(by=me), "plain" if awaited else "minor", *fields, says=says, hint=hint)


def _answering(swap: Swap, me: str | None) -> Iterator[Button]:
    if me == swap.partner:
        hint = f"Your {named(swap.take)} for {swap.by}'s {named(swap.give)}"
        yield offer(i.Agree(by=me), "big", label="Agree to the swap", hint=hint)
        yield offer(i.Refuse(by=me), "big", label="Refuse the swap")
    elif me == swap.by:
        yield offer(i.Refuse(by=me), "plain", label="Withdraw my offer", says="I withdraw my offer.")
