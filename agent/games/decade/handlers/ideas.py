"""Prompts for a player who is stuck, made of the table's own names and facts. None of them is recorded."""

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import who_acts, wording
from agent.games.decade.facts import name_in
from agent.games.decade.story import story_of
from agent.games.shared.story.search import people_in
from agent.session.topic_filter import chosen
from agent.session.transaction import PublicTransaction
from rules.decade import resolutions
from rules.decade.state import View


@handler
def idea(tx: PublicTransaction, view: View, intent: i.Idea) -> None:
    me = who_acts.known(tx, view, intent) or view.turn or view.host
    others = [name for name in view.present if name != me]
    if view.phase == "arrival":
        arriving = [name for name in view.at_the_door if name != me] or others or [me]
        name = min(arriving, key=lambda each: view.players[each].facts_earned(view.year))
        tx.say("idea.fact", **_names(tx, view, name, [each for each in view.present if each != name]))
    elif view.resolution or resolutions.unworded(view):
        name = (view.resolution or view.resolutions[resolutions.unworded(view)[-1]]).player
        tx.say("idea.catch", **_names(tx, view, name, [each for each in view.present if each != name]))
    elif view.phase in ("resolutions", "over") or view.toasted:
        tx.say("idea.resolution", **_names(tx, view, me, others))
    elif view.phase == "midnight":
        tx.say("idea.kiss", **_names(tx, view, me, [name for name in others if view.luck(name) != "kissed"]))
    else:
        named = [view.seats.get(name) for name in people_in(intent.text or "", story_of(tx).names)]
        _scene(tx, view, me, [name for name in others if name in named] or others)


def _scene(tx: PublicTransaction, view: View, me: str, others: list[str]) -> None:
    there = [name for name in others if view.scene and name in (*view.scene.guests, *view.scene.undecided)]
    other = tx.wording.choice(there or others or [me])
    facts = [wording.fact(view, other, each.text) for each in view.players[other].facts if not name_in(each.text)]
    names = _names(tx, view, me, [other] if others else [])
    if fact := chosen(facts, tx.avoid, tx.wording):
        tx.say("idea.from_fact" if others else "idea.from_own_fact", fact=fact, **names)
    else:
        tx.say("idea.scene", **names)
    if stake := view.players[me].stake:
        tx.say("idea.feeling", emotion=stake[0])


def _names(tx: PublicTransaction, view: View, name: str, others: list[str]) -> dict[str, str]:
    called = [view.players[each].called for each in others] or list(view.npcs) or [tx.part("idea.stranger")]
    return {"name": view.players[name].called, "other": tx.wording.choice(called)}
