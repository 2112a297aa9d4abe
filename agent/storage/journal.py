"""The journal of one game: a SQLite file to which entries are only ever added."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import ValidationError

from agent.storage.entries import Entry
from agent.storage.errors import BadInput

FORMAT = 1
_APPLICATION = int.from_bytes(b"SpCh")
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE game (name TEXT NOT NULL, seed TEXT NOT NULL);
    CREATE TABLE journal (position INTEGER PRIMARY KEY, written TEXT DEFAULT CURRENT_TIMESTAMP, entry TEXT NOT NULL);
"""
_PERSONAL = "CREATE TABLE IF NOT EXISTS personal (kind TEXT NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL)"


class NotSaved(Exception):
    """An entry could not be written, so it did not happen."""


@dataclass(frozen=True)
class Saved:
    game: str
    seed: int
    entries: list[Entry]


class Journal:
    """Open for playing. Only one process can hold a save this way."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0) if path else None
        with _explained(path):
            if self._lock:
                self._lock.acquire()
            self._database = sqlite3.connect(path or ":memory:")
            # "Forget that" has to leave nothing in the file.
            self._database.execute("PRAGMA secure_delete = ON")

    @classmethod
    def create(cls, path: Path | None, game: str, seed: int) -> Self:
        """With no path, the game is not kept."""
        journal = cls(path)
        with _explained(path), journal._database as database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO game VALUES (?, ?)", (game, str(seed)))
        return journal

    def write(self, entries: dict[int, Entry]) -> None:
        """Stores entries by position, all or none. They are on the disk when this returns."""
        rows = [(position, entry.model_dump_json(exclude_defaults=True)) for position, entry in entries.items()]
        try:
            with self._database:
                self._database.executemany("REPLACE INTO journal (position, entry) VALUES (?, ?)", rows)
        except sqlite3.Error as error:
            raise NotSaved(str(error)) from error

    def keep(self, kind: str, name: str, value: bytes | None) -> None:
        """Something about a player that is no part of the game, and so in no export. None erases it."""
        try:
            with self._database as database:
                database.execute(_PERSONAL)
                database.execute("DELETE FROM personal WHERE kind = ? AND name = ?", (kind, name))
                if value is not None:
                    database.execute("INSERT INTO personal VALUES (?, ?, ?)", (kind, name, value))
        except sqlite3.Error as error:
            raise NotSaved(str(error)) from error

    def kept(self, kind: str) -> dict[str, bytes]:
        with _explained(self.path):
            if not self._database.execute("SELECT 1 FROM sqlite_master WHERE name = 'personal'").fetchone():
                return {}
            return dict(self._database.execute("SELECT name, CAST(value AS BLOB) FROM personal WHERE kind = ?", [kind]))

    def game(self) -> str:
        with _explained(self.path):
            return _header(self._database, self.path)[0]

    def read(self) -> Saved:
        with _explained(self.path):
            return _read(self._database, self.path)

    def close(self) -> None:
        self._database.close()
        if self._lock:
            self._lock.release()


def read_save(path: Path) -> Saved:
    """A look at a save, which may be in play elsewhere."""
    # Not read-only: after a crash, SQLite has to roll a half-written entry back.
    with _explained(path), closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
        return _read(database, path)


def _header(database: sqlite3.Connection, path: Path | None) -> tuple[str, int]:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise BadInput(f"{path}: this is not a Spare Chair save.")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise BadInput(f"{path}: a newer Spare Chair saved this (format {version}; this one reads {FORMAT}). Upgrade.")
    try:
        game, seed = database.execute("SELECT name, seed FROM game").fetchone()
        return game, int(seed)
    except (TypeError, ValueError) as error:
        raise BadInput(f"{path}: the save is damaged: it doesn't say which game it is.") from error


def _read(database: sqlite3.Connection, path: Path | None) -> Saved:
    game, seed = _header(database, path)
    entries: list[Entry] = []
    for position, text in database.execute("SELECT position, entry FROM journal ORDER BY position").fetchall():
        try:
            if position != len(entries):
                raise BadInput(f"{path}: the save is damaged: entry {len(entries)} is missing.")
            entries.append(Entry.model_validate_json(text))
        except ValidationError as error:
            raise BadInput(f"{path}: entry {position} is damaged, or from a newer Spare Chair.") from error
    return Saved(game, seed, entries)


@contextmanager
def _explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise BadInput(f"{path}: this game is being played in another window. Close that one first.") from None
    except (sqlite3.Error, OSError) as error:
        raise BadInput(f"{path}: the save can't be used ({error}).") from error
