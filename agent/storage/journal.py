"""The journal of one game: a SQLite file to which entries are added, and in which only struck words are rewritten."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from agent.storage import backups
from agent.storage.database import Saved, begin, cause, connect, explained, header, read, stored
from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.owner_only import FILE
from agent.storage.saves import keep_private

_PERSONAL = "CREATE TABLE IF NOT EXISTS personal (kind TEXT NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL)"


class NotSaved(Exception):
    """An entry could not be written, so it did not happen."""


class Journal:
    """Open for playing. Only one process can hold a save this way."""

    def __init__(self, path: Path | None, *, new: bool = False) -> None:
        self.path = path
        with ExitStack() as stack, explained(path):
            if path:
                stack.callback(lock_for(path).release)
                keep_private(path)
            self._database = stack.enter_context(closing(connect(path, new=new)))
            # The folder is flushed too, or a power cut could take back the last entry.
            self._database.execute("PRAGMA synchronous = EXTRA")
            self._open = stack.pop_all()

    @classmethod
    def create(cls, path: Path | None, game: str, seed: int) -> Self:
        """With no path, the game is not kept."""
        journal = cls(path, new=True)
        try:
            with _saving(), journal._database as database:
                begin(database, game, seed)
        except NotSaved as error:
            journal.close()
            with suppress(OSError):
                if path and not path.stat().st_size:
                    path.unlink()
            raise BadInput(f"{path}: the game can't be saved: {error}.") from error
        return journal

    def write(self, entries: dict[int, Entry]) -> None:
        """Stores the next entry and any that it rewrites, all or none. They are on the disk when this returns."""
        rows = {position: stored(entry) for position, entry in entries.items()}
        latest = entries[max(entries)]
        with _saving(), self._database as database:
            # Backups first: stopped between the two, the words are still where "forget that" can find them.
            if self.path and (reached := {*sorted(entries)[:-1], *latest.strikes}):
                row = "SELECT entry FROM journal WHERE position = ?"
                old = {at: text for at in reached for (text,) in database.execute(row, [at]).fetchall()}
                backups.scrub(self.path, old, rows, latest)
            database.executemany("REPLACE INTO journal (position, entry) VALUES (?, ?)", rows.items())

    def back_up(self, label: str) -> None:
        if self.path:
            with _saving():
                backups.back_up(self._database, self.path, label)

    def keep(self, kind: str, name: str, value: bytes | None) -> None:
        """Something about a player that is no part of the game, and so in no export or backup. None erases it."""
        with _saving(), self._database as database:
            database.execute(_PERSONAL)
            database.execute("DELETE FROM personal WHERE kind = ? AND name = ?", (kind, name))
            if value is not None:
                database.execute("INSERT INTO personal VALUES (?, ?, ?)", (kind, name, value))

    def kept(self, kind: str) -> dict[str, bytes]:
        with explained(self.path):
            if not self._database.execute("SELECT 1 FROM sqlite_master WHERE name = 'personal'").fetchone():
                return {}
            return dict(self._database.execute("SELECT name, CAST(value AS BLOB) FROM personal WHERE kind = ?", [kind]))

    def game(self) -> str:
        with explained(self.path):
            return header(self._database, self.path)[0]

    def read(self) -> Saved:
        with explained(self.path):
            return read(self._database, self.path)

    def close(self) -> None:
        self._open.close()


def read_save(path: Path) -> Saved:
    """A look at a save, which may be in play elsewhere."""
    with explained(path), closing(connect(path)) as database:
        return read(database, path)


def lock_for(path: Path) -> BaseFileLock:
    """Already held. The system lets go of it if we are killed."""
    lock = FileLock(path.with_suffix(".lock"), timeout=0, mode=FILE)
    try:
        lock.acquire()
    except Timeout:
        raise BadInput(f"{path}: this game is being played in another window. Close that one first.") from None
    except OSError as error:
        raise BadInput(f"{path.parent}: this folder can't be written to: {cause(error)}.") from error
    return lock


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise NotSaved(cause(error)) from error
