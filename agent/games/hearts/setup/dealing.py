"""Deals what the forms left blank, so that no two characters come out alike."""

from collections.abc import Sequence
from itertools import islice, permutations
from random import Random
from typing import Any

from agent.games.hearts import duel_plan
from agent.games.hearts.card_names import invented_cards
from agent.games.hearts.setup import fields, seats, stock
from agent.games.hearts.setup.draft import TIES, DraftCharacter, Link, Progress
from agent.games.shared.interview import Ask
from agent.games.shared.roster import renamed
from agent.language.topics import mentions
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.moves import FINISHING_MOVES, Move, Stat
from rules.hearts.sheet import Stats

Ranking = Sequence[Stat | None]
"""Best first, with None for each place that is left to us."""

_FICTION = ("name", "look", "deck", "favourite_card", "cards", "song", "why_play", "why_win")
_CHOICE = 6  # ready-made characters to choose among, since each has to be checked against the topics


def whole(tx: PublicTransaction, now: Progress, seat: int, ranking: Ranking = (None,) * 4) -> DraftCharacter:
    own, rng = now.draft.characters[seat], tx.chance("cast", f"form/{seat}")
    others = [each for at, each in enumerate(now.draft.characters) if at != seat]
    if not (own.name and own.deck):
        own = _with_fiction(own, _lender(tx, now, own, others), practice=now.practice)
    card = own.favourite_card or next(iter(own.cards), None) or rng.choice(invented_cards(own.deck or ""))
    stats = own.stats or _stats(ranking, others, rng)
    specials, finishers = (rng.sample(moves, len(moves)) for moves in fields.MOVES.values())
    special = own.special or min(specials, key=lambda move: _shared(others, special=move))

    def demerits(move: Move) -> tuple[int, ...]:
        stat = FINISHING_MOVES[move].stat
        both, alone = _shared(others, special=special, finisher=move), _shared(others, finisher=move)
        return both, alone, -stats.of(stat) if stat else 0

    finisher = own.finisher or min(finishers, key=demerits)
    return own.but(stats=stats, special=special, finisher=finisher, favourite_card=card)


def _with_fiction(own: DraftCharacter, lent: DraftCharacter, *, practice: bool) -> DraftCharacter:
    """Someone whom their player has begun to make up is lent only a name or a deck."""
    if not (own.name or own.deck or own.pronouns):
        return over(own, lent.but(stats=None, special=None, finisher=None, friends=lent.friends if practice else None))
    if not own.deck:
        own = over(own, DraftCharacter(deck=lent.deck, favourite_card=lent.favourite_card, cards=lent.cards))
    return own if own.name else over(own, DraftCharacter(name=lent.name, pronouns=lent.pronouns))


def _stats(ranking: Ranking, others: Sequence[DraftCharacter], rng: Random) -> Stats:
    orders = (order for order in permutations(Stat) if all(it in (None, order[at]) for at, it in enumerate(ranking)))
    spreads = [Stats.ranked(list(order)) for order in orders]
    rng.shuffle(spreads)
    bests = [_best(each.stats) for each in others if each.stats]
    return min(spreads, key=lambda stats: (_shared(others, stats=stats), bests.count(_best(stats))))


def over(own: DraftCharacter, lent: DraftCharacter) -> DraftCharacter:
    return lent.but(**{key: value for key, value in own if value not in (None, ())})


def _best(stats: Stats) -> Stat:
    return max(Stat, key=stats.of)


def _shared(others: Sequence[DraftCharacter], **values: Any) -> int:
    return sum(all(getattr(each, key) == value for key, value in values.items()) for each in others)


def _lender(
    tx: PublicTransaction, now: Progress, own: DraftCharacter, others: Sequence[DraftCharacter]
) -> DraftCharacter:
    free = (each for each in stock.free_characters(tx, now) if not _shared(others, deck=each.deck))
    found = list(islice(free, _CHOICE if own.pronouns and not own.name else 1))
    return min(found or [next(stock.free_characters(tx, now))], key=lambda each: each.pronouns != own.pronouns)


