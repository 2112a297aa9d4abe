"""The command, and the files that it leaves."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.cli.app import app
from agent.storage.errors import BadInput
from agent.storage.saves import new_save
from tests.playing import Game


def export(*words):
    return CliRunner().invoke(app, ["export", *map(str, words)], catch_exceptions=False).stdout


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The current folder, and a game that is still being played."""
    monkeypatch.chdir(tmp_path)
    journal = Game(path=new_save("Mr. Cup", "duel")).session.journal
    journal.keep("voiceprint", "Mira", b"a-voiceprint")
    yield tmp_path
    journal.close()


def test_three_files_are_written_here_and_none_is_ever_overwritten(here):
    names = ["Mr. Cup.html", "Mr. Cup.md", "Mr. Cup-transcript.txt"]
    assert export("mr. cup").splitlines() == [f"Wrote {name}" for name in names]
    assert not any(b"voiceprint" in (here / name).read_bytes() for name in names)
    (here / names[0]).unlink()
    (here / names[1]).write_text("my notes")
    assert "Wrote Mr. Cup-2.html" in export("Mr. Cup")
    assert ((here / names[1]).read_text(), len(list(here.iterdir()))) == ("my notes", 5)


def test_a_folder_and_a_format_can_be_chosen_and_json_says_where(here):
    record = json.loads(export("Mr. Cup", "--to", "a/b", "--format", "markdown", "--json"))
    assert record == {"name": "Mr. Cup", "game": "hearts", "files": {"markdown": str(here / "a" / "b" / "Mr. Cup.md")}}
    assert Path(record["files"]["markdown"]).read_text(encoding="utf-8").startswith("# Mira against")


def test_bad_input_is_explained(here):
    (here / "file").touch()
    for words, cause in (
        (["Mr. Cap"], 'Did you mean "Mr. Cup"'),
        (["Mr. Cup", "--to", "file"], "file is a file"),
        (["Mr. Cup", "--to", "file/under"], "Can't write in"),
    ):
        with pytest.raises(BadInput, match=cause):
            export(*words, "--format", "text")


@pytest.mark.parametrize(("game", "told"), [("decade", "Lionel learns to swim, but sinks."), ("hearts", "Felix beats")])
def test_the_first_format_of_save_is_exported_and_left_as_it_was(game, told, tmp_path):
    original = Path(__file__).parents[2] / "storage" / f"{game}-format-1.sqlite"
    save = Path(shutil.copy(original, new_save("old", game)))
    export("old", "--to", tmp_path)
    assert told in (tmp_path / "old.html").read_text(encoding="utf-8")
    assert save.read_bytes() == original.read_bytes()
