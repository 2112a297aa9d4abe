"""What the pages show of Decade: the public view, and to one phone its own hand."""

from typing import Any, NamedTuple

from agent.games.decade import claim_advice, execution, wording
from agent.games.decade.facts import catch
from agent.games.decade.intents import Play
from agent.games.decade.waiting_line import waiting_line
from agent.session.transaction import PublicTransaction
from rules.decade.cards import FACES
from rules.decade.state import View, clock


class Resolved(NamedTuple):
    date: int
    text: str
    result: str | None
    downside: str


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
    return {
        "view": view,
        "clock": clock(view.seconds),
        "scene_left": _scene_left(view),
        "hand": sorted(tx.state.faces.hands.get(str(player), ())) if dealt else None,
        "open_hands": execution.open_hands(tx.state),
        "sheets": _sheets(view, player) if begun else [],
        "resolving": view.resolution and wording.fact(view, view.resolution.player, view.resolution.text),
        "resolved": [
            Resolved(
                view.date, wording.fact(view, made.player, made.text), made.result, catch(made.text, made.downside)
            )
            for made in view.this_years_resolutions
        ],
        "senses": tuple((emotion, FACES[emotion].sense) for emotion in view.setup.copies) if begun else (),
        "suggestions": _suggestions(tx, view),
        "waiting": waiting_line(tx, view),
    }


def _sheets(view: View, own: str | None) -> list[Sheet]:
    before = view.date - view.year
    return [
        Sheet(
            name,
            guest.called,
            tuple((before + fact.year, fact.text) for fact in guest.facts if fact.source != "resolution"),
            tuple(
                Resolved(before + made.year, made.text, made.result, catch(made.text, made.downside))
                for made in view.resolutions
                if made.player == name
            ),
        )
        for name, guest in sorted(view.players.items(), key=lambda each: each[0] != own)
    ]


def _scene_left(view: View) -> int | None:
    """In real seconds, which a shortened hour makes fewer than the clock's."""
    if view.phase != "scene" or not view.scene:
        return None
    return max(0, view.scene.ends * view.setup.minutes // 60 - view.played)


def _suggestions(tx: PublicTransaction, view: View) -> list[Any]:
    wanted = view.claim and view.setup.suggestions == "always" and not view.players[view.claim.by].simulated
    return claim_advice.advice(tx, view, view.claim.by, view.claim.cards) if view.claim and wanted else []
