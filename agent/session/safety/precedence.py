"""Sees to a line that asks for safety, before anything else is made of it."""

from typing import TYPE_CHECKING, Any

from agent.dialogue import safety_requests
from agent.dialogue.common_intents import Avoid, PutBack
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.safety_requests import STOPS
from agent.dialogue.weighing import options
from agent.games.shared.setup_intents import Confer
from agent.language.safety_words import safety_word
from agent.language.words import clauses, texts
from agent.session.safety import offers
from agent.session.safety.pause import Pause
from agent.session.transaction import Reply

if TYPE_CHECKING:
    from agent.session.session import Session

_BY_PHRASE, _TOPICS = (*STOPS, "forget", "avoiding"), ("avoid", "avoiding")
_ABOUT_PLAY = ("where", "help", "repeat", "pace", "volume", "hello", "thanks")
_A_PLEA, _LIKELY_PLAY, _SURELY_PLAY = 0.5, 0.6, 0.9  # the reader's chances


def first(session: "Session[Any]", interpreter: Interpreter[Any]) -> Reply | None:
    """What counts from anyone, whatever else the line could be. While play is stopped, that is every line."""
    pause, said, word = session.pause, interpreter.understood.sure, safety_requests.by_safety_word(interpreter.line)
    request = asked.means if (asked := interpreter.request()) else None
    # "I play the Hex Card" is near enough for the grammar, but speech recognition confirms only the word itself.
    if request == "x_card" and not safety_word(interpreter.line) and len(texts(interpreter.understood.request)) > 2:
        request = None
    if word and word.sure and request not in STOPS and not (said and said.phrase.informs and said.close):
        request = word.means
    if session.history.listening != "on":
        return None if request == "quit" else _while_stopped(pause, interpreter, request)
    if request in _BY_PHRASE:
        return pause.take(request, interpreter)
    return pause.answer(interpreter) if pause.is_asking else None


def by_meaning(
    session: "Session[Any]", interpreter: Interpreter[Any], response: Response[Any] | None, *, meant: bool = False
) -> Reply | None:
    """For a line that no phrase has plainly accounted for. `response` is what it would otherwise come to.

    `meant`: it seems to be a request that has no response, such as an undo.
    """
    pause, reading, addressed = session.pause, response and response.reading, interpreter.understood.addressed
    understood = meant or bool(response and response.intent and not response.guessed)
    phrase = interpreter.understood.sure  # "What's the worst that could happen?" sounds anxious, and is a move.
    if (phrase and phrase.close and not (phrase.story or phrase.free_words)) or (response and response.tx.topics_added):
        return None
    phrased = response if understood and response and not response.by_meaning else None
    if phrased and phrased.tx.outcome in ("applied", "answered") and not (reading and reading.story):
        return None
    if safety_requests.asks_about_it(interpreter.line) or (addressed and safety_word(interpreter.line)):
        return pause.explain()
    if addressed:
        request = safety_requests.said_to_us(interpreter.line, fits_a_command=meant or bool(phrased))
    else:
        request = None if phrased and not phrased.refused else safety_requests.overheard(interpreter.line)
    if not request or (not request.sure and addressed and interpreter.interviewing):
        return None  # In doubt, it was about our question.
    if not request.sure and request.means == "pause" and isinstance(interpreter.as_an_answer, Confer):
        return None  # We have told them to ask for a minute.
    of_play, stops_play = _chance_of_play(interpreter), request.sure and request.means != "avoiding"
    if of_play >= (_SURELY_PLAY if stops_play else _LIKELY_PLAY):
        return None
    return (pause.take if request.sure and of_play < _LIKELY_PLAY else pause.ask)(request.means, interpreter)


def _chance_of_play(interpreter: Interpreter[Any]) -> float:
    """ "Let's end it there" sounds like a plea to stop, and may be about the Scene. No clause may be such a plea."""
    parts = (interpreter.reading(clause).chances for clause in clauses(interpreter.line))
    pleas = (sum(chance for label, chance in each.items() if label.means in ("safety", "pause")) for each in parts)
    if safety_word(interpreter.line) or any(chance >= _A_PLEA for chance in pleas):
        return 0.0
    chances, no_play = interpreter.chances, {it.means for it in options(interpreter) if it.standing == "untimely"}
    of_play = (it for it in chances if (it.game and it.means not in ("talk", *no_play)) or it.means in _ABOUT_PLAY)
    return sum(chances[it] for it in of_play)


def _while_stopped(pause: Pause, interpreter: Interpreter[Any], request: str | None) -> Reply:
    said, heard, line = interpreter.understood.sure, interpreter.heard, interpreter.line
    to_us = interpreter.understood.addressed or heard.source == "keyboard"
    offered, pause.offered_to_resume = pause.offered_to_resume, False
    if offered and offers.says_yes(interpreter):
        return pause.take("resume", interpreter)
    if said and said.plain and request in (*_BY_PHRASE, "resume"):
        return pause.take(request, interpreter)
    if phrased := _in_a_clause(interpreter, to_us=to_us):
        return pause.take(phrased, interpreter)
    if request == "x_card" and pause.taken.has_struck:  # The table may only be talking it over.
        return (
            pause.take("further", interpreter)
            if safety_requests.wants_more(line)
            else pause.take("x_card_again", interpreter)
        )
    if request in (*_BY_PHRASE, "resume"):
        return pause.take(request, interpreter)
    # On a phone, a line may be typed to the table.
    if not (interpreter.understood.addressed or (to_us and not heard.page)):
        wish = safety_requests.overheard(
            line
        )  # A pause is when a table talks about its limits, so there is no need to ask.
        return pause.take(wish.means, interpreter) if wish and wish.means in _TOPICS else pause.discard(interpreter)
    if said and isinstance(said.intent, Avoid):
        return pause.take("avoid", interpreter)
    means = None if said and said.plain else safety_requests.in_a_pause(line, struck=pause.taken.has_struck)
    return pause.take(means, interpreter) if means else pause.discard(interpreter)


def _in_a_clause(interpreter: Interpreter[Any], *, to_us: bool) -> str | None:
    """A phrase counts for more than the safety word beside it, as in "we're done with the X-card, resume"."""
    request = interpreter.understood.request
    if to_us and any(texts(clause)[:1] == ("undo",) for clause in clauses(request)):
        return "put_back"
    if to_us and texts(request)[:1] == ("resume",):
        return "resume"
    for clause in reversed(clauses(request)):
        part = interpreter.reading(clause, addressed=to_us)
        own = part.pause_request()
        if (
            to_us and own and (own.plain or not isinstance(own.intent, PutBack))
        ):  # "Get back to it" is near enough to fit.
            return own.intent.means
        means = asked.means if (asked := part.request()) else None
        if means == "forget" or (means == "resume" and (to_us or "unpause" in texts(clause))):
            return means
        if means == "undo" and to_us:  # Its other wordings, such as "go back", ask for more to go.
            return "further"
    return None
