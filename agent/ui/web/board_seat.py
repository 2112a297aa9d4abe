"""The board stands in for the phone of a player who has none, for one such player at a time."""

from collections.abc import Sequence


class BoardSeat:
    def __init__(self) -> None:
        self.picked: str | None = None
        self.looking = False  # the picked player's hand is on the board, and the others are looking away
        self._latest: str | None = None  # who keeps the seat for as long as nobody is awaited

    def pick(self, player: str | None, *, looking: bool = False) -> None:
        self.picked, self.looking = player, looking and player is not None

    def shown(self, phoneless: Sequence[str], awaited: Sequence[str]) -> str | None:
        if self.picked not in phoneless:
            self.pick(None)
        return self.picked or next((player for player in (*awaited, self._latest) if player in phoneless), None)

    def move_on(self, mover: str | None, awaited: Sequence[str]) -> None:
        """After a move on the board. Whoever picked the seat and still has something to do keeps it."""
        self._latest = mover
        self.pick(self.picked if self.picked in awaited else None)
