"""Renames, deletes, restores and repairs games. None of these touches one that is being played."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from agent.storage import tables
from agent.storage.database import connect, explained, rollback_file
from agent.storage.errors import BadInput
from agent.storage.journal import lock_for
from agent.storage.owner_only import replace_file
from agent.storage.saves import backup_folder, folded, new_save


def rename(path: Path, name: str) -> Path:
    target = new_save(name, "", instead_of=path)
    with held(path) as stack:
        if folded(name) != folded(path.stem):
            stack.enter_context(held(target, new=True))
        for old, new in ((backup_folder(path), backup_folder(target)), (rollback_file(path), rollback_file(target))):
            if old.exists():
                old.rename(new)
                stack.callback(_put_back, new, old, unless=target)
        path.rename(target)
    return target


def delete(path: Path) -> None:
    with held(path):
        # The save goes last, so that if this is cut short the game is still listed.
        if backup_folder(path).exists():
            shutil.rmtree(backup_folder(path))
        tables.draft_of(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        rollback_file(path).unlink(missing_ok=True)


def restore(backup: Path, name: str) -> Path:
    """As a new game, so that the later play and the backup both stay as they are."""
    # Read first: taking the name of a game whose save has gone moves its backups.
    with explained(backup), closing(connect(backup)) as source:
        contents = tables.load(source, backup)
    target = new_save(name, "")
    with held(target, new=True):
        tables.write_file(target, contents, tables.draft_of(target))
    return target


def replace_damaged(path: Path, contents: tables.Contents) -> Path:
    """The caller holds the game. Returns where the damaged file is now: with the backups, so it goes where they do."""
    names = (backup_folder(path) / f"save-{number}.damaged" for number in count(1))
    aside = next(name for name in names if not name.exists())
    replace_file(aside, path.read_bytes())
    try:
        tables.write_file(path, contents, tables.draft_of(aside))
    except Exception:
        aside.unlink()
        raise
    return aside


@contextmanager
def held(path: Path, *, new: bool = False) -> Iterator[ExitStack]:
    lock = lock_for(path)
    try:
        with explained(path), ExitStack() as stack:
            if new and path.exists():
                raise BadInput(f"{path}: this exists already. Choose another name.")
            yield stack
    finally:
        lock.release()
        if not path.exists():
            with suppress(OSError):
                Path(lock.lock_file).unlink()


def _put_back(moved: Path, old: Path, unless: Path) -> None:
    if not unless.exists():
        moved.rename(old)
