"""Goes back to the last line, to hear it again and put the result in its place."""

from dataclasses import replace
from typing import Any

from agent.dialogue.interpreter import Interpreter, Response
from agent.language.terms import spelled_out
from agent.session.memory import DICTATED, READ_AS, REPLACES
from agent.storage.entries import Entry, Heard
from rules.game import State


def as_it_was(interpreter: Interpreter[State], at: int, line: str) -> Interpreter[State] | None:
    """As things stood when that line was heard. None if what came of it can't be taken back."""
    history, entry = interpreter.history, interpreter.history.entries[at]
    kept_house = entry.strikes or entry.redacts or (entry.undoes is not None and not REPLACES.is_in(entry.gist))
    if (
        not entry.heard
        or kept_house
        or (entry.events and not entry.undoable)
        or (entry.outcome == "talk" and entry.undoable)
    ):
        return None
    voice = entry.heard if entry.heard.speaker else interpreter.heard
    heard = interpreter.heard.but(speaker=voice.speaker, recognised=voice.recognised)
    before = replace(interpreter, history=history.before(at), heard=heard, line=line)
    return None if before.interviewing and entry.undoable else before


def in_place_of(interpreter: Interpreter[State], at: int, response: Response[State], line: str) -> Response[State]:
    tx, entry = response.tx, interpreter.history.entries[at]
    told = response.reading.story if response.reading else ""
    if entry.story and not DICTATED.is_in(tx.gist):
        tx.narration = ""  # It was told once already.
    REPLACES.put(tx.gist, at)
    if not told:
        READ_AS.put(tx.gist, line)
    return replace(response, undoes=at if entry.undoable else None)


def words_of(interpreter: Interpreter[Any], entry: Entry) -> str:
    return spelled_out(READ_AS.of(entry.gist) or (entry.heard.text if entry.heard else ""), interpreter.history.aliases)


def same_voice(interpreter: Interpreter[Any], earlier: Heard) -> bool:
    speakers = earlier.speaker, interpreter.heard.speaker
    return None in speakers or len({interpreter.seats.get(str(name), name) for name in speakers}) == 1
