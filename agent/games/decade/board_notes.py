"""The Resolutions and facts under each name on the board, and how many lines they take. The rest are in the drawers."""

import textwrap
from typing import NamedTuple

from agent.games.decade import wording
from agent.games.decade.facts import catch
from rules.decade.state import Resolution, View

MOST_LINES = 14
_LETTERS = {2: 44, 3: 31, 4: 25}  # that are sure to fit a line, by the number of columns
_LINES_EACH = 3
_FACTS = {2: 4, 3: 3, 4: 2}


class Resolved(NamedTuple):
    date: int
    text: str
    result: str | None
    downside: str


class Note(NamedTuple):
    """It is shown if there is room for `needs` lines."""

    needs: int
    fact: str = ""
    made: Resolved | None = None


def resolved(view: View, made: Resolution) -> Resolved:
    text = wording.entry(view, made.player, made.text)
    return Resolved(view.date - view.year + made.year, text, made.result, catch(made.text, made.downside))


def current(view: View) -> list[Resolution]:
    """Tonight's once they have begun. Until then, last year's that came true, which bind (D12)."""
    if view.phase in ("resolutions", "over"):
        return view.this_years_resolutions
    return [each for each in view.resolutions if each.year == view.year - 1 and each.result != "negated"]


def columns(view: View) -> int:
    return min(4, max(2, (len(view.seated) + 1) // 2))


def notes(view: View, name: str) -> list[Note]:
    """The weightiest first: Resolutions, and then the latest facts."""
    width, used, found = _LETTERS[columns(view)], 0, list[Note]()
    theirs = [resolved(view, each) for each in current(view) if each.player == name]
    # While they are being made, the latest leads. Afterwards the briefest do, so that the most are shown.
    for made in (
        theirs[::-1] if view.phase == "resolutions" else sorted(theirs, key=lambda it: len(it.text + it.downside))
    ):
        brief = made._replace(text=_brief(made.text, width), downside=_brief(made.downside, width))
        tail = {"negated": " (cancelled)", "downside": f", but {brief.downside or 'there is a catch to come'}"}
        used += len(textwrap.wrap(f"★ {brief.text}{tail.get(str(made.result), '')}", width))
        found.append(Note(used + (len(found) + 1 < len(theirs)), made=brief))  # A line is left to count the rest.
    if view.phase not in ("claims", "midnight") and not (view.challenge or view.motion or view.resolution):
        for fact in [each for each in reversed(view.players[name].facts) if each.source != "resolution"][
            : _FACTS[columns(view)]
        ]:
            text = _brief(wording.entry(view, name, fact.text), width)
            used += len(textwrap.wrap(f"• {text}", width))
            found.append(Note(used, fact=text))
    return [each._replace(needs=min(each.needs, MOST_LINES + 1)) for each in found]


def _brief(text: str, width: int) -> str:
    return " ".join(
        textwrap.wrap(text, width, initial_indent="  ", max_lines=_LINES_EACH, placeholder="…", break_on_hyphens=False)
    ).strip()
