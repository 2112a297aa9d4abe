"""The saved games as the home page lists them, and the files that it makes of them."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent.app.export import exported
from agent.app.saves import look_at, restore_backup
from agent.app.sessions import DamagedSave, readable
from agent.games.api import GAME_OVER, Game
from agent.games.registry import GAMES
from agent.session.history import History
from agent.storage.backups import backups
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, lost_saves, saves
from agent.ui.web.home import File, SavedGame
from rules.game import listed


def saved_games() -> tuple[SavedGame, ...]:
    found = [(path, _summary(path, path.stat().st_mtime)) for path in saves().values()]
    found += [(path, SavedGame(name, "", fault="Its file has gone.")) for name, path in lost_saves().items()]
    return tuple(summary._replace(backups=tuple(backups(path))) for path, summary in found)


def look_again() -> None:
    """Damage leaves a file's date as it was."""
    _summary.cache_clear()


@lru_cache(256)
def _summary(path: Path, changed: float) -> SavedGame:
    day = datetime.fromtimestamp(changed).astimezone()
    played = f"{day.day} {day:%B %Y, %H:%M}"
    try:
        looked = look_at(path)
        with readable(path):
            return _described(path, played, *looked)
    except DamagedSave as fault:
        return SavedGame(path.stem, played, fault=fault.offer, repairable=bool(fault.point))
    except BadInput as fault:
        return SavedGame(path.stem, played, fault=str(fault).removeprefix(f"{path}: "))


def _described(path: Path, played: str, game: Game[Any], history: History[Any], status: str) -> SavedGame:
    names = game.names(history.state)
    cast = tuple(_part(player, names) for player in game.players(history.state))
    over = status == GAME_OVER
    where = (game.how_far(history.state) if cast and not over else "") or status.partition(" | ")[0]
    return SavedGame(path.stem, played, game.title, where, cast, over, game.printable * bool(cast))


def _part(player: str, names: Mapping[str, str]) -> str:
    characters = [name for name, owner in names.items() if owner == player != name]
    return f"{player} as {listed(characters)}" if characters else player


def printables() -> tuple[tuple[str, str], ...]:
    return tuple((name, game.printable) for name, game in GAMES.items() if game.printable)


def restore(save: Path, label: str) -> str:
    if not (backup := backups(save).get(label)):
        raise BadInput("There is no such backup.")
    return restore_backup(save, backup, None)


def keepsake(name: str) -> File:
    save = find_save(name)
    _, texts = exported(save, ["html"])
    return File(f"{save.stem}.html", texts["html"].encode())


def printable(name: str, save: str, players: int) -> File:
    game, history, _ = look_at(find_save(save)) if save else (GAMES.get(name), None, "")
    if not (game and game.printable):
        raise BadInput("That game has nothing to print.")
    return File(f"{save or name}-cards.pdf", game.pdf(history.state if history else None, players))
