"""Transcripts as calls and caption tools export them."""

import pytest

from agent.importers.display_names import seating
from agent.storage.errors import BadInput

TEAMS = """WEBVTT

NOTE made for this test
over two lines

STYLE
::cue { color: red }

9f3c/12-0
00:00:04.000 --> 00:00:06.000 align:start
<v Mark Jones>Facilitator, fact about
Raoul:</v>

9f3c/13-0
00:00:05.000 --> 00:00:05.500
<v.loud Iris>Salt &amp; <i>pepper</i> &lt;3</v>

NOTE between cues

9f3c/12-1
00:00:06.000 --> 00:00:08.000
<v Mark Jones>he sings.</v>
"""
ZOOM = """WEBVTT

1
00:00:04.000 --> 00:00:06.000
Mark Jones: Facilitator, fact about Raoul:

2
00:00:05.000 --> 00:00:05.500
Iris: Salt & pepper <3

3
00:00:06.000 --> 00:00:08.000
Mark Jones: he sings.
"""
SRT = """1
00:00:04,000 --> 00:00:04,900 X1:40 X2:600
{\\an8}<font color="#fff">Mark Jones:</font>
Facilitator, fact about Raoul: he
2
00:00:04,900 --> 00:00:05,000
sings.

3
00:00:05,0 --> 00:00:05,5
- Iris: Salt & pepper <3
"""
OLD_TEAMS = """0:0:4.0 --> 0:0:4.500
Mark Jones
Facilitator, fact about
0:0:4.500 --> 0:0:5.0
Mark Jones
Raoul: he sings.
0:0:5.0 --> 0:0:5.500
Iris
Salt & pepper <3
"""
WORDS = "Facilitator, fact about Raoul: he sings."
EXPORTS = {
    "teams": TEAMS,
    "zoom": ZOOM,
    "srt": SRT,
    "double-spaced": SRT.replace("\n", "\r\r\n"),
    "old teams": OLD_TEAMS,
    "teams text": f"Mark Jones   0:04\n{WORDS}\n\nIris   0:05\nSalt & pepper <3\n",
    "whisper": f"[00:04.000 --> 00:05.000]  Mark Jones: {WORDS}\n[00:05.000 --> 00:06.000] Iris: Salt & pepper <3",
    "subviewer": f"0:00:04.000,0:00:05.000\nMark Jones: {WORDS}\n\n0:00:05.000,0:00:06.000\nIris: Salt & pepper <3",
    "bare times": f"00:00:04\tMark Jones:\t{WORDS}\n00:00:05\tIris:\tSalt & pepper <3",
    "times after names": f"Mark Jones (0:04): {WORDS}\nIris [0:05]: Salt & pepper <3",
    "script": f"[0:04] Mark Jones:\n{WORDS}\n\n[0:05] Iris:\nSalt & pepper <3",
    "markdown": f"```text\n[0:04] **Mark Jones:** {WORDS}\n[0:05] **Iris**: Salt & pepper <3\n```",
}


def cues(*texts):
    return "\n".join(f"00:{at:02}.000 --> 00:{at + 1:02}.000\n{text}\n" for at, text in enumerate(texts))


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_same_lines(read, export):
    assert read(EXPORTS[export]) == [("Mark Jones", WORDS, 4), ("Iris", "Salt & pepper <3", 5)]


def test_zooms_saved_captions_count_from_their_first_line_and_past_midnight(read):
    assert read("[Mark] 23:59:50\nI yield.\n\n[Iris] 00:00:10\nGood.") == [
        ("Mark", "I yield.", 0),
        ("Iris", "Good.", 20),
    ]


@pytest.mark.parametrize(
    ("texts", "lines"),
    [
        (["Mark: I stake Envy.", "Mark: I stake Envy."], ["Mark: I stake Envy.", "Mark: I stake Envy."]),
        (["Mark: I stake Envy", "Mark: I pass"], ["Mark: I stake Envy", "Mark: I pass"]),
        (["Mark: Challenge", "Iris, three cards.", "I yield."], ["Mark: Challenge Iris, three cards.", "I yield."]),
        (["Mark: A fact about", "Raoul: he sings.", "Good."], ["Mark: A fact about Raoul: he sings.", "Good."]),
        (["- I join.\n- I decline."], ["I join.", "I decline."]),
        (["<v Mark>I join.</v> <v Iris>I decline.</v>"], ["Mark: I join.", "Iris: I decline."]),
        (["Mark: I join.\nIris: I decline."], ["Mark: I join.", "Iris: I decline."]),
        (["Mark: Facilitator, Shadow\nGame: win."], ["Mark: Facilitator, Shadow Game: win."]),
        (["&lt;b&gt; is bold --> so", "", "12"], ["<b> is bold --> so", "12"]),
        (
            [" \ni<00:00.400><c> join</c>", "i join\n ", "i join\nend<00:02.400><c> scene</c>", "end scene\nagreed"],
            ["i join", "end scene", "agreed"],
        ),
        (["Mark: I stake", "Mark: I stake Envy and", "Mark: I stake Envy and Love."], ["Mark: I stake Envy and Love."]),
    ],
)
def test_cues_become_utterances(read, texts, lines):
    assert [f"{speaker}: {text}" if speaker else text for speaker, text, _ in read(cues(*texts))] == lines


