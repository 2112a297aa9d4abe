"""Scenes between Duels, where an NPC will talk and no move triggers (T25)."""

from agent.games.hearts import field, notes, npc_speech
from agent.games.hearts import intents as i
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates
from agent.language.calling import called, nicknames
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.state import View


def partner(tx: PublicTransaction) -> str | None:
    scene = tx.recall(notes.SCENE)
    return scene.npc if scene else None


def cast(tx: PublicTransaction) -> list[str]:
    """The player characters in the scene. Others may chat without the NPC answering."""
    return list(scene.pcs) if (scene := tx.recall(notes.SCENE)) else []


def open_with(tx: PublicTransaction, view: View, who: object, pcs: list[str]) -> None:
    tx.note(notes.SCENE, notes.Scene(npc=str(who), pcs=tuple(dict.fromkeys(pcs))) if who in view.npcs else None)


def begin(tx: PublicTransaction, view: View, intent: i.Scene, you: str) -> None:
    if view.duel:
        raise Refused(
            "Scenes come between Duels. Until then, talk from the sideline as much as you like.", Cause.NOT_NOW
        )
    who = intent.who
    tx.outcome = "applied"
    open_with(tx, view, who, candidates(tx, view, intent.by))
    if who in view.npcs:
        npc = view.npcs[str(who)]
        occasion = "scene_opens_friend" if npc.role == "friend" else "scene_opens_other"
        tx.narrate(occasion, npc.name, you=you, ace=field.ace(view, npc.name))
    else:
        tx.say("scene_yours", name=you)


def end(tx: PublicTransaction, view: View) -> None:
    if view.phase != "between":
        raise Refused("There's no scene to end.", Cause.NO_SUCH_THING)
    tx.outcome = "applied"
    tx.note(notes.SCENE, None)
    tx.say("scene_ends")


def overhear(tx: PublicTransaction, view: View, speakers: list[str]) -> None:
    """Speaking to an NPC, or going to find one, brings them in. Speaking to a player's character lets them go."""
    if name := spoken_to(view, tx.narration, seeking=True):
        open_with(tx, view, name, [*(cast(tx) if name == partner(tx) else ()), *speakers])


def spoken_to(view: View, line: str, *, seeking: bool = False) -> str | None:
    """A role that several have is the opponent's."""
    npcs = sorted(view.npcs.values(), key=lambda npc: npc == view.npc_duellist)
    roles = nicknames({npc.name: f"{npc.role} {npc.manner}" for npc in npcs})
    roles |= {nickname: npc.name for npc in npcs for nickname in npc.nicknames}
    names = vocabulary_of(view.setup)["character"]
    return called(line, {**roles, **names}, seeking=seeking)


def reply(tx: PublicTransaction, view: View, you: str) -> None:
    if npc := partner(tx):
        npc_speech.npc_converses(tx, view, npc, you)
