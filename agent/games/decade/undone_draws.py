"""Cards that an undo puts back may have been seen, so they wait for whoever drew them.

Nobody else is dealt them, and drawing again brings the same ones: an undo neither shows a hand nor fishes for one.
What was drawn is remembered as something that has happened, which no undo winds back.
"""

from itertools import count, takewhile

from agent.session.transaction import PublicTransaction, Transaction
from agent.storage.entries import Line
from rules.decade import events as e
from rules.decade.cards import Cards, Emotion
from rules.decade.state import State
from rules.game import Frozen


def do(tx: Transaction[State], command: Frozen) -> list[e.Event]:
    """Like dice, the earmarks enter as data. The events name the cards, so a resumed game needs none."""
    tx.state = _earmarked(tx.state, {name: _put_back(tx, name) for name in tx.state.view.players})
    try:
        events = tx.do(command)
    finally:
        tx.state = _earmarked(tx.state, {})
    if any(map(_is_a_draw, events)):
        _remember(tx, tx.state)
    return events


def taken_back(tx: Transaction[State], was: State, events: list[e.Event]) -> list[Line]:
    if not any(map(_is_a_draw, events)):
        return []
    _remember(tx, was)  # An older release may have dealt them.
    if any(map(_is_a_draw, tx.events)) and tx.state.view.players == was.view.players:
        return []
    return [tx.line(f"draw_undone_{was.view.setup.cards}")]


def _is_a_draw(event: Frozen) -> bool:
    return isinstance(event, e.CardsMoved) and event.source == e.DRAW


def _earmarked(state: State, cards: dict[str, Cards]) -> State:
    return state.but(faces=state.faces.but(earmarked={name: each for name, each in cards.items() if each}))


def _remember(tx: PublicTransaction, state: State) -> None:
    for name, cards in state.faces.drawn.items():
        for place, card in enumerate(cards):
            tx.first_time(_key(state, name, place, card))


def _put_back(tx: Transaction[State], name: str) -> Cards:
    """What this player has drawn this year, beyond the draws that still stand."""
    state = tx.state

    def drawn_at(place: int) -> Emotion | None:
        return next((card for card in Emotion if tx.has_happened(_key(state, name, place, card))), None)

    return tuple(filter(None, takewhile(bool, map(drawn_at, count(len(state.faces.drawn.get(name, ())))))))


def _key(state: State, name: str, place: int, card: Emotion) -> str:
    return f"drawn/{state.view.year}/{name}/{place}/{card}"
