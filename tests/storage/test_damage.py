"""Damage is noticed, and a repair keeps all that is good and brings back nothing struck."""

import io
import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from agent.app import shelf
from agent.app.repair import offering_repair, repair
from agent.app.saves import delete_game, look_at, restore_game, show_game
from agent.app.sessions import saved_session
from agent.storage import tables
from agent.storage.backups import backups
from agent.storage.database import connect
from agent.storage.entries import Entry, Heard
from agent.storage.errors import BadInput
from agent.storage.journal import Journal, NotSaved, read_save
from agent.storage.saves import home, new_save
from benchmarks.saves import flips
from tests.playing import Game
from tests.released.program import NO_MODELS, run
from tests.storage.test_backups import FINISH, files, is_on_disk

RELEASED = Path(__file__).parents[1] / "session" / "safety" / "released"
thorough = pytest.mark.thorough


def closed(game):
    game.session.journal.close()
    return game.session.journal.path


def spoil(path, words):
    data = bytearray(path.read_bytes())
    data[data.index(words.encode())] ^= 1
    path.write_bytes(data)
    return bytes(data)


def told(path):
    return str(list(look_at(path)[1].told()))


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def duel():
    return Game(path=new_save("duel", "")).hear("Mira: I summon a crab.", "Mira: I summon a wasp.")


@pytest.fixture
def cup():
    """In its second Duel, with a backup of the first."""
    game = Game("carnival", path=new_save("cup", "")).hear("Mira: I summon a crab.", *FINISH)
    return game.hear("Facilitator, next duel.", "Sol: I summon a wasp.", "Sol: I summon a newt.")


@pytest.fixture
def old():
    shutil.copytree(RELEASED, home() / "saves")
    return home() / "saves" / "decade.sqlite"


@pytest.mark.parametrize(
    ("among", "count"),
    [(None, 4), pytest.param(None, 40, marks=thorough), pytest.param(8 * 100, 30, marks=thorough)],
    ids=["a few", "anywhere", "in SQLite's header"],
)
def test_a_flipped_bit_is_harmless_or_noticed_and_never_repaired_to_another_game(cup, among, count):
    cup.session.journal.keep("voiceprint", "Mira", flips.KEPT["voiceprint"])
    path = closed(cup)
    counts = flips.run(path, Random(count).sample(range(among or 8 * path.stat().st_size), count))
    assert counts["noticed"]
    assert set(counts) <= {"harmless", "noticed", "repaired, with no play lost", "repaired, to an earlier point"}


@thorough
@pytest.mark.parametrize("bit", [8 * 18 + 1, 8 * 63, 8 * 63 + 1], ids=["read-only", "format 3", "format 0"])
def test_a_flip_that_passes_for_something_else_is_damage_and_costs_no_play(duel, bit):
    assert flips.run(closed(duel), [bit]) == {"noticed": 1, "repaired, with no play lost": 1}


@thorough
def test_every_reader_names_the_damage_and_the_command_and_changes_nothing(duel, tmp_path):
    spoil(closed(duel), "a wasp")
    closed(Game(path=new_save("sound", "")))
    before = files()
    for words in (["show"], ["export", "--to", tmp_path / "out"], ["resume", "--typed", *NO_MODELS]):
        done = run(*words, "duel")
        assert (done.returncode, done.stdout) == (2, "")
        assert all(each in done.stderr for each in ("entry 2", "about one line", "sparechair repair duel"))
    listed = run("games")
    assert (listed.stdout.split()[0], "sparechair repair duel" in listed.stderr) == ("sound", True)
    assert {each.name: each.repairable for each in shelf.saved_games()} == {"duel": True, "sound": False}
    assert files() == before
    assert Path(json.loads(run("repair", "duel", "--json").stdout)["damaged"]).read_bytes() in before.values()
    assert json.loads(run("repair", "duel", "--json").stdout)["damaged"] is None


