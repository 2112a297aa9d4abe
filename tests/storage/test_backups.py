"""Backups, and the commands that restore, rename and delete."""

import io
import json
from contextlib import closing

import pytest

from agent.app.saves import delete_game, list_games, look_at, rename_game, restore_game
from agent.app.sessions import saved_session
from agent.storage.backups import backups
from agent.storage.errors import BadInput
from agent.storage.journal import Journal
from agent.storage.saves import backup_folder, find_save, home, lost_saves, new_save, saves
from tests.games.decade.party import Party
from tests.playing import Game

FINISH = ("Facilitator, call the duel.", "Mira: Facilitator, finishing move.", "Mira: I rolled six and six.")
NEXT_YEAR = "Facilitator, next year."


def files():
    return {path: path.read_bytes() for path in home().glob("**/*") if path.is_file() and path.suffix != ".lock"}


def is_on_disk(words):
    return any(words.encode() in data for data in files().values())


def state(path):
    game, history, _ = look_at(path)
    return game.rules.public(history.state)


@pytest.fixture
def cup():
    """A tournament in its second Duel."""
    game = Game("carnival", path=new_save("Mr. Cup", "")).hear(*FINISH, "Facilitator, next duel.")
    game.session.journal.close()
    return game.session.journal.path


@pytest.fixture
def party():
    party = Party(path=new_save("party", "")).started().hear("Jane: Facilitator, skip to midnight.")
    party.hear(*(f"{name}: I kiss nobody." for name in party.state["players"]))
    with closing(party.session.journal):
        yield party


def test_each_year_is_backed_up_as_it_ends(party):
    path = party.session.journal.path
    assert not backups(path)
    second = party.hear(NEXT_YEAR).state
    party.through_an_empty_year()
    assert list(backups(path)) == ["year-1", "year-2"]
    assert state(backups(path)["year-1"]) == second


def test_a_backup_that_a_kill_prevented_is_made_on_resuming(party):
    path = party.hear(NEXT_YEAR).session.journal.path
    backups(path)["year-1"].unlink()
    party.session.resume()
    assert state(backups(path)["year-1"]) == party.state


def test_a_backup_that_cannot_be_made_is_announced_and_play_goes_on(party):
    backup_folder(party.session.journal.path).touch()
    assert "couldn't make its backup" in party.hear(NEXT_YEAR).said
    assert state(party.session.journal.path)["year"] == 2


@pytest.mark.parametrize("since", [[], ["Jane: I pick up four cards."]])
@pytest.mark.parametrize("line", ["Mark: I eat wasps.", "Mark: Facilitator, fact about Iris: she eats wasps."])
def test_forgotten_words_leave_the_backups(party, line, since):
    path = party.hear(line, NEXT_YEAR, *since).session.journal.path
    assert b"wasps" in backups(path)["year-1"].read_bytes()
    (backup_folder(path) / "year-1.partial").write_text("wasps, when a kill stopped a backup")
    party.hear("Forget that.")
    assert not is_on_disk("wasps")
    assert state(backups(path)["year-1"])["players"]["Jane"]["hand"] == 0


@pytest.mark.parametrize("since", [[], ["Jane: I pick up four cards."]])
def test_the_x_card_reaches_the_backups(party, since):
    party.hear("Mark: Facilitator, fact about Iris: she eats wasps.", NEXT_YEAR, *since, "X-card.")
    assert not is_on_disk("wasps")


def test_struck_talk_stays_struck_in_a_backup(party):
    party.hear("Mark: I eat wasps.", NEXT_YEAR, "Jane: I pick up four cards.", "X-card.")
    _, history, _ = look_at(backups(party.session.journal.path)["year-1"])
    assert "wasps" not in str([list(history.told()), history.story])


def test_a_damaged_backup_cannot_keep_forgotten_words(party):
    path = party.hear("Mark: I eat wasps.", NEXT_YEAR, "Jane: I pick up four cards.").session.journal.path
    backup = backups(path)["year-1"]
    backup.write_bytes(b"x" * 100 + backup.read_bytes()[100:])
    assert party.hear("Forget that.").outcome == "applied"
    assert not is_on_disk("wasps")


def test_nothing_personal_is_backed_up(party):
    party.session.journal.keep("voiceprint", "Iris", b"her voice")
    assert backups(party.hear(NEXT_YEAR).session.journal.path)
    party.session.journal.keep("voiceprint", "Iris", None)
    assert not is_on_disk("her voice")


def test_restoring_makes_a_new_game_and_changes_nothing_else(cup, capsys):
    before = files()
    restore_game("mr. cup", None, None, True)
    restore_game("mr. cup", "duel-1", None, True)
    restore_game("mr. cup", "1", None, True)
    names = [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()]
    assert names == ["duel-1", "Mr. Cup-duel-1", "Mr. Cup-duel-1-2"]
    assert before.items() < files().items()
    with saved_session(find_save("Mr. Cup-duel-1")) as session:
        session.resume()
        assert (session.public()["phase"], session.public()["results"]) == ("between", ["Mira"])
    with pytest.raises(BadInput, match="exists already"):
        restore_game("Mr. Cup", "1", "Mr. Cup", False)
    with pytest.raises(BadInput, match="It has: duel-1"):
        restore_game("Mr. Cup", "../Mr. Cup", None, False)


def test_a_damaged_save_points_to_its_backup(cup):
    cup.write_bytes(b"rubbish" * 99)
    with pytest.raises(BadInput, match=r'after duel 1: Between Duels.* sparechair repair "Mr\. Cup"'):
        look_at(cup)
    restore_game("Mr. Cup", "duel-1", "again", False)
    assert (state(find_save("again"))["results"], cup.read_bytes()) == (["Mira"], b"rubbish" * 99)


def test_backups_outlast_their_save_and_a_new_game_of_its_name(cup, capsys):
    cup.unlink()
    list_games(False)
    assert "has gone, but it has backups" in capsys.readouterr().err
    restore_game("Mr. Cup", "duel-1", "Mr. Cup", False)
    assert (state(cup)["results"], list(lost_saves())) == (["Mira"], ["Mr. Cup-2"])
    delete_game("Mr. Cup-2", True, False)
    assert list(files()) == [cup]


@pytest.mark.parametrize("name", ["The Cup", "MR. CUP"])
def test_a_renamed_game_takes_its_backups_along(cup, name):
    before = sorted(files().values())
    rename_game("Mr. Cup", name, False)
    assert (list(saves()), list(backups(find_save(name)))) == ([name], ["duel-1"])
    assert sorted(files().values()) == before


def test_renaming_can_neither_overwrite_nor_leave_the_folder(cup):
    new_save("other", "").touch()
    before = files()
    for name in ("OTHER", "../escape", "a\\b", "", "nul"):
        with pytest.raises(BadInput):
            rename_game("Mr. Cup", name, False)
    assert files() == before


def test_a_game_in_play_is_neither_renamed_nor_deleted(cup):
    before = files()
    with closing(Journal(cup)):
        with pytest.raises(BadInput, match="another window"):
            rename_game("Mr. Cup", "new", False)
        with pytest.raises(BadInput, match="another window"):
            delete_game("Mr. Cup", True, False)
    assert files() == before


def test_deleting_needs_a_yes_and_leaves_nothing(cup, monkeypatch):
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO("\ny\n"))
    with pytest.raises(BadInput, match="--yes"):
        delete_game("Mr. Cup", False, False)
    keyboard.isatty = lambda: True
    delete_game("Mr. Cup", False, False)
    assert len(files()) == 2
    delete_game("Mr. Cup", False, False)
    assert not list(cup.parent.iterdir())
