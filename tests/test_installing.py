"""What a stranger installs: a wheel, or a git URL. The dependencies are borrowed, since fetching them takes minutes."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tests.command import PRACTICE, records, run

pytestmark = pytest.mark.real

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PACKAGES = ("agent", "rules", "prompts")
DUEL = """I summon the Pancake Dragon. Your move.
Facilitator, time to duel with Skill.
I rolled three and four.
I spend one Drive.
Facilitator, call the duel.
Facilitator, finishing move.
I rolled six and four.
"""
WHERE = f"import {', '.join(PACKAGES)}; print({', '.join(f'*{name}.__path__' for name in PACKAGES)}, sep='\\n')"


def shipped():
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    return {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}


def output(*words, cwd=None):
    done = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(requirement, folder):
    """The command, in a new environment that has nothing of ours but what `requirement` brings."""
    home = folder / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    site, programs = (Path(sysconfig.get_path(name, "venv", {"base": home})) for name in ("purelib", "scripts"))
    # A folder that a .pth file names has its own .pth files ignored, and it is one of those that leads to the checkout.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="locale")
    python, options = programs / "python", ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile")
    output(python, "-m", "pip", "install", "--isolated", "--ignore-installed", *options, requirement, cwd=folder)
    assert output(python, "-c", WHERE, cwd=folder).splitlines() == [str(site / name) for name in PACKAGES]
    assert [name for name in shipped() if not (site / name).is_file()] == []
    return programs / "sparechair"


def duel_is_won(command, folder, *options):
    shutil.copy(PRACTICE, folder)
    words = ("duel", "--table", PRACTICE.name, "--typed", "--llm", "off", *options)
    state = records(*words, typed=DUEL, command=command, cwd=folder)[-1]["state"]
    return (state["results"], state["characters"]["Mira"]["drive"]) == (["Mira"], 3)


def test_a_wheel_holds_every_file_and_plays_outside_the_checkout(tmp_path):
    output(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        assert {name for name in contents.namelist() if ".dist-info/" not in name} == shipped()
    command = installed(wheel, tmp_path)
    assert duel_is_won(command, tmp_path)
    assert run("--version", command=command, cwd=tmp_path).stdout == f"sparechair {PROJECT['version']}\n"


def test_a_git_url_installs_and_plays_outside_the_checkout(tmp_path):
    # A commit of the files as they are now, so that this tests the change in hand and needs no history.
    repository = tmp_path / "repository"
    output("git", "init", repository)
    git = ("git", "--git-dir", repository / ".git", "--work-tree", ROOT, "-c", "commit.gpgsign=false")
    output(*git, "add", *PACKAGES, "pyproject.toml", "README.md", ".gitattributes", ".gitignore", cwd=ROOT)
    output(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-nm", "Everything", cwd=ROOT)
    assert duel_is_won(installed(f"git+{repository.as_uri()}", tmp_path), tmp_path, "--no-offers")


def test_the_dependencies_are_exactly_what_is_imported():
    def normal(name):
        return re.sub(r"[-_.]+", "-", name).lower()

    modules = set()
    for name in filter(lambda name: name.endswith(".py"), shipped()):
        for node in ast.walk(ast.parse((ROOT / name).read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [each.name for each in node.names] if isinstance(node, ast.Import) else [node.module]
                modules |= {name.partition(".")[0] for name in names}
    owners = packages_distributions()
    imported = {normal(owners[module][0]) for module in modules - sys.stdlib_module_names - set(PACKAGES)}
    declared = {normal(re.match(r"[\w.-]+", line)[0]) for line in PROJECT["dependencies"]}
    assert imported == declared
