"""Enrolment, for people who know none of its phrases."""

import pytest

from tests.games.decade.party import Party
from tests.session.players.seated import Seated


@pytest.fixture
def table():
    return Seated(Party())


def at_the_shout(table):
    assert "Shout this" in table.say("Facilitator, learn Jane's voice.", "Yes.", "Toast.", voice="jane")
    return table


def test_a_request_may_follow_the_address_word_after_a_pause(table):
    assert "Jane, may I keep" in table.say("Facilitator.", "Learn everyone's voices.")


def test_my_voice_from_someone_unknown_asks_each_in_turn(table):
    assert "Jane, may I keep" in table.say("Facilitator, learn my voice.")


def test_an_unclear_reply_does_not_answer_the_games_older_question():
    table = Seated(party := Party().in_scene())
    table.say("Challenge, two cards.")
    question = party.session.history.question
    assert "Jane, may I keep" in table.say("Facilitator, learn our voices.", "Linda.")
    assert party.session.history.question == question is not None


def test_a_question_about_an_old_line_is_not_put_again_afterwards():
    table = Seated(party := Party().in_scene())
    asked = table.say("Challenge, two cards.")
    assert asked not in table.say("Facilitator, learn Jane's voice.", "No.")
    assert party.session.history.question is None


def test_a_refusal_can_hand_the_turn_to_someone(table):
    assert "without Jane's. Iris, may I keep" in table.say("Facilitator, learn our voices.", "No thanks. Ask Iris.")
    assert "Mark, may I keep" in table.say("No.")


def test_a_request_for_consent_lapses_amid_talk(table):
    table.say("Facilitator, learn our voices.", *["The teapot was my mother's."] * 4)
    assert not table.say("Yes.")


def test_a_heckler_is_not_taken_for_the_shout(table):
    assert "Once more, Jane" in at_the_shout(table).say("Go on, make the windows rattle!", voice="mark")
    assert "Sob this" in table.say("Who hate my sand wedge?", voice="shout")
    assert table.game.session.journal.kept("voiceprint") == {"Jane": b"jane shout"}


