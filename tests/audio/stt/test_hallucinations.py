import pytest

from agent.audio.stt.hallucinations import (
    Guess,
    after_doubt,
    fuller,
    is_scant,
    likeliest,
    loops,
    may_be_echo,
    mumbled_words,
    score_to_beat,
    words_in,
)
from agent.audio.stt.whisper import Transcriber

HINT = "Mira, Baron Vex. Facilitator, time to duel. I spend one Drive."


def guess(text, confidence=-0.3, no_speech=0.01, ran_on=False):
    return Guess(text, confidence, no_speech, ran_on)


@pytest.mark.parametrize(
    ("text", "stuck"),
    [
        ("Trap card. Trap card.", True),
        ("Oh yes, yes, yes", True),
        ("No. No.", True),
        ("I rolled four, four.", False),
        ("to the theme", False),
    ],
)
def test_repeats_call_for_a_second_decode(text, stuck):
    assert loops(guess(text)) is stuck


@pytest.mark.parametrize(
    ("heard", "seconds", "echo"),
    [
        (guess("I spend one Drive."), 2, False),
        (guess("I spend one Drive.", no_speech=0.4), 2, True),
        (guess("Baron Vex. Facilitator, time to duel."), 0.7, True),
        (guess(HINT), 9, True),
        (guess("Pass the crisps.", no_speech=0.4), 2, False),
    ],
)
def test_saying_a_hinted_phrase_is_told_from_echoing_it(heard, seconds, echo):
    assert may_be_echo(heard, HINT, seconds) is echo


@pytest.mark.parametrize(
    ("hinted", "unhinted", "seconds", "believed"),
    [
        (guess("Time to duel.", -0.06, 0.3), guess("timed jewel", -1.6, 0.02), 1.1, "Time to duel."),
        (guess("Time to duel.", -0.06, 0.3), guess("timed jewel", -1.6, 0.02), 1.5, "Time to duel."),
        (guess("Time to duel.", -0.06, 0.3), guess("you", -1.9, 0.7), 1.1, None),
        (guess("Mira.", -0.6, 0.3), guess("more", -2.0, 0.05), 1.1, None),
        (guess("Mira.", -0.06, 0.3), guess("Mirror.", -0.4, 0.05), 1.1, "Mirror."),
        (guess("Mira. Mira. Mira.", -0.1, 0.3), guess("Mirror.", -0.9), 1.5, "Mirror."),
        (guess(HINT, -0.1), guess("Pass the crisps.", -0.9), 3, "Pass the crisps."),
        (guess("Time to duel.", -0.1, 0.3), guess("So we went home.", -0.9), 6, "So we went home."),
    ],
)
def test_a_doubted_phrase_stands_only_if_it_was_sure_and_the_sound_is_speech(hinted, unhinted, seconds, believed):
    found = after_doubt(hinted, unhinted, HINT, seconds)
    assert (found and words_in(found)) == believed


@pytest.mark.parametrize(
    ("heard", "words"),
    [
        (guess("Thank you.", confidence=-1.4, no_speech=0.5), ""),
        (guess("..."), ""),
        (guess("I am going to win.", confidence=-1.8), ""),
        (guess("yes", confidence=-1.5, no_speech=0.05), "yes"),
        (guess("I win, ha, ha, ha, ha, h", ran_on=True), "I win, ha"),
    ],
)
def test_only_likely_words_are_kept(heard, words):
    assert words_in(heard) == words


@pytest.mark.parametrize(
    ("heard", "replaced"),
    [
        (Guess("A brit.", -1.0, 0.01, False, 3), True),
        (Guess("A breed.", -0.2, 0.01, False, 3), False),
        (Guess("I'm sorry.", -1.7, 0.25, False, 4), False),
    ],
)
def test_only_an_unsure_guess_at_real_speech_gives_way_to_a_near_miss(heard, replaced):
    assert (likeliest({"Agreed.": 2.0}, score_to_beat(heard)) == "Agreed.") is replaced


def test_a_folder_without_a_tokenizer_is_refused_rather_than_completed_from_the_hub(tmp_path):
    (tmp_path / "model.bin").touch()
    with pytest.raises(FileNotFoundError, match=r"no tokenizer\.json"):
        Transcriber(tmp_path)


def test_a_speech_that_came_out_as_a_phrase_is_heard_again():
    def guess(text):
        return Guess(text, -0.5, 0.1, ran_on=False)

    phrase, speech = guess("End scene."), guess("I still have the lifejacket, and it is under the bed.")
    assert [is_scant(phrase, 11.6), is_scant(phrase, 2), is_scant(speech, 5)] == [True, False, False]
    assert [fuller(phrase, each) for each in (speech, guess("And seen."), guess("I " * 9))] == [speech, phrase, phrase]


@pytest.mark.parametrize(
    ("guess", "kept"),
    [
        (Guess("for three years, I guess, come to this. What do you think?", -1.1, 0.4, False), True),
        (Guess("Thank you.", -1.1, 0.4, False), False),
        (Guess("I love it. " * 9, -0.2, 0.3, True), False),
        (Guess("for three years, I guess, come to this. What do you think?", -1.1, 0.7, False), False),
    ],
)
def test_a_long_unclear_turn_is_kept_only_if_it_is_full_of_words(guess, kept):
    assert bool(mumbled_words(guess, 5)) == kept
