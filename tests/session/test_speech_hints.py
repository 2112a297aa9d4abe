from functools import partial

import numpy as np
import pytest

from agent.session.speech_hints import hint, near_misses
from tests.games.decade.party import Party
from tests.playing import Game

ROLL = "Mira: Facilitator, time to duel with Skill."
CHALLENGE = "Mark: Challenge Iris, three cards."


def test_the_hint_follows_what_is_legal_and_what_was_asked():
    party = Party().in_scene()
    assert "I counter" not in hint(party.session)
    assert "Pause the game." in hint(party.session)
    assert "One. Two. Three." in hint(party.hear("Mark: Challenge Iris.").session)
    assert "I counter" in hint(party.hear("Mark: Three.").session)
    assert (
        hint(party.hear("Pause the game.").session) == "Facilitator, resume. Put it back. Go further back. Forget that."
    )


@pytest.mark.parametrize("game", ["decade", "hearts"])
def test_the_hint_ends_in_a_list_of_names_only_while_the_players_are_asked_for(game):
    table, listed = Game(None, game=game, mode=game), []
    for _ in range(4):
        asked = "first name" in table.session.history.question.text
        listed.append(hint(table.session).endswith("Chloe, Jack,"))
        assert listed[-1] == asked
        table.hear("Facilitator, Ana, Ben, Cyrus and Dee." if asked else "Facilitator, no.")
    assert listed.count(True) == 1


def test_only_legal_commands_are_near_misses_and_looking_changes_nothing():
    party = Party().in_scene()
    assert "I yield." not in near_misses(party.session, "Eye peeled off.")
    entries, state = len(party.hear(CHALLENGE).session.history.entries), party.state
    assert "I yield." in near_misses(party.session, "Eye peeled off.")
    assert (len(party.session.history.entries), party.state) == (entries, state)


@pytest.mark.parametrize(
    "text",
    ["I rolled three and four.", "Facilitator.", "", "The dragon lands on the roof and all the lights go out."],
)
def test_commands_and_plain_talk_have_no_near_misses(text):
    assert near_misses(Game().hear(ROLL).session, text) == {}


def test_a_denial_is_never_rescored_into_its_command():
    assert near_misses(Party().at_claims().session, "I don't claim Envy.") == {}


def test_every_legal_answer_is_a_near_miss_of_a_short_reply():
    near = near_misses(Party().in_scene().hear("Mark: Challenge Iris.").session, "Dude.")
    assert {"One.", "Two.", "Three.", "Four.", "Five."} <= near.keys()
    assert "Six." not in near  # Mark has five cards.


def test_dictated_words_and_the_story_before_the_address_word_are_kept():
    near = near_misses(Party().session, "Here he is. Facilitator, fat a bout rule, he keeps bees.")
    assert "Here he is. Facilitator, fact about Raoul, he keeps bees." in near


@pytest.mark.real
def test_the_sound_decides_among_near_misses():
    import onnxruntime
    import soxr

    from agent.audio.stt.whisper import Transcriber
    from agent.audio.tts.synthesiser import Synthesiser
    from agent.models.store import prepare

    onnxruntime.set_seed(1)
    voice, transcriber = Synthesiser(prepare("voice-bryce")), Transcriber(prepare("whisper-base.en"))

    def heard(words, hinted=""):
        return transcriber.transcribe(np.pad(soxr.resample(voice.speak(words), voice.rate, 16_000), 4_000), hinted)

    # Unhinted, Whisper never spells this name so.
    transcriber.near_misses = lambda _: dict.fromkeys(["I invite Linda.", "I invite Irys.", "I pass."], 40.0)
    assert heard("I invite Iris.") == "I invite Irys."
    session = Party().in_scene().hear(CHALLENGE).session
    transcriber.near_misses = partial(near_misses, session)
    assert heard("I feel ill.", hint(session)) == "I feel ill."


def test_words_still_being_heard_are_read_against_a_history_that_no_later_line_changes():
    party = Party().in_scene().hear(CHALLENGE)
    early = party.session.preview("I yield.")
    entries, story = list(early.history.entries), list(early.history.story)
    party.hear("Iris: I yield.", "Mark: I never loved the sea.").wait(seconds=40)
    assert (early.history.entries, early.history.story) == (entries, story)
    assert early.command().accepted
    assert party.session.preview("I yield.").command().refused
    assert party.session.preview("").history.time == party.session.history.time
