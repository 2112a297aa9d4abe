"""What can still be read of a damaged save, and of its backups. It works on copies in memory."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path

from pydantic import ValidationError

from agent.storage import tables
from agent.storage.backups import backups, is_mark
from agent.storage.database import TROUBLE, connect
from agent.storage.entries import Entry
from agent.storage.tables import PAGE, Contents, Fields, Header, Personal, Row

_SMALLEST_ROW = 20  # bytes
_STRIKES = re.compile(rb'"strikes":\[\d+(?:,\d+)*\]')


@dataclass(frozen=True)
class Intact:
    row: Row
    entry: Entry


@dataclass(frozen=True)
class Remains:
    checked: bool = False
    header: Header | None = None
    entries: dict[int, Intact] = field(default_factory=dict)  # by position, with gaps
    personal: list[Personal] = field(default_factory=list)
    strikes: list[Entry] = field(default_factory=list)  # what can be made out of damaged entries of format 1

    @property
    def length(self) -> int | None:
        """How many entries it had, if that is known."""
        return self.header.entries if self.header and self.checked else None


@dataclass(frozen=True)
class Start:
    """A game's entries from the first on, with no gap."""

    header: Header | None
    entries: list[Intact]
    marks: list[Entry] = field(default_factory=list)  # a backup's record of what was struck after it was made


def remains(path: Path) -> Remains:
    """The first page says where the tables are. They are always in the same place, so a fresh one can stand in."""
    data = path.read_bytes()
    with closing(connect(None)) as blank:
        tables.store(blank, Contents("", 0))
        fresh = blank.serialize()
    found = [_remains_of(first[:PAGE] + data[PAGE:], len(fresh)) for first in (data, fresh)]
    return max(found, key=lambda each: (each.checked, len(each.entries), bool(each.header), len(each.personal)))


def starts(save: Path, left: Remains) -> list[Start]:
    """The save's intact start, and the same with each backup filling its gaps. The longest come first."""
    found = [Start(left.header, _unbroken(left.entries))]
    for path in backups(save).values():
        with suppress(OSError):
            found += filter(None, [_with_backup(left, remains(path))])
    return sorted(found, key=lambda each: (len(each.entries), bool(each.header)), reverse=True)


def _with_backup(left: Remains, backup: Remains) -> Start | None:
    """None if it is of another game, or of this one played differently."""
    own, marks = _unbroken(backup.entries), []
    while own and is_mark(own[-1].entry):
        marks.append(own.pop().entry)
    marks += [each.entry for at, each in backup.entries.items() if at > len(own) and is_mark(each.entry)]
    if not left.checked:  # Where the two differ, it is the save that is known to be damaged.
        return Start(backup.header or left.header, _unbroken(left.entries | dict(enumerate(own))), marks)
    differs = any(left.entries.get(at, each).row.text != each.row.text for at, each in enumerate(own))
    another = left.header and backup.header and left.header[:2] != backup.header[:2]
    if differs or another or (left.length is not None and len(own) > left.length):
        return None
    return Start(left.header or backup.header, _unbroken(dict(enumerate(own)) | left.entries), marks)


def _unbroken(entries: dict[int, Intact]) -> list[Intact]:
    return [entries[at] for at in takewhile(entries.__contains__, count())]


def _remains_of(data: bytes, smallest: int) -> Remains:
    image = bytearray(data.ljust(max(smallest, len(data) + -len(data) % PAGE), b"\0"))
    image[18:20], image[28:32] = b"\1\1", bytes(4)  # It has no write-ahead log, and is as long as it now is.
    with closing(connect(None)) as database:
        database.deserialize(image)
        game, personal = (list(_selected(database, table)) for table in ("game", "personal"))
        journal = [*_selected(database, "journal"), *_selected(database, "journal ORDER BY rowid DESC")]
        # A broken page stops a scan, and what lies between two such can only be looked up.
        seen = {fields[0] for fields in journal if isinstance(fields[0], int)}
        for at in set(range(min(max(seen, default=0) + 2, len(data) // _SMALLEST_ROW))) - seen:
            journal += _selected(database, f"journal WHERE rowid = {at}")
    checked = any(tables.header_in(each, True) for each in game) or any(tables.row_in(each, True) for each in journal)
    header = next(filter(None, (tables.header_in(fields, checked) for fields in game)), None)
    kept = {each for fields in personal if (each := tables.personal_in(fields, True))}
    entries, strikes = _entries_in(journal, checked)
    return Remains(checked, header, entries, sorted(kept), [] if checked else strikes)


def _entries_in(journal: list[Fields], checked: bool) -> tuple[dict[int, Intact], list[Entry]]:
    rows: dict[int, dict[bytes, Row]] = {}
    for fields in journal:
        if isinstance(fields[0], int) and (row := tables.row_in(fields, checked)):
            rows.setdefault(fields[0], {})[row.text] = row
    entries, strikes = {}, []
    for at, rivals in rows.items():
        for row in rivals.values():
            with suppress(ValidationError):
                if len(rivals) == 1:
                    entries[at] = Intact(row, Entry.model_validate_json(row.text))
            if at not in entries and (struck := _STRIKES.search(row.text)):
                with suppress(ValidationError):
                    strikes.append(Entry.model_validate_json(b"{%b}" % struck[0]))
    return entries, strikes


def _selected(database: sqlite3.Connection, source: str) -> Iterator[Fields]:
    """As far as SQLite can go."""
    with suppress(*TROUBLE):
        yield from database.execute(f"SELECT * FROM {source}")
