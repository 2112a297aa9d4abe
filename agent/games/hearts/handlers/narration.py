"""Requests for us to tell some of the story."""

from agent.dialogue.intent import handler
from agent.games.hearts import notes, scenes, tournament_flow
from agent.games.hearts.narrator import narrator_of
from agent.games.hearts.who_acts import candidates
from agent.games.shared.story.intents import DescribePlace, FrameScene, TellEpilogue
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.state import View


@handler
def describe_place(tx: PublicTransaction, view: View, intent: DescribePlace) -> None:
    narrator_of(tx, view).describe(intent.text)


@handler
def frame_scene(tx: PublicTransaction, view: View, intent: FrameScene) -> None:
    """Between Duels, an NPC who is named in it is then there to be talked to."""
    narrator, partner = narrator_of(tx, view), scenes.partner(tx)
    named, mine = narrator.named_in(intent.text), candidates(tx, view, intent.by)
    if not view.duel and (npc := next((name for name in named if name in view.npcs), None)):
        scenes.open_with(tx, view, npc, [name for name in named if name in view.pcs] or mine)
    talking = [*scenes.cast(tx), partner] if partner and not named else mine[:1]
    narrator.frame(intent.text, view.duel.between if view.duel and not named else talking)


@handler
def tell_epilogue(tx: PublicTransaction, view: View, intent: TellEpilogue) -> None:
    """Asked by a player whose epilogue is awaited, it stands for theirs."""
    if view.duel:
        raise Refused("Let's see how this Duel ends first.", Cause.NOT_NOW)
    narrator, waiting = narrator_of(tx, view), view.played_by(notes.epilogue_player(tx) or "")
    names = narrator.whose_ending(intent.who, waiting or [sheet.name for sheet in view.present])
    for name in names:
        champion = view.phase == "over" and view.title_duel.winner == name
        why = view.pcs[name].why_win if name in view.pcs else ""
        occasion = "narration.champion" if champion else "narration.contender"
        narrator.ending(name, [tx.line(occasion, name=name, why=why.rstrip(".")).text] if why or champion else [])
    if set(waiting) & set(names):
        tournament_flow.next_epilogue(tx, view)