@pytest.mark.parametrize("timing", ["00:00:61,000 --> 00:01:02,000", "00:00:07,000 -->", "00:0x:07 --> 00:00:09"])
def test_a_broken_timing_is_named(read, timing):
    with pytest.raises(BadInput, match=r"call\.txt, line 5: .* is not a cue's times"):
        read(f"1\n00:00:01,000 --> 00:00:02,000\nHello.\n\n{timing}\nAgain.")


@pytest.mark.parametrize(
    ("speaker", "seat"),
    [
        *(
            (name, "Mark")
            for name in ("Mark Jones (he/him)", "Jones, Mark", "MARK J.", "Mark’s iPhone", "Dr Mark Jones, Jr.")
        ),
        ("M. Jones | Mary Lou", "Mary Lou"),
        ("Zoe Adams", "Zoë"),
        ("@mark92", "Mark"),
        *((name, None) for name in ("Marko", "Mark's mum", "Mary Smith", "Anna Mark", "Ann")),
    ],
)
def test_a_display_name_finds_its_seat(speaker, seat):
    assert seating([speaker], ["Mark", "Mary Lou", "Zoë", "Ann Lee", "Ann Wu"]).seats.get(speaker) == seat


def test_a_title_and_display_names_make_no_difference(replayed):
    clean = replayed("Ana: Time to duel with Skill.\nAna: I rolled three and four.")
    assert [record["outcome"] for record in clean[0]] == ["cue", "applied", "applied"]
    top = "Game night!\n=====\nDate: 3 May, 19:30\n\n"
    assert replayed(f"{top}Ruiz, Ana: Time to duel with Skill.\nANA RUIZ (she/her): I rolled three and four.") == clean


def test_a_command_at_the_top_is_no_title(replayed):
    assert replayed("Time to duel with Skill\n\nAna: I rolled three and four.")[0][1]["outcome"] == "applied"


def test_whoever_has_no_seat_is_named_once_and_changes_nothing(replayed):
    records, told = replayed("Myra: I give up.\nMyra: Hm.\nAna Ruiz: Time to duel with Skill.\nAna Wu: Hi.\nMira: Hm.")
    assert {record["outcome"] for record in records[1:]} == {"talk"}
    assert [line.partition("call.txt, ")[2] for line in told.splitlines()][:2] == [
        'line 1: "Myra" is not a player, so their lines are talk. Did you mean "Mira"?',
        'line 3: "Ana Ruiz" fits the same player as "Ana Wu", so their lines are talk.'
        " Use the same full name here and in the table file.",
    ]


def said(lines):
    return [f"{speaker}: {text}" if speaker else text for speaker, text, _ in lines]


def lit(words, opening, closing, *, filling=False):
    """A cue for each word."""
    words = words.split()
    spans = ((0 if filling else at, at + 1) for at in range(len(words)))
    return [" ".join([*words[:a], opening + " ".join(words[a:b]) + closing, *words[b:]]) for a, b in spans]


@pytest.mark.parametrize("filling", [False, True])
@pytest.mark.parametrize(
    "tags", [("<u>", "</u>"), ('<font color="#00ff00">', "</font>"), ("<c.lit>", "</c>"), ("{\\1c&HFF&}", "{\\r}")]
)
def test_a_sentence_lit_word_by_word_is_said_once_for_each_time(read, tags, filling):
    sentences = ["I rolled six and six.", "I rolled six and six.", "Yes.", "Yes."]
    texts = [f"[Mark]: {text}" for words in sentences for text in lit(words, *tags, filling=filling)]
    texts.insert(2, "[Mark]: I rolled six and six.")  # between two words
    found = read(cues(*texts))
    assert said(found) == [f"Mark: {words}" for words in sentences]
    assert [started for *_, started in found] == [0, 6, 11, 12]


