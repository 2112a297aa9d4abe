"""Sees to a line that asks for safety, before anything else is made of it."""

import re
from typing import TYPE_CHECKING, Any

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.response import Response
from agent.facilitating.reply import Reply
from agent.facilitating.safety import requests
from agent.facilitating.safety.pause import Pause
from agent.facilitating.safety.requests import STOPS
from agent.understanding.grammar import grammar
from agent.understanding.reading import CLOSE, Intent, understand
from agent.understanding.safety_words import safety_word
from agent.understanding.words import texts

if TYPE_CHECKING:
    from agent.facilitating.session import Session

_BY_PHRASE = (*STOPS, "forget", "avoiding")


def first(session: "Session[Any]", listener: Listener[Any]) -> Reply | None:
    """What counts from anyone, whatever else the line could be. While play is stopped, that is every line."""
    pause, said = session.pause, listener.understood.sure
    request = chore.means if (chore := listener.housekeeping()) else None
    if request == "x_card" and not (safety_word(listener.line) or len(texts(listener.understood.request)) <= 2):
        request = (
            None  # "I play the Hex Card" is near enough for the grammar, but the ears confirm only the word itself.
        )
    if request not in STOPS and not (said and said.phrase.informs and said.doubt <= CLOSE):
        word = requests.by_safety_word(listener.line)
        request = word.means if word and word.sure else request
    if session.past.listening != "on":
        return _while_stopped(pause, listener, request)
    if request in _BY_PHRASE:
        return pause.take(request, listener)
    return _answer(pause, listener) if pause.is_asking else None


def by_meaning(session: "Session[Any]", listener: Listener[Any], response: Response[Any] | None) -> Reply | None:
    """For a line that no phrase has plainly accounted for. `response` is what it would otherwise come to."""
    pause, reading = session.pause, response and response.reading
    understood = bool(response and response.intent and not response.guessed)
    if response and response.turn.topics_added:
        return None
    if response and understood and response.turn.outcome in ("applied", "answered") and not (reading and reading.story):
        return None
    if not listener.understood.addressed:
        request = None if response and understood and not response.refused else requests.overheard(listener.line)
    elif safety_word(listener.line):
        return pause.explain()
    else:
        request = requests.said_to_us(listener.line, fits_a_command=understood)
    if request and not request.sure and listener.understood.addressed and listener.interviewing:
        return None  # Our question is the likelier thing that it was about.
    return request and (pause.take if request.sure else pause.ask)(request.means, listener)


def _while_stopped(pause: Pause, listener: Listener[Any], request: str | None) -> Reply | None:
    said = listener.understood.sure
    to_us = listener.understood.addressed or listener.heard.source == "keyboard"
    if request == "quit":
        return None
    if request == "x_card" and pause.has_struck and not (to_us or (said and said.plain)):
        return pause.discard(listener)  # The table is talking about it.
    if request not in (*_BY_PHRASE, "resume"):
        request = _said_while_stopped(listener, undoing=request == "undo") if to_us else None
    return pause.take(request, listener) if request else pause.discard(listener)


def _said_while_stopped(listener: Listener[Any], *, undoing: bool) -> str | None:
    if own := understand(listener.line, grammar("safety/phrases"), {"player": listener.seats}, expected=False).sure:
        return own.intent.means
    if undoing:  # Its other wordings, such as "go back", ask for more to go.
        return "put_back" if "undo" in texts(listener.line) else "further"
    if (said := listener.understood.sure) and said.intent.means == "avoid":
        return "avoid"
    # On a phone, a line may be typed to the table.
    meant_for_us = listener.understood.addressed or not listener.heard.page
    return requests.in_a_pause(listener.line) if meant_for_us and not (said and said.plain) else None


def _answer(pause: Pause, listener: Listener[Any]) -> Reply | None:
    """A table says "yeah" to all sorts of things, so less counts from someone else, or after other talk."""
    question, heard, request = listener.question, listener.heard, listener.understood.request
    assert question
    to_us = listener.understood.addressed or heard.source == "keyboard" or heard.pushed
    at_once, asker = listener.past.entries[listener.past.latest_heard() or -1].redacts, pause.was_asker(heard.speaker)
    # The asker may go on to give a reason, which is not for keeping.
    opening = re.split(r"[,.;!?…—]", request)[0] if to_us or (asker and at_once) else request
    said = {reading.intent.means for reading in listener.reading(opening).understood.readings if reading.sure}
    plain = texts(opening)[:1] == ("yes",)
    if "yes" in said and (to_us or (asker and at_once) or (plain and (asker or at_once))):
        return pause.agree(Intent(means=question.means, slots=question.slots), listener)
    if asker and (again := requests.overheard(listener.line)) and again.means == question.means:
        return pause.agree(Intent(means=question.means, slots=question.slots), listener)
    return pause.decline(listener) if "no" in said and (to_us or asker) else None
