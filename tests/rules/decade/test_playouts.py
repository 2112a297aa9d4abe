"""Seeded random campaigns: whatever is called legal is accepted, no card goes astray, and every game ends."""

from functools import reduce
from typing import get_args

import pytest

from rules.decade import RULES
from rules.decade import commands as c
from rules.decade.events import Event
from rules.decade.state import Faces
from tests.rules.decade.playouts import campaign
from tests.sweeping import sweep

EVENTS = {kind.model_fields["kind"].default for kind in get_args(get_args(Event)[0])}


def played(seeds, **how):
    """Every kind of event that these campaigns led to."""
    kinds = set()
    for seed in seeds:
        try:
            game = campaign(seed, **how)
            assert game.view.year == 10
            assert game.refolded() == game.state
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        kinds |= {entry.kind for entry in game.log if not isinstance(entry, int)}
    return kinds


@pytest.mark.parametrize("first", sweep(range(0, 200, 25)))
def test_D7_legal_campaigns_keep_every_card_end_and_replay_alike(first):
    reached = {"scene_began", "claim_kept", "claim_lost", "payment_made", "swap_changed", "downside_worded"}
    assert reached <= played(range(first, first + 25))


def test_any_command_at_any_moment_is_applied_whole_or_refused():
    assert played(range(10), wild=True, long_years=5) == EVENTS


@pytest.mark.parametrize("seed", range(0, 8, 2))
def test_nothing_public_depends_on_the_hidden_faces(seed):
    """The same words at a table with physical cards, where we never learn the faces, look the same."""

    def after(state, given):
        if isinstance(given, int):
            return RULES.elapse(state, given)
        return reduce(RULES.apply, RULES.decide(state, given), state)

    begin, *inputs = campaign(seed).inputs
    virtual = after(RULES.start, begin)
    physical = after(RULES.start, begin.but(setup=begin.setup.but(cards="physical")))
    for given in inputs:
        virtual = after(virtual, given)
        physical = physical if isinstance(given, c.Shuffle) else after(physical, given)
        assert RULES.public(virtual) == RULES.public(physical)
        assert RULES.legal(virtual) == RULES.legal(physical)
    assert physical.faces == Faces() != virtual.faces
