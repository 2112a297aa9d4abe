"""The Duel that every contender hears, with the reply or the prompt that each line calls for."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.llm.backend import Backend
from agent.llm.profiles import profile_of
from agent.llm.prompt import Prompt
from agent.models.catalogue import DEFAULT_LANGUAGE
from agent.session.session import Session, written
from agent.storage.entries import Heard
from agent.storage.journal import Journal
from prompts import script

TABLES = Path(__file__).parents[2] / "transcripts" / "tables"
TABLE, SEED = TABLES / "practice.toml", 1

# The first is not timed. No line comes twice, since that would flatter a cache.
_LINES = (
    "Facilitator, who has control?",
    "Facilitator, what are my odds?",
    "I summon the Pancake Dragon, and it breathes hot syrup. Your move.",
    "Facilitator, time to duel with Skill.",
    "I rolled three and four.",
    "I spend one Drive.",
    "I play Bacon Serpent, who wraps around your fins. Your move.",
    "Why did you enter this tournament?",
    "Facilitator, where are we?",
    "I hide behind my kitchen table and wait. Your move.",
    "Who taught you to play like that?",
    "Facilitator, time to duel with Heart.",
    "I rolled six and five.",
    "I summon Waffle Knight, with a shield of butter. Your move.",
    "Are you afraid of losing to me?",
    "Facilitator, how much Drive do I have?",
    "What will you do with the prize?",
    "My brother taught me this trick at the seaside. Your move.",
    "I play Toast Golem, and crumbs jam your gears. Your move.",
    "I summon Coffee Phoenix, rising from the kettle. Your move.",
    "Facilitator, call the duel.",
    "Pancake Dragon flips over and lands on your shark. Your move.",
    "Facilitator, finishing move.",
    "I rolled six and four.",
)


@dataclass(frozen=True)
class Round:
    line: str
    outcome: str
    reply: str  # the rules' words, or else nothing
    prompt: Prompt | None  # for the NPC's whole reply
    standing: Prompt | None  # the start of that prompt, which can be cached beforehand

    @property
    def kind(self):
        """A play's first sentence can be written ahead, and an answer can't."""
        return "rules" if not self.prompt else "answer" if self.line.endswith("?") else "play"


def session_for(table, model=DEFAULT_LANGUAGE):
    contents = read_table_file(table)
    game = GAMES[contents["game"]]
    session = Session(game, Journal.create(None, game.name, SEED))
    session.adjust(aloud=True, profile=profile_of(Backend("embedded", model)))
    session.open(game.prepare(contents, None, table.parent))
    return session


def rounds(model=DEFAULT_LANGUAGE):
    session, found = session_for(TABLE, model), []
    session.improvising = True
    for line in _LINES:
        standing = session.game.prompts(session.transaction())[-1:]
        reply = session.hear(Heard(text=line, source="keyboard"))
        if said := " ".join(each.text for each in reply.entry.said):
            found.append(Round(line, reply.entry.outcome, said, None, None))
        else:
            found.append(Round(line, reply.entry.outcome, "", reply.rest[0].speech.prompt, standing[0]))
        if reply.rest:
            session.follow(reply.position, [each for part in reply.rest for each in written(part)])
    return found


def is_written(sentence):
    return any(pattern.search(sentence) for pattern in _written())


@cache
def _written():
    ways = (way for ways in script("hearts/story").values() for way in ways)
    parts = (re.split(r"\{[^}]*\}", way) for way in ways)
    return [re.compile(".+".join(map(re.escape, each)) + "$", re.I) for each in parts if len("".join(each)) > 12]
