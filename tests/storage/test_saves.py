import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from agent.app.export import export_game
from agent.app.live_game import resumed
from agent.app.saves import look_at
from agent.app.sessions import saved_session
from agent.games.registry import GAMES
from agent.session.history import History
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.journal import Journal, read_save
from agent.storage.saves import find_save, new_save
from tests.playing import Game


@pytest.fixture
def save():
    path = new_save("My game", "duel")
    with closing(Game(path=path).hear("Mira: Call the duel.").session.journal) as journal:
        journal.keep("voiceprint", "Mira", b"her voice")
    return path


def test_a_line_is_on_disk_before_its_reply_is_returned():
    game = Game(path=new_save(None, "duel")).hear("Mira: Call the duel.")
    assert read_save(game.session.journal.path).entries[-1].events == game.reply.entry.events != ()


def test_default_names_count_up():
    first = new_save(None, "duel")
    first.touch()
    assert new_save(None, "duel").stem == f"{first.stem}-2"


@pytest.mark.parametrize("name", ["my GAME", "../escape", "a/b", "", "con", "x" * 90])
def test_a_name_can_neither_overwrite_a_game_nor_leave_the_folder(save, name):
    with pytest.raises(BadInput):
        new_save(name, "duel")


def test_a_mistyped_name_gets_a_suggestion(save):
    assert find_save("my game") == save
    with pytest.raises(BadInput, match='Did you mean "My game"'):
        find_save("my gam")


def test_a_game_is_played_in_one_place_at_a_time(save):
    with closing(Journal(save)), pytest.raises(BadInput, match="another window"):
        Journal(save)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 99", "newer Spare Chair"),
        ("PRAGMA application_id = 0", "not a Spare Chair save"),
        ("UPDATE journal SET entry = '{' WHERE position = 1", "entry 1 is not as it was written"),
        ("DELETE FROM journal WHERE position = 0", "entry 0 is missing"),
        ("DELETE FROM game", "damaged"),
        ("DROP TABLE journal", "damaged"),
        ("UPDATE journal SET entry = CAST(x'7bff' AS TEXT) WHERE position = 1", "entry 1 is not as it was written"),
        ("UPDATE journal SET entry = '{}' WHERE position = 0", "entry 0 is not as it was written"),
        ("PRAGMA user_version = 99; ALTER TABLE game ADD COLUMN more", "a newer Spare Chair saved this"),
        ("PRAGMA user_version = 1", "it is in format 2"),
        ("PRAGMA user_version = 0", "it is in format 2"),
        ("UPDATE game SET seed = '3'", "which game it is"),
        ("UPDATE game SET name = 'decade'", "which game it is"),
        ("DELETE FROM journal WHERE position = 1", "should have 2 entries, and has 1"),
        ("INSERT INTO journal SELECT 2, written, entry, checksum FROM journal WHERE position = 1", "entry 2 is not"),
        ("UPDATE journal SET position = position + 2; UPDATE journal SET position = 3 - position", "entry 0 is not"),
        ("UPDATE journal SET checksum = NULL", "entry 0 is not"),
        ("UPDATE personal SET value = x'00'", "a voiceprint"),
        ("UPDATE personal SET name = 'Kai'", "a voiceprint"),
        ("DELETE FROM personal", "a voiceprint"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + bytes(len(data) - 8192), "damaged"),
        (lambda data: b"Dear diary, " * 99, "damaged"),
        (lambda data: b"", "empty"),
    ],
)
def test_a_damaged_or_newer_save_is_explained_and_left_alone(save, damage, message):
    if callable(damage):
        save.write_bytes(damage(save.read_bytes()))
    else:
        with closing(sqlite3.connect(save)) as database, database:
            database.executescript(damage)
    before = save.read_bytes()
    with pytest.raises(BadInput, match=message):
        look_at(save)
    for _ in range(2):  # The first refusal lets go of the lock.
        with pytest.raises(BadInput, match=message), saved_session(save):
            pass
    assert save.read_bytes() == before


def with_one_letter_changed(sound, damaged):
    data = Path(__file__).with_name("hearts-format-1.sqlite").read_bytes()
    (path := new_save("old", "")).write_bytes(data.replace(sound, damaged))
    look_at(path)  # The rules can still fold it.
    return path, path.read_bytes()


