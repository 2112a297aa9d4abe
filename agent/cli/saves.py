"""Looks at saved games without playing them."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from agent.app.sessions import game_called, readable
from agent.games.api import Game
from agent.session.history import History
from agent.session.redaction.migration import upgraded
from agent.session.transaction import Setting, Transaction
from agent.storage.database import uncollected
from agent.storage.errors import BadInput
from agent.storage.journal import read_save
from agent.storage.saves import find_save, gone, lost_saves, saves
from agent.ui.terminal.screen import PlainScreen, notice


def look_at(path: Path) -> tuple[Game[Any], History[Any], str]:
    """A save's game, its history and its status line."""
    with readable(path), uncollected():
        saved = read_save(path)
        game = game_called(saved.game, path)
        history, _ = upgraded(game, saved.entries)
        return game, history, game.status(Transaction(history, Setting(saved.seed, game.script)))


def list_games(as_json: bool) -> None:
    found = saves()
    if not found and not as_json:
        print("No saved games yet. Start one with: sparechair duel")
    list_saves(found, as_json)
    for name in lost_saves():
        notice(gone(name))


def list_saves(found: dict[str, Path], as_json: bool) -> None:
    for name, path in found.items():
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        try:
            game, history, status = look_at(path)
        except BadInput as fault:
            notice(str(fault))
            continue
        if as_json:
            record = {"name": name, "game": game.name, "played": played.isoformat(timespec="seconds")}
            print(json.dumps({**record, "state": game.rules.public(history.state)}))
        else:
            print(f"{name:<{max(map(len, found))}}  {played:%Y-%m-%d %H:%M}  {status}")


def show_game(name: str, as_json: bool) -> None:
    game, history, status = look_at(find_save(name))
    if as_json:
        print(json.dumps(game.rules.public(history.state)))
        return
    screen = PlainScreen(echo_typed=True)
    for entry in history.told():
        screen.show(entry, {}, status)
    print(f"\n{status}")
