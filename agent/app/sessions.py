"""Checks what was asked for, and opens a session on it."""

import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from agent.app.options import Options
from agent.games.api import Game
from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.llm.backend import Backend, choose_backend
from agent.session.players.voiceprints import keep_recorded
from agent.session.session import Session
from agent.storage.backups import backups
from agent.storage.database import Damaged
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.faults import write_down
from agent.storage.journal import Journal
from agent.storage.saves import quoted
from agent.storage.settings import overridden_model
from agent.ui.terminal.screen import notice
from rules.game import listed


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
        raise BadInput(f'{path}: this is a game of "{name}", which needs a newer Spare Chair.')
    return GAMES[name]


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """For reading a save. Damage that SQLite can't see shows as events that make no game."""
    labels = list(backups(path))
    way_back = f" To go back to a backup: sparechair restore {quoted(path.stem)} {labels[-1]}" if labels else ""
    try:
        yield
    except Damaged as fault:
        raise BadInput(f"{fault}{way_back}") from fault
    except (ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        write_down(error)  # It may be a fault of ours after all.
        fault_is = "the save holds events that are damaged, or from a newer Spare Chair."
        raise BadInput(f"{path}: {fault_is}{way_back}") from error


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
            session.game.status(session.transaction())
        if not session.history.entries:
            raise BadInput(f"{path}: this game was stopped before it began. Start a new one.")
        yield session
