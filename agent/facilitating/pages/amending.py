"""Puts a caption right: its words, or who said them."""

from typing import Any

from agent.facilitating.interpreting import command_in, listen_to
from agent.facilitating.past import REPLACES
from agent.facilitating.session import Reply, Session
from agent.storage.entries import Heard
from rules.game import Refused


def can_amend(session: Session[Any], position: int, seat: str | None) -> bool:
    """Talk can be, at any time. A command only while it is the last thing done."""
    past = session.past
    if past.listening != "on" or not 0 <= position < len(past.entries) or not past.stands(position):
        return False
    entry = past.entries[position]
    if not entry.heard or entry.strikes or entry.listening or (entry.undoes is not None and REPLACES not in entry.gist):
        return False
    if seat and session.game.seats(session.turn()).get(entry.heard.speaker or seat) != seat:
        return False
    return entry.outcome == "talk" or _is_latest(session, position)


def amend(session: Session[Any], position: int, heard: Heard) -> Reply:
    """The latest line is heard afresh, in place of what was made of it. Raises Refused."""
    if not can_amend(session, position, heard.seat):
        raise Refused("Play has moved on from that line. Undo can still take it back.")
    past, entry = session.past, session.past.entries[position]
    assert entry.heard
    heard = heard.but(source=entry.heard.source, pushed=entry.heard.pushed)
    if not _is_latest(session, position):
        story, gist = (entry.story, entry.gist) if heard.text == entry.heard.text else (heard.text, {})
        turn = session.turn()
        turn.question = past.question
        return session.commit(turn, {position: entry.but(heard=heard, story=story, gist=gist)})
    then = past.without(position) if entry.undoable else past.asking(past.question_before(position))
    then.story = [moment for moment in then.story if moment.position != position]
    listener = listen_to(session.game, then, session.setting, heard)
    if listener.housekeeping():
        raise Refused("Say or type that afresh.")
    turn = (command_in(listener) or listener.otherwise()).turn
    turn.heard, turn.gist[REPLACES] = heard, position
    return session.commit(turn, undoes=position if entry.undoable else None, strikes=(position,))


def _is_latest(session: Session[Any], position: int) -> bool:
    past = session.past
    if past.entries[position].undoable:
        return past.last_accepted() == position and not past.overtaken(position)
    return not any(later.heard or later.events for later in past.entries[position + 1 :])
