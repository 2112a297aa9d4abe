"""What the narrator knows of a tournament."""

from agent.games.hearts import bystanders
from agent.games.hearts.breaches import DuelBreaches
from agent.games.hearts.npc_prompt import BOOK
from agent.games.hearts.story import asker, story_of
from agent.games.shared.narration import Narrator
from agent.llm import quotation
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.hearts.state import View


def narrator_of(tx: PublicTransaction, view: View) -> Narrator:
    venue = veiled({"venue": view.setup.world.venue}, tx.setting.script, tx.avoid)
    setting = quotation.worded(load(BOOK)["system"]["setting"], venue)
    about = {name: moment.text for name, moment in bystanders.known(tx, view).items()}
    about |= {name: npc.manner and f"{name} is {npc.manner}." for name, npc in view.npcs.items()}
    return Narrator(tx, story_of(tx), setting, venue["venue"], asker(tx, view), DuelBreaches(), about)
