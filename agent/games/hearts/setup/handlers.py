"""What can be said while a game is being set up."""

from agent.dialogue.common_intents import Avoid, Declined, Help, Where
from agent.dialogue.intent import handler
from agent.games.hearts import execution
from agent.games.hearts import intents as i
from agent.games.hearts.intents import Play
from agent.games.hearts.setup import cast_list, corrections, form, interview, queries
from agent.games.hearts.vocabulary import vocabulary
from agent.games.shared import draft_fields
from agent.games.shared.setup_intents import Answer, Choose, Confer, FillIn, Spell
from agent.language.matcher import Vocabulary
from rules.hearts.state import View


def _vocabulary(tx: Play) -> Vocabulary:
    now = interview.progress(tx)
    return vocabulary(now.players, [name for name in now.draft.cast if name not in now.players], now.people)


@handler
def answer(tx: Play, view: View, intent: Answer | Choose) -> None:
    interview.answer(tx, intent, _vocabulary(tx))
    ask_or_begin(tx)


@handler
def correct(tx: Play, view: View, intent: i.Correct | Spell | Avoid | i.Meant | i.Redeal) -> None:
    corrections.correct(tx, intent, _vocabulary(tx))
    ask_or_begin(tx)


@handler
def query(tx: Play, view: View, intent: i.Sheet | i.Detail) -> None:
    queries.answer(tx, intent)
    ask_or_begin(tx)


@handler
def use_dice(tx: Play, view: View, intent: i.UseDice) -> None:
    now = interview.progress(tx)
    draft_fields.keep(tx, now.but(draft=now.draft.but(dice=intent.dice)))
    tx.say(f"dice_{intent.dice}")
    ask_or_begin(tx)


@handler
def fill_in(tx: Play, view: View, intent: FillIn) -> None:
    form.fill_in(tx, intent.answers)
    ask_or_begin(tx)


@handler
def confer(tx: Play, view: View, intent: Confer) -> None:
    draft_fields.confer(tx, interview.progress(tx))


@handler
def where(tx: Play, view: View, intent: Where | Help | Declined) -> None:
    if not (isinstance(intent, Where) and intent.asking):
        tx.say("setup_help" if isinstance(intent, Help) else "setup_where")
        ask_or_begin(tx)


def ask_or_begin(tx: Play) -> None:
    if not interview.ask(tx):
        now = interview.progress(tx)
        tx.note("setup", None)
        tx.note("fixed_plan", bool(now.draft.duels) or None)
        execution.play(tx, cast_list.begin(now.draft, tx.chance, practice=now.practice))
