"""Who needs longer to speak. It is kept with the save, where "undo" can't reach it."""

from agent.dialogue.player_requests import EVERYONE
from agent.storage.journal import Journal

USUAL, _LEAST, _MOST = 6, 2, 30  # seconds; a long block lasts about five


class Patience:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._seconds = {name: int(value) for name, value in journal.kept("patience").items() if value.isdigit()}

    @property
    def anyone(self) -> bool:
        return bool(self._seconds)

    @property
    def names(self) -> list[str]:
        return list(self._seconds)

    def of(self, player: str | None) -> float | None:
        """An unknown speaker may be any of them. Safe from any thread."""
        seconds = self._seconds
        return seconds.get(player, seconds.get(EVERYONE)) if player else max(seconds.values(), default=None)

    def grant(self, player: str, asked: int | None = None) -> int:
        seconds = USUAL if asked is None else min(_MOST, max(_LEAST, asked))
        self._keep(player, seconds)
        return seconds

    def withdraw(self, player: str, players: list[str]) -> None:
        if player != EVERYONE and EVERYONE in self._seconds:  # The others keep theirs.
            for name in set(players) - set(self._seconds):
                self._keep(name, self._seconds[EVERYONE])
        for name in self.names if player == EVERYONE else (player, EVERYONE):
            self._keep(name, None)

    def _keep(self, player: str, seconds: int | None) -> None:
        self._journal.keep("patience", player, None if seconds is None else str(seconds).encode())
        changed = self._seconds | {player: seconds}
        self._seconds = {name: value for name, value in changed.items() if value is not None}
