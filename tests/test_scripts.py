"""The set-up scripts' decisions, on a pretend machine where nothing is really installed, and the rule on skips."""

import ast
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from scripts.launcher import commands, console, environment, interpreter, servers, system
from scripts.launcher.environment import Environment
from scripts.launcher.interpreter import Python

ROOT = Path(__file__).parents[1]
APT = "apt-get install -y --no-install-recommends"


class Machine:
    """A Debian machine that records the commands run on it."""

    def __init__(self, root):
        self.venv = Environment(root)
        self.programs = {"apt-get", "sudo"}
        self.pythons = {"current": (3, 11)}
        self.modules = {"ensurepip"}
        self.uid = 1000
        self.failing = None
        self.ran = []

    def make_venv(self, version=(3, 11)):
        self.venv.bin.mkdir(parents=True, exist_ok=True)
        Path(self.venv.python).touch()
        self.pythons[self.venv.python] = version

    def probe(self, command):
        version = self.pythons.get(command[0])
        gone = command[0] == self.venv.python and not Path(command[0]).exists()
        return Python(command[0], version) if version and not gone else None

    def output_of(self, command):
        return "" if command[1] == "-m" and command[2] in self.modules else None

    def run(self, command, cwd=None):
        self.ran.append(" ".join(command))
        if self.failing and self.ran[-1].startswith(self.failing):
            return False
        if "venv" in command:
            self.make_venv()
        elif "ensurepip" in command:
            self.modules.add("pip")
        elif "--editable" in command:
            Path(self.venv.program("sparechair")).touch()
        elif command[:3] == ["uv", "python", "install"]:
            self.pythons["python3.13"] = (3, 13)
        return True

    def prepare(self, dev=False):
        self.ran.clear()
        self.venv.prepare(dev)
        return "\n".join(self.ran)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    root = tmp_path / "a clone"
    root.mkdir()
    for name in environment.INPUTS:
        (root / name).write_text(name)
    machine = Machine(root)
    linux = SimpleNamespace(platform="linux", executable="current")
    monkeypatch.setattr(system, "sys", linux)
    monkeypatch.setattr(system, "os", SimpleNamespace(geteuid=lambda: machine.uid, environ={}))
    monkeypatch.setattr(interpreter, "sys", linux)
    monkeypatch.setattr(interpreter, "probe", machine.probe)
    monkeypatch.setattr(shutil, "which", lambda name, path=None: name if name in machine.programs else None)
    monkeypatch.setattr(console, "run", machine.run)
    monkeypatch.setattr(console, "output_of", machine.output_of)
    monkeypatch.setattr(console, "on_terminal", lambda: False)
    return machine


def answer(monkeypatch, text):
    monkeypatch.setattr(console, "on_terminal", lambda: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))


def absent(*needs):
    return [need._replace(present=lambda: False) for need in needs]


def test_the_launcher_is_python_3_6():
    for path in [ROOT / "scripts/bootstrap.py", *ROOT.glob("scripts/launcher/*.py")]:
        tree = ast.parse(path.read_text(encoding="utf-8"), feature_version=(3, 6))
        assert not any(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in tree.body)


def test_probing_real_interpreters(tmp_path):
    assert interpreter.probe([sys.executable]).version == sys.version_info[:2]
    assert interpreter.probe([str(tmp_path / "python3")]) is None


@pytest.mark.parametrize("version", [(3, 6), (3, 10), (3, 15)])
def test_an_unsupported_python_gives_way_to_one_on_the_path(machine, version):
    machine.pythons = {"current": version, "python3.12": (3, 12)}
    assert interpreter.find().executable == "python3.12"


def test_intel_macs_stop_at_an_earlier_python():
    assert Python("python", (3, 14)).supported
    assert not Python("python", (3, 14), intel_mac=True).supported


@pytest.mark.parametrize(
    ("program", "hint"),
    [("uv", "uv python install 3.13"), ("dnf", "dnf install python3.12"), ("apt-get", "uv/install.sh")],
)
def test_with_only_an_old_python_the_way_to_a_newer_is_printed(machine, capsys, program, hint):
    machine.pythons, machine.programs = {"current": (3, 8)}, {program}
    with pytest.raises(console.SetupError):
        machine.prepare()
    printed = capsys.readouterr()
    assert "this is 3.8" in printed.err
    assert hint in printed.err
    assert (printed.out, machine.ran, machine.venv.folder.exists()) == ("", [], False)


def test_uv_fetches_a_python_once_the_user_agrees(machine, monkeypatch):
    machine.pythons, machine.programs = {"current": (3, 8)}, {"uv"}
    answer(monkeypatch, "y\n")
    assert interpreter.find().version == (3, 13)


@pytest.mark.parametrize("changed", environment.INPUTS)
def test_only_a_changed_input_installs_again(machine, changed):
    assert "-m venv" in machine.prepare()
    assert machine.prepare() == ""
    (machine.venv.root / changed).write_text("changed")
    assert machine.prepare().endswith("--disable-pip-version-check --constraint constraints.txt --editable .")
    assert len(machine.ran) == 1


def test_development_tools_are_added_once_and_kept(machine):
    machine.prepare()
    assert machine.prepare(dev=True).endswith(".[dev]")
    assert machine.prepare() == machine.prepare(dev=True) == ""


def test_uv_is_preferred_and_pip_is_the_fallback(machine):
    machine.programs.add("uv")
    machine.prepare()
    assert [command.split()[:2] for command in machine.ran] == [["uv", "venv"], ["uv", "pip"]]
    machine.failing = "uv"
    assert "-m pip install" in machine.prepare(dev=True)


def test_an_unfinished_install_is_written_over(machine):
    machine.failing = f"{machine.venv.python} -m pip"
    with pytest.raises(console.SetupError, match="install failed"):
        machine.prepare()
    machine.failing = None
    assert "--ignore-installed" in machine.prepare()
    assert machine.prepare() == ""


