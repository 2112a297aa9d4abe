"""eSpeak's data, at a path that eSpeak can take. Given any other, it ends the whole process."""

import atexit
import ctypes
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from agent.models.catalogue import ModelUnavailable

_NEEDED = ("phontab", "phonindex", "phondata", "intonations", "en_dict")
_LONGEST = 140  # bytes. On macOS it has 160 for the path and the "/espeak-ng-data" that it tries after it.


@cache
def readable(data: Path) -> Path:
    """`data`, or another way to it. Raises `ModelUnavailable`."""
    for name in _NEEDED:
        with suppress(OSError), (data / name).open("rb") as file:
            if file.read(1):
                continue
        raise ModelUnavailable(f"The voice can't read {data / name}. Install Spare Chair again.")
    for path in (data, _short_name(data)):
        if _fits(path):
            return path
    # On Windows the temporary folder has the user's name in it, and the public one doesn't.
    for parent in filter(None, (tempfile.gettempdir(), os.getenv("PUBLIC"), "/tmp" if os.name == "posix" else None)):
        with suppress(OSError):
            folder = Path(tempfile.mkdtemp(prefix="sparechair-", dir=parent))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            if _fits(path := folder / "data"):
                _link(path, data)
                return path
    raise ModelUnavailable(f"The voice can't be run from {data}. Install Spare Chair in a folder with a shorter path.")


def _fits(path: Path) -> bool:
    """Piper hands the path over in UTF-8, which Windows reads in its own code page."""
    return str(path).isascii() and len(str(path)) <= _LONGEST


def _short_name(path: Path) -> Path:
    """Not every drive keeps them."""
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(1024)
        if 0 < ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)) < len(short):
            return Path(short.value)
    return path


def _link(path: Path, data: Path) -> None:
    if sys.platform == "win32":  # It allows links only to developers.
        shutil.copytree(data, path, copy_function=shutil.copyfile)  # A read-only copy could not be removed.
    else:
        path.symlink_to(data)
