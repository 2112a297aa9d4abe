"""The steps that every chapter rules with: finding a Guest, and moving, drawing and paying cards."""

from collections import Counter
from collections.abc import Callable

from rules.decade import events as e
from rules.decade.cards import Cards, Emotion, counted, score, without
from rules.decade.reasons import Reason
from rules.decade.sheet import Player
from rules.decade.state import State, View
from rules.game import Decision, Refused


class Ruling(Decision[State, e.Event]):
    def __init__(self, state: State, apply: Callable[[State, e.Event], State]) -> None:
        super().__init__(state, apply)
        self._drawn_before = state.faces.drawn

    @property
    def view(self) -> View:
        return self.state.view

    @property
    def virtual(self) -> bool:
        return self.view.setup.cards == "virtual"

    def guest(self, name: str) -> Player:
        """Someone who is at the table now."""
        if name not in self.view.seated:
            raise Refused(f"{name} isn't a player in this game.", Reason.UNKNOWN)
        if name not in self.view.present:
            raise Refused(f'{name} is away. Say "Facilitator, {name} is back" when they return.', Reason.AWAY)
        return self.view.players[name]

    def host_only(self, by: str, power: str) -> None:
        if by != self.view.host:
            raise Refused(f"Only the Host, {self.view.host}, can {power}.", Reason.HOST_ONLY)

    def move(self, source: e.Zone, target: e.Zone, cards: Cards) -> None:
        if cards:
            self.emit(e.CardsMoved(source=source, target=target, count=len(cards), cards=cards))

    def draw(self, name: str, due: int) -> int:
        """D7, DR12: the discards are shuffled in when needed, and what doesn't exist isn't owed."""
        drawn = self._take(name, due)
        if drawn < due and self.view.discard:
            riffle, discard = self.state.faces.riffle, self.state.faces.discard
            # Cards that were Kept from an earlier year can make the pile longer than the riffle.
            order = (*range(len(riffle), len(discard)), *(at for at in riffle if at < len(discard)))
            self.emit(e.Reshuffled(cards=tuple(discard[at] for at in order)))
            drawn += self._take(name, due - drawn)
        return drawn

    def pay(self, name: str, target: e.Zone, count: int, cards: Cards | None = None) -> Cards:
        """Face down, from the hand."""
        if count > (hand := self.view.players[name].hand):
            raise Refused(f"{name} has {counted(hand)} in hand.", Reason.FEW_CARDS)
        cards = () if not self.virtual else self._least_missed(name, count) if cards is None else cards
        if count:
            self.emit(e.CardsMoved(source=("hand", name), target=target, count=count, cards=cards))
        if self.state.faces.spare.get(name):
            self.emit(e.CardsSpared(player=name, cards=()))
        return cards

    def _take(self, name: str, due: int) -> int:
        if count := min(due, self.view.draw):
            cards = self._pile_for(name)[:count]
            self.emit(e.CardsMoved(source=e.DRAW, target=("hand", name), count=count, cards=cards))
        return count

    def _pile_for(self, name: str) -> Cards:
        """The draw pile, with this player's earmarked cards on top and everyone else's at the bottom."""
        faces, pile = self.state.faces, list(self.state.faces.draw)
        top: list[Emotion] = []
        bottom: list[Emotion] = []
        for owner in sorted(faces.earmarked, key=lambda each: each != name):
            # One command can deal to a player more than once.
            dealt = len(faces.drawn.get(owner, ())) - len(self._drawn_before.get(owner, ()))
            for card in faces.earmarked[owner][dealt:]:
                if card in pile:
                    pile.remove(card)
                    (top if owner == name else bottom).append(card)
        return (*top, *pile, *bottom)

    def _least_missed(self, name: str, count: int) -> Cards:
        """The payer's own choice first (DR13), then whatever leaves the best score within reach."""
        hand, player = self.state.faces.hands.get(name, ()), self.view.players[name]
        chosen: list[Emotion] = list((Counter(self.state.faces.spare.get(name, ())) & Counter(hand)).elements())[:count]
        while len(chosen) < count:
            left = without(hand, chosen)
            chosen.append(max(left, key=lambda card: score(player.kept + player.stake + without(left, [card]))))
        return tuple(chosen)
