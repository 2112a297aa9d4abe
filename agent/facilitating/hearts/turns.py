"""Narration and silence: when a player has finished, and the turn is ours."""

from agent.facilitating.hearts import (
    actors,
    chatter,
    field,
    floor,
    hosting,
    late_answers,
    life,
    offers,
    playing,
    scenes,
    telling,
)
from agent.facilitating.stage import Stage, Turn
from agent.storage.entries import Line
from agent.understanding.reading import Intent
from rules.hearts.commands import PassTurn
from rules.hearts.legal import forms
from rules.hearts.state import State, View

_SHORT_SILENCE = 0.5  # of a long one: enough when we know that a speech is being made to us


def overhear(turn: Turn[State]) -> None:
    """A typed line is a finished one. Speech is finished by a phrase or by a lull."""
    view, source = turn.state.view, turn.heard.source if turn.heard else None
    if view.phase == "setup":
        return
    if not turn.narration:
        if source == "keyboard":
            turn.say("no_question")
        return
    if late_answers.is_late(turn.narration):
        late_answers.set_aside(turn, view)
        return
    take_notes(turn, view)
    speakers, a_speech = _speakers(turn, view), _making_a_speech(turn)
    if hosting.finale_is_due(turn, view) and not a_speech:
        if not turn.pending:  # A last question, such as a rematch, is answered first.
            hosting.finale(turn, view)
        return
    if view.phase == "between" and not floor.holder(turn):
        scenes.overhear(turn, view, speakers)
        a_speech = _making_a_speech(turn)
    elif not a_speech and offers.offer(turn, view, speakers):
        return
    if (source == "keyboard" or (source == "transcript" and a_speech)) and set(_waited_on(turn, view)) & set(speakers):
        respond(turn)
        turn.outcome = "talk"


def patience(stage: Stage, view: View) -> float | None:
    if view.phase == "setup":
        return None
    if _has_narrated(stage, view):
        return _SHORT_SILENCE if _making_a_speech(stage) else 1.0
    latest = max([stage.recall("answered_up_to") or 0, *(m.position for m in stage.story(3) if not m.ours)])
    if floor.holder(stage) or hosting.finale_is_due(stage, view):
        wait = chatter.LULL["normal"]  # However quiet we have been asked to be, the game can't go on.
    else:
        rolling = view.duel and view.duel.awaited
        wait = None if view.phase == "over" or rolling else chatter.LULL[view.setup.talk]
    # One lull gets one remark. If the silence goes on, it is wanted.
    return wait if (stage.recall("lull_filled") or -1) < latest else None


def lull(turn: Turn[State]) -> None:
    view = turn.state.view
    if _has_narrated(turn, view):
        respond(turn)
        return
    turn.note("lull_filled", turn.position)
    if name := floor.holder(turn):
        turn.say("where_floor", name=name)
    elif not hosting.finale_is_due(turn, view):
        chatter.fill_lull(turn, view)
    elif turn.pending and not turn.pending.patience:
        turn.reply.append(Line(text=turn.pending.text))
    else:
        hosting.finale(turn, view)


def respond(turn: Turn[State]) -> None:
    """The player has finished."""
    view = turn.state.view
    turn.note("answered_up_to", turn.position)
    if floor.holder(turn):
        floor.release(turn, view)
    elif hosting.epilogue_player(turn):
        hosting.next_epilogue(turn, view)
    elif not view.duel:
        scenes.reply(turn, view, speaker(turn, view))
    elif not telling.ask_what_is_awaited(turn, view, view.duel) and (passing := _waited_on(turn, view)):
        playing.play(turn, PassTurn(by=passing[0]))


def take_notes(stage: Stage, view: View) -> None:
    duel = view.duel or (view.finished[-1] if floor.holder(stage) else None)
    duellists = [name for name in _speakers(stage, view) if duel and name in duel.between]
    if duel and duellists and stage.narration:
        # An unknown voice is taken for whoever is leading.
        name = duel.control if duel.control in duellists else duellists[0]
        field.note_cards(stage, view, duel, name)
        life.overhear(stage, duel, name)


def speaker(stage: Stage, view: View) -> str:
    """The likeliest character to have spoken last."""
    last = next((moment.speaker for moment in reversed(stage.story(3)) if not moment.ours), None)
    pool = (
        _speakers(stage, view)
        if stage.heard
        else actors.candidates(stage, view, Intent(means="talk", slots={"by": last}))
    )
    npc, pool = scenes.partner(stage), [name for name in pool if name in scenes.cast(stage)] or pool
    tied = [name for name in pool if npc in (*view.pcs[name].friends, *view.pcs[name].rivals)]
    return (tied or pool)[0]


def _making_a_speech(stage: Stage) -> bool:
    return bool(floor.holder(stage) or hosting.epilogue_player(stage) or scenes.partner(stage))


def _has_narrated(stage: Stage, view: View) -> bool:
    names, latest = _waited_on(stage, view), stage.story(1)
    if not names or not latest or latest[0].ours or latest[0].position <= (stage.recall("answered_up_to") or 0):
        return False
    return latest[0].speaker in (None, *names, *(view.pcs[name].player for name in names))


def _waited_on(stage: Stage, view: View) -> list[str]:
    """Whose narration we have something to say after."""
    if name := floor.holder(stage):
        return [name]
    if player := hosting.epilogue_player(stage):
        return view.played_by(player)
    if not view.duel:
        return scenes.cast(stage)
    if awaited := view.duel.awaited:
        return [awaited.by]
    return [form.by for form in forms(view) if form.kind == "pass_turn" and form.by] if view.npc_duellist else []


def _speakers(stage: Stage, view: View) -> list[str]:
    return actors.candidates(stage, view, Intent(means="talk"))
