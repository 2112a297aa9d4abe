"""Undo, with the secrets that it has to mind, and the two other requests that take no game: repeat and quit."""

from typing import TYPE_CHECKING

from agent.dialogue.common_intents import Quit, Repeat, Undo, Where
from agent.games.api import Game
from agent.session.history import History
from agent.session.memory import READ_AS
from agent.session.transaction import Reply, Transaction
from agent.storage.entries import Entry, Heard, Line, Question
from rules.game import State

if TYPE_CHECKING:
    from agent.session.session import Session


def answer_request(session: "Session[State]", request: Undo | Repeat | Quit, tx: Transaction[State]) -> Reply:
    history = session.history
    if isinstance(request, Repeat):
        said = tuple(history.last_said) or (tx.line("nothing_to_repeat"),)
        return Reply(Entry(outcome="answered", heard=tx.heard, said=said))
    if isinstance(request, Quit):
        farewell = tx.line("quit_saved" if session.journal.path else "quit")
        return Reply(Entry(outcome="applied", heard=tx.heard, said=(farewell,)), hush=True, quit=True)
    if history.is_half_said:
        tx.say("declined")
        tx.outcome = "answered"
        return session.commit(tx)
    if (position := history.last_accepted()) is None or history.overtaken(position):
        tx.say("nothing_to_undo" if position is None else "too_late_to_undo")
        tx.outcome, tx.question = "refused", history.question
        return session.commit(tx)
    reply = _undo(session, position, tx.heard)
    reply.hush |= reply.entry.outcome == "applied"
    return reply


def _undo(session: "Session[State]", position: int, heard: Heard | None) -> Reply:
    undone, reopened = session.history.entries[position], session.history.question_before(position)
    # The reply describes the game as it will be, so it is worded against a journal that has the undo.
    tx = Transaction(session.history.undoing(position), session.setting, heard)
    tx.outcome = "applied"
    if undone.heard and not undone.story:  # Narration is not read back.
        tx.say("undone", line=(READ_AS.of(undone.gist) or undone.heard.text).rstrip("."))
    else:
        tx.say("undone_turn")
    reorient(session.game, tx, reopened)
    return session.commit(tx, undoes=position)


def reorient(game: Game[State], tx: Transaction[State], question: Question | None) -> None:
    tx.reply += tx.owed
    game.perform(tx, Where(asking=bool(question)))
    if question and not tx.question:
        tx.reply.append(Line(text=question.text))
        tx.question = question


def note_seen_secrets(game: Game[State], history: History[State], tx: Transaction[State], undoes: int) -> None:
    """For whatever takes play back: an undo, a correction or a mended caption. What was seen can't be unseen."""
    entries = (history.entries[at] for at in range(undoes, len(history.entries)) if not history.is_undone(at))
    events = [game.rules.events.validate_python(event) for entry in entries for event in entry.events]
    after = int(bool(tx.reply) and isinstance(tx.reply[0], Line))  # The first line says what was done.
    tx.reply[after:after] = game.taken_back(tx, history.state, events)
