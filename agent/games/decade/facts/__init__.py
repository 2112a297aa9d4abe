"""Facts on character sheets, as text: overhearing them, placing them, wording them and comparing them.

These names are the whole interface. What is behind them is private, which an import contract enforces.
"""

from agent.games.decade.facts import subjects
from agent.games.decade.facts.broken_resolutions import broken_resolution
from agent.games.decade.facts.contradictions import contradicted, repeats
from agent.games.decade.facts.conversation import Conversation, Placed, Stranger
from agent.games.decade.facts.marks import Kind, load_reader
from agent.games.decade.facts.model_notes import ModelNotes
from agent.games.decade.facts.remarks import Remark, overheard, player_called, thing_in, topic_of
from agent.games.decade.facts.sheet_wording import bare, catch, is_lasting, name_in, sentence, tidied
from agent.games.decade.facts.turns import NOBODY, UNKNOWN, Turn

__all__ = [
    "NOBODY",
    "UNKNOWN",
    "Conversation",
    "Kind",
    "ModelNotes",
    "Placed",
    "Remark",
    "Stranger",
    "Turn",
    "bare",
    "broken_resolution",
    "catch",
    "contradicted",
    "is_lasting",
    "load_reader",
    "name_in",
    "overheard",
    "player_called",
    "repeats",
    "sentence",
    "subjects",
    "thing_in",
    "tidied",
    "topic_of",
]