def test_a_yes_at_a_terminal_repairs_and_the_damaged_file_is_kept_until_the_game_is_deleted(duel, monkeypatch, capsys):
    damaged = spoil(path := closed(duel), "a wasp")
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO("\nyes\n"))
    keyboard.isatty = lambda: True
    with pytest.raises(BadInput, match="Nothing has changed"):
        offering_repair(lambda: show_game("duel", False))
    assert files() == {path: damaged}
    offering_repair(lambda: show_game("duel", False))
    shown = capsys.readouterr().out
    assert ("a crab" in shown, "wasp" in shown, damaged in files().values()) == (True, False, True)
    delete_game("duel", True, False)
    assert not files()


@thorough
@pytest.mark.parametrize(("words", "lost"), [("a crab", 0), ("a wasp", 2), ("a newt", 1)])
def test_a_repair_takes_the_most_that_the_save_and_its_backups_have(cup, words, lost):
    cup.session.journal.keep("voiceprint", "Mira", b"her voice")
    entries = read_save(path := closed(cup)).entries
    spoil(path, words)
    repair(path)
    assert read_save(path).entries == entries[: len(entries) - lost]
    with closing(Journal(path)) as journal:
        assert journal.kept("voiceprint") == {"Mira": b"her voice"}


@thorough
def test_a_file_that_is_cut_short_keeps_its_start(duel):
    entries = read_save(path := closed(duel.hear(*[f"Mira: {'Waffles ' * 60}"] * 20))).entries
    path.write_bytes(path.read_bytes()[:-5000])
    assert "costs about" in repair(path)[1]
    assert 10 < len(kept := read_save(path).entries) < len(entries)
    assert kept == entries[: len(kept)]


@thorough
def test_a_damaged_backup_is_named_and_never_restored(cup, capsys):
    spoil(backups(closed(cup))["duel-1"], "a crab")
    restore_game("cup", None, None, False)
    assert "this backup is damaged: entry 1" in capsys.readouterr().err
    with pytest.raises(BadInput, match="this backup is damaged"):
        restore_game("cup", "duel-1", None, False)


def test_what_was_undone_after_the_damage_stays_undone(duel):
    duel.hear("Mira: Call the duel.", "Mira: Lovely weather.", "Facilitator, undo.")
    spoil(path := closed(duel), "Lovely weather")
    repair(path)
    assert look_at(path)[1].state == duel.session.state


@thorough
@pytest.mark.parametrize("which", ["save", "backup"])
def test_words_that_are_struck_in_a_damaged_entry_are_left_nowhere(which):
    game = Game("carnival", path=new_save("cup", "")).hear("Kai: My password is zeppelin.", *FINISH)
    path = game.session.journal.path
    spoil(path if which == "save" else backups(path)["duel-1"], "password")
    closed(game.hear("Kai: Facilitator, forget what I said about the zeppelin."))
    assert not is_on_disk("zeppelin")


@thorough
def test_what_a_released_save_struck_after_the_damage_stays_struck(old):
    first = next(at for at, entry in enumerate(read_save(old).entries) if entry.strikes)
    shutil.rmtree(old.with_suffix(".backups"))
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("UPDATE journal SET entry = 'x' || entry WHERE position = ?", [first])
    repair(old)
    assert len(read_save(old).entries) == first + 1
    assert "quorblat" not in told(old).lower()


@pytest.mark.parametrize("request_", ["X-card.", "Forget that."])
def test_what_is_erased_after_a_repair_is_not_left_in_the_damaged_file(duel, request_):
    spoil(path := closed(duel), "wasp")
    aside, _ = repair(path)
    with saved_session(path) as session:
        session.hear(Heard(text="Pause the game.", source="keyboard"))
        session.hear(Heard(text="Facilitator, resume.", source="keyboard"))
        assert aside.exists()
        session.hear(Heard(text=request_, speaker="Mira", source="keyboard"))
    assert not is_on_disk("crab")


def test_a_voiceprint_that_is_erased_after_a_repair_is_left_nowhere(duel):
    duel.session.journal.keep("voiceprint", "Mira", b"hervoice")
    spoil(path := closed(duel), "wasp")
    repair(path)
    with closing(Journal(path)) as journal:
        journal.erase("voiceprint", "Mira")
    assert not is_on_disk("hervoice")


