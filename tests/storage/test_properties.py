"""Seeded properties of the readers: how a file was saved changes nothing, and damage gives a message."""

import html
import random
import tomllib
import unicodedata

import pytest

from agent.app.sessions import prepare_game
from agent.games.decade.judge.cases import read_cases
from agent.importers.table_file import read_table_file
from agent.importers.transcript import read_transcript
from agent.importers.typed_toml import mended
from agent.storage.errors import BadInput
from tests.playing import TRANSCRIPTS

TABLES = {path.stem: path.read_text(encoding="utf-8") for path in sorted((TRANSCRIPTS / "tables").glob("*.toml"))}
CLAIM = '{"player": "Mark", "emotion": "Envy", "card": 2, "scene": [{"speaker": "Mark", "text": "Lucky you."}]}\n'
NAMES = ["Zoë", "Baron Vex", "Jones, Mark", "Iris (she/her)", "O’Neil", "Speaker 2"]
WORDS = ["stake", "café", "“crab”", "it's", "3", "&", "<b>", "{x}", "#1", "well,", "NOTE", "11:30", "-->", "100%"]
JUNK = [
    *"\"'“”[]{}=:,.#\\\n\0\t<>&-",
    "\x1b[31m",
    "-->",
    "9" * 30,
    '"""',
    "[[",
    "\\u001b",
    "true",
    "[]",
    "{}",
    "é",
    "٣",
]


def saved(rng, text):
    """The same text, from another editor or system."""
    lines = [rng.choice(["", " ", "\t"]) + line + rng.choice(["", "  ", "\xa0"]) for line in text.split("\n")]
    text, encoding = (
        rng.choice(["\n", "\r\n", "\r"]).join(lines),
        rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    )
    if encoding == "cp1252":
        return text.encode(encoding)
    return unicodedata.normalize(rng.choice(["NFC", "NFD"]), text).encode(rng.choice([encoding, "utf-16-le"]))


def talk(rng):
    return [(rng.choice(NAMES), f"I {' '.join(rng.choices(WORDS, k=rng.randint(1, 9)))} now.") for _ in range(8)]


def as_plain(rng, lines):
    return "\n".join(
        f"[{at}:00] {name}{rng.choice([': ', ':', ' :  '])}{text}" for at, (name, text) in enumerate(lines)
    )


def as_captions(rng, lines):
    """Each line is cut into two cues at a random word."""
    blocks, voices = ["WEBVTT"] * rng.randint(0, 1), rng.random() < 0.5
    for at, (name, text) in enumerate(lines):
        words = text.split()
        cut = rng.choice([at for at, word in enumerate(words) if word.islower()])
        for half, part in enumerate((words[:cut], words[cut:])):
            said = html.escape(" ".join(part))
            timing = f"00:{at:02}:0{half}{'.' if voices else ','}000 --> 00:{at:02}:0{half + 1}.000"
            blocks.append(f"{len(blocks)}\n{timing}\n" + (f"<v {name}>{said}</v>" if voices else f"{name}: {said}"))
    return "\n\n".join(blocks)


def typed_by_hand(rng, text):
    lines = [rng.choice(["Our Friday game", "# Notes", "Spare Chair’s table (2nd try)"]), ""]
    for line in text.split("\n"):
        key, equals, value = line.partition(" = ")
        key = rng.choice([str.lower, str.upper, str.title])(key).replace("_", rng.choice("_ -"))
        opening, closing = rng.choice(['""', "“”", "‘’", '“"'])
        parts = value.split('"')
        value = "".join(f"{opening}{part}{closing}" if at % 2 else part for at, part in enumerate(parts))
        lines.append(key + (equals and rng.choice(["=", "\xa0= ", "  =  "])) + value.replace(" -1", " –1"))
    return "\n".join(lines)


def damaged(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *JUNK]) + text[at + rng.choice([0, 1, 5, 40]) :]
    return text


@pytest.mark.parametrize("form", [as_plain, as_captions])
def test_talk_comes_back_from_any_kind_of_file(tmp_path, form):
    for seed in range(30):
        rng = random.Random(seed)
        lines = talk(rng)
        (tmp_path / "talk").write_bytes(saved(rng, form(rng, lines)))
        read = [
            (each.heard.speaker, each.heard.text, each.started) for each in read_transcript(tmp_path / "talk").lines
        ]
        assert read == [(name, text, 60 * at) for at, (name, text) in enumerate(lines)], seed


@pytest.mark.parametrize("name", TABLES)
def test_a_table_file_typed_by_hand_is_the_clean_one(tmp_path, name):
    for seed in range(10):
        rng = random.Random(seed)
        (tmp_path / "table").write_bytes(saved(rng, typed_by_hand(rng, TABLES[name])))
        assert read_table_file(tmp_path / "table") == tomllib.loads(TABLES[name]), seed


def test_mending_never_changes_what_valid_toml_means():
    pieces = ["Ab", " ", "“", "”", "’", ",", "#", "=", "]", "\xa0", "–", "'", '"', "\\\\", '\\"', "\n"]
    valid = 0
    for seed in range(500):
        rng = random.Random(seed)
        one, two = (
            (quote := rng.choice(['"', "'", '"""', "'''"])) + "".join(rng.choices(pieces, k=4)) + quote
            for _ in range(2)
        )
        try:
            meant = tomllib.loads(text := f"a = [{one}, {two}] # it's “so”\nb = {{ c = {two} }}")
        except tomllib.TOMLDecodeError:
            continue
        valid += 1
        assert tomllib.loads(mended(text)) == meant, seed
    assert valid > 100


@pytest.mark.parametrize(
    ("reader", "sample"),
    [
        (read_transcript, lambda rng: rng.choice([as_plain, as_captions])(rng, talk(rng))),
        (lambda path: prepare_game(None, None, path), lambda rng: TABLES[rng.choice(["practice", "lighthouse"])]),
        (read_cases, lambda _rng: CLAIM * 2),
    ],
    ids=["transcript", "table", "claims"],
)
def test_a_damaged_file_is_read_or_refused_by_name(tmp_path, reader, sample):
    messages = []
    for seed in range(60):
        rng = random.Random(seed)
        (tmp_path / f"seed-{seed}").write_text(damaged(rng, sample(rng)), encoding="utf-8")
        try:
            assert "\\x1b" not in repr(reader(tmp_path / f"seed-{seed}")), seed
        except BadInput as fault:
            messages.append((seed, str(fault)))
    assert 0 < len(messages) < 60
    assert [message for seed, message in messages if f"seed-{seed}" not in message or len(message) > 600] == []
