"""Calling a Challenge, answering it, and what its winner may still change."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, Option, choice, literally
from agent.games.decade import intents as i
from agent.games.decade import moments, notes, waiting, wording
from agent.games.decade.buttons.making import big_if, legal, offer
from agent.games.decade.intents import Play, numbered
from rules.decade.arrival import written
from rules.decade.cards import counted
from rules.decade.challenge import aimed, just_paid
from rules.decade.legal import forms
from rules.decade.state import Challenge, View
from rules.game import listed


def calling(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if not (form := legal(view, "make_challenge", me)):
        return
    if view.phase == "midnight":
        hint = f"To stop {listed(list(map(str, form.slots['target'])), 'or')} kissing an NPC"
    else:
        hint = "To dispute what was just said or done"
    look: Look = "minor" if view.phase == "party" else "big"
    able = [name for name in dict.fromkeys(waiting.able_to(view, "make_challenge")) if name in view.people]
    if me:
        yield offer(i.Challenge(by=me), look, hint=hint)
    elif view.people[1:] and (sharing := [name for name in able if name not in tx.setting.phones]):
        yield offer(i.Challenge(), look, choice("by", "", sharing), hint=f"{hint}, press your name")


def answering(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if called := moments.call(tx):
        yield from _bidding(tx, view, called) if me == called.by else ()
        if me == called.by or (not me and called.by not in tx.setting.phones):
            yield offer(
                i.Void(by=called.by, own=True), big_if(called.target), label="Cancel", says="I withdraw the Challenge."
            )
    elif me and (challenge := view.challenge):
        yield from _defending(view, challenge, me) if me == challenge.defender and not view.motion else ()
        if me == challenge.by:
            yield offer(i.Void(by=me, own=True), "plain")


def _bidding(tx: Play, view: View, called: notes.Call) -> Iterator[Button]:
    """The bid, or the first choice of target, is asked for by our question, which has buttons of its own."""
    me, target, question = called.by, called.target, tx.pending
    asking = question and i.Challenge.asked(tx) and view.seats.get(question.to or me) == me
    if target and not asking:
        bids = [] if aimed(view, me, target).npc else [choice("bid", "", range(1, view.players[me].hand + 1))]
        says = f"Challenge {literally(target)}{', {bid}' * len(bids)}."
        yield offer(i.Challenge(by=me, target=target), "big", *bids, label=f"Challenge {target}", says=says)
    open_to = (form.slots["target"] for form in forms(view) if (form.kind, form.by) == ("make_challenge", me))
    others = [name for names in open_to for name in names if name != target]
    if others and (target or not asking):
        whom, label = choice("target", "", others), "Challenge someone else" if target else "Whom do you Challenge?"
        yield offer(i.Challenge(by=me), "plain" if target else "big", whom, label=label, says="Challenge {target}.")


def _defending(view: View, challenge: Challenge, me: str) -> Iterator[Button]:
    gain = "Draw a card" if challenge.npc else f"Take {counted(challenge.bid)}"
    yield offer(i.Yield(by=me), "big", hint=f"{gain}, and {challenge.by} decides")
    if challenge.npc:
        yield offer(i.Oppose(by=me), "big", hint=f"{challenge.npc} holds firm, and you draw nothing")
    elif form := legal(view, "counter", me):
        hint = "Pay them, and you decide"
        yield offer(i.Counter(by=me), "big", choice("bid", "", form.slots["bid"]), hint=hint)


def afterwards(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if not me or not view.outcome or view.outcome.winner != me:
        return
    if paid := len(just_paid(tx.state, me)):
        hand = tuple(Option(place, card) for place, card in enumerate(numbered(tx.state, me), 1))
        yield offer(i.PayWith(by=me), "minor", Field("places", f"Choose {counted(paid)}", hand, least=paid, most=paid))
    lost = [(name, text) for name, text in tx.recall(notes.LOST) if text]
    if gone := [(name, text) for name, text in lost if text not in written(view, name)]:
        yield offer(i.RestoreFact(by=me), "plain", hint=wording.fact(view, *gone[-1]))
    for name, text in lost:
        if (name, text) not in gone and not i.StrikeFact.asked(tx):
            striking = i.StrikeFact(by=me, who=name, text=text)
            yield offer(striking, "plain", says="Strike that fact.", hint=wording.fact(view, name, text))
