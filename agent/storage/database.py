"""The SQLite file that a save or a backup is, and what can go wrong with one."""

import gc
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.owner_only import make_file

FORMAT = 1
_APPLICATION = int.from_bytes(b"SpCh")
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE game (name TEXT NOT NULL, seed TEXT NOT NULL);
    CREATE TABLE journal (position INTEGER PRIMARY KEY, written TEXT DEFAULT CURRENT_TIMESTAMP, entry TEXT NOT NULL);
"""
_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY_DBMOVED": "the save has been moved or deleted",
    "SQLITE_READONLY": "the save or its folder is read-only",
    "SQLITE_CANTOPEN": "the save or its folder is read-only or missing",
    "SQLITE_BUSY": "another program is using the save",
}


class Damaged(BadInput):
    """A file that a backup could stand in for."""


@dataclass(frozen=True)
class Saved:
    game: str
    seed: int
    entries: list[Entry]


def connect(path: Path | None, *, new: bool = False) -> sqlite3.Connection:
    if path and new:
        make_file(path)
    # Never read-only: after a crash, SQLite has to roll a half-written entry back.
    address = f"{_without_host(path.absolute().as_uri())}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(address, uri=True)
    database.execute("PRAGMA secure_delete = ON")  # "Forget that" has to leave nothing in the file.
    return database


def _without_host(uri: str) -> str:
    """SQLite refuses a host, so a folder that Windows has on a network share must be written as a path.

    >>> _without_host("file://server/home/a.sqlite"), _without_host("file:///C:/a.sqlite")
    ('file:////server/home/a.sqlite', 'file:///C:/a.sqlite')
    """
    return re.sub("^file://(?!/)", "file:////", uri)


def begin(database: sqlite3.Connection, game: str, seed: int) -> None:
    """Lays out an empty file. The caller commits."""
    database.executescript(_SCHEMA)
    database.execute("INSERT INTO game VALUES (?, ?)", (game, str(seed)))


def rollback_file(path: Path) -> Path:
    """What SQLite keeps beside a file while writing to it, and leaves there if it is killed."""
    return path.with_name(f"{path.name}-journal")


def copy_game(source: sqlite3.Connection, path: Path) -> None:
    """Everything but what is personal. The copy takes the place of `path` whole or not at all."""
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(connect(partial, new=True)) as copy, copy:
            copy.execute("PRAGMA journal_mode = MEMORY")
            begin(copy, *header(source, path))
            rows = source.execute("SELECT position, written, entry FROM journal")
            copy.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)
        rollback_file(path).unlink(missing_ok=True)  # It would be played into the wrong file.
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def stored(entry: Entry) -> str:
    return entry.model_dump_json(exclude_defaults=True)


def header(database: sqlite3.Connection, path: Path | None) -> tuple[str, int]:
    """The game and its seed."""
    if not database.execute("PRAGMA page_count").fetchone()[0]:
        raise Damaged(f"{path}: the file is empty.")
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise Damaged(f"{path}: this is not a Spare Chair save.")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise BadInput(f"{path}: a newer Spare Chair saved this (format {version}; this one reads {FORMAT}). Upgrade.")
    try:
        game, seed = database.execute("SELECT name, seed FROM game").fetchone()
        return game, int(seed)
    except (TypeError, ValueError) as error:
        raise Damaged(f"{path}: the save is damaged: it doesn't say which game it is.") from error


def read(database: sqlite3.Connection, path: Path | None) -> Saved:
    game, seed = header(database, path)
    if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(f"{path}: the save is damaged.")
    entries: list[Entry] = []
    # Fetched at once, since whoever is playing can't write meanwhile.
    rows = database.execute("SELECT position, CAST(entry AS BLOB) FROM journal ORDER BY position").fetchall()
    with uncollected():
        for position, text in rows:
            if position != len(entries):
                raise Damaged(f"{path}: the save is damaged: entry {len(entries)} is missing.")
            try:
                entries.append(Entry.model_validate_json(text))
            except ValidationError as error:
                raise Damaged(f"{path}: entry {position} is damaged, or from a newer Spare Chair.") from error
    return Saved(game, seed, entries)


@contextmanager
def uncollected() -> Iterator[None]:
    """For loading a history, which the garbage collector would otherwise look through again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def cause(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return next((words for start, words in _CAUSES.items() if _code(error).startswith(start)), str(error))


def is_damage(error: Exception) -> bool:
    """As opposed to trouble with the disk. A plain SQLITE_ERROR is a table or a column that isn't there."""
    return _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quoted the damage.
        raise Damaged(f"{path}: the save is damaged.") from error
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise Damaged(f"{path}: the save is damaged ({error}).") from error
        raise BadInput(f"{path}: the save can't be used: {cause(error)}.") from error


def _code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))
