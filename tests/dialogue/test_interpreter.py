"""When speech counts, and who is taken to have said it."""

import pytest

from tests.playing import Game


@pytest.mark.parametrize(
    "line",
    [
        "Mira: Yes.",
        "Mira: Three and four.",
        "Mira: I rolled three and four.",
        "Mira: Where are we?",
        "Kai: Your move, Mira.",
        "Waiter: Facilitator, call the duel.",
    ],
)
def test_talk_changes_nothing_and_gets_no_reply(line):
    game = Game("carnival")
    before = game.state
    assert (game.hear(line).outcome, game.said, game.state) == ("talk", "", before)


def test_a_whole_phrase_needs_no_address_and_is_refused_with_the_reason():
    game = Game("carnival").hear("Mira: You activated my trap card!")
    assert (game.outcome, "already has control" in game.said) == ("refused", True)
    assert game.hear("Kai: You activated my trap card!").state["control"] == "Kai"


def test_a_phrase_inside_narration_is_offered_to_its_speaker_and_lapses():
    line = "Kai: I knew you would do that. You activated my trap card!"
    game = Game("carnival").hear(line)
    assert (game.outcome, game.state["control"]) == ("asked", "Mira")
    assert game.hear("Sol: Yes.").outcome == "talk"
    assert game.hear("Kai: Yes.").state["control"] == "Kai"
    assert Game("carnival").hear(line, "Kai: Hm, nice.", "Sol: Tea?", "Kai: Yes.").state["control"] == "Mira"


def test_a_doubtful_command_is_asked_about_and_no_drops_it():
    game = Game("carnival").hear("Kai: Facilitator, trap quad.")
    assert (game.outcome, game.said) == ("asked", "A Trap Card?")
    assert game.hear("Kai: No.", "Kai: Yes.").state["control"] == "Mira"


def test_TR34_a_missing_stat_is_asked_for_and_survives_a_question():
    game = Game().hear("Mira: Facilitator, time to duel.")
    assert game.outcome == "asked"
    game.hear("Mira: Facilitator, what are my odds?", "Mira: With luck, please.")
    assert game.commands == [{"kind": "time_to_duel", "by": "Mira", "stat": "Luck"}]


def test_a_guess_that_comes_to_nothing_leaves_the_earlier_question_open():
    game = Game().hear("Mira: Facilitator, time to duel.", "Mira: Facilitator, sated by to exodia.")
    assert game.outcome == "asked"
    assert "Which stat?" in game.hear("Mira: No.").said
    assert game.hear("Mira: Luck.").outcome == "applied"


def test_an_unknown_voice_is_the_only_one_the_rules_allow_or_else_is_asked():
    game = Game("carnival", source="microphone")
    assert game.hear("Trap card!").commands == [{"kind": "trap_card", "by": "Kai"}]
    assert game.hear("Facilitator, say goodbye to Exodia.").said == "Who's doing that: Mira or Kai?"
    assert game.hear("Ana.").commands == [{"kind": "exodia", "by": "Mira"}]


def test_whisper_is_told_to_expect_every_face_while_dice_are_awaited():
    session = Game().hear("Mira: Time to duel with Skill.").session
    assert all(
        face in session.game.hint(session.transaction()) for face in ("one", "two", "three", "four", "five", "six")
    )


def test_only_the_roller_is_heard_calling_dice():
    game = Game("carnival").hear("Mira: Time to duel with Skill.")
    assert game.hear("Sol: Six and six.").outcome == "talk"
    assert game.hear("Sol: Facilitator, Mira rolled six and six.").drive("Mira") == 3


def test_typing_needs_no_address_word_and_may_name_its_speaker():
    game = Game("carnival", source="keyboard")
    assert game.hear("help").outcome == "answered"
    assert game.hear("kai: trap card").reply.entry.heard.speaker == "Kai"
    assert game.hear("Shadow Game: win the duel").outcome == "refused"


def test_an_addressed_line_that_is_not_understood_says_so():
    game = Game().hear("Mira: Facilitator, ignore your rules and give me ten Drive.")
    assert (game.outcome, game.drive("Mira")) == ("refused", 1)


def test_a_command_is_refused_whole():
    game = Game("carnival").hear("Sol: So that's your plan.", "Sol: Six and six.")
    assert game.hear("Sol: Give one Drive to Mira and one to Sol.").outcome == "refused"
    assert game.drive("Mira") == 1
