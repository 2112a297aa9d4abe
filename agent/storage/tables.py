"""The tables of a save, and the checksum on each row.

A row's checksum covers that row alone, with its position, so it goes when the row is rewritten and says nothing of
erased words. The header counts the other rows, so that a lost tail shows.
"""

import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from agent.storage.database import Damaged, connect, rollback_file, uncollected
from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.owner_only import move_over

FORMAT = 2
PAGE = 4096  # bytes
_APPLICATION = int.from_bytes(b"SpCh")
_JOURNAL = "position INTEGER PRIMARY KEY, written TEXT DEFAULT CURRENT_TIMESTAMP, entry TEXT NOT NULL"
_GAME, _PERSONAL = (
    "name TEXT NOT NULL, seed TEXT NOT NULL",
    "kind TEXT NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL",
)
_FIRST_TABLES = tuple(
    f"CREATE TABLE {table}" for table in (f"game ({_GAME})", f"journal ({_JOURNAL})", f"personal ({_PERSONAL})")
)
_TABLES = (
    f"CREATE TABLE game ({_GAME}, entries INTEGER, personal INTEGER, checksum INTEGER)",
    f"CREATE TABLE journal ({_JOURNAL}, checksum INTEGER)",
    f"CREATE TABLE personal ({_PERSONAL}, checksum INTEGER)",
)
# Format 1 made its third table only when it was needed.
_FORMAT_OF = {
    tuple(sql.encode() for sql in layout): number
    for layout, number in ((_FIRST_TABLES[:2], 1), (_FIRST_TABLES, 1), (_TABLES, FORMAT))
}
NO_HEADER = "it doesn't say which game it is."

Fields = Sequence[Any]
"""A row as SQLite gives it. Damage can give any field any type."""


class Header(NamedTuple):
    game: str
    seed: int
    entries: int = 0
    personal: int = 0
    checked: bool = True  # Format 1 has neither counts nor checksums.


class Row(NamedTuple):
    text: bytes  # an entry's JSON
    written: object = None


class Personal(NamedTuple):
    kind: str
    name: str
    value: bytes


class Contents(NamedTuple):
    game: str
    seed: int
    rows: Sequence[Row] = ()
    personal: Sequence[Personal] = ()


@dataclass(frozen=True)
class Saved:
    game: str
    seed: int
    entries: list[Entry]


def stored(entry: Entry) -> bytes:
    return entry.model_dump_json(exclude_defaults=True).encode()


def _checksum(*fields: object) -> int:
    """CRC-32 notices every flipped bit, and every burst of up to 32."""
    return zlib.crc32(b"\0".join(each if isinstance(each, bytes) else str(each).encode() for each in fields))


def header_in(fields: Fields, checked: bool) -> Header | None:
    """None if it is damaged, as for the next two."""
    try:
        if not checked:
            return Header(fields[0].decode(), int(fields[1]), checked=False)
        if _checksum(FORMAT, *fields[:4]) == fields[4]:
            return Header(fields[0].decode(), int(fields[1]), fields[2], fields[3])
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    return None


def row_in(fields: Fields, checked: bool) -> Row | None:
    if len(fields) < 3 + checked or not isinstance(fields[2], bytes):
        return None
    return Row(fields[2], fields[1]) if not checked or _checksum(fields[0], fields[2]) == fields[3] else None


def personal_in(fields: Fields, checked: bool) -> Personal | None:
    if len(fields) < 3 + checked or not all(isinstance(each, bytes) for each in fields[:3]):
        return None
    if checked and _checksum(*fields[:3]) != fields[3]:
        return None
    return Personal(fields[0].decode(errors="replace"), fields[1].decode(errors="replace"), fields[2])


def header(database: sqlite3.Connection, path: Path | None) -> Header:
    """The format goes by the tables as well as by its number, so no damage can pass a checked save off as unchecked."""
    layout = _layout(database)
    if not layout and not _pragma(database, "page_count"):
        raise Damaged(path, "the file is empty.")
    if _pragma(database, "application_id") != _APPLICATION:
        raise Damaged(path, "it is marked as not a Spare Chair save.")
    claimed, actual = _pragma(database, "user_version"), _FORMAT_OF.get(layout)
    rows = database.execute("SELECT * FROM game").fetchall() if actual else []
    found = header_in(rows[0], actual == FORMAT) if actual and len(rows) == 1 else None
    if claimed > FORMAT and not found:
        raise BadInput(f"{path}: a newer Spare Chair saved this (format {claimed}; this one reads {FORMAT}). Upgrade.")
    if not actual:
        raise Damaged(path, "its tables are not those of a save.")
    if not found:
        raise Damaged(path, NO_HEADER)
    if claimed != actual:
        whose = "a newer" if claimed > FORMAT else "another"
        raise Damaged(path, f"it is in format {actual}, but is marked as from {whose} Spare Chair (format {claimed}).")
    return found


