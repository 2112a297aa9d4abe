"""The commands, their options and their exit statuses, which users' scripts rely on.

python -m tests.released.test_commands   rewrites `help.txt`: read the diff before committing it
"""

import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.cli.app import app
from tests.command import PRACTICE
from tests.released.program import NO_MODELS, run

HELP = Path(__file__).with_name("help.txt")
TYPED = " ".join(("--typed", *NO_MODELS))
FILES = {
    "broken.toml": "game = ",
    "misspelt.toml": 'game = "hearts"\ndise = "physical"',
    "broken.jsonl": "{",
    "evening.txt": "Mira: Hello.",
    "saves/damaged.sqlite": "This is no database.",
}
# Each with some words that its message has to hold.
BAD_INPUT = {
    "dual": "dual",
    "--web games": "--web",
    "duel --loud": "--loud",
    "duel --dice loaded": "--dice",
    "duel --seed x": "--seed",
    "duel --typed --llm nonsense": "nonsense",
    f"duel {TYPED} --table missing.toml": "missing.toml",
    f"duel {TYPED} --table broken.toml": "broken.toml",
    f"duel {TYPED} --table misspelt.toml": "dise",
    f"duel {TYPED} --save a/b": "a/b",
    "hearts --duels 13": "--duels",
    "decade --minutes 9": "--minutes",
    "decade --typed --llm off --mix spicy": "spicy",
    "decade --typed --llm off --table practice.toml": "practice.toml",
    "cards --players 9": "--players",
    f"resume nothing {TYPED}": "nothing",
    f"resume damaged {TYPED}": "damaged.sqlite",
    "replay evening.txt": "--table",
    "replay missing.txt --table practice.toml --llm off --no-offers": "missing.txt",
    "judge missing.jsonl --llm off": "missing.jsonl",
    "judge broken.jsonl --llm off": "broken.jsonl",
    "doctor --loud": "--loud",
    "show": "NAME",
    "show nothing": "nothing",
    "show damaged": "damaged.sqlite",
    "rename nothing something": "nothing",
    "delete nothing --yes": "nothing",
    "restore nothing": "nothing",
    "export nothing": "nothing",
    "export damaged --format pdf": "--format",
}


def help_pages():
    def page(*command):
        done = CliRunner().invoke(app, [*command, "--help"], prog_name="sparechair", terminal_width=80)
        assert done.exit_code == 0
        return done.stdout

    listed = page().partition("Commands:")[2].partition("Examples:")[0]
    return "\n\n".join([page(), *map(page, re.findall(r"^  (\w+)", listed, re.MULTILINE))])


def test_the_help_is_as_written():
    assert help_pages() == HELP.read_text(encoding="utf-8")


@pytest.mark.parametrize("words", BAD_INPUT)
def test_bad_input_is_named_and_exits_with_2(words, sparechair_home, monkeypatch):
    monkeypatch.chdir(sparechair_home)
    Path("saves").mkdir()
    shutil.copy(PRACTICE, "practice.toml")
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    done = run(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert BAD_INPUT[words] in done.stderr


@pytest.mark.parametrize(("name", "value"), [("SPARECHAIR_PACE", "9"), ("SPARECHAIR_SOUNDS", "loud")])
def test_a_bad_variable_is_named_and_exits_with_2(name, value, monkeypatch):
    monkeypatch.setenv(name, value)
    done = run("settings")
    assert (done.returncode, done.stdout) == (2, "")
    assert name in done.stderr


if __name__ == "__main__":
    HELP.write_text(help_pages(), encoding="utf-8", newline="\n")
