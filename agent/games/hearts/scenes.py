"""Scenes between Duels, where an NPC will talk and no move triggers (T25)."""

import re

from agent.games.hearts import field, notes, npc_speech
from agent.games.hearts import intents as i
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates
from agent.language.words import unquoted
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.state import View

_SEEKING = r"\b(?:find|visit|approach|confront|ask|tell|corner|follow|call|(?:go|talk|speak|walk|turn|say)(?: \w+)? to)"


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
    line = unquoted(tx.narration)
    for said, name in vocabulary_of(view.setup)["character"].items():
        called = re.escape(said)
        hailed = rf"^(?:\w+,? )?{called}(?:[,!?;:…]|\.\.| ?[—–])|, {called}\W*$"
        if re.search(rf"{hailed}|{_SEEKING} (?:the )?{called}\b", line, re.IGNORECASE):
            open_with(tx, view, name, [*(cast(tx) if name == partner(tx) else ()), *speakers])
            return


def reply(tx: PublicTransaction, view: View, you: str) -> None:
    if npc := partner(tx):
        npc_speech.npc_converses(tx, view, npc, you)