def load(database: sqlite3.Connection, path: Path | None) -> Contents:
    """Everything, checked. Whoever is playing can't write meanwhile."""
    with database:
        database.execute("BEGIN")
        found = header(database, path)
        sound = _pragma(database, "quick_check(1)") == b"ok"
        journal = database.execute("SELECT * FROM journal ORDER BY position").fetchall()
        kept = personal(database, path, found)
    rows: list[Row] = []
    with uncollected():
        for at, fields in enumerate(journal):
            if fields[0] != at:
                raise Damaged(path, f"entry {at} is missing or out of place.")
            if not (row := row_in(fields, found.checked)):
                raise Damaged(path, f"entry {at} is not as it was written.")
            rows.append(row)
    if found.checked and len(rows) != found.entries:
        raise Damaged(path, f"it should have {found.entries} entries, and has {len(rows)}.")
    if not sound:
        raise Damaged(path, "its pages don't fit together.")
    return Contents(found.game, found.seed, rows, kept)


def personal(database: sqlite3.Connection, path: Path | None, found: Header) -> list[Personal]:
    if not found.checked and len(_layout(database)) < len(_FIRST_TABLES):
        return []
    read = [personal_in(fields, found.checked) for fields in database.execute("SELECT * FROM personal")]
    if None in read or (found.checked and len(read) != found.personal):
        raise Damaged(path, "a voiceprint, a phone's key or a request for patience is not as it was written.")
    return list(filter(None, read))


def parsed(contents: Contents, path: Path | None) -> Saved:
    entries: list[Entry] = []
    with uncollected():
        for row in contents.rows:
            try:
                entries.append(Entry.model_validate_json(row.text))
            except ValidationError as error:
                raise Damaged(path, f"entry {len(entries)} is damaged, or from a newer Spare Chair.") from error
    return Saved(contents.game, contents.seed, entries)


def text_at(database: sqlite3.Connection, position: int) -> bytes | None:
    """None if that entry is damaged."""
    row = row_in(database.execute("SELECT * FROM journal WHERE position = ?", [position]).fetchone() or (), True)
    return row.text if row else None


def store(database: sqlite3.Connection, contents: Contents) -> Header:
    """Into an empty file."""
    found = Header(contents.game, contents.seed, len(contents.rows), len(contents.personal))
    marks = f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {FORMAT}"
    with database:
        database.executescript(";".join((f"PRAGMA page_size = {PAGE}", "BEGIN", *marks, *_TABLES)))
        database.executemany(
            "INSERT INTO journal VALUES (?, coalesce(CAST(? AS TEXT), CURRENT_TIMESTAMP), CAST(? AS TEXT), ?)",
            ((at, row.written, row.text, _checksum(at, row.text)) for at, row in enumerate(contents.rows)),
        )
        for each in contents.personal:
            _add_personal(database, each)
        _put_header(database, found)
    return found


def put_entries(database: sqlite3.Connection, found: Header, texts: Mapping[int, bytes]) -> None:
    """All or none."""
    with database:
        database.executemany(
            "REPLACE INTO journal (position, entry, checksum) VALUES (?, CAST(? AS TEXT), ?)",
            [(at, text, _checksum(at, text)) for at, text in texts.items()],
        )
        _put_header(database, found._replace(entries=max(found.entries, max(texts) + 1)))


def put_personal(database: sqlite3.Connection, found: Header, kind: str, name: str, value: bytes | None) -> None:
    with database:
        same = "CAST(kind AS TEXT) = ? AND CAST(name AS TEXT) = ?"
        gone = database.execute(f"DELETE FROM personal WHERE {same}", (kind, name)).rowcount
        if value is not None:
            _add_personal(database, Personal(kind, name, value))
        _put_header(database, found._replace(personal=found.personal - gone + (value is not None)))


def upgrade(database: sqlite3.Connection, contents: Contents) -> Header:
    """Lays a file out afresh in today's format, in one transaction."""

    def unless_busy(status: int, _left: int, _pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would wait for ever.
            raise BadInput("another program is using the save")

    with closing(connect(None)) as fresh:
        found = store(fresh, contents)
        fresh.backup(database, progress=unless_busy)
    return found


def draft_of(path: Path) -> Path:
    return path.with_suffix(".partial")


def write_file(path: Path, contents: Contents, draft: Path) -> None:
    """It takes the place of `path` whole or not at all."""
    try:
        draft.unlink(missing_ok=True)
        with closing(connect(draft, new=True)) as copy:
            copy.execute("PRAGMA journal_mode = MEMORY")
            store(copy, contents)
        rollback_file(path).unlink(missing_ok=True)  # It would be played into the wrong file.
        move_over(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _put_header(database: sqlite3.Connection, found: Header) -> None:
    fields = found.game, str(found.seed), found.entries, found.personal
    database.execute(
        "REPLACE INTO game (rowid, name, seed, entries, personal, checksum) "
        "VALUES (coalesce((SELECT rowid FROM game), 1), ?, ?, ?, ?, ?)",
        (*fields, _checksum(FORMAT, *fields)),
    )


def _add_personal(database: sqlite3.Connection, kept: Personal) -> None:
    database.execute("INSERT INTO personal VALUES (?, ?, ?, ?)", (*kept, _checksum(*kept)))


def _layout(database: sqlite3.Connection) -> tuple[bytes, ...]:
    return tuple(sql for (sql,) in database.execute("SELECT sql FROM sqlite_master"))


def _pragma(database: sqlite3.Connection, name: str) -> Any:
    return database.execute(f"PRAGMA {name}").fetchone()[0]
