"""Lists, shows, renames, deletes and restores saved games."""

import json
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from agent.app.sessions import game_called, readable, saved_session
from agent.games.api import Game
from agent.games.registry import FIRST_COMMAND
from agent.session.history import History
from agent.session.lasting_topics import carry_over
from agent.session.redaction.migration import upgraded
from agent.session.transaction import Setting, Transaction
from agent.storage import management
from agent.storage.backups import backups, damaged_files
from agent.storage.database import uncollected
from agent.storage.errors import BadInput
from agent.storage.journal import read_save
from agent.storage.saves import find_save, free_name, gone, lost_saves, program, quoted, saves
from agent.ui.terminal.keyboard import at_keyboard
from agent.ui.terminal.screen import PlainScreen, notice

_LONGEST_STEM = 65  # characters of a name, which leaves room for a label and a number


def look_at(path: Path) -> tuple[Game[Any], History[Any], str]:
    """A save's game, its history and its status line."""
    with readable(path), uncollected():
        saved = read_save(path)
        game = game_called(saved.game, path)
        history, _ = upgraded(game, saved.entries)
        game.rules.public(history.state)
        return game, history, game.status(Transaction(history, Setting(saved.seed, game.script)))


def list_games(as_json: bool) -> None:
    found = saves()
    if not found and not as_json:
        print(f"No saved games yet. Start one with: {program()} {FIRST_COMMAND}")
    list_saves(found, as_json)
    for name in lost_saves():
        notice(gone(name))


def list_saves(found: dict[str, Path], as_json: bool) -> list[str]:
    """Returns those that could be read."""
    good = []
    for name, path in found.items():
        try:
            game, history, status = look_at(path)
        except BadInput as fault:
            notice(str(fault))
            continue
        good.append(name)
        played = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        if as_json:
            record = {"name": name, "game": game.name, "played": played.isoformat(timespec="seconds")}
            print(json.dumps({**record, "state": game.rules.public(history.state)}))
        else:
            print(f"{name:<{max(map(len, found))}}  {played:%Y-%m-%d %H:%M}  {status}")
    return good


def show_game(name: str, as_json: bool) -> None:
    game, history, status = look_at(find_save(name))
    if as_json:
        print(json.dumps(game.rules.public(history.state)))
        return
    screen = PlainScreen(echo_typed=True)
    for entry in history.told():
        screen.show(entry, {}, status)
    print(f"\n{status}")


def rename_game(name: str, new_name: str, as_json: bool) -> None:
    path = find_save(name)
    renamed = management.rename(path, new_name).stem
    print(json.dumps({"name": renamed}) if as_json else f'"{path.stem}" is now called "{renamed}".')


def delete_game(name: str, yes: bool, as_json: bool) -> None:
    path = find_save(name, even_lost=True)
    labels = list(backups(path))
    what = f'"{path.stem}"' + {0: "", 1: " and its backup"}.get(len(labels), f" and its {len(labels)} backups")
    what += ", with what was set aside as damaged" * bool(damaged_files(path))
    if not (yes or _confirmed(what)):
        notice("Nothing was deleted.")
        return
    management.delete(path)
    print(json.dumps({"name": path.stem, "backups": labels}) if as_json else f"Deleted {what}.")


def restore_game(name: str, label: str | None, save: str | None, as_json: bool) -> None:
    path = find_save(name, even_lost=True)
    if not (found := backups(path)):
        raise BadInput(f'"{path.stem}" has no backups yet. One is made at the end of each year or Duel.')
    if label is None:
        if good := list_saves(found, as_json):
            notice(f"To go back to one: {program()} restore {quoted(path.stem)} {good[-1]}")
        return
    name = restore_backup(path, _chosen(found, label, path), save)
    done = f'Restored as a new game, "{name}". Nothing else has changed.\nTo go on: {program()} resume {quoted(name)}'
    print(json.dumps({"name": name}) if as_json else done)


def restore_backup(save: Path, backup: Path, name: str | None) -> str:
    """Returns the new game's name."""
    look_at(backup)  # A damaged one is refused before anything is made of it.
    name = free_name(f"{save.stem[:_LONGEST_STEM]}-{backup.stem}") if name is None else name
    restored = management.restore(backup, name)
    with suppress(BadInput):  # The save itself may be damaged or gone.
        game, history, _ = look_at(save)
        if topics := game.rules.avoid(history.state):
            with saved_session(restored) as session:
                carry_over(session, topics)
    return name


def _chosen(found: dict[str, Path], label: str, save: Path) -> Path:
    """By its label, or by its number alone."""
    wanted = "-".join(label.lower().split())
    for known, path in found.items():
        if wanted in (known, known.partition("-")[2]):
            return path
    raise BadInput(f'"{save.stem}" has no backup called "{label}". It has: {", ".join(found)}.')


def _confirmed(what: str) -> bool:
    if not at_keyboard():
        raise BadInput(f"Deleting {what} can't be undone. Add --yes to go ahead.")
    return agreed(f"Delete {what}? This can't be undone.")


def agreed(question: str) -> bool:
    """Asked at a terminal."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
