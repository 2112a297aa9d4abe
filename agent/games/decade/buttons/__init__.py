"""What each page offers now. `me` is the player whose seat it is, or None for the whole table."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from agent.dialogue.buttons import Button
from agent.games.decade import moments
from agent.games.decade.buttons import arrival, challenges, claims, midnight, resolutions, scenes, table
from agent.games.decade.intents import Play
from agent.games.decade.short_names import short_names, shortened
from rules.decade.state import View

_PHASES = {
    "arrival": arrival.at_the_door,
    "party": scenes.before,
    "scene": scenes.during,
    "claims": claims.claiming,
    "midnight": midnight.kissing,
    "resolutions": resolutions.resolving,
}
_ORDER = ("big", "plain", "minor")
_LONGEST_HINT = 90  # letters


def offered(tx: Play, me: str | None) -> Iterator[Button]:
    view = tx.state.view
    open_now = (view.claim, view.objection and view.objection.but(passed=()), view.swap)
    about = repr((view.year, view.phase, view.turn, len(view.resolutions), view.challenge, open_now))
    about += repr((view.motion and view.motion.subject, view.resolution and view.resolution.text))
    found = sorted(_all(tx, view, me), key=lambda button: _ORDER.index(button.look))
    short = short_names(view)
    return (replace(_brief(button, short), about=about) for button in found)


def _brief(button: Button, short: dict[str, str]) -> Button:
    """Seven long names would fill a screen, and so would a Resolution that the picture already has in full."""
    fields = tuple(
        replace(
            field,
            label=shortened(field.label, short),
            options=tuple(each._replace(label=short.get(each.label, each.label)) for each in field.options),
        )
        for field in button.fields
    )
    hint = textwrap.shorten(shortened(button.hint, short), _LONGEST_HINT, placeholder="…")
    return replace(button, label=shortened(button.label, short), hint=hint, fields=fields)


def _all(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if view.phase == "over":
        return
    if me and me not in view.present:
        yield from table.returning(view, me)
        return
    if view.motion:
        yield from table.voting(view, view.motion, me)
    if view.challenge or moments.call(tx):
        yield from challenges.answering(tx, view, me)
    elif objection := moments.objection(view):
        yield from claims.seconding(tx, view, objection, me)
    elif not view.motion:
        yield from _PHASES[view.phase](tx, view, me)
        yield from challenges.calling(tx, view, me)
        yield from challenges.afterwards(tx, view, me)
        yield from claims.second_thoughts(tx, view, me)
    yield from arrival.sheets(tx, view, me)
    yield from table.going_on(tx, view, me)
