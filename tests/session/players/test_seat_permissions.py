"""What is typed on a player's phone acts for that player alone."""

import pytest

from tests.games.decade.party import Party
from tests.playing import Game
from tests.session.players.seated import Seated


def hearts(*lines):
    return Seated(Game("carnival").hear(*lines))


def decade(*lines):
    return Seated(Party().hear(*lines))


def started(*lines):
    return Seated(Party().started().hear(*lines))


STRIKE = "Facilitator, strike the fact about Mark: dyes his hair."


@pytest.mark.parametrize(
    ("table", "earlier", "line", "other", "owner"),
    [
        (hearts, (), "Set Kai's Drive to three.", "Ana", "Ben"),
        (hearts, (), "Facilitator, change Kai's deck to dragons.", "Ana", "Ben"),
        (hearts, (), "Facilitator, set Kai's stats to Heart, Skill, Luck, Money.", "Ana", "Ben"),
        (hearts, ("Facilitator, Cyrus leaves the game.",), "Facilitator, Cyrus joins the game.", "Ana", "Cyrus"),
        (decade, (), "Facilitator, Mark's character is called Adam.", "Iris", "Mark"),
        (decade, (), "Facilitator, make Iris the Host.", "Iris", "Jane"),
        (decade, ("Jane: Facilitator, start the party with Mark.",), "Yes.", "Iris", "Jane"),
        (started, (f"Iris: {STRIKE}",), "Yes.", "Iris", "Mark"),
        (started, ("Facilitator, Mark has to leave.",), "Facilitator, Mark is back.", "Iris", "Mark"),
        (started, ("Facilitator, Mark has to leave.",), "Facilitator, add a player called Mark.", "Iris", "Mark"),
    ],
)
def test_only_a_players_own_phone_overrules_what_is_theirs(table, earlier, line, other, owner):
    seated = table(*earlier)
    before = seated.game.view
    assert seated.type(line, seat=other) == f"This seat is {other}'s, and can't act for {owner}."
    assert seated.game.view == before
    seated.type(line, seat=owner)
    assert (seated.game.outcome, seated.game.view != before) == ("applied", True)


def test_control_is_for_the_table_to_hand_out():
    seated = hearts()
    waiting = seated.game.view.duel.opponent(seated.game.state["control"])
    assert "whole table" in seated.type(f"Facilitator, give control to {waiting}.", seat="Ana")
    seated.type(f"Facilitator, give control to {waiting}.")
    assert seated.game.state["control"] == waiting


def test_a_phone_cannot_turn_down_what_another_was_asked_to_confirm():
    seated = decade("Jane: Facilitator, start the party with Mark.")
    assert "can't act for Jane" in seated.type("No.", seat="Iris")
    assert seated.game.session.history.question.means == "start_party"


def test_consent_to_a_voiceprint_is_each_players_own():
    seated = decade()
    assert "Mark, may I keep" in seated.say("Facilitator, learn Mark's voice.")
    assert [seated.type(line, seat="Iris") for line in ("Yes.", "No.", "Skip him.")] == ["", "", ""]
    assert "Mark, in two or three sentences" in seated.type("Yes.", seat="Mark")


def test_a_phone_that_names_anothers_voice_deletes_nobodys():
    seated = decade().enrolled("Mark", "Iris")
    assert "can't act for Mark" in seated.type("Facilitator, forget Mark's voice.", seat="Iris")
    assert seated.support.voices.names == ("Mark", "Iris")
    assert seated.type("Facilitator, forget my voice.", seat="Iris") == "Deleted from the save: Iris."
