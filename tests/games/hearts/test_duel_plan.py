"""The secret plan, and a thousand random tournaments played under it."""

import random
import re
from functools import reduce
from itertools import product
from pathlib import Path

import pytest

from agent.games.hearts import duel_plan
from agent.games.hearts.setup import cast_list, stock
from agent.games.hearts.setup.draft import Draft
from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.sheet import HouseRules
from rules.hearts.state import Duel, View
from tests.playing import Game, table
from tests.rules.hearts.playouts import SWITCHES, check_invariants, random_command
from tests.sweeping import sweep

TABLES = ["A", "AA", "AABB", "ABC", "ABCD"]  # each letter is a character's player


def chance(seed):
    return lambda stream, draw: random.Random(f"{seed}/{stream}/{draw}")


def begun(seed, players, **changes):
    dealt = random.Random(seed).sample(stock.characters(), len(players))
    characters = tuple(each.but(player=player) for each, player in zip(dealt, players, strict=True))
    return cast_list.begin(Draft(characters=characters, **changes), chance(seed), practice=False)


@pytest.mark.parametrize("players", TABLES)
def test_T9_T27_TR29_four_duels_give_everyone_a_turn_and_end_with_the_organiser(players):
    for seed in range(20):
        game = begun(seed, players)
        pcs, roles = {sheet.name for sheet in game.setup.characters}, {npc.name: npc.role for npc in game.setup.npcs}
        assert len({frozenset(duel.between) for duel in game.plan}) == len(game.plan) == 4
        assert {duel.winner for duel in game.plan} <= pcs <= {name for duel in game.plan for name in duel.between}
        assert roles[game.plan[-1].between[1]] == "organiser"


@pytest.mark.parametrize("players", [*TABLES, "AB"])
def test_the_fewest_duels_are_as_the_form_says_and_nobody_of_three_is_in_them_all(players):
    for seed, count in product(range(6), (1, 3, 4)):
        plan = begun(seed, players, duel_count=count).plan
        assert len(plan) == max(count, duel_plan.fewest(players))
        assert len(players) < 3 or not set.intersection(*(set(duel.between) for duel in plan))


def test_after_a_latecomer_a_player_with_two_characters_sits_a_duel_out():
    for seed in range(8):
        setup = begun(seed, "AABBC").setup
        first, second, third, fourth, late = (sheet.name for sheet in setup.characters)
        pairs = (first, third), (second, late)
        finished = tuple(Duel(between=it, control=it[0], winner=it[0], final=False, controllers=it) for it in pairs)
        plan = duel_plan.plan(View(setup=setup, finished=finished), (), 1, chance(seed))
        assert (len(plan), fourth in plan[0].between, {first, second} & set(plan[0].between)) == (2, True, set())


def test_rivals_meet_and_either_may_be_meant_to_win():
    games = [Game("carnival", duels=[], seed=seed) for seed in range(12)]
    assert {tuple(game.state["duellists"]) for game in games} == {("Mira", "Kai")}
    assert {game.session.state.fate.original for game in games} == {"Mira", "Kai"}


def test_TR29_an_upset_changes_who_reaches_the_final():
    finalists, characters = set(), [each | {"special": "Shadow Game"} for each in table("carnival")["characters"][:2]]
    for cheered in ("Mira", "Kai"):
        game = Game("carnival", duels=[], duel_count=2, characters=characters)
        game.hear(f"Mira: Set {cheered}'s Drive to two.", f"{cheered}: Shadow Game: win the duel.")
        game.hear(f"{cheered}: Finishing move.", f"{cheered}: Six and six.", "Mira: Next duel.")
        finalists.add(game.state["duellists"][0])
    assert finalists == {"Mira", "Kai"}


@pytest.mark.parametrize("hundred", sweep(range(10)))
def test_a_thousand_random_tournaments_never_crash_stall_or_break_an_invariant(hundred):
    for seed in range(100 * hundred, 100 * hundred + 100):
        rng = random.Random(seed)
        house = HouseRules(**{switch: rng.random() < 0.2 for switch in SWITCHES}, duel_length="short")
        state = reduce(
            RULES.apply,
            RULES.decide(RULES.start, begun(seed, rng.choice(TABLES), house_rules=house, dice="physical")),
            RULES.start,
        )
        for _ in range(2000):
            if state.view.phase == "over":
                break
            command, before = random_command(rng, state, ending=2), state
            if command.kind == "next_duel":
                replan = c.Replan(plan=duel_plan.replanned(state, chance(seed)))
                state = reduce(RULES.apply, RULES.decide(state, replan), state)
                assert all(duel.winner in state.view.pcs for duel in state.fate.plan), seed
            state = reduce(RULES.apply, RULES.decide(state, command), state)
            check_invariants(before, state)
        assert state.view.phase == "over", f"seed {seed} stalled"
        assert {name for duel in state.view.finished for name in duel.between} >= state.view.pcs.keys(), seed


def test_every_rule_ruling_and_case_has_a_test_that_names_it():
    root = Path(__file__).parents[3]
    rulings = (root / "docs" / "reference" / "hearts-rulings.md").read_text(encoding="utf-8")
    ids = set(re.findall(r"(?m)^\| ?((?:TR|T|E|X)\d+)", rulings))
    names = " ".join(
        " ".join(re.findall(r"def (test_\w+)", path.read_text(encoding="utf-8")))
        for path in root.glob("tests/**/*.py")
        if "decade" not in path.parts
    )
    assert len(ids) == 41 + 39 + 6 + 15
    assert ids - set(re.split(r"[_ ]", names)) == set()
