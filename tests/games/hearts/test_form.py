"""What Hearts' table form promises, and what is said as it starts the game."""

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