def test_damage_that_shows_only_in_the_opening_words_is_explained_and_left_alone():
    path, before = with_one_letter_changed(b'"roll":{"by":"Juniper"', b'"roll":{"by":"Junipgr"')
    with pytest.raises(BadInput, match="events that are damaged"), resumed("old") as game:
        game.opening()
    assert path.read_bytes() == before


def test_damage_that_shows_only_in_the_keepsake_is_explained_and_nothing_is_written(tmp_path, sparechair_home):
    with_one_letter_changed(b'"winner":"Felix","last"', b'"winner":"Fenix","last"')
    with pytest.raises(BadInput, match="events that are damaged"):
        export_game("old", tmp_path / "keepsakes", ["html"], as_json=False)
    assert not (tmp_path / "keepsakes").exists()
    assert "KeyError" in (sparechair_home / "faults.log").read_text(encoding="utf-8")


def fill_the_disk(journal):
    journal._database.execute("PRAGMA max_page_count = 1")  # SQLite takes it as "no more than now".


def test_on_a_full_disk_only_what_was_saved_is_acknowledged():
    game = Game(path=new_save(None, "duel"))
    fill_the_disk(game.session.journal)
    game.hear(f"Mira: {'Waffles ' * 700}. Facilitator, call the duel.")
    assert (game.outcome, game.state["announced"]) == ("refused", None)
    assert "the disk is full" in game.said
    game.session.journal._database.execute("PRAGMA max_page_count = 1000")
    assert game.hear("Mira: Call the duel.").outcome == "applied"
    assert look_at(game.session.journal.path)[1].state == game.session.state


@pytest.mark.parametrize("words", ["X-card.", "Pause the game."])
def test_the_safety_words_stop_us_even_if_they_cannot_be_saved(words):
    game = Game().hear("Mira: I summon Gory Maggot.")
    game.session.journal._database.execute("PRAGMA query_only = ON")
    game.hear(words)
    assert (game.session.history.listening, game.reply.hush, game.outcome) == ("paused", True, "refused")
    assert "read-only" in game.said


def test_a_save_that_cannot_be_written_is_not_resumed(save):
    with saved_session(save) as session:
        session.journal._database.execute("PRAGMA query_only = ON")
        with pytest.raises(BadInput, match="can't be saved: the save or its folder is read-only"):
            session.resume()


@pytest.mark.parametrize("game", GAMES)
def test_no_ruling_is_needed_to_open_a_save(game, tmp_path):
    saved = read_save(Path(shutil.copy(Path(__file__).with_name(f"{game}-format-1.sqlite"), tmp_path)))
    rules = GAMES[game].rules
    assert History(replace(rules, decide=None, legal=None), saved.entries).state == History(rules, saved.entries).state


def test_a_format_1_save_opens_whole_and_plays_on(tmp_path):
    """Never regenerate this file: it stands for what users have stored."""
    path = shutil.copy(Path(__file__).with_name("hearts-format-1.sqlite"), tmp_path)
    session = Session(GAMES["hearts"], Journal(Path(path)))
    state = session.public()
    assert (state["results"], state["duellists"], state["waiting"]) == (
        ["Felix"],
        ["Juniper", "Admiral Pudding"],
        {"for": "drive", "who": "Juniper"},
    )
    assert "Spend 2 Drive" in " ".join(line.text for line in session.resume().entry.said)
    answer = session.hear(Heard(text="Facilitator, what has happened so far?")).entry.said
    assert "Felix lost Five More Minutes to Bianca." in [line.text for line in answer]
    session.hear(Heard(text="Yes."))
    assert session.public()["control"] == "Admiral Pudding"


def test_a_format_1_save_of_decade_opens_whole_and_plays_on(tmp_path):
    """Never regenerate this file either. It has virtual cards, and stops in year two with a Challenge open."""
    path = shutil.copy(Path(__file__).with_name("decade-format-1.sqlite"), tmp_path)
    session = Session(GAMES["decade"], Journal(Path(path)))
    state = session.public()
    assert (state["year"], state["clock"], state["challenge"]["bid"]) == (2, "23:04", 2)
    assert state["players"]["Mark"]["facts"][-2:] == ["learns to swim", "sinks"]
    assert "Yield, or counter with 3?" in " ".join(line.text for line in session.resume().entry.said)
    session.hear(Heard(text="I yield."))
    assert session.public()["players"]["Iris"]["hand"] == state["players"]["Iris"]["hand"] + 2
    answer = session.hear(Heard(text="Facilitator, what happened last year?")).entry.said
    assert "Mary Lou kissed Lionel" in " ".join(line.text for line in answer)
