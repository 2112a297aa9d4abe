"""These Cards Have Hearts, by Rosie Tourmaline. Ids such as T29 and TR8 are in docs/reference/hearts-rulings.md."""

from rules.game import Rules
from rules.hearts.apply import apply
from rules.hearts.commands import Command
from rules.hearts.decide import decide
from rules.hearts.events import Event
from rules.hearts.legal import legal
from rules.hearts.public import public
from rules.hearts.state import State

RULES = Rules(
    State(),
    decide,
    apply,
    legal,
    public,
    lambda state: state.view.setup.avoid,
    Command,
    Event,
    "duel",
    lambda state: len(state.view.finished),
)
