"""Writes a saved game's keepsake and transcript to files."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import count
from pathlib import Path

from agent.app.saves import look_at
from agent.app.sessions import readable
from agent.storage.errors import BadInput
from agent.storage.saves import find_save
from agent.ui.keepsake.exports import ENDINGS, exports


def exported(save: Path, formats: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The name of its game, and its text in each format."""
    game, history, _ = look_at(save)
    with readable(save):
        return game.name, exports(game.name, history, save.stem, date.fromtimestamp(save.stat().st_mtime), formats)


def export_game(name: str, folder: Path, formats: Sequence[str], as_json: bool) -> None:
    save = find_save(name)
    game, texts = exported(save, formats)
    paths = _save(texts, folder.expanduser(), save.stem)
    if as_json:
        files = {kind: str(path.absolute()) for kind, path in paths.items()}
        print(json.dumps({"name": save.stem, "game": game, "files": files}))
    else:
        print("\n".join(f"Wrote {path}" for path in paths.values()))


def _save(texts: Mapping[str, str], folder: Path, name: str) -> dict[str, Path]:
    """If any of the names is taken, all the files get the next number, so that a set stays together."""
    numbers, stem = count(2), name
    try:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file. Give --to a folder.")
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            paths = {kind: folder / f"{stem}{ENDINGS[kind]}" for kind in texts}
            if _create({paths[kind]: text for kind, text in texts.items()}):
                return paths
            stem = f"{name}-{next(numbers)}"
    except OSError as fault:
        raise BadInput(f"Can't write in {folder.absolute()}: {fault.strerror}. Choose a folder with --to.") from None


def _create(files: Mapping[Path, str]) -> bool:
    """All or none. False if one of them exists."""
    made: list[Path] = []
    try:
        for path, text in files.items():
            with path.open("x", encoding="utf-8") as file:
                made.append(path)
                file.write(text)
    except OSError as fault:
        taken = isinstance(fault, FileExistsError) or path.is_dir()  # Windows calls a folder a permission error.
        for each in made:
            each.unlink()
        if not taken:
            raise
        return False
    return True
