"""Journals what comes of a request for safety, with a label in place of its sentence and no speaker."""

from typing import TYPE_CHECKING, Any

from agent.dialogue.common_intents import COMMON, SessionRequest
from agent.dialogue.intent import Intent
from agent.dialogue.safety_requests import label
from agent.session.transaction import Reply, Transaction
from agent.storage.entries import Entry, Listening, Outcome, Question

if TYPE_CHECKING:
    from agent.session.session import Session


def is_an_offer(question: Question | None) -> bool:
    return question is not None and issubclass(COMMON.get(question.means, Intent), SessionRequest)


def games_question(session: "Session[Any]") -> Question | None:
    """The one that is open, or that an offer of ours has interrupted."""
    question = session.history.question
    return question.behind if question and is_an_offer(question) else question


def labelled(session: "Session[Any]", request: str, outcome: Outcome = "applied") -> Transaction[Any]:
    tx = session.transaction(label(request))
    tx.outcome, tx.question = outcome, games_question(session)
    return tx


def commit(
    session: "Session[Any]",
    tx: Transaction[Any],
    rewritten: dict[int, Entry] | None = None,
    listening: Listening | None = None,
) -> Reply:
    reply = session.commit(tx, rewritten, undoable=False, listening=listening, redacts=True)
    reply.hush |= tx.outcome in ("applied", "asked")
    return reply


def say(session: "Session[Any]", request: str, occasion: str, outcome: Outcome) -> Reply:
    tx = labelled(session, request, outcome)
    tx.say(occasion)
    return commit(session, tx)


def player_of(session: "Session[Any]", speaker: str | None) -> str | None:
    return session.game.seats(session.transaction()).get(speaker or "", speaker)
