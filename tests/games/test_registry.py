"""Only the registry knows the games. An import contract covers imports, and these cover the rest."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from agent.games.registry import GAMES, PACKAGES

ROOT = Path(__file__).parents[2]
OWN = [ROOT / "agent/games/registry.py", *(ROOT / package.replace(".", "/") for package in PACKAGES.values())]
PLAYED = """
import sys
from agent.cli.app import app
app([sys.argv[1], "--typed", "--llm", "off"] + ["--no-offers"] * (sys.argv[1] == "hearts"), standalone_mode=False)
print(*sys.modules)
"""


def shared(*suffixes):
    found = (path for path in (ROOT / "agent").rglob("*") if path.suffix in suffixes)
    return [path for path in found if not any(map(path.is_relative_to, OWN))]


def test_each_game_is_listed_under_its_own_name():
    assert [game.name for game in GAMES.values()] == list(PACKAGES)


def test_no_shared_string_or_template_names_a_game():
    name = re.compile(rf"\b({'|'.join(PACKAGES)})\b", re.IGNORECASE)
    texts = [(path, path.read_text(encoding="utf-8")) for path in shared(".html", ".md", ".css", ".js")]
    for path in shared(".py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts += [
            (path, str(node.value)) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
        ]
    assert len(texts) > 1000
    assert [path.name for path, text in texts if name.search(text)] == []


@pytest.mark.parametrize(("played", "other"), [("hearts", "decade"), ("decade", "hearts")])
@pytest.mark.thorough
def test_playing_one_game_imports_only_the_commands_of_another(played, other):
    done = subprocess.run([sys.executable, "-c", PLAYED, played], input="", capture_output=True, text=True, check=True)
    loaded = done.stdout.splitlines()[-1].split()
    assert f"{PACKAGES[played]}.game" in loaded
    assert {name for name in loaded if other in name.split(".")} == {PACKAGES[other], f"{PACKAGES[other]}.cli"}
