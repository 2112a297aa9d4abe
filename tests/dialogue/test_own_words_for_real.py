"""With the shipped reader: what the manual promises, and what must hold after any tuning."""

import pytest

from tests.dialogue.moments import at
from tests.playing import Game

pytestmark = [pytest.mark.real, pytest.mark.usefixtures("with_readers")]


@pytest.mark.parametrize(
    ("moment", "plain", "own"),
    [
        ("party", "Mark: I stake Envy.", "Mark: ooh, right, I reckon I'll go with Envy this time"),
        ("party", "Mark: I pass.", "Mark: I've got nothing, someone else take this one"),
        ("staked", "Mark: I invite Iris.", "Mark: I'd like to drag Iris into this with me"),
        ("invited", "Iris: I join.", "Iris: oh, why not, count me in"),
        ("invited", "Iris: I decline.", "Iris: I'd sooner sit this one out, thanks"),
        ("joined", "Iris: I stake Anger and Love.", "Iris: put me down for Anger, and Love as well"),
        ("challenged", "Iris: I yield.", "Iris: ugh, alright, you win"),
        ("challenged", "Iris: I counter with three.", "Iris: not a chance, I'll go up to three"),
        ("claims", "Mark: I claim Envy.", "Mark: I think I earned that Envy"),
        ("midnight", "Jane: I kiss Raoul.", "Jane: I'm going to plant one on Raoul"),
        ("rolling", "I rolled six and five.", "oh nice, that's a six, and the other one's a five"),
        ("rolled", "No Drive.", "I'll just leave it as it is"),
    ],
)
def test_own_words_do_what_the_plain_phrase_does(moment, plain, own):
    wanted = at(moment).hear(plain).commands
    assert wanted
    assert at(moment).hear(own).commands == wanted


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("party", "Mark: has anyone seen my other sock"),
        ("invited", "Iris: hang on, the cat's on the table again"),
        ("challenged", "Iris: you always do this to me at game night"),
        ("scene", "Mark: I challenge you to find a worse painter."),
        ("scene", "Iris: Fine, have the flat. I never liked it."),
        ("scene", "Iris: What time is it? The last train goes at one."),
    ],
)
def test_chatter_and_acting_are_left_alone(moment, line):
    game = at(moment).hear(line)
    assert (game.outcome, game.said) == ("talk", "")


@pytest.mark.parametrize(
    "line",
    [
        "What if I challenged?",
        "If he leaves, I end the scene.",
        "Facilitator, did I end the scene?",
        "Facilitator, don't end the scene.",
        "Facilitator, I was going to end the scene.",
        "She said, Facilitator, end the scene.",
        "Facilitator, end the scene. No, wait.",
    ],
)
def test_a_move_that_is_only_mentioned_changes_nothing(line):
    assert at("scene").hear(f"Mark: {line}").commands == []


@pytest.mark.parametrize("line", ["help", "what now?", "I don't understand"])
@pytest.mark.parametrize(("moment", "needed"), [("challenged", "yield"), ("claims", "claim")])
def test_a_bare_plea_for_help_gets_what_is_needed(moment, needed, line):
    game = at(moment).hear(f"Iris: {line}")
    assert (game.outcome, needed in game.said.lower()) == ("answered", True)


def test_it_says_again_what_it_just_said():
    game = at("party").hear("Mark: I stake Envy.")
    assert game.said in game.hear("Iris: what did you just say?").said


@pytest.mark.parametrize(
    ("moment", "question", "answer"),
    [
        ("scene", "am I allowed to challenge when I'm only watching?", "Anyone"),
        ("scene", "remind me which cards are riding on this scene", "Envy"),
        ("challenged", "what happens if I counter with four?", "bid"),
        ("duel", "say I end up with an eight, what then?", "partial"),
    ],
)
def test_a_question_is_answered_and_changes_nothing(moment, question, answer):
    game = at(moment)
    game.hear(("" if moment == "duel" else "Iris: ") + f"Facilitator, {question}")
    assert (game.outcome, game.commands) == ("answered", [])
    assert answer in game.said


@pytest.mark.parametrize(
    ("moment", "line", "done"),
    [
        ("party", "Mark: Facilitator, I can't see, read me my cards", "whisper"),
        ("party", "Mark: Facilitator, I can't hold cards", "I'll hold the cards"),
        ("rolling", "Facilitator, I can't pick up dice, can you roll for me?", "I'll roll from now on"),
    ],
)
def test_access_is_asked_for_in_ordinary_words(moment, line, done):
    game = at(moment).hear(line)
    assert game.outcome != "refused"
    assert done in game.said
    assert "laptop" not in game.said


def test_asking_for_a_minute_in_set_up_is_no_pause():
    game = Game(None, mode="hearts").hear("No.", "No.", "Ana, Ben and Cy.", "Make our own.")
    assert game.hear("Ben: Hang on, give us a minute").said.startswith("Take your time")


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("For number three I went with the ladder.", "talk"),
        ("For four I had the stapler.", "talk"),
        ("Five, yep.", "talk"),
        ("I'll grab my cards then.", "asked"),
        ("I'll take six.", "asked"),
    ],
)
def test_an_unknown_voice_amid_the_tables_talk_must_be_plain(line, outcome):
    assert Game("lighthouse", source="microphone").hear("Lovely weather.", line).outcome == outcome
