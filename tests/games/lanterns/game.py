from pathlib import Path

from agent.dialogue.buttons import Field
from agent.dialogue.common_intents import Avoid, Declined, Help, Where
from agent.dialogue.intent import FreeWords, Intent, handler, handlers_in
from agent.games.api import GAME_OVER, Game
from agent.games.shared import safety
from agent.games.shared.interview import Interview, players
from agent.games.shared.progress import Draft, Progress
from agent.games.shared.roster import Roster
from tests.games.lanterns import rules


class Hang(Intent):
    text: FreeWords = None

    @classmethod
    def buttons(cls, tx, form):
        yield cls(by=form.by).button("Hang a lantern", "I wish for {text}.", Field("text", "Your wish"))


class Pass(Intent):
    label, says = "Pass", "I pass."


@handler
def move(tx, view, intent: Hang | Pass):
    by = intent.by or tx.heard.speaker or view.turn or ""
    if isinstance(intent, Hang):
        tx.dictate(intent.text)
    tx.do(rules.Hang(by=by, wish=intent.text) if isinstance(intent, Hang) else rules.Pass(by=by))
    tx.say(intent.means, name=by)
    where(tx, tx.view, Where())


@handler
def where(tx, view, intent: Where | Help | Declined):
    tx.say("your_turn" if view.turn else "all_lit", name=view.turn)


@handler
def avoid(tx, view, intent: Avoid):
    tx.do(rules.Avoid(topics=safety.add(tx, safety.topics_to_add(tx, intent.text))))


class Seating(Progress):
    draft: Draft


def begin(tx, now):
    tx.do(rules.Begin(players=tuple(now.people)))
    tx.do(rules.Avoid(topics=tx.avoid))
    where(tx, tx.view, Where())


class Lanterns(Game):
    name = "lanterns"
    folder = str(Path(__file__).parent)
    rules = rules.RULES
    handlers = handlers_in(move, where, avoid)
    roster = Roster(most=4)
    interview = Interview(Seating, [players(roster)], begin)

    def players(self, state):
        return {name: name for name in state.view.players}

    def status(self, tx):
        return GAME_OVER if tx.view.phase == "over" else f"{len(tx.view.wishes)} lanterns"


GAME = Lanterns()
