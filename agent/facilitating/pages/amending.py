"""Puts a caption right: its words, or who said them."""

from dataclasses import replace
from typing import Any

from agent.facilitating.interpreting import command_in, listen_to
from agent.facilitating.past import DICTATED, READ_AS, REPLACES, Past
from agent.facilitating.safety.requests import by_safety_word, said_to_us
from agent.facilitating.session import Reply, Session
from agent.facilitating.stage import Turn
from agent.storage.entries import Entry, Heard
from agent.understanding.addressing import find_address
from rules.game import Refused

_AFRESH = "Say or type that afresh."


def can_amend(session: Session[Any], position: int, seat: str | None) -> bool:
    """Talk can be, at any time. A command only while it is the last thing done."""
    past = session.past
    if past.listening != "on" or not 0 <= position < len(past.entries) or not past.stands(position):
        return False
    entry = past.entries[position]
    if not entry.heard or entry.redacts:
        return False
    if (entry.strikes or entry.undoes is not None) and REPLACES not in entry.gist:
        return False
    if seat and session.game.seats(session.turn()).get(entry.heard.speaker or seat) != seat:
        return False
    return entry.outcome == "talk" or _is_latest(session, position)


def amend(session: Session[Any], position: int, heard: Heard) -> Reply:
    """The latest line is heard afresh, in place of what was made of it. Raises Refused."""
    if not can_amend(session, position, heard.seat):
        raise Refused("Play has moved on from that line. Undo can still take it back.")
    wanted = said_to_us(heard.text, fits_a_command=True) if find_address(heard.text) else None
    if wanted or by_safety_word(heard.text):
        raise Refused(_AFRESH)
    past, entry = session.past, session.past.entries[position]
    assert entry.heard
    heard = heard.but(source=entry.heard.source, pushed=entry.heard.pushed)
    reworded = heard.text != entry.heard.text
    if not _is_latest(session, position):
        turn, story = session.turn(), heard.text if reworded else entry.story
        turn.question = past.question
        return session.commit(turn, {position: _retold(session, position, heard, story)})
    then = past.before(position)
    then.story = [moment for moment in then.story if moment.position != position]
    # Words such as "no, I said Raoul" are a command only together with the line that they replaced.
    read_as = None if reworded else entry.gist.get(READ_AS)
    listener = listen_to(session.game, then, session.setting, heard.but(text=read_as or heard.text))
    if listener.housekeeping():
        raise Refused(_AFRESH)
    turn = (command_in(listener) or listener.otherwise()).turn
    turn.heard, turn.gist[REPLACES] = heard, position
    if read_as:
        turn.gist[READ_AS] = read_as
    if turn.topics_added:
        session.pause.keep_topics(turn)
    undoes = position if entry.undoable else None
    return session.commit(turn, {position: _unheard(entry)}, undoes=undoes, strikes=(position,))


def _unheard(entry: Entry) -> Entry:
    """The wrong words leave the save, since "forget that" would reach only the right ones."""
    entry = entry.but(heard=None, story="", gist={key: value for key, value in entry.gist.items() if key == REPLACES})
    return entry.but(commands=(), events=(), said=(), owed=()) if entry.undoable else entry


def _retold(session: Session[Any], position: int, heard: Heard, story: str) -> Entry:
    """Earlier talk gets no new reply, but its cards, facts and addressee are picked out again."""
    entry, then = session.past.entries[position], Past(session.game.rules, session.past.entries[:position])
    turn = Turn(then, replace(session.setting, spot=None), heard, story)
    session.game.overhear(turn)
    lasting = {key: value for key, value in entry.gist.items() if key in (REPLACES, DICTATED)}
    return entry.but(heard=heard, story=story, gist=turn.gist | lasting)


def _is_latest(session: Session[Any], position: int) -> bool:
    past = session.past
    if past.entries[position].undoable:
        return past.last_accepted() == position and not past.overtaken(position)
    return not any(later.heard or later.events for later in past.entries[position + 1 :])
