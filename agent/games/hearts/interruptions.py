"""What a command does to a moment that is still open: it waits for the owner, passes by, or ends it."""

from agent.dialogue.common_intents import Avoid, Declined
from agent.dialogue.intent import Intent
from agent.games.hearts import consequences, duel_announcements, floor, notes, owners
from agent.games.hearts import intents as i
from agent.games.hearts.intents import Play
from agent.games.hearts.who_acts import candidates
from agent.games.shared.story.intents import FrameScene, Retell, TellEpilogue
from agent.refusals import Cause, FinalRefusal
from rules.game import listed
from rules.hearts.state import View

_ANSWERS = i.Done | i.Describe | i.AgreePrice | i.LetGo | TellEpilogue
_ASIDES = i.FieldNote | Retell | i.Join | i.MakeOwn | i.Correct | i.SetTalk | i.UseDice | i.Flavour | Avoid
_ANOTHER_SCENE = i.Scene | i.OwnScene | i.VoiceNpc | i.EndScene | FrameScene
_ANOTHER_DUEL = i.NextDuel | i.Rematch
_PLAYING_ON = _ANOTHER_DUEL | i.Declaration | i.PassTurn | i.CallDuel | i.EndDuel | i.Epilogue


def wait_for_owner(tx: Play, view: View, intent: Intent) -> None:
    """Refuses a tap or a typed line that would cut another player off."""
    meant = intent.asked_about if isinstance(intent, Declined) else intent
    unsigned = not (meant.by or (tx.heard and tx.heard.speaker))  # The board may be in the owner's hands.
    if isinstance(intent, i.GoOn) or (unsigned and isinstance(meant, _ANSWERS)):
        return
    found = [owner for owner in owners.others(tx, view, meant.by) if _cuts_off(view, intent, meant, owner)]
    if isinstance(intent, _ANOTHER_SCENE) and _is_in_the_scene(tx, view, intent):
        return
    if found:
        players = listed(list(dict.fromkeys(owner.player for owner in found)))
        advice = f"If they have stepped away, the menu has Go on without {players}."
        raise FinalRefusal(f"{owners.waiting(found)}. {advice}", Cause.NOT_YOURS)


def _is_in_the_scene(tx: Play, view: View, intent: Intent) -> bool:
    """Any of its cast may end it or move it on."""
    mine = candidates(tx, view, intent.by)
    return any(owner.kind == "scene" and owner.name in mine for owner in owners.owners(tx, view))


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
        case "telling":
            return isinstance(intent, _PLAYING_ON | i.Done | i.LetGo)
        case "scene":
            return isinstance(intent, _ANOTHER_DUEL | _ANOTHER_SCENE)
    return isinstance(intent, _PLAYING_ON if view.duel else _ANOTHER_DUEL)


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
    if isinstance(intent, _PLAYING_ON | i.Done):
        tx.note(notes.TELLING, None)


def carry_on(tx: Play, view: View) -> None:
    """After a command: what was waiting for it."""
    if tx.recall(notes.PUT_OFF) and all(owner.may_play_on for owner in owners.owners(tx, view)):
        duel_announcements.move_on(tx, view)
