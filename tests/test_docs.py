"""The manual and --help are true: their commands run, their links lead somewhere, and their lists are whole."""

import os
import re
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.main import get_command

from agent.cli.app import app, main
from agent.models import catalogue
from agent.storage.saves import new_save, saves
from agent.storage.settings import KEYS, variable
from tests import phrasebook
from tests.manual import PAGES, ROOT, anchors, blocks, command_in, links, mentions
from tests.playing import TRANSCRIPTS, Game

PROGRAM = get_command(app)
SHOWN = {f"{page}-{at}": block for page, text in PAGES.items() for at, block in enumerate(blocks(text), 1)} | {
    f"help-{name}": list(map(command_in, command.epilog.splitlines()))
    for name, command in {"": PROGRAM, **PROGRAM.commands}.items()
}
# These need a device, a model or the user's shell, so here they are only parsed.
NOT_RUN = re.compile(r"doctor|judge|--\w+-completion|.*\.(wav|mp3|m4a|flac|ogg|opus|mp4)")
TABLES = {"duel": "practice", "hearts": "carnival"}


def flags_of(command):
    return {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}


def parsed(words):
    """The command and its values. Raises if the real command line would refuse them."""
    if not words or words[0].startswith("-") or "--help" in words:
        assert set(words) <= flags_of(PROGRAM) | set(PROGRAM.commands)
        return None, {}
    command = PROGRAM.commands[words[0]]
    return command, command.make_context(words[0], words[1:]).params


def provide(command, values):
    """Makes the files and the save that a command names."""
    if (table := values.get("table")) and not Path(table).exists():
        shutil.copy(TRANSCRIPTS / "tables" / f"{TABLES.get(command.name, 'lighthouse')}.toml", table)
    if (file := values.get("file")) and not Path(file).exists():
        Path(file).write_text("Mark: Happy New Year!\n", encoding="utf-8")
    if "name" in values and (name := values["name"] or "last") not in saves():
        with closing((game := Game(path=new_save(name, "duel"))).session.journal):
            game.hear("Mira: I summon a crab.", "Call the duel.", "Finishing move.", "I rolled six and four.")


def test_every_command_shown_is_one_that_the_command_line_takes():
    commands = [words for block in SHOWN.values() for _, words in block]
    assert ["duel"] in [words for _, words in SHOWN["README.md-1"]]
    for words in commands:
        parsed(words)
    for page, text in PAGES.items():
        for first, *rest in mentions(text):
            command = PROGRAM.commands.get(first, PROGRAM)
            assert command is not PROGRAM or first in flags_of(PROGRAM) or first.strip("[]").isupper(), (page, first)
            assert {word for word in rest if word.startswith("--")} <= flags_of(command), (page, first, rest)


@pytest.mark.real
@pytest.mark.parametrize("block", SHOWN.values(), ids=SHOWN)
def test_the_commands_shown_run_in_order(block, tmp_path, monkeypatch, capsys):
    async def no_model(_session):
        pass

    for loader in ("live_game", "replay"):
        monkeypatch.setattr(f"agent.app.{loader}.start_meaning", no_model)
        monkeypatch.setattr(f"agent.app.{loader}.allow_fetching", lambda _: None)
    shutil.copytree(TRANSCRIPTS, tmp_path / TRANSCRIPTS.name)
    monkeypatch.chdir(tmp_path)
    for variables, words in block:
        command, values = parsed(words)
        if not words or any(map(NOT_RUN.fullmatch, words)):
            continue
        provide(command, values)
        quiet = ["--typed"] * ("typed" in values) + ["--llm", "off"] * ("llm" in values) + ["--yes"] * ("yes" in values)
        with monkeypatch.context() as patch, open(os.devnull) as nothing:  # noqa: PTH123
            for name in variables.keys() & set(map(variable, KEYS)):
                patch.setenv(name, variables[name])
            patch.setattr(sys, "stdin", nothing)
            # A board would stay open after the input ends.
            patch.setattr(sys, "argv", ["sparechair", *(w for w in words if w not in ("--web", "--phones")), *quiet])
            with pytest.raises(SystemExit) as ended:
                main()
        printed, error = capsys.readouterr()
        assert not ended.value.code, (words, error)
        assert printed or error or words == ["games", "--json"], words


def test_every_module_that_is_to_be_run_exists():
    named = {
        name for text in PAGES.values() for name in re.findall(r"python3? -m ((?:benchmarks|tests)[\w.]*\w)", text)
    }
    assert "benchmarks.judge" in named
    paths = {name: ROOT / name.replace(".", "/") for name in named}
    assert [
        name for name, it in paths.items() if not any(map(Path.is_file, (it.with_suffix(".py"), it / "__main__.py")))
    ] == []


def test_benchmarks_stay_out_of_the_players_pages_and_the_reference():
    assert [page for page, text in PAGES.items() if "-m benchmarks" in text and not page.startswith("docs/dev/")] == []


def test_the_readme_leads_to_every_page():
    assert {page for page in PAGES if page.startswith("docs/")} <= set(links(PAGES["README.md"]))


def test_the_reference_has_every_command_and_option():
    page = PAGES["docs/reference/command-line.md"]
    assert [name for name in PROGRAM.commands if f"`sparechair {name}" not in page] == []
    flags = {flag for command in PROGRAM.commands.values() for flag in flags_of(command) if flag.startswith("--")}
    assert sorted(flag for flag in flags - {"--help"} if f"`{flag}" not in page and f" {flag}" not in page) == []


def test_links_and_anchors_resolve():
    broken = []
    for page, text in PAGES.items():
        for link in links(text):
            file, _, anchor = link.partition("#")
            target = (ROOT / page).parent / file if file else ROOT / page
            if not target.exists() or (anchor and anchor not in anchors(target.read_text(encoding="utf-8"))):
                broken.append(f"{page}: {link}")
    assert broken == []


def test_the_page_of_phrases_is_current():
    assert PAGES["docs/reference/phrases.md"] == phrasebook.page(), "Run: python -m tests.phrasebook"


def test_every_model_is_listed_with_its_licence_and_every_setting_with_its_variable():
    page = PAGES["docs/reference/models.md"]
    for model in map(catalogue.lookup, catalogue.names()):
        assert re.search(rf"^\|[^|]*`{re.escape(model.name)}`.*\| {model.licence} \|$", page, re.M)
    assert [key for key in KEYS if f"| `{key}` | `{variable(key)}` |" not in page] == []


def test_every_path_that_the_manual_names_is_there():
    named = {path for text in PAGES.values() for path in re.findall(r"`((?:agent|rules|tests|prompts)/[\w./]*)`", text)}
    assert len(named) > 30
    assert {path for path in named if not (ROOT / path).exists()} == set()
