"""Plays a game in memory, the way that a transcript would."""

from pathlib import Path

from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal

TRANSCRIPTS = Path(__file__).parent.parent / "transcripts"


def table(name, **changes):
    return read_table_file(TRANSCRIPTS / "tables" / f"{name}.toml") | changes


class Game:
    def __init__(self, name="practice", *, mode=None, seed=1, source="transcript", path=None, spot=None, **changes):
        contents = table(name, **changes) if name else changes
        game = GAMES[contents.get("game", "hearts")]
        self.session, self.source = Session(game, Journal.create(path, game.name, seed)), source
        self.session.adjust(aloud=source != "keyboard", models={"spot": spot} if spot else {})
        self.reply = self.session.open(game.prepare(contents, mode, TRANSCRIPTS))

    def hear(self, *lines):
        for line in lines:
            speaker, colon, text = line.partition(": ")
            named = colon and self.source == "transcript" and "," not in speaker
            self.reply = self.session.hear(
                Heard(speaker=speaker if named else None, text=text if named else line, source=self.source)
            )
        return self

    def mean(self, speaker, intent):
        """As if they had said it in their own words."""
        heard = Heard(speaker=speaker, text="Facilitator, in my own words.", source=self.source)
        self.reply = self.session.commit(self.session.interpreter(heard).respond(intent).tx)
        return self

    def wait(self, minutes=0, seconds=0):
        """What is said unprompted in that time."""
        return " ".join(line.text for reply in self.session.elapse(60 * minutes + seconds) for line in reply.entry.said)

    def lull(self):
        assert self.session.lull_after()
        self.reply = self.session.lull()
        return self

    @property
    def outcome(self):
        return self.reply.entry.outcome

    @property
    def said(self):
        return " ".join(line.text for line in self.reply.entry.said)

    @property
    def speakers(self):
        return {line.speaker for line in self.reply.entry.said}

    @property
    def state(self):
        return self.session.public()

    @property
    def view(self):
        return self.session.state.view

    @property
    def commands(self):
        return list(self.reply.entry.commands)

    def drive(self, name):
        return self.state["characters"][name]["drive"]
