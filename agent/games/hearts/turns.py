"""Narration and silence: when a player has finished, and the turn is ours."""

from agent.games.hearts import (
    announcements,
    consequences,
    deeds,
    execution,
    field,
    floor,
    late_answers,
    life_points,
    lulls,
    move_offers,
    notes,
    npc_speech,
    npc_turns,
    owners,
    scenes,
    tournament_flow,
    who_acts,
)
from agent.games.hearts.page_wording import has_buttons
from agent.language.speech_acts import kind_of_turn
from agent.session.memory import ANSWERED_UP_TO
from agent.session.transaction import PublicTransaction, Transaction
from agent.storage.entries import Line
from rules.hearts.commands import PassTurn
from rules.hearts.legal import forms
from rules.hearts.state import State, View

_SHORT_SILENCE = 0.5  # of a long one: enough when we know that a speech is being made to us


def overhear(tx: Transaction[State]) -> None:
    """A typed line is a finished one. Speech is finished by a phrase or by a lull."""
    view, source = tx.state.view, tx.heard.source if tx.heard else None
    if view.phase == "setup":
        return
    if not tx.narration:
        if source == "keyboard":
            tx.say("no_question")
        return
    if late_answers.is_late(tx, tx.narration):
        late_answers.set_aside(tx, view)
        return
    take_notes(tx, view)
    if tx.recall(notes.TELLING) in _speakers(tx, view):
        tx.note(notes.TELLING, None)
    if notes.floor_holder(tx):
        floor.overhear(tx, view)
        return
    if _holds_out(tx, view):
        tx.question, tx.outcome = tx.pending, "talk"
        return
    speakers, a_speech = _speakers(tx, view), _making_a_speech(tx)
    if tournament_flow.finale_is_due(tx, view) and not a_speech:
        if not tx.pending:  # A last question, such as a rematch, is answered first.
            _finale(tx)
        return
    if notes.epilogue_player(tx) and kind_of_turn(tx.narration) == "question":  # It isn't their epilogue.
        tx.note(ANSWERED_UP_TO, tx.position)
        return
    if notes.epilogue_player(tx) and has_buttons(tx):  # It may take several lines, so its teller ends it.
        tx.note(ANSWERED_UP_TO, tx.position)
        tx.outcome = "talk"
        return
    if not (view.duel or notes.epilogue_player(tx)):
        scenes.overhear(tx, view, speakers)
        a_speech = _making_a_speech(tx)
    elif not a_speech and move_offers.offer(tx, view, speakers):
        return
    if speakers and (view.duel or scenes.partner(tx)) and not tx.out_of_character:
        deeds.overhear(tx, view, speaker(tx, view))
    if talk := npc_turns.talk(tx, view):
        # Speech may be at a pause for thought, unless it ended on a question.
        if talk.asks or source in ("keyboard", "transcript"):
            _answer(tx, view, talk)
    elif _only_talked(tx, view):
        return
    elif (source == "keyboard" or (source == "transcript" and a_speech)) and set(_waited_on(tx, view)) & set(speakers):
        respond(tx)
        tx.outcome = "talk"


def lull_after(tx: PublicTransaction, view: View) -> float | None:
    if view.phase == "setup":
        return None
    if npc_turns.talk(tx, view):
        return _SHORT_SILENCE
    if _has_narrated(tx, view):
        return _SHORT_SILENCE if _making_a_speech(tx) and not notes.floor_holder(tx) else 1.0
    latest = max([tx.recall(ANSWERED_UP_TO), *(m.position for m in tx.story(3) if not m.ours)])
    if notes.floor_holder(tx) or tournament_flow.finale_is_due(tx, view):
        wait = lulls.LULL["normal"]  # However quiet we have been asked to be, the game can't go on.
    else:
        rolling = view.duel and view.duel.awaited
        wait = None if view.phase == "over" or rolling else lulls.LULL[view.setup.talk]
    # One lull gets one remark. If the silence goes on, it is wanted.
    return wait if tx.recall(notes.LULL_FILLED) < latest else None


