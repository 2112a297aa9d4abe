"""Looks at saved games without playing them."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from agent.cli.starting import game_called, readable
from agent.facilitating.game import Game
from agent.facilitating.past import Past
from agent.facilitating.redaction.upgrading import upgraded
from agent.facilitating.stage import Setting, Turn
from agent.screens.screen import PlainScreen, notice
from agent.storage.database import uncollected
from agent.storage.errors import BadInput
from agent.storage.journal import read_save
from agent.storage.saves import find_save, gone, lost_saves, saves


def look_at(path: Path) -> tuple[Game[Any], Past[Any], str]:
    """A save's game, its history and its status line."""
    with readable(path), uncollected():
        saved = read_save(path)
        game = game_called(saved.game, path)
        past, _ = upgraded(game, saved.entries)
        return game, past, game.status(Turn(past, Setting(saved.seed, game.script)))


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
            game, past, status = look_at(path)
        except BadInput as fault:
            notice(str(fault))
            continue
        if as_json:
            record = {"name": name, "game": game.name, "played": played.isoformat(timespec="seconds")}
            print(json.dumps({**record, "state": game.rules.public(past.state)}))
        else:
            print(f"{name:<{max(map(len, found))}}  {played:%Y-%m-%d %H:%M}  {status}")


def show_game(name: str, as_json: bool) -> None:
    game, past, status = look_at(find_save(name))
    if as_json:
        print(json.dumps(game.rules.public(past.state)))
        return
    screen = PlainScreen(echo_typed=True)
    for entry in past.told():
        screen.show(entry, {}, status)
    print(f"\n{status}")
