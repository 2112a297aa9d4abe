"""Making .venv and keeping it in step with pyproject.toml and constraints.txt."""

import contextlib
import hashlib
import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any, Dict, Iterator

from . import console, interpreter, system

INPUTS = ("pyproject.toml", "constraints.txt")


class Environment:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        self.bin = self.folder / ("Scripts" if sys.platform == "win32" else "bin")
        self.python = self.program("python")
        # Says what the last install was made from. It is empty while an install is under way.
        self._stamp = self.folder / "sparechair-stamp.json"
        # Only an environment with this mark is ever deleted.
        self._mark = self.folder / "made-by-sparechair"

    def program(self, name: str) -> str:
        return str(self.bin / (f"{name}.exe" if sys.platform == "win32" else name))

    def prepare(self, dev: bool) -> None:
        """Install the project, with the development tools if `dev`, unless that is already done."""
        if self._is_current(dev):
            return
        with _lock(self.root):
            if not self._is_current(dev):
                self._update(dev)

    def _digest(self) -> str:
        return hashlib.sha256(b"\0".join((self.root / name).read_bytes() for name in INPUTS)).hexdigest()

    def _read_stamp(self) -> Dict[str, Any]:
        try:
            return dict(json.loads(self._stamp.read_text()))
        except (OSError, TypeError, ValueError):
            return {}

    def _is_current(self, dev: bool) -> bool:
        stamp = self._read_stamp()
        return (
            stamp.get("root") == str(self.root)
            and stamp.get("digest") == self._digest()
            and (bool(stamp.get("dev")) or not dev)
            and all(Path(self.program(name)).exists() for name in ("python", "sparechair"))
        )

    def _update(self, dev: bool) -> None:
        python = interpreter.probe([self.python])
        half_made = self._mark.exists() and not self._stamp.exists()
        if python is None or not python.supported or half_made:
            python = self._create()
        previous = self._read_stamp()
        # Installers trust what looks installed. After an interruption it may be half written, and after a move
        # its scripts name the old folder.
        overwrite = self._stamp.exists() and previous.get("root") != str(self.root)
        stamp = {"root": str(self.root), "digest": self._digest(), "dev": dev or bool(previous.get("dev"))}
        self._stamp.write_text("")
        self._install(python, ".[dev]" if stamp["dev"] else ".", overwrite)
        self._stamp.write_text(json.dumps(stamp))

    def _create(self) -> interpreter.Python:
        ours = self._mark.exists()
        if not ours and self.folder.exists() and any(self.folder.iterdir()):
            raise console.SetupError(
                f"{self.folder} has no Python that Spare Chair can use. Move or delete it, and run this script again."
            )
        python = interpreter.find()
        console.say(f"Making {self.folder} with Python {interpreter.dotted(python.version)}.")
        # Resolved first, since the interpreter found may be a link inside the folder that is about to go.
        base = str(Path(python.executable).resolve())
        if ours:
            shutil.rmtree(self.folder)
        self.folder.mkdir(exist_ok=True)
        self._mark.touch()
        commands = [[base, "-m", "venv", "--without-pip", str(self.folder)]]
        if shutil.which("uv"):
            commands.insert(0, ["uv", "venv", "--quiet", "--allow-existing", "--python", base, str(self.folder)])
        if not any(console.run(command) for command in commands):
            raise console.SetupError(f"Could not make {self.folder}.")
        return python

    def _install(self, python: interpreter.Python, target: str, overwrite: bool) -> None:
        console.say("Installing Spare Chair's packages. Later starts skip this.")
        # Relative names, because uv splits a constraints path at its spaces.
        what = ["--constraint", "constraints.txt", "--editable", target]
        if shutil.which("uv"):
            # Compiled now, as pip does, so that the first game doesn't wait for it.
            uv = ["uv", "pip", "install", "--compile-bytecode", "--python", self.python]
            if console.run([*uv, *(["--reinstall"] if overwrite else []), *what], cwd=self.root):
                return
            console.say("uv failed. Trying pip, which has its own index and certificate settings.")
        self._provide_pip(python, overwrite)
        pip = [self.python, "-m", "pip", "install", "--disable-pip-version-check"]
        if not console.run([*pip, *(["--ignore-installed"] if overwrite else []), *what], cwd=self.root):
            raise console.SetupError("The install failed, for the reason above. Run this script again to retry.")

    def _provide_pip(self, python: interpreter.Python, overwrite: bool) -> None:
        if self._can_run("-m", "pip", "install", "--help"):
            return
        ensurepip = system.Need(
            "Python's venv package",
            lambda: self._can_run("-m", "ensurepip", "--version"),
            {"apt-get": f"python{interpreter.dotted(python.version)}-venv"},
        )
        if not system.provide([ensurepip]):
            raise console.SetupError("After that, run this script again.")
        if overwrite:
            # ensurepip would take a half-written pip for a whole one.
            for record in self.folder.glob("[Ll]ib/**/site-packages/pip-*.dist-info"):
                shutil.rmtree(record)
        if not console.run([self.python, "-m", "ensurepip", "--default-pip"]):
            raise console.SetupError(f"Could not add pip to {self.folder}.")

    def _can_run(self, *args: str) -> bool:
        return console.output_of([self.python, *args]) is not None


@contextlib.contextmanager
def _lock(folder: Path) -> Iterator[None]:
    """Make a second start wait for the first one's install, where the system can lock a folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network file systems have no locks
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                console.say("Waiting for another set-up in this folder to finish.")
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
