"""The play and test commands."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import List, Sequence

from . import console, servers, system
from .environment import Environment

ROOT = Path(__file__).resolve().parents[2]
SILENT_OPTIONS = {"--typed", "--help", "--version"}
SILENT_COMMANDS = {"games", "show", "replay", "cards", "judge", "export", "rename", "delete", "restore", "settings"}
QUICK = "not real and not thorough"
SHARING = ("-n", "2", "--maxschedchunk", "1", "--durations=10")
STATIC_CHECKS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",), ("lint-imports", "--no-logo"))


def wants_sound(args: Sequence[str]) -> bool:
    return SILENT_OPTIONS.isdisjoint(args) and SILENT_COMMANDS.isdisjoint(args[:1])


def play(venv: Environment, args: Sequence[str]) -> int:
    venv.prepare(dev=False)
    if wants_sound(args) and not system.provide([system.PORTAUDIO]):
        console.say("Going on by keyboard.")
    return hand_over([venv.program("sparechair"), *args])


def check(venv: Environment, args: Sequence[str]) -> int:
    fast = "--fast" in args
    chosen = [arg for arg in args if arg != "--fast"]
    with ThreadPoolExecutor() as meanwhile:
        if not fast:
            packages = meanwhile.submit(_provide_system)
            if console.on_terminal():  # It may have a question to ask.
                packages.result()
        venv.prepare(dev=True)
        os.environ["PATH"] = os.pathsep.join([str(venv.bin), os.environ.get("PATH", os.defpath)])
        if not fast:
            meanwhile.submit(_provide_servers, venv)
        if not args:
            meanwhile.submit(console.run, [venv.python, "-m", "tests.fetching"], venv.root)
        failed = [" ".join(command) for command in STATIC_CHECKS if not _passes(venv, command)]
    if failed:
        console.say(f"Failed: {', '.join(failed)}. pytest was not run.")
        return 1
    # pytest stays in the caller's folder, so that relative paths in its arguments mean what the caller meant.
    pytest = [venv.program("pytest"), "-c", str(venv.root / "pyproject.toml"), "-p", "scripts.default_tests"]
    if chosen:
        return hand_over([*pytest, *(["-m", QUICK] if fast else []), *chosen])
    quick = [*pytest, "-m", QUICK, "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    return hand_over(quick) if fast else subprocess.call(quick) or _run_real_tests(pytest)


def _provide_system() -> None:
    if not system.provide([*system.VIRTUAL_SOUND_DEVICE, system.BROWSER]):
        console.say("The tests that use a sound device or a browser can't pass without that. --fast leaves them out.")


def _provide_servers(venv: Environment) -> None:
    if not servers.provide(venv.folder):
        console.say("The tests that use those servers can't pass without them. --fast leaves them out.")


def _run_real_tests(pytest: List[str]) -> int:
    """Those that play sound in real time mostly wait. The rest run beside them, on whatever time they leave."""
    rest = [*(["nice", "-n", "19"] if shutil.which("nice") else []), *pytest, "-m", f"not ({QUICK}) and not live"]
    meek = dict(os.environ, OMP_WAIT_POLICY="passive")  # Whisper's threads would spin while they wait for a core.
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen([*rest, *SHARING], env=meek, stdout=output, stderr=subprocess.STDOUT) as beside:
            status = subprocess.call([*pytest, "-m", "live", "--durations=10"])
        output.seek(0)
        shutil.copyfileobj(output, sys.stdout.buffer)
    return status or beside.returncode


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
