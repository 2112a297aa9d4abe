"""The scripts, in a clone where uv and every tool are stand-ins that note their calls, and the rule on skips."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
QUICK = "not real and not thorough"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")

# It fails if its call matches $FAILING. Otherwise it leaves what the real program would.
STAND_IN = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >>"$CALLS"
leave() { mkdir -p "$1" && folder=$1 && shift && for name; do cp "$STAND_IN" "$folder/$name"; done; }
case $call in
    $FAILING) exit 3 ;;
    "python3 -m pip"*) leave .uv/bin uv ;;
    "uv venv"*) leave .venv/bin python ;;
    "uv pip"*) cat; echo Installed; leave .venv/bin sparechair ruff mypy lint-imports pytest ;;
    "uname -sm") echo "$SYSTEM" ;;
    micromamba*) mkdir -p "$5" ;;
    sparechair*) pwd; printf '%s\\n' "$@"; cat ;;
esac
"""
BASICS = ("sh", "cat", "cksum", "cp", "dirname", "env", "grep", "mkdir", "mktemp", "nice", "rm", "touch")


class Machine:
    def __init__(self, folder):
        self.folder, self.clone, self.programs = folder, folder / "a clone", folder / "bin"
        for name in ("scripts", ".ci"):
            shutil.copytree(ROOT / name, self.clone / name)
        for name in ("pyproject.toml", "constraints.txt"):
            (self.clone / name).write_text(name)
        self.programs.mkdir()
        for name in BASICS:
            (self.programs / name).symlink_to(shutil.which(name))
        self.add("stand-in", "uv", "uname")
        self.system = "Linux x86_64"

    def add(self, *names):
        for name in names:
            (self.programs / name).write_text(STAND_IN)
            (self.programs / name).chmod(0o755)

    def run(self, script, *words, failing="", typed="", stderr=subprocess.PIPE):
        """From outside the clone. The result also has the stand-ins' `calls`."""
        (calls := self.folder / "calls").write_text("")
        env = {"PATH": self.programs, "CALLS": calls, "STAND_IN": self.programs / "stand-in", "FAILING": failing}
        command, pipes = [f"{self.clone.name}/{script}", *words], {"stdout": subprocess.PIPE, "stderr": stderr}
        env["SYSTEM"] = self.system
        done = subprocess.run(command, cwd=self.folder, env=env, input=typed, text=True, **pipes)
        done.calls = calls.read_text().splitlines()
        return done


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path.resolve())


def installs(done):
    return [call.partition(" -c ")[2] for call in done.calls if call.startswith("uv pip install")]


def selections(done):
    return [call.partition("default_tests ")[2] for call in done.calls if call.startswith("pytest")]


def test_play_installs_the_pins_and_leaves_words_folder_input_and_output_to_the_program(machine):
    done = machine.run("scripts/play", "duel", "--table", "my table.toml", "", typed="I yield.\n")
    assert installs(done) == ["constraints.txt --editable ."]
    assert done.stdout.splitlines() == [str(machine.folder), "duel", "--table", "my table.toml", "", "I yield."]


def test_uv_lists_no_packages_and_shows_its_progress_only_on_a_terminal(machine):
    def aloud(done):
        return [call.split()[1:3] for call in done.calls if call.startswith("uv ") and "--quiet" not in call]

    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb"), os.fdopen(terminal, "wb"):
        assert aloud(machine.run("scripts/play", stderr=terminal)) == [["--version"], ["tool", "run"]]
    shutil.rmtree(machine.clone / ".venv")
    assert aloud(machine.run("scripts/play")) == [["--version"]]


@pytest.mark.parametrize(("system", "choice"), [("Darwin x86_64", "--python >=3.11,<3.14 "), ("Darwin arm64", "")])
def test_an_intel_mac_is_kept_off_the_python_that_has_no_wheels_there(machine, system, choice):
    machine.system = system
    assert f"uv venv --quiet --allow-existing --relocatable {choice}.venv" in machine.run("scripts/play").calls


def test_a_later_start_says_nothing_needs_no_uv_and_has_the_programs_status(machine):
    machine.run("scripts/play")
    done = machine.run("scripts/play", "games", failing="sparechair *")
    assert (done.calls, done.stderr, done.returncode) == (["sparechair games"], "", 3)