def lull(tx: Transaction[State]) -> None:
    view = tx.state.view
    if talk := npc_turns.talk(tx, view):
        _answer(tx, view, talk)
        return
    if _has_narrated(tx, view):
        respond(tx)
        return
    tx.note(notes.LULL_FILLED, tx.position)
    if name := notes.floor_holder(tx):
        tx.say("where_floor", name=name)
    elif not tournament_flow.finale_is_due(tx, view):
        lulls.fill_lull(tx, view)
    elif tx.pending and not tx.pending.patience:
        tx.reply.append(Line(text=tx.pending.text))
    elif _holds_out(tx, view):
        tx.say("where_waiting", waiting=owners.waiting(owners.owners(tx, view)))
    else:
        _finale(tx)


def _holds_out(tx: PublicTransaction, view: View) -> bool:
    """Talk and silence don't wear out a question that its owner may be answering on a page."""
    if not any(owner.kind in ("detail", "consent") for owner in owners.owners(tx, view)):
        return False
    return bool(owners.others(tx, view) if view.duel else tx.setting.board or (tx.heard and tx.heard.page))


def _finale(tx: Transaction[State]) -> None:
    consequences.let_go(tx)
    tournament_flow.finale(tx, tx.state.view)


def respond(tx: Transaction[State]) -> None:
    """The player has finished."""
    view = tx.state.view
    tx.note(ANSWERED_UP_TO, tx.position)
    if notes.floor_holder(tx):
        floor.release(tx, view)
    elif notes.epilogue_player(tx):
        tournament_flow.next_epilogue(tx, view)
    elif not view.duel:
        scenes.reply(tx, view, speaker(tx, view))
    elif not announcements.ask_what_is_awaited(tx, view, view.duel) and (passing := _waited_on(tx, view)):
        consequences.let_go(tx)
        execution.play(tx, PassTurn(by=passing[0]))


def take_notes(tx: PublicTransaction, view: View) -> None:
    duel = view.duel or (view.finished[-1] if notes.floor_holder(tx) else None)
    duellists = [name for name in _speakers(tx, view) if duel and name in duel.between]
    if duel and duellists and tx.narration:
        # An unknown voice is taken for whoever is leading.
        name = duel.control if duel.control in duellists else duellists[0]
        field.note_cards(tx, view, duel, name)
        life_points.overhear(tx, view, duel, name)


def speaker(tx: PublicTransaction, view: View) -> str:
    """The likeliest character to have spoken last."""
    last = next((moment.speaker for moment in reversed(tx.story(3)) if not moment.ours), None)
    pool = _speakers(tx, view) if tx.heard else who_acts.candidates(tx, view, last)
    there = view.duel.between if view.duel else scenes.cast(tx)
    npc, pool = scenes.partner(tx), [name for name in pool if name in there] or pool
    tied = [name for name in pool if npc in (*view.pcs[name].friends, *view.pcs[name].rivals)]
    return (tied or pool)[0]


def _answer(tx: PublicTransaction, view: View, talk: npc_turns.Talk) -> None:
    tx.note(ANSWERED_UP_TO, tx.position)
    npc_speech.npc_converses(tx, view, talk.npc, talk.you)


def _only_talked(tx: PublicTransaction, view: View) -> bool:
    """It is the player's turn, and nothing that they have said is a play."""
    duel = view.duel
    return bool(duel and not duel.awaited and not notes.floor_holder(tx) and not npc_turns.has_played(tx, view))


def _making_a_speech(tx: PublicTransaction) -> bool:
    return bool(notes.floor_holder(tx) or notes.epilogue_player(tx) or scenes.partner(tx))


def _has_narrated(tx: PublicTransaction, view: View) -> bool:
    if _only_talked(tx, view):
        return False
    names, latest = _waited_on(tx, view), tx.story(1)
    if not names or not latest or latest[0].ours or latest[0].position <= (tx.recall(ANSWERED_UP_TO)):
        return False
    return latest[0].speaker in (None, *names, *(view.pcs[name].player for name in names))


def _waited_on(tx: PublicTransaction, view: View) -> list[str]:
    """Whose narration we have something to say after."""
    if name := notes.floor_holder(tx):
        return [name]
    if player := notes.epilogue_player(tx):
        return view.played_by(player)
    if not view.duel:
        return scenes.cast(tx)
    if awaited := view.duel.awaited:
        return [awaited.by]
    return [form.by for form in forms(view) if form.kind == "pass_turn" and form.by] if view.npc_duellist else []


def _speakers(tx: PublicTransaction, view: View) -> list[str]:
    return who_acts.candidates(tx, view)