def test_topics_that_were_ruled_out_in_the_lost_lines_stay_ruled_out(duel):
    adding = "Facilitator, add {} to the topics to avoid.".format
    duel.hear(adding("dentists"), adding("clowns"), "Facilitator, undo.", adding("hospitals"))
    spoil(path := closed(duel), "wasp")
    repair(path)
    with saved_session(path) as session:
        assert session.transaction().avoid[-2:] == ("dentists", "hospitals")
        session.hear(Heard(text="Facilitator, undo.", source="keyboard"))
        assert session.transaction().avoid[-2:] == ("dentists", "hospitals")
    assert "wasp" not in told(path)


def test_a_game_that_is_restored_avoids_what_was_ruled_out_since(cup):
    path = closed(cup.hear("Facilitator, add dentists to the topics to avoid."))
    restore_game("cup", "duel-1", "again", as_json=False)
    game, history, _ = look_at(path.with_stem("again"))
    assert "dentists" in game.rules.avoid(history.state)


def test_the_offer_quotes_the_last_good_line_and_names_the_command_as_it_was_started(duel, monkeypatch):
    monkeypatch.setenv("SPARECHAIR_COMMAND", "scripts/play")
    spoil(path := closed(duel), "wasp")
    with pytest.raises(BadInput, match=r"last good line is “I summon a crab\.”.*: scripts/play repair duel"):
        look_at(path)


def test_no_checksum_of_erased_words_is_left(duel):
    with closing(sqlite3.connect(duel.session.journal.path)) as database:
        text, checksum = database.execute("SELECT entry, checksum FROM journal WHERE position = 2").fetchone()
    assert checksum == zlib.crc32(f"2\0{text}".encode())
    assert checksum.to_bytes(4) in duel.session.journal.path.read_bytes()
    path = closed(duel.hear("X-card."))
    assert checksum.to_bytes(4) not in path.read_bytes()
    assert "wasp" not in told(path)


@thorough
def test_format_1_and_its_backups_gain_the_checks_when_played_and_not_when_read(old):
    before, state = files(), look_at(old)[1].state
    assert files() == before
    with saved_session(old) as session:
        session.resume()
    assert [format_of(each) for each in (old, *backups(old).values())] == [2, 2]
    assert look_at(old)[1].state == state
    spoil(old, "lifejacket")
    with pytest.raises(BadInput, match="not as it was written"):
        look_at(old)


def test_an_upgrade_keeps_what_is_personal_and_one_that_is_cut_short_changes_nothing(old, monkeypatch, tmp_path):
    path = old.with_stem("hearts")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(tables._FIRST_TABLES[2])
        database.execute("INSERT INTO personal VALUES ('phone', 'Ana', x'01')")
    before, saved = path.read_bytes(), read_save(path)

    def half_way(database, contents):
        def crash(*_):
            for each in path.parent.glob("hearts.sqlite*"):
                shutil.copy(each, tmp_path)
            raise OSError(28, "No space left on device")

        database.execute("PRAGMA cache_size = 1")  # So that pages reach the file before the commit.
        with closing(connect(None)) as fresh:
            tables.store(fresh, contents)
            fresh.backup(database, pages=fresh.execute("PRAGMA page_count").fetchone()[0] - 1, progress=crash)

    with closing(Journal(path)) as journal:
        with monkeypatch.context() as patch, pytest.raises(NotSaved):  # noqa: PT012
            patch.setattr(tables, "upgrade", half_way)
            journal.write({len(saved.entries): Entry()})
        assert (path.read_bytes(), read_save(tmp_path / path.name)) == (before, saved)
        journal.write({len(saved.entries): Entry()})
        assert (journal.read().entries[:-1], journal.kept("phone")) == (saved.entries, {"Ana": b"\1"})


def test_every_connection_flushes_the_drive(duel):
    with closing(connect(duel.session.journal.path)) as database:
        assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 3]
