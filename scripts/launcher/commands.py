"""The play and test commands."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import List, Sequence

from . import console, servers, system
from .environment import Environment

ROOT = Path(__file__).resolve().parents[2]
SILENT_OPTIONS = {"--typed", "--help"}
SILENT_COMMANDS = {"games", "show", "replay", "cards", "judge"}
STATIC_CHECKS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports", "--no-logo"))


def wants_sound(args: Sequence[str]) -> bool:
    return SILENT_OPTIONS.isdisjoint(args) and SILENT_COMMANDS.isdisjoint(args[:1])


def play(venv: Environment, args: Sequence[str]) -> int:
    venv.prepare(dev=False)
    if wants_sound(args) and not system.provide([system.PORTAUDIO]):
        console.say("Going on by keyboard.")
    return hand_over([venv.program("sparechair"), *args])


def check(venv: Environment, args: Sequence[str]) -> int:
    venv.prepare(dev=True)
    fast = "--fast" in args
    if not fast and not system.provide(system.VIRTUAL_SOUND_DEVICE):
        console.say("The tests that use a sound device can't pass without that. --fast leaves them out.")
    if not fast and not servers.provide(venv.folder):
        console.say("The tests that use those servers can't pass without them. --fast leaves them out.")
    os.environ["PATH"] = os.pathsep.join([str(venv.bin), os.environ.get("PATH", os.defpath)])
    failed = [" ".join(command) for command in STATIC_CHECKS if not _passes(venv, command)]
    if failed:
        console.say(f"Failed: {', '.join(failed)}. pytest was not run.")
        return 1
    # pytest stays in the caller's folder, so that relative paths in its arguments mean what the caller meant.
    pytest = [venv.program("pytest"), "-c", str(venv.root / "pyproject.toml"), "-p", "scripts.default_tests"]
    chosen = [arg for arg in args if arg != "--fast"]
    if chosen:
        return hand_over([*pytest, *(["-m", "not real"] if fast else []), *chosen])
    # The fast tests share the cores. The real ones play sound in real time, so they get the machine to themselves.
    quick = [*pytest, "-m", "not real", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    return hand_over(quick) if fast else subprocess.call(quick) or hand_over([*pytest, "-m", "real"])


def _passes(venv: Environment, command: Sequence[str]) -> bool:
    console.say(f"== {' '.join(command)}")
    return subprocess.call([venv.program(command[0]), *command[1:]], cwd=venv.root, stdin=subprocess.DEVNULL) == 0


def hand_over(command: List[str]) -> int:
    """Become the program, so that its signals and exit status are its own."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches both processes, and is the program's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(argv: Sequence[str]) -> int:
    commands = {"play": play, "test": check}
    if not argv or argv[0] not in commands:
        console.say("Usage: scripts/play [ARGS], or scripts/test [--fast] [pytest ARGS]")
        return 2
    try:
        return commands[argv[0]](Environment(ROOT), argv[1:])
    except console.SetupError as error:
        console.say(str(error))
    except OSError as error:
        console.say(f"Could not start: {error}")
    except KeyboardInterrupt:
        console.say("\nStopped. The next start finishes any set-up that is left.")
        return 130
    return 1
