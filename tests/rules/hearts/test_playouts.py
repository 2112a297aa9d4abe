"""Seeded random games: whatever is called legal is accepted, and no invariant ever breaks."""

import random
from contextlib import suppress
from functools import reduce

import pytest

from rules.game import Form, Refused
from rules.hearts import RULES
from rules.hearts.legal import ANYONES, PERSONAL, check
from rules.hearts.moves import FINISHING_MOVES, ROLLED_MOVES, SPECIAL_MOVES, Move, Option, Stat
from rules.hearts.sheet import Stats
from tests.rules.hearts.bench import Bench, planned
from tests.rules.hearts.playouts import SWITCHES, check_invariants, random_command


def random_game(rng):
    sheets = {
        name: {
            "stats": Stats.ranked(rng.sample(list(Stat), 4)),
            "special": rng.choice(list(SPECIAL_MOVES)),
            "finisher": rng.choice(list(FINISHING_MOVES)),
        }
        for name in "ABS"
    }
    pairs = [rng.sample("ABSN", 2) for _ in range(rng.randint(1, 4))]
    then = [planned(pair, rng.choice(pair), rng.choice(pair)) for pair in pairs[1:]]
    house = {switch: rng.random() < 0.25 for switch in SWITCHES}
    return Bench(pairs[0], rng.choice(pairs[0]), rng.choice(pairs[0]), then, house, sheets)


def playout(seed):
    rng = random.Random(seed)
    bench = random_game(rng)
    for _ in range(2000):
        if bench.view.phase == "over":
            return bench
        before = bench.state
        check_invariants(before, bench.do(random_command(rng, before)).state)
    raise AssertionError(f"seed {seed} never ended")


def test_random_games_end_well_replay_alike_and_reach_every_result():
    results, options = set(), set()
    for seed in range(150):
        bench = playout(seed)
        stored = [RULES.events.validate_json(event.model_dump_json()) for event in bench.log]
        assert reduce(RULES.apply, stored, RULES.start) == bench.state, f"seed {seed}"
        results |= {(roll.move, roll.tier) for duel in bench.view.finished for roll in duel.rolls}
        options |= {event.option or event.move for event in bench.log if event.kind == "move_made"}
    assert len(results) == 3 * len(ROLLED_MOVES)
    assert {*Option, Move.TRAP_CARD} <= options


def test_whatever_would_be_accepted_is_called_legal():
    kinds = set()
    for seed in range(8):
        state = RULES.start
        for event in playout(seed).log:
            state, accepted = RULES.apply(state, event), []
            tries = [(kind, by) for kind in PERSONAL for by in state.view.pcs] + [(kind, None) for kind in ANYONES]
            for kind, by in tries:
                with suppress(Refused):
                    accepted.append(Form(kind, by, check(state.view, kind, by)))
            assert RULES.legal(state) == accepted, f"seed {seed}"
            kinds |= {form.kind for form in accepted}
    assert kinds >= {"swap", "dice", "spend", "give", "next_duel", "trap_card"}


@pytest.mark.parametrize("seed", range(20))
def test_T9_nothing_public_depends_on_the_planned_winner(seed):
    def told(bench):
        def reply(kind, by):
            try:
                return check(bench.view, kind, by)
            except Refused as refusal:
                return refusal.code, str(refusal)

        return bench.view, [reply(kind, by) for kind in PERSONAL for by in "ABS"], [reply(k, None) for k in ANYONES]

    rng, one, other = random.Random(seed), Bench(winner="A"), Bench(winner="B")
    while one.duel and not one.duel.announced:
        assert told(one) == told(other)
        command = random_command(rng, one.state)
        one.do(command)
        other.do(command)
