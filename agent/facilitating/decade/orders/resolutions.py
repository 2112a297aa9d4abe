"""Resolutions, pledges and the turn of the year."""

import re

from agent.facilitating.decade import actors, playing, wording
from agent.facilitating.decade.facts.contradicting import contradicted
from agent.facilitating.decade.orders.sheets import dictated, told_by
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.decade.vocabulary import vocabulary_of
from agent.facilitating.stage import NotAnAnswer, Unclear
from agent.understanding.names import is_named
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from rules.decade import commands as c
from rules.decade import midnight, resolutions
from rules.decade.state import View
from rules.game import listed

_SUBJECTS = ("but", "he", "she", "they", "his", "her", "their", "only")


def start(turn: Play, view: View, intent: Intent) -> None:
    if _leave_midnight(turn, view, intent):
        playing.carry_on(turn, view)


def _leave_midnight(turn: Play, view: View, intent: Intent) -> bool:
    """Settles whatever about midnight needs no choice. False if the table has been asked something first."""
    waiting = midnight.undeclared(view) if view.phase == "midnight" else []
    if (silent := [name for name in waiting if name not in view.kisses]) and not intent.slots.get("confirmed"):
        actors.confirm(turn, intent, "confirm_unkissed", names=listed(silent))
        return False
    while view.phase == "midnight" and (waiting := midnight.undeclared(turn.state.view)):
        turn.do(c.DeclareKiss(by=waiting[0]))
    if view.phase == "midnight" and not view.toasted:
        playing.give(turn, c.Toast())
    for name in midnight.lonely(turn.state.view) if view.phase == "midnight" else ():
        if len(set(kept := view.players[name].kept)) == 1:
            playing.give(turn, c.Discard(by=name, card=kept[0]))
    if turn.events and midnight.lonely(turn.state.view):
        playing.carry_on(turn, view)
        return False
    playing.give(turn, c.StartResolutions())
    return True


def resolve(turn: Play, view: View, intent: Intent) -> None:
    if view.phase == "midnight" and view.toasted and not _leave_midnight(turn, view, intent):
        return
    now, made = turn.state.view, turn.state.view.resolution
    upcoming = resolutions.next_to_resolve(now, made.player, made.strength) if made else now.turn
    name, strength = actors.known(turn, now, intent) or upcoming or now.host, actors.number(intent, "strength")
    said, teller = actors.dictated(turn, intent), actors.teller(turn, now, intent) or name
    so_far = intent.given(teller=teller)
    if "to" in intent.slots:  # Whoever says it, the one who resolves is the subject.
        said, teller = f"I {said if teller == name else told_by(now, teller, said)}", name
    text = dictated(turn, now, intent.given(text=said), name, teller)
    if "all" in intent.slots:
        strength = now.players[name].points - (made.strength if made and made.player == name else 0)
    if strength is None and name == upcoming and now.phase == "resolutions":
        if now.players[name].points > 1:
            raise Unclear(turn.line("ask_strength").text, "strength", "number", so_far)
        strength = 1
    about = tuple(_named_in(now, text, name))
    playing.give(turn, c.Resolve(by=name, strength=strength or 0, text=text, about=about))
    earlier = [
        each.text for each in turn.state.view.this_years_resolutions if each.player == name and each.result != "negated"
    ]
    if old := contradicted(text, earlier):  # DR29
        turn.say("resolution_clash", old=wording.fact(now, name, old))
    playing.carry_on(turn, now)


def _named_in(view: View, text: str, resolver: str) -> list[str]:
    """DR39"""
    return [player for name, player in vocabulary_of(view)["pc"].items() if player != resolver and is_named(name, text)]


def pledge(turn: Play, view: View, intent: Intent) -> None:
    name, count = actors.actor(turn, view, intent, actors.able_to(view, "pledge")), actors.number(intent, "count")
    if "all" in intent.slots:
        count = view.players[name].hand
    elif count is None and view.resolution:
        raise Unclear(turn.line("ask_bid").text, "count", "number")
    earlier = view.resolution.pledges.get(name, 0) if view.resolution and intent.slots.get("more") else 0
    play(turn, c.Pledge(by=name, count=earlier + (count or 0)))


def settle(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.Settle())


def word_downside(turn: Play, view: View, intent: Intent) -> None:
    made, said = view.resolution, str(intent.slots["text"])
    about_them = {*_SUBJECTS, *(texts(name)[0] for name in view.seats)} & set(texts(said)[:1])
    if intent.slots.get("overheard") and (not about_them or said.endswith("?")):
        raise NotAnAnswer("")  # The table may be talking it over.
    intent = intent.given(text=re.sub(r"(?i)^but,? ", "", said).rstrip(".!"))
    if made and made.strength <= sum(made.pledges.values()) < 2 * made.strength and not made.consents:
        playing.give(turn, c.Settle())  # Wording the catch says that the pledging is over.
    now = turn.state.view
    waiting = [now.resolutions[at] for at in resolutions.unworded(now)]
    name = actors.known(turn, now, intent) or (waiting[-1].worder if waiting else None) or now.host
    owner = next((each.player for each in reversed(waiting) if each.worder == name), name)
    text = dictated(turn, now, intent, owner, actors.teller(turn, now, intent))
    playing.give(turn, c.WordDownside(by=name, text=text))
    turn.say(
        "catch_aloud" if turn.aloud else "catch",
        text=wording.fact(now, owner, text).removeprefix(f"{now.players[owner].called}: "),
    )
    playing.carry_on(turn, now)


def next_year(turn: Play, view: View, intent: Intent) -> None:
    if view.phase == "midnight" and view.toasted and not _leave_midnight(turn, view, intent):
        return
    play(turn, c.NextYear())