def with_character(now: Progress, seat: int, character: DraftCharacter) -> Progress:
    """If its name has changed, the others' ties follow."""
    old, new = now.draft.characters[seat].name, character.name
    now = now.seated(seat, character)
    for at, each in enumerate(now.draft.characters):
        for kind in TIES:
            if old and new and at != seat and (ties := getattr(each, kind)):
                now = now.character(at, **{kind: tuple(dict.fromkeys(renamed(ties, old, new)))})
    return now


def opposite(now: Progress, seat: int, player: str) -> str | None:
    """Which of another player's characters a tie to that player means: a second character's is to their second."""
    place = seats.of(now, now.draft.characters[seat].player).index(seat)
    theirs = seats.of(now, player)
    return now.draft.characters[theirs[min(place, len(theirs) - 1)]].name


def linked(now: Progress) -> Progress:
    """Ties to a player become ties to their character, once it has a name."""
    left: list[Link] = []
    for link in now.links:
        if not (name := opposite(now, link.seat, link.player)):
            left.append(link)
            continue
        for kind in TIES:
            ties = tuple(each for each in getattr(now.draft.characters[link.seat], kind) or () if each != name)
            now = now.character(link.seat, **{kind: ties + (name,) * (kind == link.kind) or None})
    return now.but(links=tuple(left))


def completed(tx: PublicTransaction, now: Progress) -> Progress:
    now = seats.for_everyone(tx, now)
    taken = [(seat, each) for seat, each in enumerate(now.draft.characters) if each.player or each.name]
    now = seats.rearranged(now, taken)  # A seat that nobody took is no player.
    before, avoid = now.draft, now.draft.avoid or ()
    for seat, each in enumerate(before.characters):
        fit = now.seated(seat, _without_stock_that_touches(each, avoid))
        now = with_character(now, seat, whole(tx, fit, seat))
    now = linked(now).settle("opponent", "match").but(own=())  # Nothing more is asked.
    if not (now.practice or now.draft.duels):
        now = _with_ties(tx, now)
        now = now.drafting(world=stock.finished(now.draft.world, avoid, tx.chance("cast", "quick")))
        if not (before.world.card_game and before.world.venue and before.world.secret):
            tx.say("dealt_world", **now.draft.world.model_dump())
        if (fewest := fewest_duels(now)) > now.draft.duel_count:
            tx.say("more_duels", count=fewest)
    if before.characters != now.draft.characters:
        for character in now.draft.characters:
            introduce(tx, character)
    return now


def fewest_duels(now: Progress) -> int:
    return duel_plan.fewest([each.player or each.name for each in now.draft.characters if each.player or each.name])


def introduce(tx: PublicTransaction, character: DraftCharacter) -> None:
    values = {"name": character.name, "player": character.player or character.name, "deck": character.deck}
    occasion = "introduction_dealt" if character.rivals else "introduction_plain"
    tx.say(occasion, rivals=listed(character.rivals or ()), **values)


def _without_stock_that_touches(character: DraftCharacter, avoid: tuple[str, ...]) -> DraftCharacter:
    """A topic may have been ruled out since it was dealt."""
    lent = stock.lender(character)
    if not (lent and avoid and any(mentions(part, avoid) for part in stock.described(lent))):
        return character
    ours = [*_FICTION, *["pronouns", "friends"] * (character.name == lent.name)]
    blank = DraftCharacter()
    return character.but(**{key: getattr(blank, key) for key in ours if getattr(character, key) == getattr(lent, key)})


def _with_ties(tx: PublicTransaction, now: Progress) -> Progress:
    """Each has a rival and a friend, and one of those is another player's character (T8, TR30)."""
    rng = tx.chance("cast", "form")
    for seat in range(len(now.draft.characters)):
        for kind in TIES:
            if getattr(now.draft.characters[seat], kind) is None:
                now = now.character(seat, **{kind: (stock.tie(now, Ask(kind, seat), rng),)})
        own = now.draft.characters[seat]
        others = {name for name, player in now.players.items() if player != now.players[str(own.name)]}
        if others and others.isdisjoint((*(own.rivals or ()), *(own.friends or ()))):
            now = now.character(seat, friends=(*(own.friends or ()), stock.tie(now, Ask("friends", seat), rng)))
    return now
