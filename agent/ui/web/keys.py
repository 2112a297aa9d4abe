"""Who may open which page. The seats' keys are kept in the save, so that a phone carries on next evening."""

import secrets
from contextlib import suppress

from agent.storage.journal import Journal, NotSaved

_KIND = "seat"
_BYTES = 16


class Unknown(Exception):
    """It is nobody's key."""


class Keys:
    def __init__(self, journal: Journal, *, phones: bool) -> None:
        self._journal = journal
        self.board = secrets.token_urlsafe(_BYTES)
        self._seats = {name: key.decode() for name, key in journal.kept(_KIND).items()} if phones else {}

    def of(self, player: str) -> str:
        return self._seats.get(player) or self.reissue(player)

    def reissue(self, player: str) -> str:
        key = self._seats[player] = secrets.token_urlsafe(_BYTES)
        with suppress(NotSaved):  # It still serves for this evening.
            self._journal.keep(_KIND, player, key.encode())
        return key

    def holder(self, key: str) -> str | None:
        """The player, or None for the board. Raises Unknown."""
        for name, known in ((None, self.board), *self._seats.items()):
            if secrets.compare_digest(known.encode(), key.encode(errors="replace")):
                return name
        raise Unknown
