"""Yes and no, which answer whatever the game has put to the speaker."""

from agent.dialogue.intent import handler
from agent.games.decade import execution, moments, waiting, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.handlers import claims
from agent.games.decade.intents import Play
from agent.refusals import Cause
from rules.decade import commands as c
from rules.decade.state import View
from rules.game import Refused, listed


@handler
def answer(tx: Play, view: View, intent: i.Consent) -> None:
    by, agrees, asked = who_acts.known(tx, view, intent), isinstance(intent, i.Agree), waiting.asked(view)
    if view.motion:
        silent = view.motion.silent
        for name in silent if intent.everyone else [by or silent[0]]:
            if tx.state.view.motion:
                execution.give(tx, c.Vote(by=name, aye=agrees))
        execution.carry_on(tx, view)
    elif moments.tapper(tx) and moments.objection(view):  # One player's tap doesn't answer for the others.
        play(tx, c.Second(by=by) if agrees and intent.bare else c.LetStand(by=by))
    elif view.claim and view.objection and (intent.bare or not agrees):  # We asked "Seconded?"
        play(tx, c.Second(by=by) if agrees else c.Agree(by=by))
    elif view.claim and not agrees:
        _disagree(tx, view, intent)
    elif execution.toast_due(tx) is not None and not agrees and not view.swap:  # We asked for any last Challenge.
        play(tx, c.Toast())
    elif view.claim or not asked:
        play(tx, c.Agree(by=None if intent.everyone else by) if agrees else c.Refuse(by=by or view.host))
    elif view.swap or view.resolution:
        _answer_offer(tx, view, by or asked[0], agrees=agrees)
    elif view.phase == "party":
        play(tx, c.Join(by=by or asked[0]) if agrees else c.Decline(by=by or asked[0]))
    elif not (wooing := waiting.suitor(view, by or asked[0])):
        raise Refused(f"It's for {listed(asked)} to answer.", Cause.NOT_YOURS)
    elif agrees:
        play(tx, c.DeclareKiss(by=by or asked[0], partner=wooing))
    else:
        tx.say("kiss_refused")


def _disagree(tx: Play, view: View, intent: i.Consent) -> None:
    if not intent.bare:
        claims.object_to(tx, view, i.Object(by=intent.by, card=intent.card, claimant=intent.claimant))
        return
    tx.ask(tx.line("is_that_an_objection"), i.Object(), to=who_acts.speaker(tx, view), patience=2)
    tx.outcome = "asked"


def _answer_offer(tx: Play, view: View, by: str, *, agrees: bool) -> None:
    execution.give(tx, c.Agree(by=by) if agrees else c.Refuse(by=by))
    if view.swap and agrees:
        tx.say("swapped", tally=wording.points(tx.state.view, (view.swap.by, view.swap.partner)))
    execution.carry_on(tx, view)
