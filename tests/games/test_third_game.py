"""What a game gets for nothing. Lanterns has rules, two intents and a few lines, and is named only in the registry."""

import sys

import pytest

from agent.app.menu import choices
from agent.cli.app import application
from agent.cli.games import menu_entries
from agent.dialogue.intent import handlers_in
from agent.games.registry import PACKAGES
from agent.session.offered_buttons import offered
from agent.session.players.support import PlayerSupport
from agent.session.speech_hints import hint, near_misses
from agent.storage.entries import Heard
from agent.ui.web import rendering
from tests.aloud import aloud
from tests.games.lanterns.game import Lanterns, move
from tests.playing import Game
from tests.released.program import NO_MODELS, records, run

SEATED = {"game": "lanterns", "players": [{"name": "Ana"}, {"name": "Ben"}]}


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(PACKAGES, "lanterns", "tests.games.lanterns")
    monkeypatch.setattr("agent.cli.app.app", application())


def test_it_has_a_command_an_interview_a_save_and_an_export(tmp_path):
    lines = ["Ana and Ben.", "Ana: I wish for an early spring.", "Ben: It has been a long winter, hasn't it?"]
    played = records("lanterns", "--typed", "--save", "eve", *NO_MODELS, lines=lines)
    assert [each["outcome"] for each in played] == ["cue", "applied", "applied", "talk"]
    resumed = records("resume", "eve", "--typed", *NO_MODELS, lines=["I pass."])
    assert resumed[0]["said"] == ["Welcome back.", "Ben, what do you wish for?"]
    assert resumed[1]["state"] == {"phase": "play", "turn": "Ana", "wishes": ["an early spring"]}
    assert run("export", "eve", "--to", tmp_path).returncode == 0
    kept = [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()]
    assert len(kept) > 1
    assert all("a long winter" in text for text in kept)
    assert "A game of Lanterns" in [each.title for each in choices(menu_entries())]


def test_loose_speech_compound_lines_corrections_and_undo():
    game = Game(None, source="microphone", **SEATED)
    assert game.hear("Um, the solitator, I wish for snow.").said == "Ana's lantern goes up. Ben, what do you wish for?"
    assert game.hear("Ana passes.").outcome == "refused"
    assert game.hear("Facilitator, Ben passes and Ana passes.").view.turns == 3
    assert game.hear("Facilitator, undo.").view.turns == 1
    assert game.hear("Facilitator, undo.").state["wishes"] == []


def test_a_table_file_is_checked_and_its_topics_are_kept():
    assert "spiders" in Game(None, **SEATED, avoid=["spiders"]).hear("Facilitator, what are we avoiding?").said
    for names, fault in (("Ana Ben Cy Di Ed", "room for 4"), ("Ana ana", "same name")):
        with pytest.raises(ValueError, match=fault):
            Game(None, game="lanterns", players=[{"name": name} for name in names.split()])


def test_speech_recognition_is_told_what_to_expect():
    session = Game(None, source="microphone", **SEATED).session
    assert hint(session) == "Ana, Ben, Facilitator. Pause the game. X-card. I pass."
    assert "I pass." in near_misses(session, "I parsed a.")
    assert (PlayerSupport(session).is_command("I pass."), PlayerSupport(session).is_command("I wish for")) == (
        True,
        False,
    )


@pytest.mark.parametrize("asking", ["X-card.", "Ana: Forget that."])
def test_struck_words_leave_the_game_and_the_save(tmp_path, asking):
    game = Game(None, path=(path := tmp_path / "eve.sqlite"), **SEATED).hear("Ana: I wish for a quorblat.")
    assert b"quorblat" in b"".join(each.read_bytes() for each in tmp_path.glob("eve.*"))
    assert game.hear(asking).state["wishes"] == [""]
    game.session.journal.close()
    assert b"quorblat" not in path.read_bytes()


def test_it_has_buttons_and_a_board_and_a_phone_acts_only_for_its_player():
    game = Game(None, **SEATED)
    session, (hang, passing) = game.session, offered(game.session, "Ana")
    assert (hang.label, passing.label, offered(session, "Ben")) == ("Hang a lantern", "Pass", [])
    assert session.hear(Heard(text="Ana passes.", speaker="Ben", seat="Ben")).entry.outcome == "refused"
    says, intent = hang.pressed({"text": ["calm seas"]})
    session.press(Heard(text=says, speaker="Ana", source="keyboard", page=True), intent)
    values = session.game.display(session.transaction(), None) | {"player": None, "public_state": session.public}
    assert "calm seas" in rendering.region("lanterns", "stage", values)


def test_a_game_that_lacks_a_handler_that_every_game_needs_says_so_at_once():
    with pytest.raises(TypeError, match="no handler for Where, Help, Avoid, Declined"):
        type("Unfinished", (Lanterns,), {"handlers": handlers_in(move)})()


@pytest.mark.real
@pytest.mark.live
def test_it_is_played_aloud():
    with aloud("lanterns", "--llm", "off", command=(sys.executable, "-m", "tests.games.lanterns")) as table:
        table.say("Facilitator, Robert and Linda.", until="what do you wish for")
        table.say("Facilitator, I wish for snow.", until="lantern goes up")
        table.listen_for("lantern goes up")
