"""Ollama and llama.cpp from conda-forge, which the tests start and talk to."""

import shutil
import sys
from pathlib import Path
from typing import Optional

from . import console

PACKAGES = {"ollama": "ollama", "llama-server": "llama.cpp"}  # by program
_BUILD = "" if sys.platform == "darwin" else "=*=cpu*"  # The builds for graphics cards take gigabytes.


def find(venv: Path, program: str) -> Optional[str]:
    """Our own copy, or else the user's."""
    places = (str(_folder(venv, program) / place) for place in ("bin", "Library/bin"))
    return next(filter(None, (shutil.which(program, path=place) for place in places)), None) or shutil.which(program)


def provide(venv: Path) -> bool:
    """Install whichever is missing, and return whether both are there afterwards."""
    provided = [_provide(venv, program) for program in PACKAGES]
    return all(provided)


def _folder(venv: Path, program: str) -> Path:
    """One each: in a shared folder, Ollama loads the other's ggml library and crashes."""
    return venv / "servers" / program


def _provide(venv: Path, program: str) -> bool:
    folder, package = _folder(venv, program), PACKAGES[program]
    # Present while an install is under way, since an interrupted one may leave a program without its libraries.
    unfinished = folder.with_suffix(".unfinished")
    if find(venv, program) and not unfinished.exists():
        return True
    if not shutil.which("micromamba"):
        console.say(f"Missing: {program}. Put it on PATH, or install micromamba, which fetches it from conda-forge.")
        return False
    console.say(f"Installing {package} in {folder}, for the tests. Later runs skip this.")
    folder.parent.mkdir(exist_ok=True)
    unfinished.touch()
    shutil.rmtree(str(folder), ignore_errors=True)
    if not console.run(["micromamba", "create", "-y", "-q", "-p", str(folder), "-c", "conda-forge", package + _BUILD]):
        return False
    unfinished.unlink()
    return True
