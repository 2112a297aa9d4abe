"""Sideline Moves and forward."""

import pytest

from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.reasons import Reason
from tests.rules.hearts.bench import Bench, planned
from tests.rules.refusals import refused

CHEER_A, CHEER_B = c.EarthToJoey(by="S", target="A"), c.EarthToJoey(by="S", target="B")
TAUNT_A = c.AnotherFailure(by="S", target="A")
PREDICT, DEDUCE = c.Worst(by="S"), c.YourPlan(by="S")


def test_T23_sideline_moves_are_for_spectators_and_duel_moves_are_not():
    with refused(Reason.DUELLING):
        Bench().do(c.YourPlan(by="A"))
    with refused(Reason.WATCHING):
        Bench().do(c.Exodia(by="S"))


@pytest.mark.parametrize(("total", "drive", "announced"), [(10, [1, 1], "B"), (8, [1, 2], None), (6, [2, 0], None)])
def test_T32_TR5_earth_to_joey(total, drive, announced):
    bench = Bench().roll(CHEER_B, total)
    assert (bench.drive("AB"), bench.duel.announced) == (drive, announced)


def test_TR4_only_drive_that_exists_changes_hands():
    assert Bench(B=0).roll(CHEER_B, 6).drive("AB") == [1, 0]


def test_X13_a_departed_spectator_returns_next_duel():
    bench = Bench(A=0, then=[planned("AB")]).roll(CHEER_A, 8)
    assert bench.drive("A") == [1]
    with refused(Reason.DEPARTED):
        bench.do(TAUNT_A)
    assert bench.finish("A", 10).do(c.NextDuel()).do(TAUNT_A).duel.roll.by == "S"


def test_TR22_TR37_anyone_may_be_cheered_and_an_npc_may_win_by_it():
    assert Bench("AN").roll(c.EarthToJoey(by="S", target="N"), 10).duel.announced == "N"
    with refused(Reason.BAD_TARGET):
        Bench().do(c.EarthToJoey(by="S", target="N"))


def test_T33_X7_TR11_TR13_fate_flips_in_secret():
    bench = Bench()
    flips = [(bench.roll(PREDICT, 10).state.fate.fated, bench.duel.announced) for _ in range(2)]
    assert (flips, bench.state.fate.original) == ([("B", None), ("A", None)], "A")


def test_TR13_a_flip_after_the_announcement_is_announced():
    assert Bench().do(c.CallDuel()).roll(PREDICT, 10).duel.announced == "B"


def test_X10_drive_decides_between_a_twist_and_a_draw():
    spent, declined = Bench(S=1).roll(PREDICT, 6, spend=1), Bench(S=1).roll(PREDICT, 6)
    assert (spent.drive("S"), spent.duel.control) == ([0], "B")
    assert (declined.drive("S"), declined.results) == ([1], ["draw"])


@pytest.mark.parametrize(
    ("total", "drive", "forwards", "marks"),
    [(10, [0, 1], (("A", None),), []), (8, [0, 0], (("S", "A"),), []), (6, [1, 0], (), [("hurt", "S", "S")])],
)
def test_T34_another_failure(total, drive, forwards, marks):
    bench = Bench().roll(TAUNT_A, total)
    assert (bench.drive("AS"), bench.view.forwards, bench.marks) == (drive, forwards, marks)


def test_X5_forward_is_used_once():
    bench = Bench(A=0).roll(TAUNT_A, 10)
    assert bench.drive("AS") == [0, 0]
    bench.play("A", 10).do(c.TrapCard(by="A")).play("A", 10)
    assert [roll.total for roll in bench.duel.rolls[1:]] == [9, 10]


def test_TR9_forward_stacks_survives_the_duel_and_skips_npcs():
    bench = Bench(then=[planned("AB")]).roll(TAUNT_A, 10).roll(TAUNT_A, 10).roll(PREDICT, 2).do(c.NextDuel())
    assert RULES.public(bench.state)["characters"]["A"]["forward"] == -2
    assert bench.play("A", 10).duel.rolls[-1].total == 8
    assert Bench("AN").roll(c.AnotherFailure(by="S", target="N"), 10).view.forwards == ()


def test_X6_TR10_forward_against_someone_waits_for_a_roll_that_opposes_them():
    bench = Bench(A=2).roll(TAUNT_A, 8)
    assert RULES.public(bench.state)["characters"]["S"]["forward"] == 0
    bench.roll(DEDUCE, 7).do(c.GiveDrive(by="S", target="B", amount=1))
    assert bench.drive("AB") == [1, 2]
    bench.roll(CHEER_B, 7)
    assert (bench.duel.rolls[-1].total, bench.drive("AB")) == (6, [2, 1])


def test_T35_two_drive_are_shared_freely_among_the_duellists():
    bench = Bench().roll(DEDUCE, 10).do(c.GiveDrive(by="S", target="A", amount=1))
    to_self, too_much = c.GiveDrive(by="S", target="S", amount=1), c.GiveDrive(by="S", target="B", amount=2)
    for wrong, code in ((to_self, Reason.BAD_TARGET), (too_much, Reason.BAD_AMOUNT), (PREDICT, Reason.WAITING)):
        with refused(code):
            bench.do(wrong)
    assert bench.do(c.GiveDrive(by="S", target="B", amount=1)).drive("ABS") == [2, 2, 0]


def test_X14_TR23_a_wrong_deduction_costs_the_roller_what_they_have():
    broke = Bench().roll(DEDUCE, 5)
    assert (broke.drive("SB"), broke.duel.gift) == ([0, 1], None)
    bench = Bench(S=2).roll(DEDUCE, 5)
    assert bench.duel.gift.among == ("A", "B")
    assert bench.do(c.GiveDrive(by="S", target="B", amount=1)).drive("SB") == [1, 2]


def test_TR21_sideline_moves_repeat_unless_the_house_says_once():
    assert len(Bench().roll(PREDICT, 7).roll(PREDICT, 7).duel.rolls) == 2
    with refused(Reason.USED):
        Bench(house={"sideline_moves_once": True}).roll(PREDICT, 7).roll(PREDICT, 7)
