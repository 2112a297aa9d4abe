"""What a command does to a moment that is still open: it waits for the owner, passes by, or ends it."""

from agent.dialogue.common_intents import Avoid, Declined
from agent.dialogue.intent import Intent
from agent.games.hearts import consequences, duel_announcements, floor, notes, owners
from agent.games.hearts import intents as i
from agent.games.hearts.intents import Play
from agent.games.shared.story.intents import Retell, TellEpilogue
from agent.refusals import Cause, FinalRefusal
from rules.game import listed
from rules.hearts.state import View

_ANSWERS = i.Done | i.Describe | i.AgreePrice | i.LetGo | TellEpilogue
_ASIDES = i.FieldNote | Retell | i.Join | i.Correct | i.SetTalk | i.UseDice | Avoid
_ANOTHER_DUEL = i.NextDuel | i.Rematch
_PLAYING_ON = _ANOTHER_DUEL | i.Declaration | i.PassTurn | i.CallDuel | i.EndDuel | i.Epilogue


def wait_for_owner(tx: Play, view: View, intent: Intent) -> None:
    """Refuses a tap or a typed line that would cut another player off."""
    meant = intent.asked_about if isinstance(intent, Declined) else intent
    unsigned = not (meant.by or (tx.heard and tx.heard.speaker))  # The board may be in the owner's hands.
    if isinstance(intent, i.GoOn) or (unsigned and isinstance(meant, _ANSWERS)):
        return
    found = [owner for owner in owners.others(tx, view, meant.by) if _cuts_off(view, intent, meant, owner)]
    if found:
        players = listed(list(dict.fromkeys(owner.player for owner in found)))
        advice = f"If they have stepped away, the menu has Go on without {players}."
        raise FinalRefusal(f"{owners.waiting(found)}. {advice}", Cause.NOT_YOURS)


def _cuts_off(view: View, intent: Intent, meant: Intent, owner: owners.Owner) -> bool:
    if isinstance(intent, i.Leave) and view.seats.get(intent.who or "") == owner.player:
        return False
    match owner.kind:
        case "speech":
            return not passes_by(intent)
        case "detail" | "consent":
            return isinstance(meant, _PLAYING_ON | i.Done | i.Describe | i.AgreePrice | i.LetGo)
        case "epilogue":
            return isinstance(intent, _ANSWERS | i.Scene | i.OwnScene)
    return isinstance(intent, _ANOTHER_DUEL)


def passes_by(intent: Intent) -> bool:
    """Whether a speech goes on after it."""
    return intent.informs or isinstance(intent, _ASIDES)


def end_moment(tx: Play, view: View, intent: Intent) -> None:
    """Tells what was held for a speech, and drops a detail that play is leaving behind."""
    if not isinstance(intent, i.Done | i.GoOn):
        floor.release(tx, view)
        tx.question = None
    if isinstance(intent, _PLAYING_ON):
        consequences.let_go(tx)


def carry_on(tx: Play, view: View) -> None:
    """After a command: what was waiting for it, or what it would have swept away."""
    if tx.recall(notes.PUT_OFF) and not owners.owners(tx, view):
        duel_announcements.move_on(tx, view)
    _keep_question(tx, view)


def _keep_question(tx: Play, view: View) -> None:
    """One that was put to a player outlasts whatever another does on a page meanwhile."""
    question, player = tx.pending, tx.heard and tx.heard.page and view.seats.get(tx.heard.speaker or "")
    if not (question and player) or tx.question or tx.closes_question or notes.floor_holder(tx):
        return
    about = i.Describe.asked(tx) or i.AgreePrice.asked(tx)
    still_open = about and about.consequence == owners.open_consequence(tx, view)
    if (still_open or i.Flavour.asked(tx)) and view.seats.get(question.to or "") != player:
        tx.question = question
