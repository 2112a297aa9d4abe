"""Each note and gist is declared with a type, which must fit the save format and say what the X-card can strike."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from agent.games.registry import GAMES
from agent.session.memory import Gist, Key, Note, family
from prompts import load
from rules.game import OwnWords
from tests.playing import Game
from tests.released.test_saves import CASES, GIST, NOTES, unpacked
from tests.rules.test_words import strings

EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def declared(game, kind):
    return {key.name: key for key in game.schema.keys if isinstance(key, kind)}


def test_every_key_of_the_released_format_is_declared():
    for name, notes in NOTES.items():
        assert set(notes.split()) <= declared(GAMES[name], Note).keys()
    assert {*GIST.split(), "topics"} <= {name for game in GAMES.values() for name in declared(game, Gist)}


def test_what_the_first_release_saved_is_read_and_written_back_the_same(tmp_path):
    for case in CASES:
        game = GAMES[case["state"]["game"]]
        with closing(sqlite3.connect(unpacked(case["save"], tmp_path))) as database:
            entries = [json.loads(text) for (text,) in database.execute("SELECT entry FROM journal")]
        for part, keys in (("notes", declared(game, Note)), ("gist", declared(game, Gist))):
            for name, saved in (each for entry in entries for each in entry.get(part, {}).items()):
                key = keys[family(name)]
                assert saved is None or key.dump(key.of({key.name: saved})) == saved, name


@EACH_GAME
def test_a_game_lists_every_key_that_it_declares_and_no_name_twice(game):
    package = type(game).__module__.rpartition(".")[0]
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{package}.")]
    assert {each for module in modules for each in vars(module).values() if isinstance(each, Key)} <= {
        *game.schema.keys
    }
    assert len(declared(game, Note)) + len(declared(game, Gist)) == len(game.schema.keys)


@EACH_GAME
def test_no_string_of_a_note_or_a_gist_is_unmarked(game):
    found = [each for key in game.schema.keys for each in strings(key.hint, ("key", key.name))]
    assert [place for *place, marker in found if marker is None] == []


@EACH_GAME
def test_the_stand_ins_are_those_that_its_types_ask_for(game):
    hints = (game.rules.command, game.rules.event, *(key.hint for key in game.schema.keys))
    markers = {marker for hint in hints for *_, marker in strings(hint, ())}
    asked = {marker.stand_in for marker in markers if isinstance(marker, OwnWords)} - {""}
    assert asked == {key for key, words in load("safety/stand_ins").get(game.name, {}).items() if words}


def test_a_note_has_its_default_until_it_is_made_and_only_a_change_is_saved():
    tx, year = Game().session.transaction(), Note("year/N", tuple[int, ...], ())
    tx.note(year.numbered(1), None)
    assert (tx.recall(year.numbered(1)), tx.notes) == ((), {})
    tx.note(year.numbered(1), (4, 2))
    assert (tx.recall(year.numbered(1)), tx.recall(year.numbered(2)), tx.notes) == ((4, 2), (), {"year/1": [4, 2]})
