"""Which cards each side has played in this Duel."""

import re
from collections.abc import Sequence

from agent.games.hearts import bystanders, notes
from agent.games.hearts.card_names import invented_cards, is_destroyed, named_cards
from agent.games.hearts.notes import CardChange, Change
from agent.language.speech_acts import kind_of_turn
from agent.language.topics import plainly_mentions
from agent.session.topic_filter import fitting
from agent.session.transaction import PublicTransaction
from rules.hearts.state import Duel, View

_RECENT, A_DUEL = 12, 400  # moments of story


def latest_play(tx: PublicTransaction, view: View, name: str) -> str:
    """What this character's player narrated last, run together if it came in several breaths."""
    names = (None, name, view.pcs[name].player)
    since = tx.recall(notes.DUEL_OPENED)
    play: list[str] = []
    for moment in reversed(tx.story(_RECENT)):
        if moment.position < since or (moment.ours and play):
            break
        if not moment.ours and moment.speaker in names:
            play.insert(0, moment.text)
    return " ".join([text for text in play if kind_of_turn(text) != "aside"] or play)


def cards_in(tx: PublicTransaction, view: View, name: str, narration: str) -> list[str]:
    """The character's own cards in some narration: not their opponent's, and not anyone's name."""
    character = view.cast[name]
    others = [other for other in view.cast.values() if other.name != name]
    theirs = [
        card for other in others for card in (other.favourite_card, *other.cards, *played(tx, other.name)) if card
    ]
    theirs += [card for other in others if other.name in view.npcs for card in invented_cards(other.deck)]
    narration = re.sub(r"\bmy (?:favou?rite card|ace)\b", lambda _: ace(view, name), narration, flags=re.IGNORECASE)
    met = [each for each, moment in bystanders.known(tx, view).items() if moment.position < tx.position]
    own = (character.favourite_card, *character.cards, *played(tx, name))
    found = named_cards(narration, own, (*view.cast, *met, *theirs))
    return [card for card in found if not plainly_mentions(card, view.setup.avoid)]


def changes(tx: PublicTransaction) -> list[Change]:
    """Each note on this Duel, in order. What a player said lives with their narration, so striking it strikes them."""
    since = tx.recall(notes.DUEL_OPENED)
    told = [
        (moment.position, notes.FIELD_TOLD.of(moment.gist))
        for moment in tx.story(A_DUEL)
        if moment.gist and moment.position >= since
    ]
    dated = sorted([*told, *tx.recall(notes.FIELD)], key=lambda each: each[0])
    return [change for _, noted in dated for change in noted]


def _cards(tx: PublicTransaction, name: str) -> list[CardChange]:
    """A struck one is blank."""
    return [each for each in changes(tx) if isinstance(each, CardChange) and each.who == name and each.card]


def overheard(tx: PublicTransaction, noted: Sequence[Change]) -> None:
    if noted:
        notes.FIELD_TOLD.put(tx.gist, (*notes.FIELD_TOLD.of(tx.gist), *noted))


def may_correct(tx: PublicTransaction, view: View, name: str) -> bool:
    """A phone keeps the notes of its own characters, and of ours."""
    seat = tx.heard and tx.heard.seat
    return not seat or view.seats.get(name, seat) == seat


def amend(tx: PublicTransaction, noted: Sequence[Change]) -> None:
    tx.note(notes.FIELD, (*tx.recall(notes.FIELD), (tx.position, tuple(noted))))


def played(tx: PublicTransaction, name: str) -> list[str]:
    """The latest comes last."""
    return list(dict.fromkeys(change.card for change in reversed(_cards(tx, name)) if change.on))[::-1]


def on_field(tx: PublicTransaction, view: View, name: str) -> list[str]:
    there = {change.card: change.on for change in _cards(tx, name)}
    return [card for card in played(tx, name) if there[card] and not view.has_lost(name, card)]


def note_cards(tx: PublicTransaction, view: View, duel: Duel, name: str) -> None:
    narration = tx.narration
    overheard(tx, [CardChange(who=name, card=card, on=True) for card in reversed(cards_in(tx, view, name, narration))])
    standing = [CardChange(who=side, card=card, on=False) for side in duel.between for card in on_field(tx, view, side)]
    overheard(tx, [change for change in standing if is_destroyed(change.card, narration)])


def in_play(tx: PublicTransaction, view: View, name: str) -> str:
    """The card that this character is leaning on."""
    cards = (card for card in reversed(on_field(tx, view, name)) if not plainly_mentions(card, view.setup.avoid))
    return next(cards, None) or ace(view, name)


def ace(view: View, name: str) -> str:
    """Their favourite card, or the best of the rest once that is stolen or touches a topic to avoid."""
    character = view.cast[name]
    cards = (character.favourite_card, *character.cards, *invented_cards(character.deck))
    held = [card for card in cards if not view.has_lost(name, card)] or [character.favourite_card]
    return next((card for card in held if not plainly_mentions(card, view.setup.avoid)), held[0])


def draw(tx: PublicTransaction, view: View, name: str) -> str:
    amend(tx, [CardChange(who=name, card=(card := next_card(tx, view, name)), on=True)])
    return card


def next_card(tx: PublicTransaction, view: View, name: str) -> str:
    """A card that an NPC hasn't played yet. Their favourite comes third, and is otherwise kept for the end."""
    npc, earlier = view.npcs[name], played(tx, name)
    rng = tx.chance("deck", (name, len(view.finished)))
    invented = invented_cards(npc.deck)
    deck = [*rng.sample(npc.cards, len(npc.cards)), *rng.sample(invented, len(invented))]
    deck.insert(2, npc.favourite_card)
    held = [card for card in deck if not view.has_lost(name, card)] or deck
    usable = list(fitting(held, view.setup.avoid, lambda card: [card]))
    return next((card for card in usable if card not in earlier), (earlier or usable)[0])
