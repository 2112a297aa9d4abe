import pytest

from agent.audio.stt.safety_check import confirmed, recovered
from agent.audio.stt.turns import Utterance
from agent.importers import recording
from agent.language.safety_words import safety_word
from agent.session.speech_hints import hint
from tests.playing import Game

PLAYING, PAUSED = "Pause the game. X-card.", "Facilitator, resume. Put it back. Go further back. Forget that."


def scoring(**costs):
    """A stand-in for Whisper, to which these words are so unlikely, and the rest certain."""
    return lambda texts: [-sum(cost * text.lower().count(word) for word, cost in costs.items()) for text in texts]


def never(*_):
    raise AssertionError("Whisper was run")


@pytest.mark.parametrize("text", ["", "I yield.", "My ex carded me.", "I lied on my resume, so forget that."])
def test_a_line_with_nothing_to_confirm_costs_nothing(text):
    assert confirmed(text, PLAYING, never, never) == text


@pytest.mark.parametrize("text", ["", "I yield.", "Play your next card.", "Six cards.", "Pause the game."])
def test_a_line_with_nothing_to_recover_costs_nothing(text):
    assert recovered(text, never) == text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Keep that author record.", "Keep that off the record."),
        ("Hang on. Close the game, the oven is beeping.", "Hang on. Pause the game, the oven is beeping."),
        ("I'm tapping the X-code.", "I'm tapping the X-card."),
    ],
)
def test_a_near_miss_becomes_the_safety_word_only_if_the_sound_fits_it(text, meant):
    assert recovered(text, scoring(off=3, pause=3, card=3)) == meant
    assert recovered(text, scoring(off=8, pause=8, card=8)) == text


def test_a_safety_word_that_fits_the_sound_needs_no_second_decode_however_unclear_the_rest():
    text = "Raoul, I'm using the X-card on Vonda."
    assert confirmed(text, PLAYING, scoring(raoul=30, card=5, vonda=30), never) == text


@pytest.mark.parametrize(
    ("text", "hinted", "plain"),
    [
        ("X-card and fans.", PLAYING, "Extra shirt and pants."),
        ("Pause the game.", PLAYING, "Close the gate."),
        ("Off the record.", "", "Offer a reward."),
        ("X-card.", PLAYING, ""),
        ("Facilitator, resume.", PAUSED, "See you real soon."),
        ("Put it back.", PAUSED, "Pretty bad."),
        ("Go further back.", PAUSED, "Her father's back."),
        ("Forget that.", PAUSED, "I regret that."),
    ],
)
def test_an_invented_one_gives_way_to_the_unhinted_words(text, hinted, plain):
    assert (
        confirmed(text, hinted, scoring(card=20, game=20, record=20, resume=20, back=20, that=20), lambda: plain)
        == plain
    )


def test_one_that_is_written_without_the_hint_too_keeps_the_hints_spellings():
    assert confirmed("X-card, Raoul.", PLAYING, scoring(card=20), lambda: "Ex card, Rayoral.") == "X-card, Raoul."


def test_the_same_doubt_pauses_but_does_not_resume():
    assert confirmed("Pause the game.", PLAYING, scoring(pause=9), never) == "Pause the game."
    assert confirmed("Resume.", PAUSED, scoring(resume=9), lambda: "His room.") == "His room."


@pytest.mark.parametrize(
    ("plain", "kept"), [("Was the game.", "Pause the game."), ("Paws the game!", "Paws the game!")]
)
def test_a_real_one_outlives_an_invented_one_beside_it(plain, kept):
    assert confirmed("Pause the game. X-card.", PLAYING, scoring(card=20), lambda: plain) == kept


def test_what_was_struck_or_private_does_not_prompt_the_rest_of_a_recording(monkeypatch):
    said, hints = ["A wasp.", "X-card that.", "My sister.", "Facilitator, resume.", "A crab.", "A dog."], []

    class Transcriber:
        def transcribe_carefully(self, _samples, hinted):
            hints.append(hinted.strip())
            return said[len(hints) - 1]

    speech = Utterance("", 0, 1)
    monkeypatch.setattr(recording, "_in_order", lambda _shares, _change: [speech] * len(said))
    assert [each.text for each in recording.listen_to_recording({}, Transcriber(), str)] == said
    assert hints == ["", "A wasp.", "", "My sister.", "", "A crab."]


@pytest.mark.real
@pytest.mark.parametrize("way", ["transcribe", "transcribe_carefully"])
def test_whisper_hears_safety_words_inside_sentences(transcriber, spoken, way):
    for words in ("I'm using the X card here.", "Can we pause the game for a sec?", "This is off the record, okay?"):
        assert safety_word(getattr(transcriber, way)(spoken(words), hint(Game().session))) == safety_word(words)


@pytest.mark.real
@pytest.mark.parametrize(("wording", "hinted"), [("X-card and fans.", PLAYING), ("Facilitator, resume.", PAUSED)])
def test_whisper_refuses_one_that_the_sound_does_not_hold(transcriber, spoken, monkeypatch, wording, hinted):
    monkeypatch.setattr(transcriber, "_rescore", lambda *_: wording)
    speech = spoken("An extra shirt and pants.")
    assert "shirt" in transcriber.transcribe(speech, hinted)
    monkeypatch.setattr(transcriber, "_confirm", lambda _encoded, _hint, text, _unhinted: text)
    assert transcriber.transcribe(speech, hinted) == wording
