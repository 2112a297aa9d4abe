"""A save's backups: whole saves, in a folder beside it. They hold nothing personal, and nothing deleted since."""

import re
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from pydantic import ValidationError

from agent.storage import tables
from agent.storage.database import TROUBLE, Damaged, connect, is_damage, rollback_file
from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.owner_only import make_folder
from agent.storage.saves import backup_folder


def backups(save: Path) -> dict[str, Path]:
    """By label, in the order of play."""
    paths = sorted(backup_folder(save).glob("*.sqlite"), key=lambda path: (len(path.stem), path.stem))
    return {path.stem: path for path in paths if re.fullmatch(r"[a-z]+-\d+", path.stem)}


def damaged_files(save: Path) -> list[Path]:
    """Those that a repair set aside."""
    return sorted(backup_folder(save).glob("*.damaged"))


def discard_damaged(save: Path) -> None:
    """Nothing can be erased from such a file, so it goes whole when a player asks for something to be."""
    for path in damaged_files(save):
        path.unlink()


def back_up(save: Path, contents: tables.Contents, label: str) -> None:
    path = backup_folder(save) / f"{label}.sqlite"
    make_folder(path.parent)
    tables.write_file(path, contents._replace(personal=()), tables.draft_of(path))


def upgrade(save: Path) -> None:
    """Gives the checks to those of format 1. One that can't take them is no reason not to play."""
    for path in backups(save).values():
        with suppress(*TROUBLE, BadInput), closing(connect(path)) as backup:
            if not tables.header(backup, path).checked:
                tables.upgrade(backup, tables.load(backup, path))


def scrub(save: Path, old: Mapping[int, bytes | None], new: Mapping[int, bytes], striking: Entry) -> None:
    """Does to each backup what `striking` is about to do to the save.

    `old` has the rows that it strikes or rewrites, as they are stored now (None if damaged), and `new` those that it
    rewrites.
    """
    for unfinished in backup_folder(save).glob("*.partial"):
        unfinished.unlink()
    if striking.redacts:
        discard_damaged(save)
    for path in backups(save).values():
        try:
            with closing(connect(path)) as backup:
                _scrub(backup, path, old, new, striking)
        except (*TROUBLE, Damaged, ValidationError) as error:
            if not (is_damage(error) or isinstance(error, ValidationError)):
                raise
            # It could never be restored, and it may hold the words.
            path.unlink()
            rollback_file(path).unlink(missing_ok=True)


def is_mark(entry: Entry) -> bool:
    """Whether it may be one that `scrub` added, which the save never had."""
    return bool(entry.strikes) and not (entry.heard or entry.said or entry.events)


def _scrub(
    backup: sqlite3.Connection, path: Path, old: Mapping[int, bytes | None], new: Mapping[int, bytes], striking: Entry
) -> None:
    header = tables.header(backup, path)
    if header.checked and header.entries <= min(old):
        return
    rows = (contents := tables.load(backup, path)).rows
    # By content too: the save may have been replaced by a copy that was played differently.
    held = {at for at, text in old.items() if at < len(rows) and text in (None, rows[at].text)}
    texts = {at: new[at] for at in held & new.keys()}
    if strikes := tuple(at for at in striking.strikes if at in held):
        last = Entry.model_validate_json(texts.get(len(rows) - 1, rows[-1].text))
        mark = Entry(time=last.time, strikes=strikes, question=last.question)
        if striking.undoes in held:
            mark = mark.but(undoes=striking.undoes, question=striking.question)
        texts[len(rows)] = tables.stored(mark)
    if texts:
        tables.put_entries(backup, header if header.checked else tables.upgrade(backup, contents), texts)
