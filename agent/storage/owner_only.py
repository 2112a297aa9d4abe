"""Keeps saves from other users of the computer: they hold talk, hands, voiceprints and phones' keys."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl

FILE, _FOLDER = 0o600, 0o700


def make_folder(path: Path) -> None:
    """With any that are missing above it. One that is there already is left as it is."""
    if path.is_dir():
        return
    if path.parent != path:
        make_folder(path.parent)
    path.mkdir(_FOLDER, exist_ok=True)
    _set_mode(path, _FOLDER)


def make_file(path: Path) -> None:
    """Empty, and closed to others from the start. SQLite gives its side files the mode of the one that they serve."""
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, FILE))
        _set_mode(path, FILE)


def replace_file(path: Path, contents: bytes) -> None:
    """All or nothing, and on the disk when this returns."""
    make_folder(path.parent)
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        make_file(draft)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        move_over(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move_over(draft: Path, path: Path) -> None:
    """The folder is flushed, or a power cut could bring the old file back."""
    draft.replace(path)
    with suppress(OSError):  # Windows can't open a folder, and some file systems can't flush one.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
            if sys.platform == "darwin":
                fcntl.fcntl(folder, fcntl.F_FULLFSYNC)
        finally:
            os.close(folder)


def tighten(*paths: Path) -> None:
    """Takes away what others may do, and leaves what the owner may."""
    for path in paths:
        with suppress(OSError):
            mode = stat.S_IMODE(path.stat().st_mode)
            if os.name == "posix" and mode & ~_FOLDER:
                _set_mode(path, mode & _FOLDER)


def _set_mode(path: Path, mode: int) -> None:
    """Whatever the umask. Some file systems have no modes, and a game on one must still be playable."""
    with suppress(OSError):
        path.chmod(mode)
