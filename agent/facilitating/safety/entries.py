"""Journals what comes of a request for safety, with a label in place of its sentence and no speaker."""

from typing import TYPE_CHECKING, Any

from agent.facilitating.reply import Reply
from agent.facilitating.safety.requests import OFFERS, label
from agent.facilitating.stage import Turn
from agent.storage.entries import Entry, Listening, Outcome, Question

if TYPE_CHECKING:
    from agent.facilitating.session import Session


def is_an_offer(question: Question | None) -> bool:
    return question is not None and question.means in OFFERS


def games_question(session: "Session[Any]") -> Question | None:
    """The one that is open, or that an offer of ours has interrupted."""
    question = session.past.question
    return question.behind if question and is_an_offer(question) else question


def labelled(session: "Session[Any]", request: str, outcome: Outcome = "applied") -> Turn[Any]:
    turn = session.turn(label(request))
    turn.outcome, turn.question = outcome, games_question(session)
    return turn


def commit(
    session: "Session[Any]",
    turn: Turn[Any],
    rewritten: dict[int, Entry] | None = None,
    listening: Listening | None = None,
) -> Reply:
    reply = session.commit(turn, rewritten, undoable=False, listening=listening, redacts=True)
    reply.hush |= turn.outcome in ("applied", "asked")
    return reply


def say(session: "Session[Any]", request: str, occasion: str, outcome: Outcome) -> Reply:
    turn = labelled(session, request, outcome)
    turn.say(occasion)
    return commit(session, turn)


def player_of(session: "Session[Any]", speaker: str | None) -> str | None:
    return session.game.seats(session.turn()).get(speaker or "", speaker)
