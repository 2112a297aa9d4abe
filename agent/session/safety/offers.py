"""The one gentle question about a line that we overheard. Until it is turned down, the line is kept out of the save."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from agent.dialogue import safety_requests
from agent.dialogue.common_intents import COMMON, Avoid, AvoidTopics
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.language.cues import cue_words
from agent.language.words import clauses, texts
from agent.session.safety import entries
from agent.session.transaction import Reply
from agent.storage.entries import Entry, Heard
from prompts import load

if TYPE_CHECKING:
    from agent.session.session import Session

_LAPSE = 3  # lines
_AN_ANSWER, _AN_URGING = 3, 7  # words


class Withheld(NamedTuple):
    position: int  # of our question
    heard: Heard


def ask(session: "Session[Any]", request: str, interpreter: Interpreter[Any]) -> Reply | None:
    tx = entries.labelled(session, "unkept", "asked")
    if request == "avoid":
        tried = interpreter.attempt(Avoid(text=interpreter.line))
        if not tried or not tried.tx.topics_added:
            return None
        offer: Intent = AvoidTopics(text=", ".join(tried.tx.topics_added))
    else:
        offer = COMMON[request]()
    line = tx.line(f"offer_{offer.means}", topics=offer.slots.get("text"))
    tx.ask(line, offer, patience=_LAPSE, behind=session.history.question)
    return entries.commit(session, tx)


def answer_in(interpreter: Interpreter[Any], *, asker: bool) -> bool | None:
    """Yes, no or neither. A table says "yeah" to all sorts of things, so less counts from someone else, or later."""
    question, heard, request = interpreter.question, interpreter.heard, interpreter.understood.request
    assert question
    to_us = interpreter.understood.addressed or heard.source == "keyboard" or heard.pushed
    at_once = _is_next(interpreter)
    # What follows may be a reason, which is not for keeping.
    opening = "yes" if says_yes(interpreter) else _yes_or_no(interpreter, next(iter(clauses(request)), ""))
    if opening == "no" and not _has_a_yes(interpreter):
        return False if to_us or asker else None
    brief = to_us or opening == "yes" or len(texts(request)) <= _AN_URGING
    urges = brief and safety_requests.urges(request, question.means)
    warm = urges or not cue_words("safety", "warmly").isdisjoint(texts(request))
    plain = _has_a_yes(interpreter) and (warm or len(texts(request)) <= _AN_ANSWER)
    again = asker and (more := safety_requests.overheard(interpreter.line)) and more.means == question.means
    if to_us or (asker and at_once):
        return bool(opening == "yes" or urges or again) or None
    return bool(again or (plain and (asker or at_once))) or None


def says_yes(interpreter: Interpreter[Any]) -> bool:
    request = interpreter.understood.request
    hummed = re.search(load("speech")["safety"]["hums_yes"], request)
    return bool(hummed) or _yes_or_no(interpreter, next(iter(clauses(request)), "")) == "yes"


def remind(interpreter: Interpreter[Any]) -> Reply | None:
    """Someone who may have answered isn't met with silence."""
    if not (
        _has_a_yes(interpreter)
        or (_is_next(interpreter) and says_yes(interpreter) and len(texts(interpreter.line)) <= _AN_ANSWER)
    ):
        return None
    return Reply(
        Entry(
            outcome="asked",
            heard=safety_requests.label("unkept"),
            said=(interpreter.transaction().line("offer_again"),),
        )
    )


def was_story(interpreter: Interpreter[Any]) -> bool:
    """For the asker's own no. "No, it's fine, I'll cope" doesn't say that."""
    request = interpreter.understood.request
    return _yes_or_no(interpreter, request) == "no" or "character" in texts(request)


def decline(session: "Session[Any]", story: Withheld | None) -> Reply:
    tx, told = entries.labelled(session, "unkept", "answered"), {}
    if story:
        asking = session.history.entries[story.position]
        told[story.position] = asking.but(
            outcome="talk", heard=story.heard, story=story.heard.text, said=(), redacts=False
        )
    tx.say("declined")
    return entries.commit(session, tx, told)


def _is_next(interpreter: Interpreter[Any]) -> bool:
    """Whether nothing has been said since we asked."""
    return interpreter.history.entries[interpreter.history.latest_heard() or -1].redacts


def _has_a_yes(interpreter: Interpreter[Any]) -> bool:
    return any(
        not cue_words("safety", "plain_yes").isdisjoint(texts(clause)) and _yes_or_no(interpreter, clause) == "yes"
        for clause in clauses(interpreter.understood.request)
    )


def _yes_or_no(interpreter: Interpreter[Any], words: str) -> str | None:
    said = (reading.intent.means for reading in interpreter.reading(words).understood.readings if reading.sure)
    return next((means for means in said if means in ("yes", "no")), None)
