"""Who may open which page: the board's key and the table's code, which outlast a restart, and each seat's key."""

import secrets
from contextlib import suppress
from typing import Annotated, Self

from pydantic import BaseModel, Field

from agent.storage.journal import Journal, NotSaved
from agent.storage.owner_only import replace_file
from agent.storage.saves import home

SHORTEST_KEY = 20  # characters
_KEY_BYTES = 16
_LETTERS, _CODE_LENGTH = "ACDEFGHJKMNPQRTUVWXY34679", 6  # None is easily taken for another across a room.
_TAKEN, _OFFERED = "phone", "seat"  # A save may hold keys that were shown on the board, and never scanned.


class Unknown(Exception):
    """It has neither a key nor the code."""


class TooManyGuesses(Exception):
    """No code is looked at until some time has passed."""


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def same(known: str, given: str) -> bool:
    return secrets.compare_digest(known.encode(), given.encode(errors="replace"))


class Keys(BaseModel):
    board: Annotated[str, Field(min_length=SHORTEST_KEY, default_factory=lambda: secrets.token_urlsafe(_KEY_BYTES))]
    code: Annotated[str, Field(min_length=_CODE_LENGTH, default_factory=_new_code)]

    @classmethod
    def recalled(cls) -> Self:
        try:
            return cls.model_validate_json((home() / "pages.json").read_bytes())
        except (OSError, ValueError):
            (keys := cls.model_validate({})).keep()
            return keys

    def change_code(self) -> None:
        self.code = _new_code()
        self.keep()

    def keep(self) -> None:
        with suppress(OSError):  # They still serve for this evening.
            replace_file(home() / "pages.json", self.model_dump_json().encode())


class Seats:
    """The key of each player's phone. They are kept in the save, so that a phone carries on next evening."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._taken, self._offered = (
            {name: key.decode() for name, key in journal.kept(kind).items()} for kind in (_TAKEN, _OFFERED)
        )

    def __contains__(self, player: str) -> bool:
        return player in self._taken

    def holder(self, key: str) -> str | None:
        if player := next((name for name, known in self._offered.items() if same(known, key)), None):
            self.give(player, key)
        return next((name for name, known in self._taken.items() if same(known, key)), None)

    def give(self, player: str, key: str) -> None:
        for name in {player, *(name for name, known in self._taken.items() if known == key)}:
            self.free(name)
        self._taken[player] = key
        self._keep(_TAKEN, player, key.encode())

    def rename(self, old: str, new: str) -> None:
        if key := self._taken.get(old):
            self.give(new, key)

    def free(self, player: str) -> None:
        for kind, keys in ((_TAKEN, self._taken), (_OFFERED, self._offered)):
            if keys.pop(player, None):
                self._keep(kind, player, None)

    def _keep(self, kind: str, player: str, key: bytes | None) -> None:
        with suppress(NotSaved):  # It still holds for this evening.
            self._journal.keep(kind, player, key)
