"""Table files and transcripts, as people write them."""

import pytest

from agent.app.sessions import prepare_game
from agent.importers.table_file import read_table_file
from agent.importers.transcript import read_transcript
from agent.storage.errors import BadInput
from agent.storage.text import read_text
from tests.playing import TRANSCRIPTS

PRACTICE = (TRANSCRIPTS / "tables" / "practice.toml").read_text(encoding="utf-8")
LINES = "# A comment\n\nZoë: I summon “Crab”.\n[1:05] Baron Vex :  Shadow Game: win\n[1:00:00] no speaker, just words\n"


def written(tmp_path, data, name="file.txt"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_transcript_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    read = read_transcript(written(tmp_path, LINES.replace("\n", line_end).encode(encoding)))
    assert [(line.heard.speaker, line.heard.text, line.started) for line in read.lines] == [
        ("Zoë", "I summon “Crab”.", None),
        ("Baron Vex", "Shadow Game: win", 65),
        (None, "no speaker, just words", 3600),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "José", "Siân", "Søren", "Šárka", "D’Arcy"])
@pytest.mark.parametrize("before", ["", "\x1b[0m", "Mark: I attack.\n" * 20_000], ids=["alone", "coloured", "late"])
def test_one_accented_name_is_read_rightly(tmp_path, encoding, name, before):
    assert read_text(written(tmp_path, (before + name).encode(encoding))) == before + name


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Mira: hello\n[1:99] Mira: hello", r"line 2: \[1:99\] is not a time"),
        ("[2:00] Mira: hello\n[1:00] Mira: hello", "line 2: .* earlier"),
        ("Mira: " + "a" * 30_000, "line 1: longer than"),
        (b"\x00\x01\x02", "not a text file"),
        (b"PK\x03\x04\x14\x00", "a Word document"),
        ("\n" * 500_001, "the limit is 500,000 lines"),
    ],
    ids=["time", "order", "length", "binary", "word", "lines"],
)
def test_a_bad_transcript_names_the_place_and_the_cause(tmp_path, data, message):
    with pytest.raises(BadInput, match=f"file.txt.*{message}"):
        read_transcript(written(tmp_path, data))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "hearts"', 'game = "chess"', 'game: this should be "hearts"'),
        ('dice = "physical"', "dice = physical", 'not valid TOML.*line 2.*in quotes: dice = "physical"'),
        ('game = "hearts"', 'game = "herts"', 'Did you mean "hearts"'),
        ('game = "hearts"', 'Avoid: all spiders\ngame = "hearts"', 'line 1, Avoid: .* Write key = "value"'),
        ('song = "Syrup Thunder"', 'song = "C:\\Users\\a.mp3"', "line 23, .* Write / in place"),
        ('song = "Syrup Thunder"', "song = 1999", "song: this should be text, in quotes"),
        ('song = "Syrup Thunder"', 'song = "a"\nSong = "b"', "line 24, .* given twice"),
        ('song = "Syrup Thunder"', 'talk = "quiet"', "talk: .* belongs at the top"),
        ('dice = "physical"', 'venue = "a barn"', r"venue: .* belongs under \[world\]"),
        ('dice = "physical"', 'house_rules.duel_length = "Shrt"', 'duel_length: .* Did you mean "short"'),
        ('["Pip"]', '["Pip" "Pop"]', "line 26, .* Check its quotes, commas"),
        ('["Pip"]', "[“Pip”, Pop, “Pup”]", "line 26, .* Check its quotes, commas"),
        ('song = "Syrup Thunder"', 'song_file = "~nobody-at-all/a.mp3"', "entry 1: the song's file is missing"),
        ('song = "Syrup Thunder"', f'song_file = "{"a" * 300}"', "entry 1: the song's file is missing"),
        ("[[duels]]", "[duels]", r"duels: head each entry \[\[duels\]\]"),
        ('name = "Pip"', f'name = "{"P" * 41}"', "name: .* limit of 40 characters"),
        pytest.param('dice = "physical"', "duel_count = " + "9" * 5000, "number is too long", id="digits"),
        pytest.param('dice = "physical"', "avoid = " + "[" * 5000, "nested too deeply", id="depth"),
        pytest.param('dice = "physical"', "#" * 1_000_000, "the limit is 1 MB", id="size"),
        (
            'favourite_card = "Pan',
            'favorite_card = "Pan',
            'characters, entry 1, favorite_card: .* Did you mean "favourite_card"',
        ),
        ("skill = 2", "skill = 1", "characters, entry 1, stats: the four stats must be"),
        ("I Will Stop At Nothing", "Shadow Gam", 'special: "Shadow Gam" is not .* Did you mean "Shadow Game"'),
        ('winner = "Mira"', 'winner = "Myra"', 'duels, entry 1: nobody is called "Myra". Did you mean "Mira"'),
        ('winner = "Mira"', 'winner = "Pip"', "duels, entry 1: The winner.* must be Mira or Baron Vex"),
        ('name = "Pip"', 'name = "mira"', "Two characters are called Mira"),
        ('name = "Pip"', 'name = " "', "npcs, entry 2, name: a name needs"),
    ],
)
def test_a_bad_table_file_names_the_place_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=f"table.toml.*{message}"):
        prepare_game(None, None, written(tmp_path, PRACTICE.replace(old, new), "table.toml"))


def test_case_and_stray_spaces_in_a_table_file_make_no_difference(tmp_path):
    sloppy = PRACTICE.replace("I Will Stop At Nothing", " i will stop at  nothing").replace("dice =", "Dice =")
    assert prepare_game(None, None, written(tmp_path, sloppy.replace('"physical"', '"Physical"'))) == prepare_game(
        None, None, written(tmp_path, PRACTICE, "clean.toml")
    )


def test_a_name_need_not_keep_its_accents_or_curly_apostrophe(tmp_path):
    text = PRACTICE.replace('name = "Baron Vex"', 'name = "Zoë O’Neil"').replace("Baron Vex", "zoe o'neil")
    _, (draft, _) = prepare_game(None, None, written(tmp_path, text))
    assert draft.cast == ["Mira", "Zoë O’Neil", "Pip"]


def test_a_rival_who_may_be_a_typing_slip_is_pointed_out(tmp_path, capsys):
    prepare_game(None, None, written(tmp_path, PRACTICE.replace('["Baron Vex"]', '["Baron Vx", "Quentin"]')))
    assert capsys.readouterr().err.endswith(
        '.txt: "Baron Vx" has no entry, so is a new NPC. Did you mean "Baron Vex"?\n'
    )


def test_quotations_inside_an_answer_are_kept(tmp_path):
    path = written(tmp_path, 'a = “the “Big”, bad one”\nb = "the "Big" one"\nc = [‘Bob’s’, ‘Al’]')
    assert read_table_file(path) == {"a": "the “Big”, bad one", "b": 'the "Big" one', "c": ["Bob’s", "Al"]}
