"""What can be said while a game is being set up."""

from agent.dialogue.common_intents import Avoid, Declined, Help, Where
from agent.dialogue.intent import handler
from agent.games.decade import execution, simulated_guests
from agent.games.decade.intents import Play
from agent.games.decade.setup import form, interview
from agent.games.decade.setup.draft import begin
from agent.games.decade.vocabulary import vocabulary
from agent.games.shared import draft_fields
from agent.games.shared.setup_intents import Answer, Choose, Confer, FillIn, Spell
from rules.decade import commands as c
from rules.decade.state import View


def seats(tx: Play) -> dict[str, str]:
    """Until play begins, anyone may speak: their name may be the very thing that we got wrong."""
    names = [*(interview.progress(tx).draft.names if tx.recall("setup") else ())]
    return {name: name for name in (*names, tx.heard and tx.heard.speaker) if name}


@handler
def answer(tx: Play, view: View, intent: Answer | Choose) -> None:
    interview.answer(tx, intent, vocabulary(seats(tx)))
    ask_or_begin(tx)


@handler
def spell(tx: Play, view: View, intent: Spell) -> None:
    interview.spell(tx, intent)
    ask_or_begin(tx)


@handler
def avoid(tx: Play, view: View, intent: Avoid) -> None:
    interview.avoid(tx, intent)
    ask_or_begin(tx)


@handler
def fill_in(tx: Play, view: View, intent: FillIn) -> None:
    form.fill_in(tx, intent.answers)
    ask_or_begin(tx)


@handler
def confer(tx: Play, view: View, intent: Confer) -> None:
    draft_fields.confer(tx, interview.progress(tx))


@handler
def help_(tx: Play, view: View, intent: Help) -> None:
    interview.explain(tx)
    ask_or_begin(tx)


@handler
def where(tx: Play, view: View, intent: Where | Declined) -> None:
    if not (isinstance(intent, Where) and intent.asking):
        tx.say("setup_where")
        ask_or_begin(tx)


def ask_or_begin(tx: Play) -> None:
    if interview.ask(tx):
        return
    before, draft = tx.state.view, interview.progress(tx).draft
    tx.note("setup", None)
    execution.give(tx, begin(draft))
    if draft.practice:
        execution.follow_up(tx)
        view = tx.state.view
        simulated_guests.introduce(tx, view)
        execution.give(
            tx, *(c.PickUp(by=name) for name in view.at_the_door), c.StartParty(by=view.host, starter=view.host)
        )
    execution.carry_on(tx, before)
