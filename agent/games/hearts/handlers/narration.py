"""Requests for us to tell some of the story."""

from agent.dialogue.intent import handler
from agent.games.hearts import bystanders, field, notes, npc_speech, scenes, tournament_flow
from agent.games.hearts import intents as i
from agent.games.hearts.narrator import narrator_of
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates
from agent.games.shared.story.intents import CueNpc, DescribePlace, FrameScene, TellEpilogue
from agent.refusals import Cause
from agent.session.memory import ANSWERED_UP_TO
from agent.session.transaction import PublicTransaction, Unclear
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
    if not view.duel and (npc := scenes.npc_in(tx, view, intent.text or "")):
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
        champion = view.phase == "over" and not view.setup.practice and view.title_duel.winner == name
        why = view.pcs[name].why_win if name in view.pcs else ""
        occasion = "narration.champion" if champion else "narration.contender"
        narrator.ending(name, [tx.line(occasion, name=name, why=why.rstrip(".")).text] if why or champion else [])
    if set(waiting) & set(names):
        tournament_flow.next_epilogue(tx, view)


@handler
def voice_npc(tx: PublicTransaction, view: View, intent: i.VoiceNpc) -> None:
    if not (words := (intent.text or "").strip(" .?!")):
        raise Unclear(tx.line("ask_npc").text, "text", "text")
    name = bystanders.named(words)
    if name in vocabulary_of(view.setup)["pc"] or name in view.seats:
        raise Refused(f"{name} is a player's to speak for.", Cause.NOT_YOURS)
    if not (met := scenes.npc_in(tx, view, name)):
        notes.BYSTANDER.put(tx.gist, True)
        tx.dictate(words)
    if not view.duel:
        scenes.open_with(tx, view, met or name, [*scenes.cast(tx), *candidates(tx, view, intent.by)])
    tx.note(ANSWERED_UP_TO, tx.position)
    tx.say("npc_voiced", npc=met or name)


@handler
def cue_npc(tx: PublicTransaction, view: View, intent: CueNpc) -> None:
    opponent = view.npc_duellist.name if view.npc_duellist else None
    if not (name := scenes.npc_in(tx, view, intent.text or "") or scenes.partner(tx) or opponent):
        raise Refused(tx.line("npc_not_ours").text, Cause.NO_SUCH_THING)
    theirs = candidates(tx, view, intent.by)
    you = next((each for each in theirs if each in (view.duel.between if view.duel else scenes.cast(tx))), theirs[0])
    answered = [moment.speaker for moment in tx.story(1)] == [name]
    tx.note(ANSWERED_UP_TO, tx.position)
    npc_speech.npc_converses(tx, view, name, you, "" if answered else field.latest_play(tx, view, you))
