import pytest

from agent.audio.tts.wording import for_speech, pieces


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("**Mira** plays _Pancake Dragon_.", "Mira plays Pancake Dragon."),
        ("# Moves\n- `trap card`", "Moves\ntrap card"),
        ("See [the rules](docs/rules.md).", "See the rules."),
        ("Skill +2, Money -1, Luck −1.", "Skill plus 2, Money minus 1, Luck minus 1."),
        ("-1 forward.", "minus 1 forward."),
        ("On 10+, 7-9, 7–9 or 6−.", "On 10 or more, 7 to 9, 7 to 9 or 6 or less."),
        ("Roll 2d6+1.", "Roll 2 dee 6 plus 1."),
        ("One NPC, two NPCs.", "One en pee see, two en pee sees."),
        ("Say “X-card”.", "Say ex card."),
        ("A well-timed draw — at last (phew)!", "A well-timed draw, at last, phew!"),
        ("Hmph. STOP IT 🎲", "humph. STOP it"),
        ("She works in IT, in the US.", "She works in IT, in the US."),
        ("2*3, 2×3, 2^3.", "2 times 3, 2 times 3, 2 to the power of 3."),
        ("My #1 fan is ~40, or <30.", "My number 1 fan is about 40, or less than 30."),
        ("It is -5°, and I have -$3.", "It is minus 5 degrees, and I have minus $3."),
        ("I ❤️ you.", "I love you."),
        ("I ~~hate~~ like it.", "I, struck out: hate, like it."),
        ("For 5- and 6-year-olds.", "For 5- and 6-year-olds."),
        ("I live on Elm Dr.", "I live on Elm Dr."),
        ("[[raw phonemes]]", "raw phonemes"),
        ("23:07, 23:40, 23:00.", "eleven oh seven, eleven forty, eleven o'clock."),
        ("At 00:00, or 00:15.", "At midnight, or twelve fifteen."),
        ("1996, 1905, 1900, 2015.", "nineteen ninety-six, nineteen oh five, nineteen hundred, twenty fifteen."),
        ("The 1990s: 1996-2006.", "The nineteen nineties: nineteen ninety-six to 2006."),
    ],
)
def test_notation_is_spelled_out(written, spoken):
    assert for_speech(written) == spoken


@pytest.mark.parametrize(
    "text", ["2000 life points", "1950 life points", "2006", "$1996", "11996", "3.1415", "1:23:07"]
)
def test_amounts_are_left_to_the_voice(text):
    assert for_speech(text) == text


def test_sentences_are_separate_pieces():
    assert pieces("Dr. Vex wins! Mira, your move.\nWell?") == ["Doctor Vex wins!", "Mira, your move.", "Well?"]


@pytest.mark.parametrize("joint", [", and", " and"])
def test_a_long_sentence_is_broken_between_clauses(joint):
    first, second = "The sharks circle your last dragon in the dark water", "the crowd holds its breath at the rail."
    assert pieces(f"{first}{joint} {second}") == [f"{first},", f"and {second}"]


def test_there_is_nothing_to_say_in_punctuation():
    assert pieces("*** ... —") == []
