"""Ready-made worlds, characters and NPCs, and what is dealt from them when the table leaves it to us."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import TypeVar, cast

from agent.games.hearts.card_names import invented_cards
from agent.games.hearts.setup import fields
from agent.games.hearts.setup.draft import DraftCharacter, DraftNpc, DraftWorld, Progress
from agent.games.shared.interview import Ask
from agent.language import dictation
from agent.session.topic_filter import fitting
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.game import Frozen
from rules.hearts.moves import Stat
from rules.hearts.sheet import Character, Stats

Stock = TypeVar("Stock", bound=Frozen)
Person = TypeVar("Person", bound=DraftCharacter | Character)
_NO_FICTION = ("pronouns", "role", "voice", "stats", "special", "finisher")
_CAST = "hearts/cast"


def suitable(ready_made: Sequence[Stock], avoid: tuple[str, ...], rng: Random) -> Iterator[Stock]:
    """Shuffled, without any that touch a topic to avoid."""
    return fitting(rng.sample(ready_made, len(ready_made)), avoid, described)


def described(ready_made: Frozen) -> list[str]:
    """Its fiction, a sentence for each part. A deck is named so often that it must also pass alone."""
    parts = (value if isinstance(value, tuple) else [value] for name, value in ready_made if name not in _NO_FICTION)
    return [getattr(ready_made, "deck", None) or "", " ".join(f"{words}." for part in parts for words in part if words)]


@cache
def worlds(kind: str = "worlds") -> tuple[DraftWorld, ...]:
    return tuple(DraftWorld(**world) for world in load(_CAST)[kind])


def finished(world: DraftWorld, avoid: tuple[str, ...], rng: Random) -> DraftWorld:
    """With its gaps filled: from the ready-made world that it is part of, or else with what would suit any."""
    given = [(key, answer) for key, answer in world if answer]
    same = [each for each in worlds() if all(getattr(each, key) == answer for key, answer in given)]
    return world.filled_from(next(suitable(same or worlds("plain_worlds"), avoid, rng)))


def without_lent_cards(character: Person) -> Person:
    """Ready-made cards belong to their own deck, and have no place in one that the table has put in its stead."""
    for each in (*characters(), *npcs("rivals"), *npcs("organisers")):
        if character.deck != each.deck and character.cards == each.cards:
            kept = character.favourite_card != each.favourite_card
            favourite = character.favourite_card if kept else invented_cards(character.deck or "")[0]
            return cast(Person, character.but(cards=(), favourite_card=favourite))
    return character


def lender(character: DraftCharacter) -> DraftCharacter | None:
    """The ready-made one whose cards it has."""
    return next((each for each in characters() if each.cards == character.cards), None)


@cache
def characters() -> tuple[DraftCharacter, ...]:
    return tuple(
        DraftCharacter(**sheet | {"stats": Stats.ranked([Stat(stat) for stat in sheet["stats"]])})
        for sheet in load(_CAST)["characters"]
    )


@cache
def npcs(kind: str) -> tuple[DraftNpc, ...]:
    """The rivals, organisers or commentators."""
    return tuple(DraftNpc(**npc) for npc in load(_CAST)[kind])


def unnamed(role: str) -> str:
    """What someone is called when the table's words give nothing to call them by."""
    return f"The {role.capitalize()}"


def friends() -> list[str]:
    return [name for character in characters() for name in character.friends or ()]


def manners(*, friendly: bool) -> list[str]:
    return list(load(_CAST)["friendly_manners" if friendly else "manners"])


def free_characters(tx: PublicTransaction, now: Progress) -> Iterator[DraftCharacter]:
    """If topics rule out all who are left, one is dealt anyway, and stand-ins are spoken for what touches them."""
    dealt = tx.chance("cast", "characters").sample(characters(), len(characters()))
    taken = [*now.draft.cast, *(each.player for each in now.draft.characters if each.player)]
    free = [each for each in dealt if not dictation.sounds_like(str(each.name), taken)]
    return fitting(free or dealt, now.draft.avoid or (), described)


def surprise(tx: PublicTransaction, now: Progress, ask: Ask) -> str:
    rng = tx.chance("cast", tx.position)
    if ask.question in DraftWorld.model_fields:
        return str(
            getattr(finished(now.draft.world.but(**{ask.question: None}), now.draft.avoid or (), rng), ask.question)
        )
    if ask.question in fields.MOVES:
        return rng.choice(fields.MOVES[ask.question])
    if ask.question == "favourite_card":
        return rng.choice(invented_cards(now.draft.characters[ask.seat].deck or ""))
    if ask.question in ("why_play", "why_win"):  # The ready-made ones have pronouns in them.
        return tx.part(f"surprises.{ask.question}")
    return str(getattr(rng.choice([*free_characters(tx, now)]), ask.question))


def tie(now: Progress, ask: Ask, rng: Random) -> str:
    """A rival or a friend who keeps the rules: another player's character where one is free."""
    character, players = now.draft.characters[ask.seat], now.players
    taken = (*(character.rivals or ()), *(character.friends or ()))
    names = list(players)
    at = names.index(str(character.name))
    others = [name for name in names[at + 1 :] + names[:at] if name not in taken]
    opponents = [name for name in others if players[name] != players[names[at]]]
    if ask.question == "friends":
        linked = any(players.get(name, players[names[at]]) != players[names[at]] for name in taken)
        pool = others if linked or not opponents else opponents
        return pool[-1] if pool else rng.choice([name for name in friends() if name not in now.draft.cast])
    rivals = suitable(npcs("rivals"), now.draft.avoid or (), rng)
    unused = (npc.name for npc in chain(rivals, npcs("rivals")) if npc.name not in now.draft.cast)
    return opponents[0] if opponents else next(unused)


def quick_start(tx: PublicTransaction, now: Progress) -> Progress:
    rng = tx.chance("cast", "quick")
    now = now.drafting(world=finished(now.draft.world, now.draft.avoid or (), rng))
    seats = [seat for seat, character in enumerate(now.draft.characters) if character.is_blank]
    for seat in seats:
        now = now.seated(seat, next(free_characters(tx, now)).but(player=now.draft.characters[seat].player))
    for seat in seats:
        now = now.character(seat, rivals=(tie(now, Ask("rivals", seat), rng),))
        known = now.draft.characters[seat].friends or ()
        friend = tie(now, Ask("friends", seat), rng)
        now = now.character(seat, friends=(friend, *known) if friend in now.players else known)
    return now.settle("flavour", "introductions")
