"""What a stranger installs from, made of the files as they are now, and a Duel to prove an install."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

from tests.command import PRACTICE, records

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ALLOWED = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(99)))
TOO_NEW = "3.15"  # onnxruntime has no wheel for it.
PACKAGES = ("agent", "rules", "prompts")
DUEL = """I summon the Pancake Dragon. Your move.
Facilitator, time to duel with Skill.
I rolled three and four.
I spend one Drive.
Facilitator, call the duel.
Facilitator, finishing move.
I rolled six and four.
"""


def output(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    output(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    [wheel] = folder.glob("*.whl")
    return wheel


def fresh_clone(folder):
    """It has one commit, so that this tests the change in hand and needs no history."""
    clone = folder / "repository"
    output("git", "init", clone)
    git = ("git", "--git-dir", clone / ".git", "--work-tree", ROOT, "-c", "commit.gpgsign=false")
    files = ("pyproject.toml", "constraints.txt", "README.md", ".gitattributes", ".gitignore")
    output(*git, "add", *PACKAGES, "scripts", *files, cwd=ROOT)
    output(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-nm", "Everything", cwd=ROOT)
    output("git", "checkout", ".", cwd=clone)
    return clone


def is_won(state):
    return (state["results"], state["characters"]["Mira"]["drive"]) == (["Mira"], 3)


def duel_is_won(command, folder, *options):
    shutil.copy(PRACTICE, folder)
    words = ("duel", "--table", PRACTICE.name, "--typed", "--llm", "off", *options)
    return is_won(records(*words, typed=DUEL, command=command, cwd=folder)[-1]["state"])
