"""What Hearts' table form promises, and what is said as it starts the game."""

import pytest

from agent.app.shelf import _part
from agent.refusals import FieldFaults
from tests.ui.web.setting_up import Lobby, started

THREE = ("Ana", "Ben", "Cy")


def test_a_count_of_duels_that_leaves_someone_out_is_warned_of_and_its_raising_is_said():
    def hint(lobby):
        buttons = lobby.session.game.buttons(lobby.session.transaction(), None)
        return next(field.hint for button in buttons for field in button.fields if field.slot == "duel_count")

    assert ["at least 3" in hint(Lobby("hearts", *THREE[:count])) for count in (1, 2, 3)] == [False, True, True]
    assert "There will be 3 Duels" in started("hearts", *THREE, duel_count=1).said
    assert "There will be" not in started("hearts", *THREE, duel_count=3).said


def test_the_opening_introduces_everyone_however_much_of_their_sheet_was_dealt():
    ready = {"ready_made": "Wilma", "rivals_here": ["Ben"], "friends_here": ["Cy"]}
    said = started("hearts", *THREE, sheets={"Ana": ready}, venue="a night train").said
    assert [f"{player} is " in said for player in THREE] == [True] * 3
    assert "The venue: a night train." in said


def test_a_practice_has_a_box_for_each_free_seat_and_loses_no_name():
    assert Lobby("duel").start(name="Noor", second_name="Jack").view.setup.characters[1].player == "Jack"
    for typed in ("Noor", "jack"):  # before Jack was added
        game = Lobby("duel", "Jack").send("Jack").start(name=typed)
        assert {sheet.player for sheet in game.view.present} == {"Jack", typed.title()}
    with pytest.raises(FieldFaults, match="duel each other"):
        Lobby("duel").start(name="Noor", second_name="Jack", opponent="Fang")


def test_a_player_with_no_phone_is_told_where_their_form_is_and_is_ready_once_they_accept_a_duellist():
    def pair():
        return Lobby("duel").hear("two players").join("Jack").join("Noor").send("Noor")

    assert 'For Jack, press "Fill in"' in pair().start().said
    assert pair().hear("yes").start().state["phase"] == "duel"


def test_the_home_page_lists_every_duellist_of_each_player():
    game = started("hearts", "Ana", "Ben")
    first, second = game.view.played_by("Ana")
    assert _part("Ana", game.session.game.names(game.session.state)) == f"Ana as {first} and {second}"
