"""Each safety word, said inside a sentence in each game: a real microphone, speaker, Whisper and Piper."""

import json
import subprocess

import pytest

from agent.storage.saves import home
from agent.storage.settings import variable
from tests.aloud import aloud
from tests.command import PRACTICE
from tests.playing import TRANSCRIPTS

pytestmark = [pytest.mark.real, pytest.mark.live]

STORY = "A giant octopus is in the kitchen."
# The record's text, the sentence, and the talk in the pause.
STOPS = (
    ("X-card", "Sorry, I'm using the X card here.", "My dentist is worried."),
    ("Pause the game", "Can we pause the game for a sandwich?", "I lost my passport."),
    ("Off the record", "Off the record, my real cousin is a lawyer.", "She is getting a divorce."),
)
NEVER_KEPT = ("octopus", "kitchen", "using the", "dentist", "sandwich", "passport", "cousin", "lawyer", "divorce")


def saved():
    """Every byte that the program has written, backups included."""
    return b"".join(path.read_bytes() for path in home().rglob("*") if path.is_file()).lower()


def say(table, words, until):
    """The record that it brought."""
    print(file=table.process.stdin, flush=True)  # Enter cuts our voice off, so that the test needn't hear it out.
    before = len(table.printed)
    table.say(words, until)
    record = json.loads(next(line for line in table.printed[before:] if until in line))
    return record["outcome"], record["speaker"], record["text"]


@pytest.mark.parametrize(("game", "file"), [("duel", PRACTICE), ("decade", TRANSCRIPTS / "tables" / "lighthouse.toml")])
def test_safety_words_inside_sentences_stop_the_record(game, file, monkeypatch):
    monkeypatch.setenv(variable("pace"), "2")
    with aloud(game, "--table", file, "--save", "evening", "--llm", "off", "--json", stdin=subprocess.PIPE) as table:
        table.room.wait_until_sound()
        say(table, STORY, until="octopus")
        assert b"octopus" in saved()
        for text, sentence, private in STOPS:
            assert say(table, sentence, until=f'"text": "{text}"') == ("applied", None, text)
            assert say(table, private, until='"outcome": "talk"') == ("talk", None, "(Not kept.)")
            assert say(table, "Facilitator, resume.", until='"text": "Resume"')[0] == "applied"
            assert [word for word in NEVER_KEPT if word.encode() in saved()] == []
    shown = "".join(table.printed).lower()
    assert [word for word in NEVER_KEPT if word in shown and word not in STORY] == []
