"""Goes back to the last line, to hear it again and put the result in its place."""

from dataclasses import replace
from typing import Any

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.response import Response
from agent.facilitating.past import DICTATED, READ_AS, REPLACES
from agent.storage.entries import Entry, Heard
from agent.understanding.terms import spelled_out
from rules.game import State


def as_it_was(listener: Listener[State], at: int, line: str) -> Listener[State] | None:
    """As things stood when that line was heard. None if what came of it can't be taken back."""
    past, entry = listener.past, listener.past.entries[at]
    kept_house = entry.strikes or entry.redacts or (entry.undoes is not None and REPLACES not in entry.gist)
    if (
        not entry.heard
        or kept_house
        or (entry.events and not entry.undoable)
        or (entry.outcome == "talk" and entry.undoable)
    ):
        return None
    voice = entry.heard if entry.heard.speaker else listener.heard
    heard = listener.heard.but(speaker=voice.speaker, recognised=voice.recognised)
    before = replace(listener, past=past.before(at), heard=heard, line=line)
    return None if before.interviewing and entry.undoable else before


def in_place_of(listener: Listener[State], at: int, response: Response[State], line: str) -> Response[State]:
    turn, entry = response.turn, listener.past.entries[at]
    told = response.reading.story if response.reading else ""
    if entry.story and DICTATED not in turn.gist:
        turn.narration = ""  # It was told once already.
    turn.gist[REPLACES] = at
    if not told:
        turn.gist[READ_AS] = line
    return replace(response, undoes=at if entry.undoable else None)


def words_of(listener: Listener[Any], entry: Entry) -> str:
    return spelled_out(str(entry.gist.get(READ_AS) or (entry.heard.text if entry.heard else "")), listener.past.aliases)


def same_voice(listener: Listener[Any], earlier: Heard) -> bool:
    speakers = earlier.speaker, listener.heard.speaker
    return None in speakers or len({listener.seats.get(str(name), name) for name in speakers}) == 1
