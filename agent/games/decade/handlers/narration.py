"""Requests for us to tell some of the story."""

from agent.dialogue.intent import handler
from agent.games.decade import npc_turns, wording
from agent.games.decade.breaches import PartyBreaches
from agent.games.decade.facts import name_in
from agent.games.decade.npc_prompt import BOOK
from agent.games.decade.story import asker, story_of
from agent.games.shared.keepsake.book import sentence
from agent.games.shared.narration import Narrator
from agent.games.shared.story.intents import CueNpc, DescribePlace, FrameScene, TellEpilogue
from agent.llm import quotation
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from prompts import load, script
from rules.decade.state import View

_CAME_TRUE = ("stands", "downside")


@handler
def describe_place(tx: PublicTransaction, view: View, intent: DescribePlace) -> None:
    _narrator(tx, view).describe(intent.text)


@handler
def frame_scene(tx: PublicTransaction, view: View, intent: FrameScene) -> None:
    narrator = _narrator(tx, view)
    players = list(view.scene.guests) if view.scene else [view.seats.get(narrator.me) or view.turn or view.host]
    named = [view.seats[name] for name in narrator.named_in(intent.text) if name in view.seats]
    facts = [fact for name in named or players for fact in _facts(view, name)[:1]]
    cast = [*(view.players[name].called for name in players), *(view.scene.npcs if view.scene else ())]
    narrator.frame(intent.text, cast, facts[::-1])


@handler
def tell_epilogue(tx: PublicTransaction, view: View, intent: TellEpilogue) -> None:
    narrator = _narrator(tx, view)
    for name in narrator.whose_ending(intent.who, [view.players[each].called for each in view.present]):
        player = view.seats.get(name)
        came_true = [it for it in view.resolutions if it.player == player and it.text and it.result in _CAME_TRUE]
        latest = [sentence(wording.resolution(view, each)) for each in came_true[-1:]]
        narrator.ending(name, [*latest, *(_facts(view, player) if player else ())])


@handler
def cue_npc(tx: PublicTransaction, view: View, intent: CueNpc) -> None:
    npc_turns.cue(tx, view, intent.text or "")


def _facts(view: View, name: str) -> list[str]:
    """The latest first."""
    texts = (fact.text for fact in reversed(view.players[name].facts))
    return [sentence(wording.fact(view, name, text)) for text in texts if text and not name_in(text)]


def _narrator(tx: PublicTransaction, view: View) -> Narrator:
    where = veiled({"where": view.setup.premise.where}, script(BOOK), tx.avoid)["where"].rstrip(".")
    setting = quotation.worded(load(BOOK)["act_prompt"]["setting"], {"date": view.date, "where": where})
    about = {name: npc.about and sentence(f"{name}: {npc.about}") for name, npc in view.npcs.items()}
    return Narrator(tx, story_of(tx), setting, where, asker(tx, view), PartyBreaches(), about)
