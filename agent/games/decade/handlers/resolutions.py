"""Resolutions, pledges and the turn of the year."""

import re

from agent.dialogue.intent import handler
from agent.games.decade import execution, moments, waiting, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.facts import contradicted
from agent.games.decade.handlers.sheets import dictated, dictated_catch, told_by
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.language.names import is_named
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import Unclear
from rules.decade import commands as c
from rules.decade import midnight, resolutions
from rules.decade.state import View
from rules.game import Refused, listed

_SUBJECTS = ("but", "he", "she", "they", "his", "her", "their", "only")


@handler
def start(tx: Play, view: View, intent: i.Resolutions) -> None:
    if _leave_midnight(tx, view, intent):
        execution.carry_on(tx, view)


def _leave_midnight(tx: Play, view: View, intent: i.Resolutions | i.Resolve | i.NextYear) -> bool:
    """Settles whatever about midnight needs no choice. False if the table has been asked something first."""
    swap, by = view.swap, who_acts.known(tx, view, intent)
    if swap and by not in (swap.by, swap.partner) and not (intent.confirmed or moments.tapper(tx)):
        who_acts.confirm(tx, intent, "confirm_no_swap", name=swap.by, partner=swap.partner)
        return False
    left = midnight.undeclared(view) if view.phase == "midnight" else []
    if (silent := [name for name in left if name not in view.kisses]) and not intent.confirmed:
        if moments.tapper(tx):
            raise Refused(tx.line("kisses_to_come", names=listed(silent)).text, Cause.NOT_YOURS)
        who_acts.confirm(tx, intent, "confirm_unkissed", names=listed(silent))
        return False
    while view.phase == "midnight" and (left := midnight.undeclared(tx.state.view)):
        tx.do(c.DeclareKiss(by=left[0]))
    if view.phase == "midnight" and not view.toasted:
        execution.give(tx, c.Toast())
    for name in midnight.lonely(tx.state.view) if view.phase == "midnight" else ():
        if name not in waiting.to_discard(tx.state.view):
            execution.give(tx, c.PayOnlyChoice(player=name))
    if tx.events and midnight.lonely(tx.state.view):
        execution.carry_on(tx, view)
        return False
    execution.give(tx, c.StartResolutions())
    return True


@handler
def resolve(tx: Play, view: View, intent: i.Resolve) -> None:
    if view.phase == "midnight" and view.toasted and not _leave_midnight(tx, view, intent):
        return
    now, made = tx.state.view, tx.state.view.resolution
    upcoming = resolutions.next_to_resolve(now, made.player, made.strength) if made else now.turn
    name, strength = who_acts.known(tx, now, intent) or upcoming or now.host, intent.strength
    said, teller = who_acts.dictated(tx, intent.text), who_acts.teller(tx, now, intent) or name
    so_far = intent.but(teller=teller)
    if intent.to or said.startswith("to "):  # Whoever says it, the one who resolves is the subject.
        said = said if intent.to else said.removeprefix("to ")
        said, teller = f"I {said if teller == name else told_by(now, teller, said)}", name
    text = dictated(tx, now, said, name, teller)
    if intent.all:
        strength = now.players[name].points - (made.strength if made and made.player == name else 0)
    if strength is None and name == upcoming and now.phase == "resolutions":
        if now.players[name].points > 1:
            raise Unclear(tx.line("ask_strength").text, "strength", "number", so_far)
        strength = 1
    about = tuple(named_in(now, text, name))
    execution.give(tx, c.Resolve(by=name, strength=strength or 0, text=text, about=about))
    earlier = [
        each.text for each in tx.state.view.this_years_resolutions if each.player == name and each.result != "negated"
    ]
    if old := contradicted(text, earlier):  # DR29
        tx.say("resolution_clash", old=wording.fact(now, name, old))
    execution.carry_on(tx, now)


def named_in(view: View, text: str, resolver: str) -> list[str]:
    """DR39"""
    return [player for name, player in vocabulary_of(view)["pc"].items() if player != resolver and is_named(name, text)]


@handler
def pledge(tx: Play, view: View, intent: i.Pledge) -> None:
    name, count = who_acts.actor(tx, view, intent, waiting.able_to(view, "pledge")), intent.count
    if intent.all:
        count = view.players[name].hand
    elif count is None and view.resolution:
        raise Unclear(tx.line("ask_bid").text, "count", "number")
    earlier = view.resolution.pledges.get(name, 0) if view.resolution and intent.more else 0
    play(tx, c.Pledge(by=name, count=earlier + (count or 0)))


@handler
def settle(tx: Play, view: View, intent: i.Settle) -> None:
    if (name := moments.tapper(tx)) and name in moments.to_pledge(view):  # "Let it stand" speaks only for them.
        play(tx, c.Pledge(by=name, count=0))
    else:
        play(tx, c.Settle())


@handler
def word_downside(tx: Play, view: View, intent: i.Catch) -> None:
    made, said = view.resolution, intent.text or ""
    about_them = {*_SUBJECTS, *(texts(name)[0] for name in view.seats)} & set(texts(said)[:1])
    if tx.overheard and (not about_them or said.endswith("?")):
        raise NotAnAnswer("")  # The table may be talking it over.
    said = re.sub(r"(?i)^but,? ", "", said).rstrip(".!")
    if made and made.strength <= sum(made.pledges.values()) < 2 * made.strength and not made.consents:
        execution.give(tx, c.Settle())  # Wording the catch says that the pledging is over.
    now = tx.state.view
    left = [now.resolutions[at] for at in resolutions.unworded(now)]
    name = who_acts.known(tx, now, intent) or (left[-1].worder if left else None) or now.host
    owner = next((each.player for each in reversed(left) if each.worder == name), name)
    text = dictated_catch(tx, now, said, owner, who_acts.teller(tx, now, intent))
    execution.give(tx, c.WordDownside(by=name, text=text))
    tx.say("catch_aloud" if tx.aloud else "catch", text=wording.downside(now, owner, text))
    execution.carry_on(tx, now)


@handler
def next_year(tx: Play, view: View, intent: i.NextYear) -> None:
    if view.phase == "midnight" and view.toasted and not _leave_midnight(tx, view, intent):
        return
    play(tx, c.NextYear())
