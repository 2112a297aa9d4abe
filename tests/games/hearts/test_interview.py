"""From an empty start to the first Duel."""

import pytest

from rules.hearts.sheet import Stats
from tests.playing import Game, table


def practice(*lines, **changes):
    return Game(None, mode="duel", source="microphone", **changes).hear(*lines)


def test_one_yes_starts_a_duel_against_an_invented_opponent():
    game = practice("Yes.")
    you, opponent = game.state["duellists"]
    assert (game.state["phase"], game.state["control"], game.session.state.fate.original) == ("duel", you, you)
    assert game.view.npcs[opponent].deck in game.said


def test_another_character_can_be_asked_for_or_named():
    assert practice("Another.", "Yes.").state["control"] != practice("Yes.").state["control"]
    assert practice("I'll be Wilma.").state["control"] == "Wilma"


def test_a_character_is_made_in_a_few_questions_and_an_answer_can_be_taken_back():
    game = practice(
        "I want to make my own.", "My name is Zed.", "Go back.", "Call me Zoë.", "It's Cursed soup.", "Trap Card"
    )
    assert game.hear("Bananas.").outcome == "refused"
    game.hear("Luck.", "Um, skill, then heart.", "Shadow game.", "The first one.", "Surprise me.")
    sheet = game.view.pcs["Zoë"]
    assert (sheet.deck, sheet.favourite_card, sheet.special, sheet.finisher) == (
        "cursed soup",
        "Trap Card",
        "Shadow Game",
        "Take a Chance",
    )
    assert sheet.stats == Stats(luck=2, skill=1, heart=0, money=-1)


@pytest.mark.parametrize("seed", range(5))
def test_every_question_takes_surprise_me(seed):
    assert practice("Make my own.", *["Surprise me."] * 7, seed=seed).state["phase"] == "duel"


def test_two_people_practise_against_each_other_and_either_may_be_fated():
    games = [practice("Two players.", "Yes.", "Yes.", seed=seed) for seed in range(8)]
    assert all(set(game.state["duellists"]) == set(game.view.pcs) for game in games)
    assert {game.state["duellists"].index(game.session.state.fate.original) for game in games} == {0, 1}


def test_a_table_file_is_asked_only_what_the_rules_need():
    sheet = {key: value for key, value in table("practice")["characters"][0].items() if key not in ("special", "deck")}
    game = Game(characters=[sheet])
    assert "Mira's Special Move?" in game.said
    assert (
        game.hear("Mira: My friends are my power.").state["characters"]["Mira"]["special"] == "My Friends Are My Power"
    )


@pytest.mark.parametrize("line", ["One.", "Facilitator, one.", "Just one."])
def test_one_is_the_first_stat_on_offer_and_not_money(line):
    game = Game(None, mode="duel", game="hearts", source="keyboard").hear("Make my own.", "Zed.", "Crabs.", "Big Crab.")
    assert "Skill, Luck or Money" in game.hear(line).said
