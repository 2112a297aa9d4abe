"""A lone player has nobody to greet them, so their arrival facts are dealt (DR35)."""

from agent.games.decade import wording
from agent.session.topic_filter import chosen
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.decade import commands as c
from rules.decade.sheet import FEWEST_FACTS
from rules.decade.state import View
from rules.game import Frozen


def arrival_fact(tx: PublicTransaction, view: View) -> Frozen | None:
    if view.phase != "arrival" or len(view.seated) > 1 or view.socialising or view.setup.method == "collusion":
        return None
    player = view.players[view.host]
    if player.arrived or player.facts_earned(view.year) >= FEWEST_FACTS:
        return None
    if not player.character:
        name = tx.chance("cast", 0).choice([name for name in _stock()["names"] if name != player.name])
        tx.say("fact_named", player=player.name, character=name)
        return c.NameCharacter(player=player.name, character=name)
    return fact_for(tx, view, player.name)


def fact_for(tx: PublicTransaction, view: View, name: str) -> Frozen | None:
    known, stock = {fact.text for fact in view.players[name].facts}, _stock()
    for facts in (stock["first"], stock["later"])[:: 1 if view.year == 1 else -1]:
        fresh = [fact for fact in facts if fact not in known]
        if text := chosen(fresh, tx.avoid, tx.chance("facts", f"{tx.position}/{len(known)}")):
            tx.dictate(text)
            tx.say("dealt_fact", fact=wording.fact(view, name, text))
            return c.RecordFact(by=None, about=name, text=text)
    return None


def _stock() -> dict[str, list[str]]:
    return dict(load("decade/stock")["solo"])
