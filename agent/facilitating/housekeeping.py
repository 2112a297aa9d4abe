"""What may be asked in any game: to repeat, undo or quit."""

from typing import TYPE_CHECKING

from agent.facilitating.game import Game
from agent.facilitating.past import READ_AS
from agent.facilitating.reply import Reply
from agent.facilitating.stage import Turn
from agent.storage.entries import Entry, Heard, Line, Question
from agent.understanding.reading import Intent
from rules.game import State

if TYPE_CHECKING:
    from agent.facilitating.session import Session


def keep_house(session: "Session[State]", request: str, turn: Turn[State]) -> Reply:
    past = session.past
    if request == "repeat":
        said = tuple(past.last_said) or (turn.line("nothing_to_repeat"),)
        return Reply(Entry(outcome="answered", heard=turn.heard, said=said))
    if request == "quit":
        return Reply(Entry(outcome="applied", heard=turn.heard, said=(turn.line("quit"),)), hush=True, quit=True)
    if (position := past.last_accepted()) is None or past.overtaken(position):
        turn.say("nothing_to_undo" if position is None else "too_late_to_undo")
        turn.outcome, turn.question = "refused", past.question
        return session.commit(turn)
    reply = _undo(session, position, turn.heard)
    reply.hush |= reply.entry.outcome == "applied"
    return reply


def _undo(session: "Session[State]", position: int, heard: Heard | None) -> Reply:
    undone, reopened = session.past.entries[position], session.past.question_before(position)
    # The reply describes the game as it will be, so it is worded against a journal that has the undo.
    turn = Turn(session.past.undoing(position), session.setting, heard)
    turn.outcome = "applied"
    if undone.heard and not undone.story:  # Narration is not read back.
        turn.say("undone", line=str(undone.gist.get(READ_AS, undone.heard.text)).rstrip("."))
    else:
        turn.say("undone_turn")
    reorient(session.game, turn, reopened)
    return session.commit(turn, undoes=position)


def reorient(game: Game[State], turn: Turn[State], question: Question | None) -> None:
    turn.reply += turn.owed
    game.perform(turn, Intent(means="where", slots={"asking": bool(question)}))
    if question and not turn.question:
        turn.reply.append(Line(text=question.text))
        turn.question = question
