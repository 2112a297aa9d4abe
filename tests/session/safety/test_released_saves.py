"""Saves in which the X-card only marked what it struck. Never regenerate them: they stand for what users have."""

import json
import shutil
from pathlib import Path

import pytest

from agent.app.saves import look_at
from agent.games.registry import GAMES
from agent.session.session import Session
from agent.storage.backups import backups
from agent.storage.journal import Journal
from tests.playing import Game
from tests.session.safety.lasting import exported, on_disk, restarted

RELEASED = Path(__file__).with_name("released")
STATES = json.loads((RELEASED / "states.json").read_text(encoding="utf-8"))
KEPT = {"hearts": ("big otter", "dances on the table", "teapots"), "decade": ("lifejacket", "bartender", "swims")}


@pytest.fixture(params=GAMES)
def path(request, tmp_path):
    others = [f"{name}.*" for name in GAMES if name != request.param]
    shutil.copytree(RELEASED, tmp_path / "saves", ignore=shutil.ignore_patterns(*others))
    return tmp_path / "saves" / f"{request.param}.sqlite"


def test_looking_shows_nothing_struck_and_changes_nothing(path):
    before = path.read_bytes()
    game, history, _ = look_at(path)
    assert game.rules.public(history.state) == STATES[path.stem]
    assert "quorblat" not in str(list(history.told())).lower()
    assert (b"uorblat" in before, path.read_bytes()) == (True, before)


def test_playing_erases_what_was_struck_and_who_asked_and_nothing_else(path):
    game = Game()
    game.session = Session(GAMES[path.stem], Journal(path))
    game.session.resume()
    assert "quorblat" not in on_disk(game) + exported(game)
    assert [words for words in KEPT[path.stem] if words not in exported(game)] == []
    entries = game.session.journal.read().entries
    assert {entry.heard.speaker for entry in entries if entry.listening and entry.heard} == {None}
    assert restarted(game).state == STATES[path.stem]
    assert game.session.journal.read().entries[: len(entries)] == entries
    assert [look_at(each)[1].state.view.year for each in backups(path).values()] == [2] * (path.stem == "decade")
