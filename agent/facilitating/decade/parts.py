"""Briefs the actor: who it is, who is there, and what it has been through. From the public view only."""

from agent.facilitating.decade import acting
from agent.facilitating.decade.part import Part
from agent.facilitating.past import Moment
from agent.facilitating.stage import Stage
from rules.decade.state import View

_WHOLE_STORY = 100_000  # moments
_MOST_MEMORIES = 40


def voiced(view: View) -> list[str]:
    """The NPCs that we are playing now."""
    return (
        [npc for npc, player in view.scene.npcs.items() if not player] if view.scene and view.phase == "scene" else []
    )


def simulated(view: View) -> list[str]:
    guests = view.scene.guests if view.scene and view.phase == "scene" else ()
    return [name for name in guests if view.players[name].simulated]


def said_in_scene(stage: Stage) -> list[Moment]:
    began = stage.recall("scene_began") or 0
    return [moment for moment in stage.story(500) if moment.position >= began and not moment.gist.get("dictated")]


def part(stage: Stage, view: View, name: str, to: str | None = None, words: str = "") -> Part:
    """`to` is the player who is being answered."""
    guests = [view.players[each] for each in (view.scene.guests if view.scene else ()) if each != name]
    premise, npc = view.setup.premise, view.npcs.get(name)
    return Part(
        name=name,
        about=tuple(filter(None, [npc.about])) if npc else tuple(fact.text for fact in view.players[name].facts),
        who=premise.who,
        how=premise.how,
        where=premise.where,
        date=str(view.date),
        sheets={guest.called: tuple(fact.text for fact in guest.facts if fact.text) for guest in guests},
        others=tuple(each for each in view.seats if each != name),
        stakes={guest.called: guest.stake for guest in guests if guest.stake} | ({} if npc else {name: ()}),
        past=_past(stage, view, name) if npc else (),
        to=view.players[to].called if to in view.players else "",
        words=words,
    )


def curtain_up(stage: Stage, view: View) -> None:
    for npc in voiced(view):
        acting.enter(stage, part(stage, view, npc))


def _past(stage: Stage, view: View, npc: str) -> tuple[str, ...]:
    began, memories = stage.recall("scene_began") or 0, []
    for moment in stage.story(_WHOLE_STORY):
        if moment.position < began and moment.gist.get("to") == npc:
            player = view.players.get(moment.gist.get("by") or "")
            memories.append(
                f'In {moment.gist["date"]} {player.called if player else "a Guest"} told you: "{moment.text}"'
            )
    return tuple(memories[-_MOST_MEMORIES:])
