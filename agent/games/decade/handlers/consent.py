"""Yes and no, which answer whatever the game has put to the speaker."""

from agent.dialogue.reading import Intent
from agent.games.decade import execution, next_step, who_acts, wording
from agent.games.decade.execution import Play, play
from agent.games.decade.handlers import claims
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade import midnight
from rules.decade.state import View
from rules.game import Refused, listed


def is_awaited(tx: PublicTransaction, view: View, intent: Intent) -> bool:
    """Whether anything has been put to this speaker. A bare yes or no is otherwise just talk."""
    by = intent.slots.get("by") or who_acts.speaker(tx, view)
    agrees, bare = intent.means == "agree", intent.slots.get("bare")
    if view.motion:
        return by in (None, *view.motion.silent) or not bare
    if view.challenge:
        return False
    if claim := view.claim:
        third = not view.objection or by is None or by != view.objection.by
        return not bare or (by != claim.by and third)
    if tx.recall("toast_at") and view.phase == "midnight" and not view.toasted and not midnight.undeclared(view):
        return not agrees
    asked = _asked(view)
    return bool(asked) and (by in (None, *asked) or (not bare and view.phase != "party"))


def _asked(view: View) -> list[str]:
    if view.swap:
        return [view.swap.partner]
    if view.resolution:
        return list(view.resolution.consents)
    if view.phase == "midnight":
        return [name for name in next_step.to_declare(view) if next_step.suitor(view, name)]
    return who_acts.invited(view)


def answer(tx: Play, view: View, intent: Intent) -> None:
    by, agrees, asked = who_acts.known(tx, view, intent), intent.means == "agree", _asked(view)
    if view.motion:
        silent = view.motion.silent
        for name in silent if intent.slots.get("everyone") else [by or silent[0]]:
            if tx.state.view.motion:
                execution.give(tx, c.Vote(by=name, aye=agrees))
        execution.carry_on(tx, view)
    elif view.claim and view.objection and (intent.slots.get("bare") or not agrees):  # We asked "Seconded?"
        play(tx, c.Second(by=by) if agrees else c.Agree(by=by))
    elif view.claim and not agrees:
        _disagree(tx, view, intent)
    elif execution.toast_due(tx) is not None and not agrees and not view.swap:  # We asked for any last Challenge.
        play(tx, c.Toast())
    elif view.claim or not asked:
        play(tx, c.Agree(by=None if intent.slots.get("everyone") else by) if agrees else c.Refuse(by=by or view.host))
    elif view.swap or view.resolution:
        _answer_offer(tx, view, by or asked[0], agrees=agrees)
    elif view.phase == "party":
        play(tx, c.Join(by=by or asked[0]) if agrees else c.Decline(by=by or asked[0]))
    elif not (wooing := next_step.suitor(view, by or asked[0])):
        raise Refused(f"It's for {listed(asked)} to answer.")
    elif agrees:
        play(tx, c.DeclareKiss(by=by or asked[0], partner=wooing))
    else:
        tx.say("kiss_refused")


def _disagree(tx: Play, view: View, intent: Intent) -> None:
    if not intent.slots.get("bare"):
        claims.object_to(tx, view, intent.but(means="object"))
        return
    tx.ask(tx.line("is_that_an_objection"), Intent(means="object"), to=who_acts.speaker(tx, view), patience=2)
    tx.outcome = "asked"


def _answer_offer(tx: Play, view: View, by: str, *, agrees: bool) -> None:
    execution.give(tx, c.Agree(by=by) if agrees else c.Refuse(by=by))
    if view.swap and agrees:
        tx.say("swapped", tally=wording.points(tx.state.view, (view.swap.by, view.swap.partner)))
    execution.carry_on(tx, view)
