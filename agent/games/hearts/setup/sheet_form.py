"""A player's own form, with one duellist on it or two."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from agent.dialogue.buttons import Field, Option, menu
from agent.games.hearts import wording
from agent.games.hearts.setup import dealing, fields, seats, stock
from agent.games.hearts.setup.draft import TIES, DraftCharacter, DraftNpc, Link, Progress
from agent.games.hearts.setup.people import described
from agent.games.shared import roster
from agent.games.shared.draft_fields import among
from agent.games.shared.setup_form import Filling, Page, worded
from agent.language.words import texts
from agent.session.topic_filter import fitting
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.hearts.moves import Move, Stat
from rules.hearts.sheet import MODIFIERS
from rules.hearts.tournament import check_ties

_FIRST = ("name", "pronouns", "deck", "favourite_card")
_FLAVOUR = ("look", "song", "why_play", "why_win")
_RANKS = tuple(f"stat{place}" for place in range(len(MODIFIERS)))
_PREFIXES = ("", "second_")
field = partial(worded, "hearts/forms")


def _may_add_second(now: Progress) -> bool:
    return len(now.people) == 1 and now.guided and not now.practice


def _has_ties(now: Progress) -> bool:
    return not (now.practice or now.draft.duels)


def _prefix(place: int) -> str:
    """A table file may give one player any number."""
    return _PREFIXES[place] if place < len(_PREFIXES) else f"extra{place}_"


def page(tx: PublicTransaction, now: Progress, player: str) -> Page:
    own, words = seats.of(now, player), load("hearts/forms")
    drawn = []
    if optional := _may_add_second(now):
        had, now = len(own), _with_a_second(now, player)
        own = seats.of(now, player)
    for place, seat in enumerate(own):
        part = list(_fields(tx, now, seat))
        if place:
            title = "Second duellist" if place == 1 else f"Duellist {place + 1}"
            wanted = [menu("wanted", words["second"], {False: "No", True: "Yes"}, preset=had > 1)] if optional else []
            part = [replace(each, group=title) for each in (*wanted, *part)]
        drawn += [replace(each, slot=_prefix(place) + each.slot) for each in part]
    return Page(f"{player}'s duellist", drawn, words["pair_hint" if seats.is_a_pair(now) else "sheet_hint"])


def _with_a_second(now: Progress, player: str) -> Progress:
    if len(seats.of(now, player)) > 1:
        return now
    return now.drafting(characters=(*now.draft.characters, DraftCharacter(player=player)))


def _fields(tx: PublicTransaction, now: Progress, seat: int) -> Iterator[Field]:
    own, words = now.draft.characters[seat], load("hearts/forms")
    offered = (Option(None, words["no_ready_made"]), *_on_offer(tx.avoid))
    picked = next((it.value for it in offered if (lent := _ready_made(own)) and it.value == lent.name), None)
    yield field("ready_made", options=offered, least=1, preset=picked)
    yield from (field(key, preset=getattr(own, key)) for key in _FIRST)
    stats = tuple(Option(stat, f"{stat}: {words['stats'][stat]}") for stat in Stat)
    for slot, stat in zip(_RANKS, wording.ranked(own.stats) if own.stats else [None] * len(_RANKS), strict=True):
        yield field(slot, options=stats, preset=stat)
    for key, moves in fields.MOVES.items():
        options = (*(Option(move, move, words["moves"][move]) for move in moves), Option(None, words["no_move"]))
        yield field(key, options=options, preset=getattr(own, key))
    for kind in TIES if _has_ties(now) else ():
        others = {name: dealing.opposite(now, seat, name) for name in now.people if name != own.player}
        ties = getattr(own, kind) or ()
        if others:
            options = tuple(Option(name, f"{name}'s duellist", theirs or "") for name, theirs in others.items())
            ticked = [it for it in others if others[it] in ties or Link(seat=seat, kind=kind, player=it) in now.links]
            yield field(f"{kind}_here", options=options, most=len(options), preset=ticked)
        yield field(kind, preset=", ".join(name for name in ties if name not in others.values()))
    yield from (field(key, preset=getattr(own, key)) for key in _FLAVOUR)


@lru_cache(maxsize=1)
def _on_offer(avoid: tuple[str, ...]) -> tuple[Option, ...]:
    """Every page draws these, and checking a topic is slow."""
    fit = fitting(stock.characters(), avoid, stock.described)
    return tuple(Option(each.name, f"{each.name}, with {each.deck}") for each in fit)


def _ready_made(character: DraftCharacter) -> DraftCharacter | None:
    lent = stock.lender(character)
    return lent if lent and lent.name == character.name else None


def read(tx: PublicTransaction, now: Progress, player: str, form: Filling) -> Progress:
    if _may_add_second(now):
        second = form.part(_PREFIXES[1])
        if second.get("wanted") or (len(seats.of(now, player)) == 1 and set(second.filled) - {"wanted"}):
            now = _with_a_second(now, player)
        else:
            now = seats.rearranged(now, [(0, now.draft.characters[0])])
    own, old = seats.of(now, player), now
    parts = {seat: form.part(_prefix(place)) for place, seat in enumerate(own)}
    rankings = {seat: _ranking(part) for seat, part in parts.items()}
    for seat in own:  # So that two may swap names.
        now = now.seated(seat, DraftCharacter(player=player))
    for seat, part in parts.items():
        now = now.seated(seat, _given(now, old.draft.characters[seat], part))
    for seat in own:
        now = now.seated(seat, dealing.whole(tx, now, seat, rankings[seat]))
    made, now = now.draft.characters, old
    for seat in own:
        now = dealing.with_character(now, seat, made[seat])
    for seat, part in parts.items() if _has_ties(now) else ():
        now = _with_ties(now, seat, part)
    return _without_strays(dealing.linked(now), old).but(ranking=(), worst=(), last_asked=None)


def _ranking(form: Filling) -> dealing.Ranking:
    ranking: list[Stat | None] = []
    for slot in _RANKS:
        if (stat := form.get(slot)) and stat in ranking:
            form.fault(slot, f"{stat} is already your {MODIFIERS[ranking.index(stat)]:+}. Each stat is used once.")
            stat = None
        ranking.append(stat and Stat(stat))
    return ranking


def _given(now: Progress, old: DraftCharacter, form: Filling) -> DraftCharacter:
    """What they typed, over any ready-made duellist that they picked."""
    was, picked = _ready_made(old), next((it for it in stock.characters() if it.name == form.get("ready_made")), None)
    given = {key: form.words(key, partial(fields.typed, key), getattr(old, key)) for key in (*_FIRST, *_FLAVOUR)}
    own = old.but(stats=None, **given, **{key: form.get(key) and Move(form.get(key)) for key in fields.MOVES})
    ranked = [form.get(slot) for slot in _RANKS]
    if picked and picked != was:  # It takes the place of whatever was left as it stood.
        own = own.but(
            cards=(), **{key: None for key in (*given, *fields.MOVES) if getattr(own, key) == getattr(old, key)}
        )
    if picked:
        as_it_stood = picked != was and old.stats and ranked == wording.ranked(old.stats)
        stats = picked.stats if as_it_stood or not any(ranked) else None
        own = dealing.over(own, picked.but(stats=stats, friends=picked.friends if now.practice else None))
    if (lent := stock.lender(own)) and own.deck != lent.deck:  # Its cards belong to the deck that has gone.
        own = own.but(
            cards=(), favourite_card=None if own.favourite_card == lent.favourite_card else own.favourite_card
        )
    if own.name:
        with form.beside("ready_made" if picked and own.name == picked.name else "name"):
            others = [each for each in now.people if each != old.player]
            roster.check_free(own.name, characters=now.draft.names, players=others, for_a_character=True)
        if now.draft.duels and old.name not in (None, own.name):
            form.fault("name", "The table file fixes the Duels, so change this name there.")
    return own


def _with_ties(now: Progress, seat: int, form: Filling) -> Progress:
    own = now.draft.characters[seat]
    links = [each for each in now.links if each.seat != seat]
    ties: dict[str, tuple[str, ...]] = {}
    for kind in TIES:
        people = form.words(kind, _people) or {}
        players = [*(form.get(f"{kind}_here") or ()), *filter(None, (_another_player(now, own, it) for it in people))]
        for player in dict.fromkeys(players):
            if Link(seat=seat, kind=TIES[0], player=player) in links:
                form.fault(f"{kind}_here", f"{player}'s duellist can't be both your rival and your friend.")
            links.append(Link(seat=seat, kind=kind, player=player))
        named = {among(it, now.draft.cast) or it: people[it] for it in people if not _another_player(now, own, it)}
        if own.player in named and own.player not in now.players:
            form.fault(kind, f"{own.player} is your own name. Name a duellist, or invent someone.")
        new = (DraftNpc(name=it, manner=named[it]) for it in named if named[it] and it not in now.draft.names)
        now, ties[kind] = now.drafting(npcs=(*now.draft.npcs, *new)), tuple(named)
        form.own_words.extend(filter(None, (*named, *named.values())))
        with form.beside(kind):
            check_ties(str(own.name), ties.get("friends", ()), ties["rivals"], now.players)
    return now.character(seat, **{kind: names or None for kind, names in ties.items()}).but(links=tuple(links))


def _another_player(now: Progress, own: DraftCharacter, name: str) -> str | None:
    return among(name, [each for each in now.people if each != own.player])


def _people(typed: str) -> dict[str, str]:
    """
    >>> _people("maureen, a health inspector, and Dr. Vex")
    {'Maureen': 'a health inspector', 'Dr. Vex': ''}
    """
    found: dict[str, str] = {}
    for part in filter(texts, map(str.strip, re.split(r"[,;&]|\band\b", typed))):
        if part not in found.values():
            name, manner = described(part, typed)
            found[roster.typed_name(name)] = manner
    return found


def _without_strays(now: Progress, old: Progress) -> Progress:
    """Someone who was invented as a friend or rival goes when nobody names them any more."""

    def tied(at: Progress) -> set[str]:
        return {name for each in at.draft.characters for kind in TIES for name in getattr(each, kind) or ()}

    gone = tied(old) - tied(now)
    return now.drafting(npcs=tuple(it for it in now.draft.npcs if it.name not in gone or it.role or it.deck))
