"""Decade, by Jessica Hammer. Ids such as D24 and DR10 are those of docs/reference/decade-rulings.md."""

from rules.decade.apply import apply, elapse
from rules.decade.commands import Command
from rules.decade.decide import decide
from rules.decade.events import Event
from rules.decade.legal import legal
from rules.decade.public import public
from rules.decade.state import State
from rules.game import Rules

RULES = Rules(
    State(),
    decide,
    apply,
    legal,
    public,
    lambda state: state.view.setup.avoid,
    Command,
    Event,
    "year",
    lambda state: state.view.year - (state.view.phase != "over"),
    elapse,
)
