"""Linux system packages: which are missing, and installing or offering them."""

import ctypes.util
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import Callable, Dict, List, NamedTuple, Optional, Sequence

from . import console

INSTALL = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
    "zypper": ["--non-interactive", "install"],
}
_ONE_AT_A_TIME = threading.Lock()


class Need(NamedTuple):
    label: str
    present: Callable[[], bool]
    packages: Dict[str, str]  # by package manager


def _has_alsa_pulse_plugin() -> bool:
    folders = ("lib", "lib64", "lib/*-linux-*")
    return any(any(Path("/usr").glob(f"{folder}/alsa-lib/libasound_module_pcm_pulse.so")) for folder in folders)


PORTAUDIO = Need(
    "PortAudio",
    lambda: ctypes.util.find_library("portaudio") is not None,  # the look-up that sounddevice makes
    {"apt-get": "libportaudio2", "dnf": "portaudio", "pacman": "portaudio", "zypper": "libportaudio2"},
)
VIRTUAL_SOUND_DEVICE = (
    PORTAUDIO,
    Need("PulseAudio", lambda: shutil.which("pulseaudio") is not None, dict.fromkeys(INSTALL, "pulseaudio")),
    Need(
        "PulseAudio's tools",
        lambda: shutil.which("pactl") is not None,
        {**dict.fromkeys(INSTALL, "pulseaudio-utils"), "pacman": "libpulse"},
    ),
    Need(
        "ALSA's PulseAudio plugin",
        _has_alsa_pulse_plugin,
        {
            "apt-get": "libasound2-plugins",
            "dnf": "alsa-plugins-pulseaudio",
            "pacman": "alsa-plugins",
            "zypper": "alsa-plugins-pulse",
        },
    ),
)
BROWSER = Need(
    "Chromium",
    lambda: any(map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))),
    {**dict.fromkeys(INSTALL, "chromium"), "apt-get": "chromium-headless-shell"},
)


def package_manager() -> Optional[str]:
    return next((manager for manager in INSTALL if shutil.which(manager)), None)


def install_commands(manager: str, packages: Sequence[str]) -> List[List[str]]:
    install = [manager, *INSTALL[manager], *packages]
    # A new machine or container has no package lists yet.
    return [["apt-get", "update"], install] if manager == "apt-get" else [install]


def _install(manager: str, packages: Sequence[str]) -> None:
    commands = install_commands(manager, packages)
    if os.geteuid() == 0:
        console.say(f"Installing {' '.join(packages)}.")
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
    elif shutil.which("sudo"):
        commands = [["sudo", *command] for command in commands]
        console.say("To install:")
        if not console.offer(_one_line(commands)):
            return
    else:
        console.say(f"To install, as root:\n    {_one_line(commands)}")
        return
    # One unreachable repository fails the update, and is no reason not to try the install.
    with _ONE_AT_A_TIME:
        for command in commands:
            console.run(command)


def _one_line(commands: Sequence[Sequence[str]]) -> str:
    return " && ".join(" ".join(command) for command in commands)


def provide(needs: Sequence[Need]) -> bool:
    """Install what is missing if root, or else offer to. Return whether everything is there afterwards."""
    # Elsewhere sounddevice's wheels carry PortAudio, and there is no virtual device to install.
    missing = [need for need in needs if not need.present()] if sys.platform == "linux" else []
    if not missing:
        return True
    console.say(f"Missing: {', '.join(need.label for need in missing)}.")
    manager = package_manager()
    if manager is None or any(manager not in need.packages for need in missing):
        names = " ".join(need.packages["apt-get"] for need in missing)
        console.say(f"Install your system's equivalent of Debian's {names}.")
        return False
    _install(manager, [need.packages[manager] for need in missing])
    return all(need.present() for need in missing)
