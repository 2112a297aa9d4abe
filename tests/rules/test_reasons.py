"""Every refusal has a code, and every code has a refusal and a test."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def sources(folder):
    return [path.read_text(encoding="utf-8") for path in (ROOT / folder).glob("*.py")]


@pytest.mark.parametrize("folder", ["rules/{}", "tests/rules/{}"])
@pytest.mark.parametrize("game", ["hearts", "decade"])
def test_every_code_is_given_by_the_rules_and_expected_by_a_test(game, folder):
    named = re.findall(r"\bReason\.(\w+)", "".join(sources(folder.format(game))))
    assert set(named) == set(import_module(f"rules.{game}.reasons").Reason.__members__)


@pytest.mark.parametrize("game", ["hearts", "decade"])
def test_every_refusal_gives_a_code(game):
    nodes = (node for source in sources(f"rules/{game}") for node in ast.walk(ast.parse(source)))
    calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refused"]
    assert {len(call.args) for call in calls} == {2}
