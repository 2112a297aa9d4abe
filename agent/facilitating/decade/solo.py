"""A lone player has nobody to greet them, so their arrival facts are dealt (DR35)."""

from agent.facilitating.decade import wording
from agent.facilitating.stage import Stage
from agent.facilitating.veiling import chosen
from prompts import load
from rules.decade import commands as c
from rules.decade.sheet import FEWEST_FACTS
from rules.decade.state import View
from rules.game import Frozen


def arrival_fact(stage: Stage, view: View) -> Frozen | None:
    if view.phase != "arrival" or len(view.seated) > 1 or view.socialising or view.setup.method == "collusion":
        return None
    player = view.players[view.host]
    if player.arrived or player.facts_earned(view.year) >= FEWEST_FACTS:
        return None
    if not player.character:
        name = stage.chance("cast", 0).choice([name for name in _stock()["names"] if name != player.name])
        stage.say("fact_named", player=player.name, character=name)
        return c.NameCharacter(player=player.name, character=name)
    return fact_for(stage, view, player.name)


def fact_for(stage: Stage, view: View, name: str) -> Frozen | None:
    known, stock = {fact.text for fact in view.players[name].facts}, _stock()
    for facts in (stock["first"], stock["later"])[:: 1 if view.year == 1 else -1]:
        fresh = [fact for fact in facts if fact not in known]
        if text := chosen(fresh, stage.avoid, stage.chance("facts", f"{stage.position}/{len(known)}")):
            stage.dictate(text)
            stage.say("dealt_fact", fact=wording.fact(view, name, text))
            return c.RecordFact(by=None, about=name, text=text)
    return None


def _stock() -> dict[str, list[str]]:
    return dict(load("decade/stock")["solo"])
