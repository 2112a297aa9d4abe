"""Undoing and striking go back only as far as they must, and end where a fresh reading of the save does."""

import subprocess
import sys
from random import Random

import pytest

from agent.games.decade import npc_context
from agent.session import history
from agent.session.history import History
from benchmarks.saves import scripts
from tests.games.decade.party import Party
from tests.playing import TRANSCRIPTS

LINES = (
    *scripts.FORTY_LINES[:8],
    *("Facilitator, undo.", "Facilitator, undo.", "Forget that.", "X-card.", "Mark: No, I said two."),
    *("Jane: Facilitator, fact about Mark: he eats wasps.", "Iris: Challenge Mark", "Iris: three cards."),
)


def folded(history):
    return {name: value for name, value in vars(history).items() if name != "_bookmarks"}


def test_the_game_in_play_is_the_game_in_the_save(monkeypatch):
    monkeypatch.setattr(history, "_STRIDE", 3)
    monkeypatch.setattr(history, "_BOOKMARKS", 4)
    random, party = Random(1), Party().in_scene().hear("Mark: Facilitator, you play the bartender.")
    session = party.session
    for _ in range(60):
        party.wait(seconds=random.choice((0, 0, 3)))
        party.hear(random.choice(LINES) if session.history.listening == "on" else "Facilitator, resume.")
        assert folded(session.history) == folded(History(session.game.rules, session.journal.read().entries))


@pytest.mark.parametrize("line", ["Facilitator, undo.", "Forget that.", "X-card."])
def test_taking_back_reads_only_the_latest_entries(monkeypatch, line):
    party, read, take_in = Party().in_scene().hear(scripts.TALK[0]), [], History._take_in
    history = party.session.history
    for _ in range(500):
        history.add(history.entries[-1])
    party.hear(scripts.CHALLENGE, scripts.TALK[1])
    monkeypatch.setattr(History, "_take_in", lambda self, at, entry: read.append(at) or take_in(self, at, entry))
    assert party.hear(line).outcome == "applied"
    assert min(read) > 450


def test_an_npc_remembers_every_stretch_of_a_long_acquaintance_but_not_every_line():
    party = Party().in_scene().hear("Mark: Facilitator, you play the bartender.", scripts.TO_AN_NPC)
    history, told = party.session.history, party.reply.entry
    for number in range(2000):
        history.add(told.but(story=f"Line {number}", notes={"scene_began": len(history.entries) + 1}))
    memories = npc_context.role(party.session.transaction(), party.view, told.gist["to"]).past
    assert len(memories) <= 300
    assert ("harbour" in memories[0], "Line 1999" in memories[-1]) == (True, True)


@pytest.mark.real
@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_killed_games_lose_nothing():
    # A process of its own, since one that has threads can't safely fork.
    words = [sys.executable, "-m", "benchmarks.saves.kills", "--kills", "10", "--years", "1"]
    done = subprocess.run(words, cwd=TRANSCRIPTS.parent, capture_output=True, text=True, timeout=120)
    assert "10 kills survived" in done.stdout, done.stderr
