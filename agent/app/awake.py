"""Keeps the computer from going to sleep under a table that plays without touching it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_WHO, _WHY = "Spare Chair", "A game is being played"
_CONTINUOUS, _SYSTEM_REQUIRED, _DISPLAY_REQUIRED = 0x80000000, 0x1, 0x2


@contextmanager
def kept_awake() -> Iterator[None]:
    """Does what it can and says nothing. Closing the lid still sleeps. Enter and leave it on the same thread."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            import ctypes

            set_state = ctypes.windll.kernel32.SetThreadExecutionState
            set_state(ctypes.c_uint32(_CONTINUOUS | _SYSTEM_REQUIRED | _DISPLAY_REQUIRED))
            stack.callback(set_state, ctypes.c_uint32(_CONTINUOUS))
        else:
            for command in _inhibitors():
                with suppress(OSError):
                    stack.callback(_release, _hold(command))
        yield


def _inhibitors() -> list[list[str]]:
    """Programs that forbid idle sleep for as long as the command after them runs."""
    if sys.platform == "darwin":
        return [["caffeinate", "-d", "-i"]]
    # GNOME and KDE keep idle timers of their own. Blocking logind's "sleep" would also refuse a deliberate one.
    desktop = os.getenv("XDG_CURRENT_DESKTOP", "").upper()
    commands = [["systemd-inhibit", "--what=idle", f"--who={_WHO}", f"--why={_WHY}"]]
    if "KDE" in desktop:
        commands.append(["kde-inhibit", "--power", "--screenSaver"])
    elif desktop:
        commands.append(["gnome-session-inhibit", "--app-id", _WHO, "--reason", _WHY, "--inhibit", "idle:suspend"])
    return [command for command in commands if shutil.which(command[0])]


def _hold(command: list[str]) -> "subprocess.Popen[bytes]":
    """`cat` ends when its pipe closes, which the system sees to even if we are killed."""
    return subprocess.Popen(
        [*command, "cat"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # away from Ctrl-C, and from a terminal to ask for a password on
    )


def _release(process: "subprocess.Popen[bytes]") -> None:
    try:
        process.communicate(timeout=0.5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
