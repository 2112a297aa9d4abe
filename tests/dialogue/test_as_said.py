"""A sign is never dropped, a late answer is no card, and an announcement can't be unheard."""

import pytest

from tests.games.decade.party import Party
from tests.playing import Game

ROLL = "Mira: Facilitator, time to duel with Skill."


@pytest.mark.parametrize("number", ["-2", "\N{MINUS SIGN}2", "\N{EN DASH}2", "minus two", "negative 2", "-two"])
@pytest.mark.parametrize(
    ("start", "line"),
    [
        (lambda: Game("carnival"), "Mira: Facilitator, set Mira's Drive to {}."),
        (lambda: Game("carnival"), "Mira: Facilitator, set Kai's life points to {}."),
        (lambda: Game("carnival").hear(ROLL), "Mira: I rolled {} and four."),
        (lambda: Game("carnival").hear(ROLL), "Mira: Facilitator, {} and four."),
        (lambda: Game("carnival").hear(ROLL, "Mira: I rolled three and four."), "Mira: I spend {} Drive."),
        (lambda: Party().in_scene(), "Mark: Challenge Iris, {} cards."),
        (lambda: Party().in_scene().hear("Mark: Challenge Iris!"), "Mark: {}."),
        (lambda: Party().in_scene(), "Jane: Facilitator, make the hour {} minutes."),
        (lambda: Party().at_resolutions(), "Mark: Facilitator, {} points: I win."),
    ],
)
def test_a_negative_number_is_refused_with_the_reason(start, line, number):
    game = start()
    state, question = game.state, game.session.history.question
    assert "can't be negative" in game.hear(line.format(number)).said
    assert (game.outcome, game.state, game.session.history.question) == ("refused", state, question)


@pytest.mark.parametrize("dice", ["3-4", "3 - 4", "3\N{EN DASH}4", "three and four minus one", "3 and 4, -1"])
def test_other_dashes_and_a_stat_after_the_dice_are_no_signs(dice):
    command = Game("carnival").hear(ROLL, f"Mira: I rolled {dice}.").commands[0]
    assert (command["first"], command["second"]) == (3, 4)


@pytest.mark.parametrize("line", ["Challenge Iris - 2 cards.", "Challenge Iris—2 cards."])
def test_a_dash_may_stand_for_a_comma(line):
    assert Party().in_scene().hear(f"Mark: {line}").state["challenge"]["bid"] == 2


def test_neither_a_correction_nor_narration_loses_a_sign():
    game = Game("carnival").hear("Mira: Facilitator, set Mira's Drive to 2.", "Mira: No, -3.")
    assert game.drive("Mira") == 2
    assert "500" not in game.hear("Mira: I'm down to -500 life points.", "Facilitator, what's on the field?").said


def field_after(line):
    game = Game().hear(ROLL, "Mira: I rolled six and six.", f"Mira: {line}")
    return [change["card"] for change in game.reply.entry.gist.get("field", ())], game.said


@pytest.mark.parametrize(
    "line",
    [
        *("Yes Please", "No Thanks", "Skill", "Thank You", "Nice Try!", "Take That!", "Good Luck, Baron."),
        *("Saving Drive for later.", "Actually No Drive this time.", "I activate Shadow Game and laugh."),
    ],
)
def test_answers_game_terms_and_openers_are_no_cards(line):
    assert field_after(line)[0] == []


@pytest.mark.parametrize("line", ["No Drive, thanks.", "I'll Keep My Drive"])
def test_a_late_answer_is_told_that_the_roll_is_settled(line):
    assert field_after(line) == ([], "That roll is already settled.")


@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("Suddenly Pancake Dragon attacks!", "Pancake Dragon"),
        ("Big Otter attacks.", "Big Otter"),
        ("I summon Dragon Heart.", "Dragon Heart"),
        ("No Drive needed, since the Money Golem holds.", "Money Golem"),
    ],
)
def test_real_cards_are_still_found(line, card):
    assert field_after(line)[0] == [card]


@pytest.mark.parametrize("undo", ["Facilitator, undo.", "Facilitator, undo, and time to duel with Skill."])
def test_undoing_an_announcement_says_that_the_winner_has_been_heard(undo):
    game = Game("carnival").hear("Mira: Facilitator, call the duel.", f"Mira: {undo}")
    assert "the winner has been heard" in game.said
    assert game.state["announced"] is None


def test_so_does_undoing_what_set_one_off_but_not_what_came_after():
    game = Game("carnival").hear("Facilitator, set Mira's Drive to 0.", "Facilitator, set Kai's Drive to 0.")
    game.hear("Facilitator, set Sol's Drive to 0.")
    assert game.state["announced"]
    assert "heard" not in game.hear("Facilitator, talk less.", "Facilitator, undo.").said
    assert "heard" in game.hear("Facilitator, undo.").said
