"""A latecomer is dealt a duellist at once, and has a short form to make it their own until its first move."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from agent.dialogue.buttons import Button, Option, literally
from agent.dialogue.intent import handler
from agent.games.hearts import intents as i
from agent.games.hearts import notes, owners, scenes, wording
from agent.games.hearts.intents import Play
from agent.games.hearts.setup import fields, stock
from agent.games.hearts.setup.sheet_form import field
from agent.games.shared import roster
from agent.games.shared.setup_form import Filling
from agent.refusals import Cause
from agent.session.memory import DICTATED
from prompts import load
from rules.game import Refused
from rules.hearts import commands as c
from rules.hearts.moves import Move, Stat
from rules.hearts.overruling import has_a_past
from rules.hearts.sheet import Sheet, Stats
from rules.hearts.state import View

_WORDS = ("name", "pronouns", "deck", "favourite_card")
_DEALT_FLAVOUR = ("look", "song", "why_play", "why_win")


def unclaimed(tx: Play, view: View, player: str | None) -> Sheet | None:
    if player not in tx.recall(notes.NEWCOMERS) or view.phase == "over":
        return None
    moved = {by for duel in (*view.finished, view.duel) if duel for by, _ in duel.moves}
    return next((sheet for sheet in view.present if sheet.player == player and sheet.name not in moved), None)


def form(tx: Play, view: View, player: str | None) -> Iterator[Button]:
    if not (sheet := unclaimed(tx, view, player)):
        return
    words = load("hearts/forms")
    blanks = [field(key, preset=getattr(sheet, key)) for key in _WORDS]
    stats = tuple(Option(stat, f"{stat}: {words['stats'][stat]}") for stat in Stat)
    blanks.append(field("stat0", options=stats, least=1, preset=wording.ranked(sheet.stats)[0]))
    for key, moves in fields.MOVES.items():
        options = tuple(Option(move, move, words["moves"][move]) for move in moves)
        blanks.append(field(key, options=options, least=1, preset=getattr(sheet, key)))
    says = f"{literally(player)} is ready."
    button = i.MakeOwn(by=player).button("Play this duellist", says, *blanks, look="form", hint=words["newcomer_hint"])
    yield replace(button, title=f"{player}'s duellist")


@handler
def make_own(tx: Play, view: View, intent: i.MakeOwn) -> None:
    if not (dealt := unclaimed(tx, view, view.seats.get(intent.by or ""))):
        raise Refused("That form is for a latecomer, before their first move.", Cause.NOT_NOW)
    filling = Filling(intent.model_dump())
    own = _as_given(dealt, filling)
    if renamed := own.name != dealt.name:
        with filling.beside("name"):
            _check_new_name(tx, view, dealt, own.name)
        own = own.but(**dict.fromkeys(_DEALT_FLAVOUR, ""))  # Someone else's. Theirs is asked for when it matters.
    filling.check()
    characters = tuple(own if each.name == dealt.name else each for each in view.setup.characters)
    tx.do(c.Amend(setup=view.setup.but(characters=characters), renamed=(dealt.name, own.name) if renamed else None))
    if filling.own_words:
        DICTATED.put(tx.gist, tuple(filling.own_words))
    tx.note(notes.NEWCOMERS, tuple(each for each in tx.recall(notes.NEWCOMERS) if each != own.player) or None)
    tx.say("made_own", player=own.player, name=own.name, deck=own.deck)
    tx.aside = True


def _as_given(dealt: Sheet, filling: Filling) -> Sheet:
    typed = {key: filling.words(key, partial(fields.typed, key), getattr(dealt, key)) for key in _WORDS}
    moves = {key: Move(filling.get(key) or getattr(dealt, key)) for key in fields.MOVES}
    ranked = sorted(wording.ranked(dealt.stats), key=lambda stat: stat != filling.get("stat0"))
    own = dealt.but(stats=Stats.ranked(ranked), **moves, **{key: words for key, words in typed.items() if words})
    return stock.without_lent_cards(own)


def _check_new_name(tx: Play, view: View, dealt: Sheet, name: str) -> None:
    busy = [owner.name for owner in owners.owners(tx, view)] + [tx.pending.to if tx.pending else None]
    if has_a_past(view, dealt.name) or dealt.name in (*busy, *scenes.everyone_in(tx)):
        raise Refused(f"{dealt.name} is in the story already, and keeps that name.", Cause.NOT_NOW)
    players = [sheet.player for sheet in view.setup.characters if sheet is not dealt]
    roster.check_free(name, players, view.cast.keys() - {dealt.name}, for_a_character=True)
