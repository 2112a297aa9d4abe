"""The journal of one game: a SQLite file to which entries are added, and in which only struck words are rewritten."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from agent.storage import backups, tables
from agent.storage.database import TROUBLE, cause, check_writable, connect, explained
from agent.storage.entries import Entry
from agent.storage.errors import BadInput
from agent.storage.owner_only import FILE
from agent.storage.saves import keep_private
from agent.storage.tables import Contents, Saved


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
            if path:
                check_writable(path)
            self._open = stack.pop_all()

    @classmethod
    def create(cls, path: Path | None, game: str, seed: int) -> Self:
        """With no path, the game is not kept."""
        journal = cls(path, new=True)
        try:
            with _saving():
                tables.store(journal._database, Contents(game, seed))
        except NotSaved as error:
            journal.close()
            with suppress(OSError):
                if path and not path.stat().st_size:
                    path.unlink()
            raise BadInput(f"{path}: the game can't be saved: {error}.") from error
        return journal

    def write(self, entries: dict[int, Entry]) -> None:
        """Stores the next entry and any that it rewrites, all or none. They are on the disk when this returns."""
        texts = {position: tables.stored(entry) for position, entry in entries.items()}
        latest = entries[max(entries)]
        with _saving():
            header = self._checked_header()
            # Backups first: stopped between the two, the words are still where "forget that" can find them.
            if self.path and (reached := {at for at in (*entries, *latest.strikes) if at < header.entries}):
                backups.scrub(self.path, {at: tables.text_at(self._database, at) for at in reached}, texts, latest)
            tables.put_entries(self._database, header, texts)

    def back_up(self, label: str) -> None:
        if self.path:
            with _saving():
                backups.back_up(self.path, tables.load(self._database, self.path), label)

    def keep(self, kind: str, name: str, value: bytes | None) -> None:
        """Something about a player that is no part of the game, and so in no export or backup. None erases it."""
        with _saving():
            tables.put_personal(self._database, self._checked_header(), kind, name, value)

    def erase(self, kind: str, name: str) -> None:
        """Likewise, for what must be left in no file."""
        if self.path:
            with _saving():
                backups.discard_damaged(self.path)
        self.keep(kind, name, None)

    def kept(self, kind: str) -> dict[str, bytes]:
        with explained(self.path):
            personal = tables.personal(self._database, self.path, tables.header(self._database, self.path))
        return {each.name: each.value for each in personal if each.kind == kind}

    def game(self) -> str:
        with explained(self.path):
            return tables.header(self._database, self.path).game

    def read(self) -> Saved:
        with explained(self.path):
            return tables.parsed(tables.load(self._database, self.path), self.path)

    def close(self) -> None:
        self._open.close()

    def _checked_header(self) -> tables.Header:
        """A save of format 1 gains its checks only now, so one that can't be resumed is left as it was."""
        if (header := tables.header(self._database, self.path)).checked:
            return header
        contents = tables.load(self._database, self.path)
        if self.path:
            backups.upgrade(self.path)
        return tables.upgrade(self._database, contents)


def read_save(path: Path) -> Saved:
    """A look at a save, which may be in play elsewhere."""
    with explained(path), closing(connect(path)) as database:
        return tables.parsed(tables.load(database, path), path)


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
    except (*TROUBLE, BadInput) as error:
        raise NotSaved(cause(error)) from error
