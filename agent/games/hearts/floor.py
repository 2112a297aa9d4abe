"""A Special or Finishing Move gets room to be narrated. The rules have settled it; only the telling waits."""

from agent.games.hearts import announcements, narration, notes, who_acts
from agent.games.hearts.intents import Declaration
from agent.language.clauses import trails_off
from agent.language.words import texts
from agent.session.memory import ANSWERED_UP_TO
from agent.session.transaction import PublicTransaction
from rules.hearts import events as e
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES
from rules.hearts.state import View

_A_REMARK = 3  # words: "Listen, Vex." opens a speech, and "Oh no!" doesn't end someone else's
_A_GUESS, _AN_OFFER = 2, 8  # lines that may come between a narration and its move, while we ask about it


def tell_or_hold(tx: PublicTransaction, view: View, events: list[e.Event], *, narrated: bool) -> None:
    made = next((event for event in events if isinstance(event, e.MoveMade)), None)
    rolled = any(isinstance(event, e.DiceRolled) for event in events)
    narrated = _was_narrated(tx, view, made.by, offered=narrated) if made else narrated
    if narrated or not made or not (made.move in SPECIAL_MOVES or (made.move in FINISHING_MOVES and rolled)):
        announcements.tell(tx, view, events, narrated=narrated)
        return
    announcements.invite(tx, view, made)
    tx.say_once("coach_floor" if tx.aloud else "coach_floor_typed")
    held = tuple(event for event in events if not (event is made and rolled))
    tx.note(notes.FLOOR, notes.Floor(who=made.by, events=held))


def _was_narrated(tx: PublicTransaction, view: View, name: str, *, offered: bool) -> bool:
    """With the command, or in the line that we then asked about. A speech that trails off has only begun."""
    told, theirs = [tx.narration], (None, name, view.pcs[name].player)
    pressed = tx.heard and tx.heard.page and not Declaration.asked(tx)  # A button answers no question.
    if offered or (tx.answering and not pressed):
        since = tx.position - (_AN_OFFER if offered else _A_GUESS)
        lately = (it for it in tx.story(_AN_OFFER) if not it.ours and it.position >= since)
        told += [moment.text for moment in lately if moment.speaker in theirs]
    tells = (text for text in told if narration.describes(text) or narration.shows_the_trap(text))
    return any(not text.endswith(("...", "…")) for text in tells)


def overhear(tx: PublicTransaction, view: View) -> None:
    """Talk while someone has the floor. At a microphone only "done" or a silence ends the speech."""
    source, theirs = tx.heard and tx.heard.source, is_theirs(tx, view)
    more_than_a_remark = len(texts(tx.narration)) > _A_REMARK
    if source == "keyboard":
        finished = theirs and not _goes_on(tx.narration) and (more_than_a_remark or _has_begun(tx, view))
    else:  # A transcript has no silences, but someone else may take up the story.
        finished = source == "transcript" and not theirs and more_than_a_remark and _has_begun(tx, view)
    if finished:
        tx.note(ANSWERED_UP_TO, tx.position)
        release(tx, view)
        tx.outcome = "talk"


def _goes_on(line: str) -> bool:
    """ "That's what friends are for." ends on a small word, but its full stop was typed."""
    return trails_off(line) and (line.endswith("..") or not line.endswith((".", "!", "?")))


def is_theirs(tx: PublicTransaction, view: View) -> bool:
    """Whether the speaker has the floor, or may have."""
    return notes.floor_holder(tx) in who_acts.candidates(tx, view)


def _has_begun(tx: PublicTransaction, view: View) -> bool:
    name = str(notes.floor_holder(tx))
    return any(
        tx.recall(ANSWERED_UP_TO) < moment.position < tx.position
        and moment.speaker in (None, name, view.pcs[name].player)
        for moment in tx.story(_AN_OFFER)
        if not moment.ours
    )


def release(tx: PublicTransaction, view: View) -> None:
    if floor := tx.recall(notes.FLOOR):
        tx.note(notes.FLOOR, None)
        announcements.tell(tx, view, list(floor.events), narrated=True, invited=True)
