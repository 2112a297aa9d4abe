"""The SQLite file that a save or a backup is, and what can go wrong with one."""

import gc
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agent.storage.errors import BadInput
from agent.storage.owner_only import make_file

TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)
"""All that using a file can raise."""

_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY_DBMOVED": "the save has been moved or deleted",
    "SQLITE_READONLY": "the save or its folder is read-only",
    "SQLITE_CANTOPEN": "the save or its folder is read-only or missing",
    "SQLITE_BUSY": "another program is using the save",
}
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_TOOBIG")
_WRITE_VERSION = 18  # its place in the file; above 2, SQLite takes the file for read-only
_BROKEN = "its file is cut short or broken."


class Damaged(BadInput):
    """A file that can't be taken at its word."""

    def __init__(self, path: Path | None, what: str) -> None:
        super().__init__(f"{path}: the save is damaged: {what}")
        self.what = what


def connect(path: Path | None, *, new: bool = False) -> sqlite3.Connection:
    if path and new:
        make_file(path)
    # Never read-only: after a crash, SQLite has to roll a half-written entry back.
    address = f"{_without_host(path.absolute().as_uri())}?mode=rw" if path else ":memory:"
    database = sqlite3.connect(address, uri=True)
    database.text_factory = bytes  # Damaged text may not decode.
    try:
        database.execute("PRAGMA secure_delete = ON")  # "Forget that" has to leave nothing in the file.
        database.execute("PRAGMA fullfsync = ON")  # On macOS, a plain flush stops at the drive's cache.
        # The folder is flushed too, or a power cut could take back the last entry.
        database.execute("PRAGMA synchronous = EXTRA")
    except BaseException:
        database.close()
        raise
    return database


def check_writable(path: Path) -> None:
    """Only for whoever holds the game: closing a file drops the locks that SQLite has on it in this process."""
    with path.open("rb") as file:
        if any(version > 2 for version in file.read(_WRITE_VERSION + 1)[_WRITE_VERSION:]):
            raise Damaged(path, _BROKEN)


def _without_host(uri: str) -> str:
    """SQLite refuses a host, so a folder that Windows has on a network share must be written as a path.

    >>> _without_host("file://server/home/a.sqlite"), _without_host("file:///C:/a.sqlite")
    ('file:////server/home/a.sqlite', 'file:///C:/a.sqlite')
    """
    return re.sub("^file://(?!/)", "file:////", uri)


def rollback_file(path: Path) -> Path:
    """What SQLite keeps beside a file while writing to it, and leaves there if it is killed."""
    return path.with_name(f"{path.name}-journal")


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


def cause(error: Exception) -> str:
    if is_damage(error):
        return "the save is damaged"
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return next((words for start, words in _CAUSES.items() if _code(error).startswith(start)), str(error))


def is_damage(error: Exception) -> bool:
    """As opposed to trouble with the disk.

    A plain SQLITE_ERROR is a table or a column that isn't there. SQLite's complaint can't be decoded if it quotes the
    damage, and it runs out of memory if it believes a damaged length.
    """
    return isinstance(error, Damaged | UnicodeDecodeError | MemoryError) or _code(error).startswith(_DAMAGE)


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    try:
        yield
    except TROUBLE as error:
        if is_damage(error):
            raise Damaged(path, _BROKEN) from error
        raise BadInput(f"{path}: the save can't be used: {cause(error)}.") from error


def _code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))
