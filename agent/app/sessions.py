"""Checks what was asked for, and opens a session on it."""

import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent.app.options import Options
from agent.games.api import Game
from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.llm.backend import Backend, choose_backend
from agent.session.players.voiceprints import keep_recorded
from agent.session.session import Session
from agent.session.undo import reorient
from agent.storage.database import Damaged, explained
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.faults import write_down
from agent.storage.journal import Journal
from agent.storage.saves import is_backup, program, quoted
from agent.storage.settings import overridden_model
from agent.storage.tables import NO_HEADER
from agent.storage.text import harmless
from agent.ui.terminal.screen import notice
from rules.game import listed

if TYPE_CHECKING:
    from agent.app.last_good_point import GoodPoint

_NOTHING_LEFT = "No part of the game can be recovered from it, or from a backup."


def backend_for(options: Options) -> Backend | None:
    standing = overridden_model() if options.llm is None and options.model is None else None
    try:
        return choose_backend(*standing or ("embedded" if options.llm is None else options.llm, options.model))
    except ValueError as fault:
        raise BadInput(f"SPARECHAIR_LLM and SPARECHAIR_MODEL: {fault}" if standing else str(fault)) from None


def prepare_game(name: str | None, mode: str | None, path: Path | None, **settings: object) -> tuple[Game[Any], Any]:
    """The game and its checked table. `settings` that were given override the file's."""
    table = read_table_file(path) if path else {}
    found = unicodedata.normalize("NFKC", str(table.get("game", name or ""))).lower().rstrip(".")[:80]
    if found not in GAMES or name not in (None, found):
        wanted = listed([f'"{game}"' for game in ([name] if name else GAMES)], "or")
        hint = "" if found in GAMES else did_you_mean(found, GAMES)
        cause = f'not "{found}".{hint}' if found else "but is missing from the top of the file."
        raise BadInput(f"{path}: game: this should be {wanted}, {cause}")
    try:
        prepared = GAMES[found].prepare(
            table | {key: value for key, value in settings.items() if value}, mode, path.parent if path else Path()
        )
    except ValueError as fault:
        raise BadInput(f"{path}: {fault}" if path else str(fault)) from None
    for doubt in GAMES[found].doubts(prepared):
        notice(f"{path}: {doubt}")
    return GAMES[found], prepared


def game_called(name: str, path: Path) -> Game[Any]:
    if name not in GAMES:
        raise UnknownGame(path, f'this is a game of "{name}", which needs a newer Spare Chair.')
    return GAMES[name]


class UnknownGame(Damaged):
    """Damage, if its entries turn out to be those of a game that we know."""


class DamagedSave(BadInput):
    """With the last good point, if there is one."""

    def __init__(self, path: Path, what: str, point: "GoodPoint | None") -> None:
        self.path, self.point = path, point
        self.offer = harmless(f"the save is damaged: {what} {point.summary if point else _NOTHING_LEFT}")
        self.command = f"To repair it, keeping the damaged file: {program()} repair {quoted(path.stem)}"
        super().__init__(f"{path}: {self.offer}{f' {self.command}' if point else ''}")


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """For reading a save or a backup. Damage that no checksum saw shows as events that make no game."""
    try:
        yield
    except Damaged as fault:
        raise _with_last_good_point(path, fault) from fault
    except (BadInput, OSError):
        raise
    except Exception as error:
        write_down(error)  # It may be a fault of ours after all.
        fault_is = Damaged(path, "it holds events that are damaged, or from a newer Spare Chair.")
        raise _with_last_good_point(path, fault_is) from error


def _with_last_good_point(path: Path, fault: Damaged) -> BadInput:
    from agent.app.last_good_point import last_good_point  # Only now, since it loads the keepsake.

    if is_backup(path):
        return BadInput(harmless(f"{path}: this backup is damaged: {fault.what}"))
    with explained(path):
        point = last_good_point(path)
    if isinstance(fault, UnknownGame):
        return DamagedSave(path, NO_HEADER, point) if point else BadInput(harmless(f"{path}: {fault.what}"))
    return DamagedSave(path, fault.what, point)


@contextmanager
def new_session(
    game: Game[Any], path: Path | None, seed: int | None, voices: Mapping[str, bytes] | None = None
) -> Iterator[Session[Any]]:
    with closing(Journal.create(path, game.name, secrets.randbits(48) if seed is None else seed)) as journal:
        session = Session(game, journal)
        try:
            keep_recorded(journal, voices or {})
            yield session
        finally:
            if path and not session.history.entries:  # Stopped during a download: there is nothing to resume.
                journal.close()
                path.unlink(missing_ok=True)


@contextmanager
def saved_session(path: Path) -> Iterator[Session[Any]]:
    with ExitStack() as stack:
        with readable(path):
            journal = stack.enter_context(closing(Journal(path)))
            session = Session(game_called(journal.game(), path), journal)
            session.game.status(tx := session.transaction())
            if session.history.entries:  # Whatever would stop the opening is met while a repair can be offered.
                reorient(session.game, tx, session.history.question)
        if not session.history.entries:
            raise BadInput(f"{path}: this game was stopped before it began. Start a new one.")
        yield session
