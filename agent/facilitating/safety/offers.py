"""The one gentle question about a line that we overheard. Until it is turned down, the line is kept out of the save."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import JsonValue

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.reply import Reply
from agent.facilitating.safety import entries, requests
from agent.storage.entries import Entry, Heard
from agent.understanding.cues import cue_words
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from prompts import load

if TYPE_CHECKING:
    from agent.facilitating.session import Session

_PATIENCE = 3  # lines
_AN_ANSWER, _AN_URGING = 3, 7  # words


class Withheld(NamedTuple):
    position: int  # of our question
    heard: Heard


def ask(session: "Session[Any]", request: str, listener: Listener[Any]) -> Reply | None:
    turn, slots = entries.labelled(session, "unkept", "asked"), dict[str, JsonValue]()
    if request == "avoid":
        tried = listener.attempt(Intent(means="avoid", slots={"text": listener.line}))
        if not tried or not tried.turn.topics_added:
            return None
        request, slots = "avoid_topics", {"text": ", ".join(tried.turn.topics_added)}
    line = turn.line(f"offer_{request}", topics=slots.get("text"))
    turn.ask(line, Intent(means=request, slots=slots), patience=_PATIENCE, behind=session.past.question)
    return entries.commit(session, turn)


def answer_in(listener: Listener[Any], *, asker: bool) -> bool | None:
    """Yes, no or neither. A table says "yeah" to all sorts of things, so less counts from someone else, or later."""
    question, heard, request = listener.question, listener.heard, listener.understood.request
    assert question
    to_us = listener.understood.addressed or heard.source == "keyboard" or heard.pushed
    at_once = _is_next(listener)
    # What follows may be a reason, which is not for keeping.
    opening = "yes" if says_yes(listener) else _yes_or_no(listener, next(iter(requests.clauses(request)), ""))
    if opening == "no" and not _has_a_yes(listener):
        return False if to_us or asker else None
    brief = to_us or opening == "yes" or len(texts(request)) <= _AN_URGING
    urges = brief and requests.urges(request, question.means)
    warm = urges or not cue_words("safety", "warmly").isdisjoint(texts(request))
    plain = _has_a_yes(listener) and (warm or len(texts(request)) <= _AN_ANSWER)
    again = asker and (more := requests.overheard(listener.line)) and more.means == question.means
    if to_us or (asker and at_once):
        return bool(opening == "yes" or urges or again) or None
    return bool(again or (plain and (asker or at_once))) or None


def says_yes(listener: Listener[Any]) -> bool:
    request = listener.understood.request
    hummed = re.search(load("speech")["safety"]["hums_yes"], request)
    return bool(hummed) or _yes_or_no(listener, next(iter(requests.clauses(request)), "")) == "yes"


def remind(listener: Listener[Any]) -> Reply | None:
    """Someone who may have answered isn't met with silence."""
    if not (
        _has_a_yes(listener) or (_is_next(listener) and says_yes(listener) and len(texts(listener.line)) <= _AN_ANSWER)
    ):
        return None
    return Reply(
        Entry(outcome="asked", heard=requests.label("unkept"), said=(listener.new_turn().line("offer_again"),))
    )


def was_story(listener: Listener[Any]) -> bool:
    """For the asker's own no. "No, it's fine, I'll cope" doesn't say that."""
    request = listener.understood.request
    return _yes_or_no(listener, request) == "no" or "character" in texts(request)


def decline(session: "Session[Any]", story: Withheld | None) -> Reply:
    turn, told = entries.labelled(session, "unkept", "answered"), {}
    if story:
        asking = session.past.entries[story.position]
        told[story.position] = asking.but(
            outcome="talk", heard=story.heard, story=story.heard.text, said=(), redacts=False
        )
    turn.say("declined")
    return entries.commit(session, turn, told)


def _is_next(listener: Listener[Any]) -> bool:
    """Whether nothing has been said since we asked."""
    return listener.past.entries[listener.past.latest_heard() or -1].redacts


def _has_a_yes(listener: Listener[Any]) -> bool:
    return any(
        not cue_words("safety", "plain_yes").isdisjoint(texts(clause)) and _yes_or_no(listener, clause) == "yes"
        for clause in requests.clauses(listener.understood.request)
    )


def _yes_or_no(listener: Listener[Any], words: str) -> str | None:
    said = (reading.intent.means for reading in listener.reading(words).understood.readings if reading.sure)
    return next((means for means in said if means in ("yes", "no")), None)
