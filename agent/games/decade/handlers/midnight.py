"""Kisses and swaps."""

from agent.dialogue.intent import handler
from agent.games.decade import execution, moments, notes, waiting, who_acts
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.handlers.scenes import npc_named
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.games.shared.roster import tell_apart
from agent.language import dictation
from agent.language.names import opens_with
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade import midnight
from rules.decade.cards import holds
from rules.decade.state import View
from rules.game import Refused, listed

_NOBODY = (("nobody",), ("no", "one"), ("noone",), ("none",))
_THEM = (("her",), ("him",), ("them",), ("you",), ("back",))
_MISHEARD, _MISTYPED = 0.4, 0.2  # errors per letter


@handler
def skip(tx: Play, view: View, intent: i.Skip) -> None:
    play(tx, c.SkipToMidnight(by=who_acts.host(tx, view, intent)))


@handler
def kiss(tx: Play, view: View, intent: i.Kiss) -> None:
    text = (intent.text or "").removesuffix(" back")
    if view.phase not in ("midnight", "claims") and not tx.addressed:
        raise NotAnAnswer("")  # A kiss in a Scene is only story.
    name = who_acts.actor(
        tx,
        view,
        intent,
        waiting.to_declare(view) or waiting.able_to(view, "declare_kiss"),
        prompted=bool(waiting.to_declare(view)),
    )
    people = vocabulary_of(view)["pc"]
    parts = text.split(" and ")
    if len(parts) > 1 and all(texts(part) in map(texts, people) for part in parts):  # DR23
        raise Refused("One kiss each. Whom will it be?", Cause.OUT_OF_RANGE)
    tell_apart(text, [*view.seats, *view.npcs], intent.but(by=name, text=None), "text", "pc")
    if texts(text) in _NOBODY:
        play(tx, c.DeclareKiss(by=name))
    elif texts(text) in _THEM and (wooing := waiting.suitor(view, name)):
        play(tx, c.DeclareKiss(by=name, partner=wooing))
    elif text not in view.npcs and (said := _guest_in(tx, text, list(people))):
        play(tx, c.DeclareKiss(by=name, partner=people[said]))
    elif texts(text) in _THEM or texts(text) == ("myself",):
        raise Refused("Whom? Give a name.", Cause.INCOMPLETE)
    else:
        play(
            tx,
            c.DeclareKiss(by=name, npc=npc_named(tx, view, text, who_acts.teller(tx, view, intent) or name).name),
        )


def _guest_in(tx: PublicTransaction, text: str, names: list[str]) -> str | None:
    """ "Raoul on the cheek" is Raoul, and "Raoul's brother" isn't."""
    opening = [name for name in names if opens_with(name, text)]
    return max(opening, key=len, default=None) or dictation.sounds_like(
        text, names, _MISHEARD if tx.aloud else _MISTYPED
    )


@handler
def kiss_each_other(tx: Play, view: View, intent: i.KissEachOther) -> None:
    if len(pair := who_acts.guests(tx, view, intent, intent.pair)) != 2 or not set(pair) <= set(view.people):
        raise NotAnAnswer("")
    play(tx, c.DeclareKiss(by=pair[0], partner=pair[1]), c.DeclareKiss(by=pair[1], partner=pair[0]))


@handler
def swap(tx: Play, view: View, intent: i.Swap) -> None:
    give, take = intent.give, intent.take
    partners = {name: partner for name in view.present if (partner := midnight.partner_of(view, name))}
    able = [
        name
        for name, partner in partners.items()
        if holds(view.players[name].kept, give) and holds(view.players[partner].kept, take)
    ]
    name = who_acts.actor(tx, view, intent, able or list(partners)[:1])
    if execution.toast_due(tx) is not None:
        execution.give(tx, c.Toast())
    execution.give(tx, c.OfferSwap(by=name, give=give, take=take))
    execution.carry_on(tx, view)


@handler
def no_swap(tx: Play, view: View, intent: i.NoSwap) -> None:
    able = moments.to_swap(tx, view)
    if (name := who_acts.actor(tx, view, intent, able, prompted=len(able) == 2)) not in able:
        raise Refused(f"{name} has no swap to make.", Cause.NOT_NOW)
    tx.note(notes.NO_SWAP, (*tx.recall(notes.NO_SWAP), name))
    if view.swap and name in (view.swap.by, view.swap.partner):
        play(tx, c.Refuse(by=name))
    else:
        tx.say("no_swap", names=listed([name, str(midnight.partner_of(view, name))]))
