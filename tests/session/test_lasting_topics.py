"""Going back never lifts a topic that someone ruled out, unless that is the very move taken back."""

import pytest

from tests.games.decade.party import Party
from tests.playing import Game

ADD, UNDO = "Facilitator, add dentists to the topics to avoid.", "Facilitator, undo."


def avoided(game):
    return "dentists" in game.session.transaction().avoid


def drive(game):
    return game.session.public()["characters"]["Kai"]["drive"]


@pytest.mark.parametrize("last", [UNDO, "Facilitator, undo, and give control to Kai."])
def test_a_run_of_undos_passes_over_it(last):
    game = Game("carnival")
    before, moves = drive(game), [f"Facilitator, set Kai's Drive to {number}." for number in (5, 6, 7)]
    game.hear(moves[0], moves[1], ADD, moves[2], UNDO, UNDO)
    assert (drive(game), avoided(game)) == (5, True)
    assert (drive(game.hear(last)), avoided(game)) == (before, True)


def test_in_decade_too():
    party = Party().in_scene()
    party.hear("Mark: End scene.", ADD, "Mark: I discard Envy and Fear.", UNDO, UNDO)
    assert (party.session.public()["phase"], avoided(party)) == ("scene", True)


def test_one_that_was_misheard_can_be_taken_straight_back():
    assert not avoided(Game("carnival").hear(ADD, "Kai: No, not that.", UNDO))


def test_a_request_to_go_further_back_without_the_address_word_is_not_met_with_silence():
    party = Party().in_scene().hear("Mark: I burned the logbook.", "X-card.")
    assert "further back" in party.hear("Iris: Can we take out the bit before that too?").said
    assert not party.hear("Iris: Does anyone want some tea?").said
