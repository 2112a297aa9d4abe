"""Puts a caption right: its words, or who said them."""

from dataclasses import replace
from typing import Any, Literal

from agent.dialogue.interpretation import command_in, interpreter_for
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.safety_requests import by_safety_word, said_to_us
from agent.language.address import find_address
from agent.refusals import Cause
from agent.session.history import History
from agent.session.memory import DICTATED, READ_AS, REPLACES
from agent.session.session import Session
from agent.session.transaction import Reply
from agent.storage.entries import Entry, Heard
from rules.game import Refused

_AFRESH = "Say or type that afresh."


def amendments(session: Session[Any], position: int, seat: str | None) -> Literal["fix", "claim", ""]:
    """Talk can be fixed at any time, and a command while it is the last thing done.

    A phone can only claim a line that is put down to someone else, and only if we went by the sound.
    """
    if not _is_open(session, position) or not (heard := session.history.entries[position].heard):
        return ""
    if not seat or session.game.seats(session.transaction()).get(heard.speaker or seat) == seat:
        return "fix"
    return "claim" if heard.source == "microphone" and not heard.pushed else ""


def _is_open(session: Session[Any], position: int) -> bool:
    history = session.history
    if history.listening != "on" or not 0 <= position < len(history.entries) or not history.stands(position):
        return False
    entry = history.entries[position]
    if not entry.heard or entry.heard.pressed or entry.redacts:
        return False
    if (entry.strikes or entry.undoes is not None) and not REPLACES.is_in(entry.gist):
        return False
    return entry.outcome == "talk" or _is_latest(session, position)


def amend(session: Session[Any], position: int, heard: Heard) -> Reply:
    """The latest line is heard afresh, in place of what was made of it. Raises Refused."""
    if not (allowed := amendments(session, position, heard.seat)):
        raise Refused("Play has moved on from that line. Undo can still take it back.", Cause.STALE)
    wanted = said_to_us(heard.text, fits_a_command=True) if find_address(heard.text) else None
    if wanted or by_safety_word(heard.text):
        raise Refused(_AFRESH, Cause.STALE)
    history, entry = session.history, session.history.entries[position]
    assert entry.heard
    heard = heard.but(source=entry.heard.source, pushed=entry.heard.pushed)
    reworded = heard.text != entry.heard.text
    if allowed == "claim" and heard.speaker != heard.seat:
        raise Refused(f"Only {entry.heard.speaker} can change that line, unless it was yours.", Cause.NOT_YOURS)
    if not _is_latest(session, position):
        tx, story = session.transaction(), heard.text if reworded else entry.story
        tx.question = history.question
        then = History(session.game.rules, history.entries[:position])
        return session.commit(tx, {position: retold(session, then, entry, heard, story)})
    then = history.before(position)
    then.story = [moment for moment in then.story if moment.position != position]
    # Words such as "no, I said Raoul" are a command only together with the line that they replaced.
    read_as = None if reworded else READ_AS.of(entry.gist)
    interpreter = interpreter_for(session.game, then, session.setting, heard.but(text=read_as or heard.text))
    if interpreter.request():
        raise Refused(_AFRESH, Cause.STALE)
    tx = (command_in(interpreter) or interpreter.otherwise()).tx
    tx.heard = heard
    REPLACES.put(tx.gist, position)
    if read_as:
        READ_AS.put(tx.gist, read_as)
    if tx.topics_added:
        session.pause.keep_topics(tx)
    undoes = position if entry.undoable else None
    return session.commit(tx, {position: _unheard(entry)}, undoes=undoes, strikes=(position,))


def _unheard(entry: Entry) -> Entry:
    """The wrong words leave the save, since "forget that" would reach only the right ones."""
    entry = entry.but(heard=None, story="", gist=REPLACES.alone(entry.gist))
    return entry.but(commands=(), events=(), said=(), owed=()) if entry.undoable else entry


def retold(session: Session[Any], then: History[Any], entry: Entry, heard: Heard, story: str) -> Entry:
    """Earlier talk gets no new reply, but its cards, facts and addressee are picked out again."""
    tx = Interpreter(session.game, then, replace(session.setting, models={}), heard, heard.text).transaction(story)
    session.game.overhear(tx)
    lasting = REPLACES.alone(entry.gist) | DICTATED.alone(entry.gist)
    return entry.but(heard=heard, story=story, gist=tx.gist | lasting)


def _is_latest(session: Session[Any], position: int) -> bool:
    history = session.history
    if history.entries[position].undoable:
        return history.last_accepted() == position and not history.overtaken(position)
    return not any(later.heard or later.events for later in history.entries[position + 1 :])