def test_a_moved_clone_is_written_over(machine):
    machine.prepare()
    machine.venv = Environment(machine.venv.root.rename(machine.venv.root.with_name("moved")))
    machine.make_venv()
    assert "--ignore-installed" in machine.prepare()


def test_our_environment_is_remade_when_its_python_is_gone(machine):
    machine.prepare()
    Path(machine.venv.python).unlink()
    assert "-m venv" in machine.prepare()


def test_someone_elses_environment_is_reused_and_given_pip(machine):
    machine.make_venv()
    machine.prepare()
    assert [command.split(" -m ")[1].split()[0] for command in machine.ran] == ["ensurepip", "pip"]


def test_someone_elses_environment_is_never_deleted(machine):
    machine.make_venv((3, 8))
    with pytest.raises(console.SetupError, match="Move or delete"):
        machine.prepare()
    assert Path(machine.venv.python).exists()


def test_debians_missing_venv_package_is_named(machine, capsys):
    machine.modules.clear()
    with pytest.raises(console.SetupError):
        machine.prepare()
    assert f"sudo {APT} python3.11-venv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("manager", "expected"),
    [
        ("apt-get", ["apt-get update", f"{APT} libportaudio2 pulseaudio pulseaudio-utils libasound2-plugins"]),
        ("dnf", ["dnf install -y portaudio pulseaudio pulseaudio-utils alsa-plugins-pulseaudio"]),
        ("pacman", ["pacman -S --needed --noconfirm portaudio pulseaudio libpulse alsa-plugins"]),
        ("zypper", ["zypper --non-interactive install libportaudio2 pulseaudio pulseaudio-utils alsa-plugins-pulse"]),
        ("unknown", []),
    ],
)
def test_root_installs_what_is_missing(machine, manager, expected):
    machine.uid, machine.programs = 0, {manager}
    system.provide(absent(*system.VIRTUAL_SOUND_DEVICE))
    assert machine.ran == expected


def test_other_users_get_the_command_and_keep_their_piped_input(machine, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    assert not system.provide(absent(system.PORTAUDIO))
    printed = capsys.readouterr()
    assert f"sudo apt-get update && sudo {APT} libportaudio2" in printed.err
    assert (printed.out, machine.ran, sys.stdin.read()) == ("", [], "y\n")


@pytest.mark.parametrize(
    ("reply", "expected"), [("y\n", ["sudo apt-get update", f"sudo {APT} libportaudio2"]), ("\n", []), ("", [])]
)
def test_on_a_terminal_only_a_yes_runs_sudo(machine, monkeypatch, reply, expected):
    answer(monkeypatch, reply)
    system.provide(absent(system.PORTAUDIO))
    assert machine.ran == expected


@pytest.mark.parametrize(
    ("args", "offered"), [([], True), (["duel"], True), (["duel", "--typed"], False), (["--help"], False)]
)
def test_play_goes_on_without_portaudio(machine, monkeypatch, capsys, args, offered):
    monkeypatch.setattr(system, "PORTAUDIO", *absent(system.PORTAUDIO))
    monkeypatch.setattr(commands, "hand_over", lambda command: command)
    assert commands.play(machine.venv, args) == [machine.venv.program("sparechair"), *args]
    assert ("libportaudio2" in capsys.readouterr().err) == offered


def test_the_test_servers_come_from_micromamba_and_an_unfinished_install_is_redone(machine, capsys):
    machine.make_venv()
    assert not servers.provide(machine.venv.folder)
    assert "install micromamba" in capsys.readouterr().err
    machine.programs.add("micromamba")
    machine.failing = "micromamba"
    assert not servers.provide(machine.venv.folder)
    machine.programs.update(servers.PACKAGES)
    machine.failing = None
    assert all(servers.provide(machine.venv.folder) for _ in range(2))
    assert [command.split()[-1].partition("=")[0] for command in machine.ran] == ["ollama", "llama.cpp"] * 2


def test_a_failed_static_check_fails_the_run(machine, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")  # so that the command's change to it is undone
    monkeypatch.setattr(commands, "_passes", lambda venv, command: command != ("mypy",))
    monkeypatch.setattr(commands, "hand_over", lambda command: 0)
    assert commands.check(machine.venv, ["--fast"]) == 1
    assert "Failed: mypy." in capsys.readouterr().err


SKIPPING = """
import pytest
def test_passes(): assert True
def test_skips(): pytest.skip("no device")
@pytest.mark.skip
def test_marked(): assert True
@pytest.mark.xfail
def test_known_bug(): assert False
"""


@pytest.mark.parametrize(
    ("ci", "selection", "status", "summary"),
    [
        ("", [], 0, "1 passed, 3 skipped, 1 xfailed"),
        ("true", ["--continue-on-collection-errors"], 1, "2 failed, 1 passed, 2 errors"),
        ("true", ["test_some.py::test_known_bug"], 1, "1 failed"),
    ],
)
def test_a_skip_is_a_failure_only_in_ci(tmp_path, ci, selection, status, summary):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "pytest.ini").touch()
    (tmp_path / "test_some.py").write_text(SKIPPING)
    (tmp_path / "test_none.py").write_text("import pytest\npytest.importorskip('no_such_module')\n")
    env = {**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "--color=no"}
    command = [sys.executable, "-m", "pytest", "-q", "--assert=plain", *selection]
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert result.returncode == status
    assert result.stdout.splitlines()[-1].startswith(f"{summary} in ")


def test_saves_go_to_a_temporary_folder(tmp_path_factory):
    assert Path(os.environ["SPARECHAIR_HOME"]).parent == tmp_path_factory.getbasetemp()
