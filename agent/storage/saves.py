"""Where saves live, and what they may be called."""

import glob
import os
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from agent.storage.errors import BadInput, did_you_mean
from agent.storage.owner_only import make_folder, tighten

_SUFFIX, _BACKUPS = ".sqlite", ".backups"
_NAME = re.compile(r"\w(?:[\w '.-]{0,78}\w)?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def home() -> Path:
    chosen = os.environ.get("SPARECHAIR_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("sparechair", appauthor=False)


def saves() -> dict[str, Path]:
    """By name, the last played first."""
    paths = (path for path in _folder().glob(f"*{_SUFFIX}") if path.is_file())
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)}


def backup_folder(save: Path) -> Path:
    return save.with_suffix(_BACKUPS)


def is_backup(path: Path) -> bool:
    return path.parent.suffix == _BACKUPS


def keep_private(save: Path) -> None:
    """With all that goes with it, since it may have been copied here, or saved by a release that set no modes."""
    backups, ours = backup_folder(save), [save.parent] * (save.parent == _folder())
    side_files = save.with_suffix(".lock"), *save.parent.glob(f"{glob.escape(save.name)}-*")
    tighten(*ours, save, *side_files, backups, *backups.glob("*"))


def lost_saves() -> dict[str, Path]:
    """Where the games would be whose file has gone, though their backups haven't."""
    paths = (folder.with_suffix(_SUFFIX) for folder in sorted(_folder().glob(f"*{_BACKUPS}")))
    return {path.stem: path for path in paths if not path.exists()}


def gone(name: str) -> str:
    return f'The save of "{name}" has gone, but it has backups. See: {program()} restore {quoted(name)}'


def find_save(name: str, *, even_lost: bool = False) -> Path:
    known = saves() | (lost_saves() if even_lost else {})
    if found := _match(name, known):
        return known[found]
    if lost := _match(name, lost_saves()):
        raise BadInput(gone(lost))
    hint = did_you_mean(name, known) or f" `{program()} games` lists them."
    raise BadInput(f'No saved game is called "{name}".{hint}')


def new_save(name: str | None, kind: str, *, instead_of: Path | None = None) -> Path:
    """A path that overwrites nothing. Without a name, it is named after the kind of game and the day."""
    name = free_name(f"{kind}-{date.today()}") if name is None else name
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise BadInput(f'A game can\'t be called "{name}". Use up to 80 letters, digits, spaces and hyphens.')
    if _match(name, (known for known, path in saves().items() if path != instead_of)):
        raise BadInput(f'A game called "{name}" exists already. Resume it, or choose another name.')
    folder = _folder()
    try:
        make_folder(folder)
        tighten(folder)
        if lost := _match(name, lost_saves()):  # The new game would overwrite them, one by one.
            (folder / f"{lost}{_BACKUPS}").rename(folder / f"{free_name(lost)}{_BACKUPS}")
    except OSError as error:
        raise BadInput(f"{folder}: games can't be saved here ({error.strerror}). Set SPARECHAIR_HOME.") from error
    return folder / f"{name}{_SUFFIX}"


def free_name(wanted: str) -> str:
    """With a number after it, if it is taken."""
    taken = [*saves(), *lost_saves()]
    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not _match(name, taken))


def program() -> str:
    """What to type to start us again. scripts/play installs no command, so it gives its own path."""
    path = os.environ.get("SPARECHAIR_COMMAND") or "sparechair"
    return f'"{path}"' if " " in path else path


def quoted(name: str) -> str:
    """As it would be typed in a shell."""
    return name if name.replace("-", "").isalnum() else f'"{name}"'


def _folder() -> Path:
    return home() / "saves"


def _match(name: str, known: Iterable[str]) -> str | None:
    """Some file systems take names for one that differ only in case, or in how an accent is encoded."""
    alike = [each for each in known if folded(each) == folded(name)]
    return name if name in alike else next(iter(alike), None)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
