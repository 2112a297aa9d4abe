"""A save's backups: whole saves, in a folder beside it. They hold nothing personal, and nothing deleted since."""

import re
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from pydantic import ValidationError

from agent.storage.database import connect, copy_game, is_damage, rollback_file, stored
from agent.storage.entries import Entry
from agent.storage.owner_only import make_folder
from agent.storage.saves import backup_folder


def backups(save: Path) -> dict[str, Path]:
    """By label, in the order of play."""
    paths = sorted(backup_folder(save).glob("*.sqlite"), key=lambda path: (len(path.stem), path.stem))
    return {path.stem: path for path in paths if re.fullmatch(r"[a-z]+-\d+", path.stem)}


def back_up(database: sqlite3.Connection, save: Path, label: str) -> None:
    make_folder(backup_folder(save))
    copy_game(database, backup_folder(save) / f"{label}.sqlite")


def scrub(save: Path, old: Mapping[int, str], new: Mapping[int, str], striking: Entry) -> None:
    """Does to each backup what `striking` is about to do to the save.

    `old` has the rows that it strikes or rewrites, as they are stored now, and `new` those that it rewrites.
    """
    for unfinished in backup_folder(save).glob("*.partial"):
        unfinished.unlink()
    for path in backups(save).values():
        try:
            with closing(connect(path)) as backup, backup:
                _scrub(backup, old, new, striking)
        except (sqlite3.Error, ValidationError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.Error) and not is_damage(error):
                raise
            # It could never be restored, and it may hold the words.
            path.unlink()
            rollback_file(path).unlink(missing_ok=True)


def _scrub(backup: sqlite3.Connection, old: Mapping[int, str], new: Mapping[int, str], striking: Entry) -> None:
    # By content too: the save may have been replaced by a copy that was played differently.
    same = "SELECT 1 FROM journal WHERE position = ? AND entry = ?"
    held = {at for at, text in old.items() if backup.execute(same, (at, text)).fetchone()}
    for at in held & new.keys():
        backup.execute("UPDATE journal SET entry = ? WHERE position = ?", (new[at], at))
    if strikes := tuple(at for at in striking.strikes if at in held):
        end, text = backup.execute("SELECT position, entry FROM journal ORDER BY position DESC").fetchone()
        last = Entry.model_validate_json(text)
        mark = Entry(time=last.time, strikes=strikes, question=last.question)
        if striking.undoes in held:
            mark = mark.but(undoes=striking.undoes, question=striking.question)
        backup.execute("INSERT INTO journal (position, entry) VALUES (?, ?)", (end + 1, stored(mark)))
