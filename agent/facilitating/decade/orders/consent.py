"""Yes and no, which answer whatever the game has put to the speaker."""

from agent.facilitating.decade import actors, playing, prompting, wording
from agent.facilitating.decade.orders import claims
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent
from rules.decade import commands as c
from rules.decade import midnight
from rules.decade.state import View
from rules.game import Refused, listed


def is_awaited(stage: Stage, view: View, intent: Intent) -> bool:
    """Whether anything has been put to this speaker. A bare yes or no is otherwise just talk."""
    by = intent.slots.get("by") or actors.speaker(stage, view)
    agrees, bare = intent.means == "agree", intent.slots.get("bare")
    if view.motion:
        return by in (None, *view.motion.silent) or not bare
    if view.challenge:
        return False
    if claim := view.claim:
        third = not view.objection or by is None or by != view.objection.by
        return not bare or (by != claim.by and third)
    if stage.recall("toast_at") and view.phase == "midnight" and not view.toasted and not midnight.undeclared(view):
        return not agrees
    asked = _asked(view)
    return bool(asked) and (by in (None, *asked) or (not bare and view.phase != "party"))


def _asked(view: View) -> list[str]:
    if view.swap:
        return [view.swap.partner]
    if view.resolution:
        return list(view.resolution.consents)
    if view.phase == "midnight":
        return [name for name in prompting.to_declare(view) if prompting.suitor(view, name)]
    return actors.invited(view)


def answer(turn: Play, view: View, intent: Intent) -> None:
    by, agrees, asked = actors.known(turn, view, intent), intent.means == "agree", _asked(view)
    if view.motion:
        silent = view.motion.silent
        for name in silent if intent.slots.get("everyone") else [by or silent[0]]:
            if turn.state.view.motion:
                playing.give(turn, c.Vote(by=name, aye=agrees))
        playing.carry_on(turn, view)
    elif view.claim and view.objection and (intent.slots.get("bare") or not agrees):  # We asked "Seconded?"
        play(turn, c.Second(by=by) if agrees else c.Agree(by=by))
    elif view.claim and not agrees:
        _disagree(turn, view, intent)
    elif playing.toast_due(turn) is not None and not agrees and not view.swap:  # We asked for any last Challenge.
        play(turn, c.Toast())
    elif view.claim or not asked:
        play(turn, c.Agree(by=None if intent.slots.get("everyone") else by) if agrees else c.Refuse(by=by or view.host))
    elif view.swap or view.resolution:
        _answer_offer(turn, view, by or asked[0], agrees=agrees)
    elif view.phase == "party":
        play(turn, c.Join(by=by or asked[0]) if agrees else c.Decline(by=by or asked[0]))
    elif not (wooing := prompting.suitor(view, by or asked[0])):
        raise Refused(f"It's for {listed(asked)} to answer.")
    elif agrees:
        play(turn, c.DeclareKiss(by=by or asked[0], partner=wooing))
    else:
        turn.say("kiss_refused")


def _disagree(turn: Play, view: View, intent: Intent) -> None:
    if not intent.slots.get("bare"):
        claims.object_to(turn, view, intent.but(means="object"))
        return
    turn.ask(turn.line("is_that_an_objection"), Intent(means="object"), to=actors.speaker(turn, view), patience=2)
    turn.outcome = "asked"


def _answer_offer(turn: Play, view: View, by: str, *, agrees: bool) -> None:
    playing.give(turn, c.Agree(by=by) if agrees else c.Refuse(by=by))
    if view.swap and agrees:
        turn.say("swapped", tally=wording.points(turn.state.view, (view.swap.by, view.swap.partner)))
    playing.carry_on(turn, view)
