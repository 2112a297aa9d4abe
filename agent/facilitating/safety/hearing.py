"""Sees to a line that asks for safety, before anything else is made of it."""

import re
from typing import TYPE_CHECKING, Any

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.response import Response
from agent.facilitating.reply import Reply
from agent.facilitating.safety import requests
from agent.facilitating.safety.pause import Pause
from agent.facilitating.safety.requests import STOPS
from agent.understanding.reading import CLOSE, Intent
from agent.understanding.safety_words import safety_word
from agent.understanding.words import texts

if TYPE_CHECKING:
    from agent.facilitating.session import Session

_BY_PHRASE = (*STOPS, "forget", "avoiding")


def first(session: "Session[Any]", listener: Listener[Any]) -> Reply | None:
    """What counts from anyone, whatever else the line could be. While play is stopped, that is every line."""
    pause, said = session.pause, listener.understood.sure
    request = chore.means if (chore := listener.housekeeping()) else None
    if request not in STOPS and not (said and said.phrase.informs and said.doubt <= CLOSE):
        request = requests.by_safety_word(listener.line) or request
    if session.past.listening != "on":
        return _while_stopped(pause, listener, request)
    if request in _BY_PHRASE:
        return pause.take(request, listener)
    return _answer(pause, listener) if pause.is_asking else None


def by_meaning(session: "Session[Any]", listener: Listener[Any], response: Response[Any] | None) -> Reply | None:
    """For a line that no phrase has plainly accounted for. `response` is what it would otherwise come to."""
    pause, reading = session.pause, response and response.reading
    if response and response.accepted and response.intent and not (reading and reading.story):
        return None
    if response and response.turn.topics_added:
        return None
    if not listener.understood.addressed:
        request = requests.overheard(listener.line)
        return request and (pause.take(request.means, listener) if request.sure else pause.ask(request.means, listener))
    if means := requests.said_to_us(listener.line, paused=False):
        return pause.take(means, listener)
    return pause.explain(listener) if safety_word(listener.line) and not (response and response.accepted) else None


def _while_stopped(pause: Pause, listener: Listener[Any], request: str | None) -> Reply | None:
    said, typed = listener.understood.sure, listener.heard.source == "keyboard"
    to_us = listener.understood.addressed or typed
    if request == "quit":
        return None
    if request == "undo":  # Its other wordings, such as "go back", ask for more to go.
        request = "put_back" if "undo" in texts(listener.line) else "further"
    elif request == "x_card" and pause.has_struck and not (to_us or (said and said.plain)):
        request = None  # The table is talking about it.
    elif request not in (*_BY_PHRASE, "resume"):
        adds_topic = said and said.intent.means == "avoid"
        request = None if not to_us else "avoid" if adds_topic else requests.said_to_us(listener.line, paused=True)
    if request in ("put_back", "further") and not to_us:
        request = None
    return pause.take(request, listener) if request else pause.discard(listener)


def _answer(pause: Pause, listener: Listener[Any]) -> Reply | None:
    """Anyone may answer our question, and may go on to give a reason, which is not for keeping."""
    question = listener.question
    assert question
    opening = listener.reading(re.split(r"[,.;!?…—]", listener.understood.request)[0]).understood
    said = {
        reading.intent.means for each in (listener.understood, opening) for reading in each.readings if reading.sure
    }
    if "yes" in said or (question.means == "x_card" and requests.is_distress(listener.line)):
        return pause.agree(Intent(means=question.means, slots=question.slots), listener)
    return pause.decline(listener) if "no" in said else None