@pytest.mark.real
@pytest.mark.usefixtures("with_readers")
class TestWithModels:
    def test_the_offer_outlasts_jokes_and_a_question_about_it(self, table):
        table.idle()
        assert not table.say("Ha, this is how the robots get into my bank account.")
        answer = table.say("Hang on, what do you need our voices for, exactly?")
        assert "who is speaking" in answer
        assert answer.endswith("half a minute each.")
        assert "Jane, may I keep" in table.say("Oh, never mind. Yeah, go on then, let's do it.")
        assert "what did you eat" in table.say("Finally. Yes, you may.")

    @pytest.mark.parametrize(
        ("line", "first"),
        [
            ("Facilitator, we said yes. Can you learn our voices now?", "Jane"),
            ("Facilitator, how do we teach you our voices?", "Jane"),
            ("Let me try. Facilitator, learn Linda's voice.", "Linda"),
            ("Yes please, learn our voices.", "Jane"),
        ],
    )
    def test_it_can_be_asked_for(self, table, line, first):
        assert f"{first}, may I keep" in table.say(line)

    @pytest.mark.parametrize(
        "line", ["Facilitator, how do we start?", "Facilitator, can you voice the butler?", "I love your voice, Mark."]
    )
    def test_other_talk_of_voices_does_not_begin_it(self, table, line):
        assert "may I keep" not in table.say(line)

    @pytest.mark.parametrize("line", ["I would really rather you didn't.", "Absolutely not, thank you."])
    def test_a_refusal_is_no_consent(self, table, line):
        assert "without Jane's" in table.say("Facilitator, learn our voices.", line)

    @pytest.mark.parametrize(
        "line",
        ["Oh great. This is how the robots get in.", "Okay. So I'd put the rope first, and then the torch. Yeah."],
    )
    def test_talk_with_a_yes_in_it_does_not_take_up_the_offer(self, table, line):
        table.idle()
        assert not table.say(line)

    def test_talk_off_the_record_is_no_request_and_is_not_shown(self, table):
        assert "may I keep" not in table.say("Off the record.", "Yes please, learn our voices.")
        assert table.game.reply.entry.heard.text == "(Not kept.)"

    def test_a_speech_with_a_yes_in_it_is_no_consent(self, table):
        speech = "So the rope has to come first, since you can't climb down without it. Yeah. And then the torch."
        assert not table.say("Facilitator, learn our voices.", speech)

    def test_a_yes_with_a_condition_is_no_refusal(self, table):
        said = table.say("Facilitator, learn our voices.", "Yep. Fine. But just the quicker version. No shouting.")
        assert said.startswith("Jane, ")

    @pytest.mark.parametrize(
        "line", ["No. Wait. That was a yes. I want you to learn my voice.", "Oh, sorry, I meant to say yes there."]
    )
    def test_one_players_second_thought_is_not_the_next_ones_consent(self, table, line):
        assert "Jane, may I keep" in table.say("Facilitator, learn our voices.", "No.", line)
        assert "Mark, may I keep" in table.say("No.")

    def test_a_protest_is_not_taken_for_the_voice_that_was_asked_for(self, table):
        table.say("Facilitator, learn our voices.", "No.", "Yes.")
        assert "Jane, may I keep" in table.say("No, this is Jane talking. Not Mark. You skipped me.", voice="jane")
        assert not table.game.session.journal.kept("voiceprint")
        assert "Mark, may I keep" in table.say("No.")

    def test_a_print_of_the_wrong_voice_is_erased_at_once(self, table):
        assert "Jane, may I keep" in at_the_shout(table).say("Facilitator, that wasn't me. Start mine again.")
        assert not table.game.session.journal.kept("voiceprint")

    def test_a_print_is_erased_if_its_consent_turns_out_to_be_anothers(self, table):
        table.say("Facilitator, learn our voices.", "Yes.", "Toast.", "Skip all the acting.")
        assert "without Jane's" in table.say("Hang on, Jane never said yes to that.", "No.")
        assert not table.game.session.journal.kept("voiceprint")

    def test_a_question_about_prints_is_answered_at_any_time_and_begins_nothing(self, table):
        said = table.say("Facilitator, does my voice get sent anywhere?")
        assert "never leaves this computer" in said
        assert "may I keep" not in said

    def test_a_garbled_refusal_with_a_reason_is_no_consent(self, table):
        said = table.say("Facilitator, learn our voices.", "Me, Nar, I'd rather not. It's a bit creepy to be honest.")
        assert "did you eat" not in said

    @pytest.mark.parametrize(
        "line", ["No, I said no. I don't want you keeping my voice.", "Facilitator, forget my voice."]
    )
    def test_consent_can_be_taken_back_in_place_of_the_first_take(self, table, line):
        assert "without Jane's" in table.say("Facilitator, learn our voices.", "Yes.", line)
        assert not table.game.session.journal.kept("voiceprint")

    def test_forgetting_in_ones_own_turn_needs_no_name(self, table):
        assert "Deleted from the save: Jane" in at_the_shout(table).say("Facilitator, forget my voice.")
        assert not table.game.session.journal.kept("voiceprint")

    def test_prints_can_be_listed_and_erased_in_other_words(self, table):
        assert "I know Linda's" in table.enrolled("Linda").say("Facilitator, whose voices have you learned so far?")
        assert "Deleted from the save: Linda" in table.say("I, facilitator, forget Linda's voice.")

    def test_a_take_can_be_refused(self, table):
        assert "Sob this" in at_the_shout(table).say("Oh, I'm not shouting in here, skip it.")

    def test_all_the_acting_can_be_refused_at_once(self, table):
        assert "Thank you, Jane" in at_the_shout(table).say("No, skip all of the acting please.")

    def test_an_answer_is_a_take_though_it_says_skip_or_later(self, table):
        table.say("Facilitator, learn our voices.", "Yes.")
        assert "Shout this" in table.say("I skipped lunch, but had a pie later on.")
