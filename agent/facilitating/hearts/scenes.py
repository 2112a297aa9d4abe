"""Scenes between Duels, where an NPC will talk and no move triggers (T25)."""

import re

from agent.facilitating.hearts import field, storyteller
from agent.facilitating.hearts.actors import candidates
from agent.facilitating.hearts.vocabulary import vocabulary_of
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent
from agent.understanding.words import unquoted
from rules.game import Refused
from rules.hearts.state import View

_SEEKING = r"\b(?:find|visit|approach|confront|ask|tell|corner|follow|call|(?:go|talk|speak|walk|turn|say)(?: \w+)? to)"


def partner(stage: Stage) -> str | None:
    scene = stage.recall("scene")
    return scene["npc"] if scene else None


def cast(stage: Stage) -> list[str]:
    """The player characters in the scene. Others may chat without the NPC answering."""
    return list((stage.recall("scene") or {}).get("with", ()))


def open_with(stage: Stage, view: View, who: object, pcs: list[str]) -> None:
    stage.note("scene", {"npc": str(who), "with": list(dict.fromkeys(pcs))} if who in view.npcs else None)


def begin(stage: Stage, view: View, intent: Intent, you: str) -> None:
    if view.duel:
        raise Refused("Scenes come between Duels. Until then, talk from the sideline as much as you like.")
    who = intent.slots.get("who")
    stage.outcome = "applied"
    open_with(stage, view, who, candidates(stage, view, intent))
    if who in view.npcs:
        npc = view.npcs[str(who)]
        occasion = "scene_opens_friend" if npc.role == "friend" else "scene_opens_other"
        stage.narrate(occasion, npc.name, you=you, ace=field.ace(view, npc.name))
    else:
        stage.say("scene_yours", name=you)


def end(stage: Stage, view: View) -> None:
    if view.phase != "between":
        raise Refused("There's no scene to end.")
    stage.outcome = "applied"
    stage.note("scene", None)
    stage.say("scene_ends")


def overhear(stage: Stage, view: View, speakers: list[str]) -> None:
    """Speaking to an NPC, or going to find one, brings them in. Speaking to a player's character lets them go."""
    line = unquoted(stage.narration)
    for said, name in vocabulary_of(view.setup)["character"].items():
        called = re.escape(said)
        hailed = rf"^(?:\w+,? )?{called}(?:[,!?;:…]|\.\.| ?[—–])|, {called}\W*$"
        if re.search(rf"{hailed}|{_SEEKING} (?:the )?{called}\b", line, re.IGNORECASE):
            open_with(stage, view, name, [*(cast(stage) if name == partner(stage) else ()), *speakers])
            return


def reply(stage: Stage, view: View, you: str) -> None:
    if npc := partner(stage):
        storyteller.npc_converses(stage, view, npc, you)
