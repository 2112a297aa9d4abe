"""The `state` that --json prints. Users' scripts rely on these keys."""

from collections import Counter

from pydantic import JsonValue

from rules.decade.sheet import Player
from rules.decade.state import State, View, clock


def public(state: State) -> dict[str, JsonValue]:
    view = state.view
    return {
        "game": "decade",
        "phase": view.phase,
        "year": view.year,
        "clock": clock(view.seconds),
        "host": view.host or None,
        "turn": view.turn,
        "draw": view.draw,
        "discard": view.discard,
        "scene": _scene(view),
        "challenge": view.challenge.model_dump(include={"by", "defender", "npc", "bid"}) if view.challenge else None,
        "claim": view.claim.model_dump(mode="json") if view.claim else None,
        "resolutions": [
            each.model_dump(include={"player", "strength", "result", "text", "downside"})
            for each in view.this_years_resolutions
        ],
        "players": {name: _player(player) for name, player in view.players.items()},
    }


def _scene(view: View) -> JsonValue:
    if not (scene := view.scene):
        return None
    return {"guests": list(scene.guests), "npcs": dict(scene.npcs), "ends": clock(scene.ends) if scene.ends else None}


def _player(player: Player) -> JsonValue:
    return {
        "character": player.character or None,
        "presence": player.presence,
        "hand": player.hand,
        "stake": [card.value for card in player.stake],
        "kept": {card.value: count for card, count in Counter(player.kept).items()},
        "points": player.points,
        "facts": [fact.text for fact in player.facts],
    }
