"""Renames, deletes and restores saved games."""

import json
import sys
from pathlib import Path

from agent.storage import management
from agent.storage.backups import backups
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, free_name, quoted
from agent.ui.terminal.keyboard import at_keyboard
from agent.ui.terminal.screen import notice

_LONGEST_STEM = 65  # characters of a name, which leaves room for a label and a number


def rename_game(name: str, new_name: str, as_json: bool) -> None:
    path = find_save(name)
    renamed = management.rename(path, new_name).stem
    print(json.dumps({"name": renamed}) if as_json else f'"{path.stem}" is now called "{renamed}".')


def delete_game(name: str, yes: bool, as_json: bool) -> None:
    path = find_save(name, even_lost=True)
    labels = list(backups(path))
    what = f'"{path.stem}"' + {0: "", 1: " and its backup"}.get(len(labels), f" and its {len(labels)} backups")
    if not (yes or _confirmed(what)):
        notice("Nothing was deleted.")
        return
    management.delete(path)
    print(json.dumps({"name": path.stem, "backups": labels}) if as_json else f"Deleted {what}.")


def restore_game(name: str, label: str | None, save: str | None, as_json: bool) -> None:
    from agent.cli.saves import list_saves, look_at

    path = find_save(name, even_lost=True)
    if not (found := backups(path)):
        raise BadInput(f'"{path.stem}" has no backups yet. One is made at the end of each year or Duel.')
    if label is None:
        list_saves(found, as_json)
        notice(f"To go back to one: sparechair restore {quoted(path.stem)} {list(found)[-1]}")
        return
    backup = _chosen(found, label, path)
    look_at(backup)  # A damaged one is refused before anything is made of it.
    name = free_name(f"{path.stem[:_LONGEST_STEM]}-{backup.stem}") if save is None else save
    management.restore(backup, name)
    done = f'Restored as a new game, "{name}". Nothing else has changed.\nTo go on: sparechair resume {quoted(name)}'
    print(json.dumps({"name": name}) if as_json else done)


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
    print(f"Delete {what}? This can't be undone. [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
