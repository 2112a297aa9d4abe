import subprocess
import sys

import pytest
import spokenform

from agent.audio.tts.wording import pieces, sentences


def said(text):
    return " ".join(sentences(text))


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("**Mira** plays _Pancake Dragon_.", "Mira plays Pancake Dragon."),
        ("# Moves\n- `trap card`", "Moves trap card"),
        ("See [the rules](docs/rules.md).", "See the rules."),
        ("Skill +2, Money -1, Luck −1.", "Skill plus 2, Money minus 1, Luck minus 1."),
        ("-1 forward.", "minus 1 forward."),
        ("On 10+, 7-9, 7–9 or 6−.", "On 10 or more, 7 to 9, 7 to 9 or 6 or less."),
        ("Roll 2d6+1.", "Roll 2 dee 6 plus 1."),
        ("One NPC, two NPCs.", "One en pee see, two en pee sees."),
        ("Say “X-card”.", "Say ex card."),
        ("A well-timed draw — at last (phew)!", "A well-timed draw, at last, phew!"),
        ("Hmph. STOP IT 🎲", "Hmph. STOP it"),
        ("She works in IT, in the US.", "She works in IT, in the U.S."),
        ("2*3, 2×3, 2^3.", "2 times 3, 2 times 3, 2 to the power of 3."),
        ("My #1 fan is ~40, or <30.", "My number 1 fan is about 40, or less than 30."),
        ("It is -5°, and I have -$3.", "It is minus 5 degrees, and I have minus three dollars."),
        ("I ❤️ you.", "I love you."),
        ("I ~~hate~~ like it.", "I, struck out: hate, like it."),
        ("For 5- and 6-year-olds.", "For 5- and 6-year-olds."),
        ("I live on Elm Dr.", "I live on Elm Drive."),
        ("[[raw phonemes]]", "raw phonemes"),
        ("23:07, 23:40, 23:00.", "11 oh 7, 11 40, 11 o'clock."),
        ("At 00:00, or 00:15.", "At midnight, or 12 15."),
        ("1996, 1905, 1900, 2015.", "19 96, 19 oh 5, 19 hundred, 20 15."),
        ("The 1990s: 1996-2006.", "The nineteen nineties: 19 96 to 2006."),
        (
            "$500, £4.50, $0.75 or £20k?",
            "five hundred dollars, four pounds fifty, seventy five cents or twenty thousand pounds?",
        ),
        ("A $20 bill for a 6ft man.", "A twenty dollar bill for a six foot man."),
        ("It is 5kg, at 90 mph, for 5 mins.", "It is five kilograms, at ninety miles per hour, for 5 minutes."),
        ("1/2 a cup, 2½ hours, 3/4 full.", "half a cup, two and a half hours, three quarters full."),
        ("9/10, 24/7, at 3:1.", "9 out of 10, 24 7, at 3 to 1."),
        ("On May 7 at 5am, in the '80s.", "On May seventh at five Eigh M, in the eighties."),
        ("Sgt. Vex Jr. climbs Mt Doom.", "Sergeant Vex Junior climbs Mount Doom."),
        ("St. Mary's is at No. 5 Baker St.", "Saint Mary's is at number 5 Baker Street."),
        ("Mira vs Vex, and Ms Hall.", "Mira versus Vex, and Miz Hall."),
        ("World War I, WWII, Rocky IV.", "World War 1, World War 2, Rocky 4."),
        ("Henry VIII and King Vex I's heir.", "Henry the eighth and King Vex the first's heir."),
        ("My $500 shoes, or my $5 back.", "My five hundred dollar shoes, or my five dollars back."),
        ("On Sat. night, 10%-20% of the 1,000th.", "On Saturday night, ten percent to twenty percent of the 1,000th."),
        ("The 1st, 21st and 12st.", "The first, twenty first and 12 stone."),
        ("$5-10, or $5 to 3 people.", "5 to ten dollars, or five dollars to 3 people."),
        ("Nooo, that's sooo goood!", "no, that's so good!"),
        ("YOU CAN'T STOP US!", "YOU CAN'T STOP us!"),
        ("Come at 7.45 tonight, or at 9.05.", "Come at 7 45 tonight, or at 9 oh 5."),
        ("It sold at 7.45 a share, at 2.50 metres.", "It sold at 7.45 a share, at 2.50 metres."),
        ("A 900 sq ft flat has 20 sq m of lawn.", "A 900 square foot flat has 20 square metres of lawn."),
        ("On Sept. 9, 1/10 of them left.", "On September ninth, 1 tenth of them left."),
        ("King James I wrote it.", "King James the first wrote it."),
        ("W- what? Wh—where?", "W-what? Wh-where?"),
    ],
)
def test_notation_is_spelled_out(written, spoken):
    assert said(written) == spoken


@pytest.mark.parametrize("text", ["2000 life points", "1950 life points", "2006", "11996", "3.1415"])
def test_amounts_are_left_to_the_voice(text):
    assert said(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Tell Henry I said so.",
        "Tell King James I wrote it.",
        "Mark, I yield.",
        "After the war I left.",
        "Malcolm X wears XL.",
        "Mark 2, May 7.",
        "I march 3 miles, 4 in all, for three 6s.",
        "The 3D CEO sat in the sun.",
        "The 3D film was by Max.",
        "No. I won't.",
    ],
)
def test_what_only_looks_like_notation_is_left_alone(text):
    assert said(text) == text


def test_a_line_is_still_said_if_the_library_fails(monkeypatch):
    monkeypatch.setattr(spokenform, "prepare", lambda *_, **__: 1 / 0)
    assert said("It is 5 kg.") == "It is 5 kg."


def test_the_lines_of_play_load_no_library():
    line = "It’s 23:07, 1996 — on a 7-9, Mira has 7 Drive and 2 cards."
    code = f"import sys, agent.audio.tts.wording as w; w.pieces({line!a}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"agent.audio.tts.notation", "spokenform", "emoji"}.intersection(loaded) == {"agent.audio.tts.notation"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Mk. III fires. No. 5 falls.", ["The Mark 3 fires.", "number 5 falls."]),
        ("Ask Vex Jr. He knows.", ["Ask Vex Junior.", "He knows."]),
        ("It weighs 5 lbs. Mira lifts it.", ["It weighs five pounds.", "Mira lifts it."]),
        ("He said no. 5 is too many.", ["He said no.", "5 is too many."]),
    ],
)
def test_an_abbreviation_ends_a_piece_only_if_it_ends_the_sentence(text, expected):
    assert pieces(text) == expected


def test_sentences_are_separate_pieces():
    assert pieces("Dr. Vex wins! Mira, your move.\nWell?") == ["Doctor Vex wins!", "Mira, your move.", "Well?"]


@pytest.mark.parametrize("joint", [", and", " and"])
def test_a_long_sentence_is_broken_between_clauses(joint):
    first, second = "The sharks circle your last dragon in the dark water", "the crowd holds its breath at the rail."
    assert pieces(f"{first}{joint} {second}") == [f"{first},", f"and {second}"]


def test_there_is_nothing_to_say_in_punctuation():
    assert pieces("*** ... —") == []
