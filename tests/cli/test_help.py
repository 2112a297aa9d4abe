"""--help, --version and completion."""

import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from agent.cli.app import app
from agent.storage.saves import new_save

LOADED = """
import sys, typer
before = set(sys.modules)
from agent.cli.app import app
for words in (["--help"], ["decade", "--help"], ["--version"]):
    app(words, standalone_mode=False)
print(*set(sys.modules) - before, file=sys.stderr)
"""


def test_help_and_version_import_no_library_but_typer():
    done = subprocess.run([sys.executable, "-c", LOADED], capture_output=True, text=True, check=True)
    loaded = set(done.stderr.split())
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names - {"typer"} == {"agent"}
    assert not loaded & {"asyncio", "sqlite3"}
    assert done.stdout.splitlines()[-1].startswith("sparechair 0.")


def test_every_command_shows_all_its_options_and_an_example():
    root = get_command(app)
    assert "sparechair resume" in root.epilog
    for name, command in root.commands.items():
        with command.context_class(command, info_name=name) as context:
            listed, _, examples = command.get_help(context).partition("Examples:")
        assert f"sparechair {name}" in examples
        flags = [each.opts[0] for each in command.params if each.param_type_name == "option" and not each.hidden]
        assert [flag for flag in flags if f"\n  {flag} " not in listed.replace("\n   ", " ")] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dec", ["decade"]),
        ("duel --ty", ["--typed"]),
        ("duel --dice p", ["physical"]),
        ("resume fri", [r"friday\ night"]),
        ("show s", ["sunday"]),
    ],
)
def test_the_shell_completes_commands_options_and_saves(typed, offered):
    for name in ("friday night", "sunday"):
        new_save(name, "duel").touch()
    asked = {"_SPARECHAIR_COMPLETE": "complete_bash", "COMP_WORDS": f"sparechair {typed}"}
    done = CliRunner().invoke(app, prog_name="sparechair", env=asked | {"COMP_CWORD": str(len(typed.split()))})
    assert done.stdout.splitlines() == offered