@pytest.mark.parametrize(
    ("texts", "lines"),
    [
        (["<i>I pass.</i>", "<i>I pass.</i>"], ["I pass.", "I pass."]),
        (["I<00:00.500> pass.", "I<00:01.500> pass."], ["I pass.", "I pass."]),
        (["<u>I</u> and <u>I</u>.", "I <u>and</u> I.", "<u>I</u> and <u>I</u>."], ["I and I."]),
        (["Set", "my", "Drive", "to", "two", ".", "I", "yield."], ["Set my Drive to two.", "I yield."]),
        (["[Music]", "(dice rattling)", "[ Silence ]", "♪♪", "♪ La la la ♪", "*sighs*", "I yield."], ["I yield."]),
        (["Mark: (laughs) I yield. [door]", "Iris: [coughs]", "Iris: ♪ La la ♪"], ["Mark: I yield.", "Iris: La la"]),
        (["[APPLAUSE]\nMark: I yield.", "[APPLAUSE]\nIris: Good."], ["Mark: I yield.", "Iris: Good."]),
        (["[laughs] Mark: I yield.", "[Thunder] Good.", "So."], ["Mark: I yield.", "Good.", "So."]),
        (["Mark: I stake", "[BLANK_AUDIO]", "Mark: Well."], ["Mark: I stake", "Mark: Well."]),
        (["Mark: Take (the red) one [ __ ].", "Mark: (I hide.)"], ["Mark: Take (the red) one.", "Mark: (I hide.)"]),
        (
            ["(Mark Jones)\nI join.\n\n(iris wu)\nMe too.", "()\nNo.", "(Mark Jones)\nSo."],
            ["Mark Jones: I join.", "iris wu: Me too.", "No.", "Mark Jones: So."],
        ),
        (["[Mark] I join.", "[Iris] I decline."], ["Mark: I join.", "Iris: I decline."]),
        (["(speaker 0) I join.", "Well.", "speaker 1: No."], ["speaker 0: I join.", "Well.", "speaker 1: No."]),
        (["I was going to [SPEAKER_TURN]", "no, wait."], ["I was going to", "no, wait."]),
    ],
)
def test_highlights_sounds_and_bracketed_names(read, texts, lines):
    assert said(read(cues(*texts))) == lines


SUBSTATION = """[Script Info]
ScriptType: v4.00+

[V4+ Styles]

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,Nobody says this.
Dialogue: 0,0:00:04.00,0:00:05.00,Default,Mark,0,0,0,,{\\k20}I {\\k30}yield,\\Nthen.
Dialogue: 0,0:00:09.00,0:00:10.00,Default,,0,0,0,,Iris: Good.
"""
TTML = """<?xml version="1.0" encoding="utf-8"?>
<tt xmlns="http://www.w3.org/ns/ttml"><body><div>
<p begin="00:00:04.000" end="00:00:05.000">Mark: I yield,<br/>then.</p>
<p begin="9s" end="10s">Iris: Good.</p>
</div></body></tt>
"""
SAMI = "<SAMI><BODY>\n<SYNC Start=4000><P>Mark: I yield,<br>then.\n<SYNC Start=9000><P>Iris: Good.\n</BODY></SAMI>"


@pytest.mark.parametrize("text", [SUBSTATION, TTML, SAMI], ids=["substation", "ttml", "sami"])
def test_styled_captions(read, text):
    assert read(text) == [("Mark", "I yield, then.", 4), ("Iris", "Good.", 9)]


def test_styled_captions_that_are_cut_short_are_named(read):
    with pytest.raises(BadInput, match=r"call\.txt: these captions can't be read"):
        read(TTML[:-20])


def test_a_phrase_that_is_cut_across_unpunctuated_cues_is_whole(replayed):
    records, _ = replayed(
        cues("my dragon roars", "facilitator time to", "duel with skill", "i rolled three", "and four")
    )
    assert [(each["text"], each["outcome"]) for each in records if each["text"]] == [
        ("my dragon roars", "talk"),
        ("facilitator time to duel with skill", "applied"),
        ("i rolled three and four", "applied"),
    ]


def test_a_phrase_said_twice_in_unpunctuated_cues_counts_twice(replayed):
    assert [each["text"] for each in replayed(cues("your move", "your move"))[0] if each["text"]] == ["your move"] * 2


def test_whoever_speaks_again_is_no_title(replayed):
    records, _ = replayed("Game Master: Welcome.\nAna: Hello.\nGame Master: Begin.")
    assert records[1]["text"] == "Welcome."
