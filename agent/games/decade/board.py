"""What the pages show of Decade: the public view, and to one phone its own hand."""

from typing import Any, NamedTuple

from agent.games.decade import (
    board_advice,
    board_notes,
    claim_advice,
    execution,
    moments,
    overheard_facts,
    waiting,
    wording,
)
from agent.games.decade.board_notes import Resolved, resolved
from agent.games.decade.intents import Play
from agent.games.decade.short_names import short_names, shortened
from agent.games.decade.waiting_line import waiting_line
from agent.session.transaction import PublicTransaction
from rules.decade import resolutions
from rules.decade.cards import FACES, score, without
from rules.decade.state import Resolution, View, clock


class Sheet(NamedTuple):
    """Plain values, so that its drawing can be remembered by them."""

    name: str
    called: str
    facts: tuple[tuple[int, str], ...]  # each with its date
    resolutions: tuple[Resolved, ...]


def display(tx: Play, player: str | None) -> dict[str, Any]:
    view = tx.state.view
    dealt = player and view.setup.cards == "virtual"
    begun = view.phase != "setup"
    short = short_names(view)
    return {
        "view": view,
        "clock": clock(view.seconds),
        "scene_left": _scene_left(view),
        "minutes_left": -(-(60 * view.setup.minutes - view.played) // 60),
        "overheard": overheard_facts.at_the_door(tx, view),
        "hand": sorted(tx.state.faces.hands.get(str(player), ())) if dealt else None,
        "open_hands": execution.open_hands(tx.state),
        "sheets": _sheets(view, player) if begun else [],
        "short": short,
        "columns": board_notes.columns(view),
        "notes": {name: board_notes.notes(view, name) for name in view.seated if not player},
        "call": moments.call(tx),
        "objection": moments.objection(view),
        "to_second": moments.to_second(view),
        "to_pledge": moments.to_pledge(view),
        "suitor": player and waiting.suitor(view, player),
        "swapped": player and _points_after_swap(view, player),
        "resolving": view.resolution and _told(view, view.resolution).text,
        "resolved": [(made, _told(view, made)) for made in board_notes.current(view)],
        "unworded": [view.resolutions[at] for at in resolutions.unworded(view)],
        "senses": tuple((emotion, FACES[emotion].sense) for emotion in view.setup.copies) if begun else (),
        "suggestions": _suggestions(tx, view),
        "waiting": shortened(waiting_line(tx, view, player), short),
    }


def _told(view: View, made: Resolution) -> Resolved:
    """As a sentence about the character."""
    return resolved(view, made)._replace(text=wording.fact(view, made.player, made.text))


def _points_after_swap(view: View, name: str) -> int | None:
    if not (swap := view.swap) or name not in (swap.by, swap.partner):
        return None
    give, get = (swap.give, swap.take) if name == swap.by else (swap.take, swap.give)
    return score((*without(view.players[name].kept, give), *get))


def _sheets(view: View, own: str | None) -> list[Sheet]:
    before = view.date - view.year
    return [
        Sheet(
            name,
            guest.called,
            tuple(
                (before + fact.year, wording.entry(view, name, fact.text))
                for fact in guest.facts
                if fact.source != "resolution"
            ),
            tuple(resolved(view, made) for made in view.resolutions if made.player == name),
        )
        for name, guest in sorted(view.players.items(), key=lambda each: each[0] != own)
    ]


def _scene_left(view: View) -> int | None:
    """In real seconds, which a shortened hour makes fewer than the clock's."""
    if view.phase != "scene" or not view.scene:
        return None
    return max(0, view.scene.ends * view.setup.minutes // 60 - view.played)


def _suggestions(tx: PublicTransaction, view: View) -> list[board_advice.Advice]:
    if not view.claim or view.setup.suggestions != "always" or view.players[view.claim.by].simulated:
        return []
    return board_advice.grouped(claim_advice.advice(tx, view, view.claim.by, view.claim.cards), view.setup.avoid)