@pytest.mark.parametrize("changed", ["pyproject.toml", "constraints.txt", "folder", "python"])
def test_a_change_installs_again_once(machine, changed):
    machine.run("scripts/play")
    if changed == "folder":
        machine.clone = machine.clone.rename(machine.folder / "moved")
    elif changed == "python":
        (machine.clone / ".venv/bin/python").unlink()
    else:
        (machine.clone / changed).write_text("changed")
    assert [len(installs(machine.run("scripts/play"))) for _ in range(2)] == [1, 0]


def test_a_failed_install_starts_nothing_and_is_tried_again(machine):
    done = machine.run("scripts/play", failing="uv pip *")
    assert (done.returncode, done.stdout) == (3, "")
    assert installs(machine.run("scripts/play"))


def test_without_uv_pip_fetches_it_or_one_line_says_what_to_install(machine):
    (machine.programs / "uv").unlink()
    done = machine.run("scripts/play")
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Spare Chair needs uv. Install it")
    machine.add("python3")
    assert machine.run("scripts/play", "games").calls[-1] == "sparechair games"


def test_development_tools_are_added_once_and_kept(machine):
    machine.run("scripts/play")
    assert installs(machine.run("scripts/test")) == ["constraints.txt --editable .[dev]"]
    assert installs(machine.run("scripts/play")) == installs(machine.run("scripts/test")) == []


def test_static_checks_come_first_then_the_quick_tests_then_all_the_rest(machine):
    done = machine.run("scripts/test")
    assert done.calls[-7:-3] == ["ruff check .", "ruff format --check .", "mypy ", "lint-imports --no-logo"]
    quick, *rest = (words.removeprefix("-m ").partition(" -")[0] for words in selections(done))
    assert (done.returncode, quick, sorted(rest)) == (0, QUICK, ["live", f"not ({QUICK}) and not live"])


@pytest.mark.parametrize(
    ("failing", "runs"),
    [("ruff check*", 0), ("mypy*", 0), ("lint-*", 0), ("*-n auto*", 1), ("*-m live*", 3), ("*not live*", 3)],
)
def test_any_failure_fails_the_run(machine, failing, runs):
    done = machine.run("scripts/test", failing=failing)
    assert (done.returncode, len(selections(done))) == (3, runs)


@pytest.mark.parametrize(
    ("words", "selection"),
    [
        (["--fast"], f"-m {QUICK} -n auto --maxprocesses 4 --dist worksteal"),
        (["-k", "undo", "--fast"], f"-m {QUICK} -k undo"),
        (["-k", "undo"], "-k undo"),
    ],
)
def test_words_choose_the_tests(machine, words, selection):
    assert selections(machine.run("scripts/test", *words)) == [selection]
    assert machine.run("scripts/test", *words, failing="pytest *").returncode == 3


def test_ci_provisions_before_it_tests_and_redoes_only_an_unfinished_server(machine):
    def servers(done):
        return [call.split()[-1].partition("=")[0] for call in done.calls if call.startswith("micromamba")]

    machine.add("id", "sudo", "micromamba")
    done = machine.run(".ci/run", failing="*llama.cpp*")
    before = "\n".join(done.calls[: done.calls.index("ruff check .")])
    assert all(name in before for name in ("pulseaudio", "chromium", "models.py", "ollama", "llama.cpp"))
    assert ("Provisioning failed" in done.stderr, len(selections(done))) == (True, 3)
    assert [servers(machine.run(".ci/provision")) for _ in range(2)] == [["llama.cpp", "geckodriver", "actionlint"], []]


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
@pytest.mark.thorough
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


@pytest.mark.thorough
def test_the_tests_on_request_run_only_when_named(tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers =\n wine\n installing\n real")
    tests = (f"@pytest.mark.{name}\ndef test_{name}(): ...\n" for name in ("wine", "installing", "real"))
    (tmp_path / "test_some.py").write_text("import pytest\n" + "".join(tests))
    command = [sys.executable, "-m", "pytest", "-q", "--collect-only", "-m", "wine or not real"]
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    listed = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout
    assert [line for line in listed.splitlines() if "::" in line] == ["test_some.py::test_wine"]


def test_saves_go_to_a_temporary_folder(tmp_path_factory):
    assert Path(os.environ["SPARECHAIR_HOME"]).parent.parent == tmp_path_factory.getbasetemp()
