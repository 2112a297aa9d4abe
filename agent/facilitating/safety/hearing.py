"""Sees to a line that asks for safety, before anything else is made of it."""

from typing import TYPE_CHECKING, Any

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.response import Response
from agent.facilitating.reply import Reply
from agent.facilitating.safety import offers, requests
from agent.facilitating.safety.pause import Pause
from agent.facilitating.safety.requests import STOPS, clauses
from agent.understanding.grammar import grammar
from agent.understanding.reading import CLOSE, understand
from agent.understanding.safety_words import safety_word
from agent.understanding.words import texts

if TYPE_CHECKING:
    from agent.facilitating.session import Session

_BY_PHRASE, _TOPICS = (*STOPS, "forget", "avoiding"), ("avoid", "avoiding")


def first(session: "Session[Any]", listener: Listener[Any]) -> Reply | None:
    """What counts from anyone, whatever else the line could be. While play is stopped, that is every line."""
    pause, said, word = session.pause, listener.understood.sure, requests.by_safety_word(listener.line)
    request = chore.means if (chore := listener.housekeeping()) else None
    # "I play the Hex Card" is near enough for the grammar, but the ears confirm only the word itself.
    if request == "x_card" and not safety_word(listener.line) and len(texts(listener.understood.request)) > 2:
        request = None
    if word and word.sure and request not in STOPS and not (said and said.phrase.informs and said.doubt <= CLOSE):
        request = word.means
    if session.past.listening != "on":
        return None if request == "quit" else _while_stopped(pause, listener, request)
    if request in _BY_PHRASE:
        return pause.take(request, listener)
    return pause.answer(listener) if pause.is_asking else None


def by_meaning(session: "Session[Any]", listener: Listener[Any], response: Response[Any] | None) -> Reply | None:
    """For a line that no phrase has plainly accounted for. `response` is what it would otherwise come to."""
    pause, reading, addressed = session.pause, response and response.reading, listener.understood.addressed
    understood = bool(response and response.intent and not response.guessed)
    phrase = listener.understood.sure  # "What's the worst that could happen?" sounds anxious, and is a move.
    if (phrase and phrase.doubt <= CLOSE and not (phrase.story or phrase.free_words)) or (
        response and response.turn.topics_added
    ):
        return None
    if response and understood and response.turn.outcome in ("applied", "answered") and not (reading and reading.story):
        return None
    if requests.asks_about_it(listener.line) or (addressed and safety_word(listener.line)):
        return pause.explain()
    if addressed:
        request = requests.said_to_us(listener.line, fits_a_command=understood)
    else:
        request = None if response and understood and not response.refused else requests.overheard(listener.line)
    if not request or (not request.sure and addressed and listener.interviewing):
        return None  # In doubt, it was about our question.
    return (pause.take if request.sure else pause.ask)(request.means, listener)


def _while_stopped(pause: Pause, listener: Listener[Any], request: str | None) -> Reply:
    said, heard, line = listener.understood.sure, listener.heard, listener.line
    to_us = listener.understood.addressed or heard.source == "keyboard"
    offered, pause.offered_to_resume = pause.offered_to_resume, False
    if offered and offers.says_yes(listener):
        return pause.take("resume", listener)
    if said and said.plain and request in (*_BY_PHRASE, "resume"):
        return pause.take(request, listener)
    if phrased := _in_a_clause(listener, to_us=to_us):
        return pause.take(phrased, listener)
    if request == "x_card" and pause.taken.has_struck:  # The table may only be talking it over.
        return pause.take("further", listener) if requests.wants_more(line) else pause.take("x_card_again", listener)
    if request in (*_BY_PHRASE, "resume"):
        return pause.take(request, listener)
    # On a phone, a line may be typed to the table.
    if not (listener.understood.addressed or (to_us and not heard.page)):
        wish = requests.overheard(line)  # A pause is when a table talks about its limits, so there is no need to ask.
        return pause.take(wish.means, listener) if wish and wish.means in _TOPICS else pause.discard(listener)
    if said and said.intent.means == "avoid":
        return pause.take("avoid", listener)
    means = None if said and said.plain else requests.in_a_pause(line, struck=pause.taken.has_struck)
    return pause.take(means, listener) if means else pause.discard(listener)


def _in_a_clause(listener: Listener[Any], *, to_us: bool) -> str | None:
    """A phrase counts for more than the safety word beside it, as in "we're done with the X-card, resume"."""
    request = listener.understood.request
    if to_us and any(texts(clause)[:1] == ("undo",) for clause in clauses(request)):
        return "put_back"
    if to_us and texts(request)[:1] == ("resume",):
        return "resume"
    for clause in reversed(clauses(request)):
        part = listener.reading(clause, addressed=to_us)
        own = understand(part.line, grammar("safety/phrases"), {"player": listener.seats}, expected=False).sure
        if to_us and own and (own.plain or own.intent.means != "put_back"):  # "Get back to it" is near enough to fit.
            return own.intent.means
        means = chore.means if (chore := part.housekeeping()) else None
        if means == "forget" or (means == "resume" and (to_us or "unpause" in texts(clause))):
            return means
        if means == "undo" and to_us:  # Its other wordings, such as "go back", ask for more to go.
            return "further"
    return None
