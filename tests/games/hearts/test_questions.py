"""Questions about the game in progress, and the commands that own words can leave half filled."""

import pytest

from agent.games.hearts import intents as i
from tests.dialogue.moments import at
from tests.playing import Game, table


def between_duels(finisher="Take a Chance"):
    characters = [each | {"finisher": finisher} for each in table("carnival")["characters"]]
    game = Game("carnival", characters=characters).hear("Facilitator, call the duel.")
    winner = game.view.duel.announced
    game.hear(f"{winner}: Finishing move.", f"{winner}: I rolled six and six.", f"{winner}: Done.")
    assert game.view.phase == "between"
    return game


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who is playing whom?", "Ana is Mira, Ben is Kai and Cyrus is Sol. I play Baron Vex"),
        ("what is my best stat?", "Best stat: Money."),
        ("who is up next?", "Yet to duel: Sol."),
        ("what has happened so far?", "the prize is one wish"),
        ("what has happened so far?", "Now Mira and Kai are duelling"),
        ("what are my life points?", "I've heard no life points"),
        ("whose turn is it?", "Over to Mira."),
        ("what is my drive?", "Kai has"),
    ],
)
def test_a_question_is_answered(question, answer):
    game = at("carnival").hear(f"Ben: Facilitator, {question}")
    assert game.outcome == "answered"
    assert answer in game.said
    assert "doomsday" not in game.said


def test_the_turn_goes_to_whoever_did_not_play_last():
    assert "Over to Kai." in at("carnival").hear("Ana: I summon a waffle.", "Facilitator, whose turn is it?").said


@pytest.mark.parametrize("speaker", ["Ana", "Ben", "Cyrus"])
def test_ideas_are_made_of_the_tables_names(speaker):
    for game in (at("carnival"), between_duels()):
        names = [word for each in game.view.cast.values() for word in (each.name, each.favourite_card)]
        ideas = {game.hear(f"{speaker}: Facilitator, give me an idea.").said for _ in range(3)}
        assert len(ideas) == 3
        assert all(any(name in idea for name in names) for idea in ideas)


@pytest.mark.parametrize("who", [None, "me"])
def test_nobody_named_is_the_speaker(who):
    assert at("carnival").mean("Ben", i.SetDrive(who=who, amount=4)).drive("Kai") == 4
    assert at("carnival").mean("Ben", i.SetControl(who=who)).view.duel.control == "Kai"
    assert at("carnival").mean("Cyrus", i.Leave(who=who)).view.away == ("Sol",)


def test_what_is_missing_is_asked_for():
    assert at("carnival").mean("Ben", i.SetDrive()).hear("Ben: Four.").drive("Kai") == 4
    assert at("carnival").mean("Cyrus", i.SetControl()).hear("Cyrus: Kai.").view.duel.control == "Kai"
    assert at("carnival").mean(None, i.Leave()).hear("Cyrus.").view.away == ("Sol",)
    for intent in (i.Swap(), i.ChangeMove()):
        assert at("carnival").mean("Ben", intent).outcome == "refused"


def test_growth_is_asked_for_a_piece_at_a_time():
    game, name = between_duels(), "Mira"
    was = game.view.pcs[name].stats
    game.mean(name, i.Swap()).hear(f"{name}: Heart.", f"{name}: Luck.")
    assert game.view.pcs[name].stats == was.swapped("Heart", "Luck")
    game = between_duels("My Heart Will Lead the Way").mean(name, i.ChangeMove()).hear(f"{name}: Take a Chance.")
    assert game.view.pcs[name].finisher == "Take a Chance"


def test_a_late_done_is_no_answer_to_a_question_of_flavour():
    game = Game("carnival", characters=[each | {"song": ""} for each in table("carnival")["characters"]])
    assert "finishing song" in game.hear("Facilitator, call the duel.").said
    assert game.hear("Ana: Done.").view.pcs["Mira"].song == ""
    assert game.hear("Ana: Syrup Thunder.").view.pcs["Mira"].song == "Syrup Thunder"
