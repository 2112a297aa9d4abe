"""What may be asked in any game: to pause, resume, repeat, undo, strike or quit."""

from typing import TYPE_CHECKING, Any

from agent.facilitating import striking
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
    turn.outcome, turn.question = "applied", session.past.question
    match request:
        case "undo" | "x_card" | "forget":
            reply = _take_back(session, request, turn)
        case "repeat":
            said = tuple(session.past.last_said) or (turn.line("nothing_to_repeat"),)
            return Reply(Entry(outcome="answered", heard=turn.heard, said=said))
        case "resume":
            turn.say("resume")
            turn.question = None
            reorient(session.game, turn, session.past.question)
            return session.commit(turn, listening="on")
        case "quit":
            reply = Reply(Entry(outcome="applied", heard=turn.heard, said=(turn.line("quit"),)), quit=True)
        case _:
            turn.say(request)
            reply = session.commit(turn, listening="off_record" if request == "off_record" else "paused")
    reply.hush |= reply.entry.outcome == "applied"
    return reply


def _take_back(session: "Session[State]", request: str, turn: Turn[State]) -> Reply:
    past, paused = session.past, {"listening": "paused"} if request == "x_card" else {}
    if (position := past.last_accepted() if request == "undo" else striking.last_dictated(past)) is not None:
        if not past.overtaken(position):
            return _undo(session, request, position, turn.heard, **paused)
        if request == "undo":
            turn.say("too_late_to_undo")
            turn.outcome = "refused"
            return session.commit(turn)
    talk = striking.last_talk(past) if request == "forget" else None
    if request != "x_card" and talk is None:
        turn.say(f"nothing_to_{request}")
        turn.outcome = "refused"
        return session.commit(turn)
    struck = striking.last_content(past) if talk is None else [talk]
    quoted = session.game.strike(turn, [past.entries[at] for at in struck])
    turn.say(request)
    rewritten = striking.rewritten(past, struck, quoted, forgetting=talk is not None)
    turn.question = rewritten.get(len(past.entries) - 1, past.entries[-1]).question
    return session.commit(turn, rewritten, strikes=tuple(struck), undoable=False, **paused)


def _undo(session: "Session[State]", request: str, position: int, heard: Heard | None, **details: Any) -> Reply:
    undone, reopened = session.past.entries[position], session.past.question_before(position)
    # The reply describes the game as it will be, so it is worded against a journal that has the undo.
    turn = Turn(session.past.undoing(position), session.setting, heard)
    turn.outcome = "applied"
    if request != "undo":
        turn.say(request)
        details["strikes"] = (position,)
    elif undone.heard and not undone.story:  # Narration is not read back: it may have been struck.
        turn.say("undone", line=str(undone.gist.get(READ_AS, undone.heard.text)).rstrip("."))
    else:
        turn.say("undone_turn")
    if request == "x_card":
        turn.question = reopened
    else:
        reorient(session.game, turn, reopened)
    return session.commit(turn, {position: Entry()} if request == "forget" else {}, undoes=position, **details)


def reorient(game: Game[State], turn: Turn[State], question: Question | None) -> None:
    turn.reply += turn.owed
    game.perform(turn, Intent(means="where", slots={"asking": bool(question)}))
    if question and not turn.question:
        turn.reply.append(Line(text=question.text))
        turn.question = question
