"""Makes up whatever the table leaves to us: one answer, or a whole game."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from agent.games.hearts.card_names import invented_cards
from agent.games.hearts.setup import fields, stock
from agent.games.hearts.setup.draft import DraftCharacter, DraftWorld
from agent.games.hearts.setup.questions import Ask, Progress, is_blank
from agent.language import dictation
from agent.session.topic_filter import fitting
from agent.session.transaction import PublicTransaction


def free_characters(tx: PublicTransaction, now: Progress) -> Iterator[DraftCharacter]:
    """If topics rule out all who are left, one is dealt anyway, and stand-ins are spoken for what touches them."""
    dealt = tx.chance("cast", "characters").sample(stock.characters(), len(stock.characters()))
    taken = [*now.draft.cast, *(each.player for each in now.draft.characters if each.player)]
    free = [each for each in dealt if not dictation.sounds_like(str(each.name), taken)]
    return fitting(free or dealt, now.draft.avoid or (), stock.described)


def surprise(tx: PublicTransaction, now: Progress, ask: Ask) -> str:
    rng = tx.chance("cast", tx.position)
    if ask.field in DraftWorld.model_fields:
        return str(getattr(next(stock.suitable(stock.worlds(), now.draft.avoid or (), rng)), ask.field))
    if ask.field in fields.MOVES:
        return rng.choice(fields.MOVES[ask.field])
    if ask.field == "favourite_card":
        return rng.choice(invented_cards(now.draft.characters[ask.seat].deck or ""))
    if ask.field in ("why_play", "why_win"):  # The ready-made ones have pronouns in them.
        return tx.part(f"surprises.{ask.field}")
    return str(getattr(rng.choice([*free_characters(tx, now)]), ask.field))


def tie(now: Progress, ask: Ask, rng: Random) -> str:
    """A rival or a friend who keeps the rules: another player's character where one is free."""
    character, players = now.draft.characters[ask.seat], now.players
    taken = (*(character.rivals or ()), *(character.friends or ()))
    names = list(players)
    at = names.index(str(character.name))
    others = [name for name in names[at + 1 :] + names[:at] if name not in taken]
    opponents = [name for name in others if players[name] != players[names[at]]]
    if ask.field == "friends":
        linked = any(players.get(name, players[names[at]]) != players[names[at]] for name in taken)
        pool = others if linked or not opponents else opponents
        return pool[-1] if pool else rng.choice([name for name in stock.friends() if name not in now.draft.cast])
    rivals = stock.suitable(stock.npcs("rivals"), now.draft.avoid or (), rng)
    unused = (npc.name for npc in chain(rivals, stock.npcs("rivals")) if npc.name not in now.draft.cast)
    return opponents[0] if opponents else next(unused)


def quick_start(tx: PublicTransaction, now: Progress) -> Progress:
    rng = tx.chance("cast", "quick")
    world = next(stock.suitable(stock.worlds(), now.draft.avoid or (), rng))
    now = now.but(draft=now.draft.but(world=now.draft.world.filled_from(world)))
    seats = [seat for seat, character in enumerate(now.draft.characters) if is_blank(character)]
    for seat in seats:
        now = now.seated(seat, next(free_characters(tx, now)).but(player=now.draft.characters[seat].player))
    for seat in seats:
        now = now.character(seat, rivals=(tie(now, Ask("rivals", seat), rng),))
        friends = now.draft.characters[seat].friends or ()
        friend = tie(now, Ask("friends", seat), rng)
        now = now.character(seat, friends=(friend, *friends) if friend in now.players else friends)
    return now.settle("flavour", "introductions")
