"""Dice, Drive, control and the Duel Moves. Test names carry the ids of docs/reference/hearts-rulings.md."""

import pytest

from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.moves import Option, Stat
from rules.hearts.reasons import Reason
from tests.rules.hearts.bench import Bench, planned, sheet
from tests.rules.refusals import refused


@pytest.mark.parametrize(("total", "result"), [(6, "failure"), (7, "partial"), (9, "partial"), (10, "full")])
def test_T11_E2_totals_fall_into_three_results(total, result):
    assert Bench().play("A", total).duel.rolls[-1].tier == result


@pytest.mark.parametrize(("stat", "total"), [("Heart", 8), ("Skill", 9), ("Luck", 7), ("Money", 6)])
def test_T29_time_to_duel_adds_the_chosen_stat(stat, total):
    bench = Bench().do(c.TimeToDuel(by="A", stat=stat)).do(c.ReportDice(by="A", first=3, second=4))
    assert (bench.duel.roll or bench.duel.rolls[-1]).total == total


@pytest.mark.parametrize(("total", "drive", "control"), [(10, [3, 1], "A"), (7, [2, 1], "B"), (6, [0, 2], "B")])
def test_T29_TR24_each_result_and_nothing_more(total, drive, control):
    bench = Bench().play("A", total)
    assert (bench.drive("AB"), bench.duel.control, bench.view.forwards) == (drive, control, ())


def test_E1_TR4_the_opponent_gains_even_from_an_empty_pool():
    bench = Bench(A=0).play("A", 6)
    assert (bench.drive("AB"), bench.duel.control) == ([0, 2], "B")


def test_T13_X1_TR1_TR2_TR6_duellists_gain_one_drive_and_keep_the_rest():
    bench = Bench(then=[planned("AN")]).finish("A", 10)
    bench.set_drive(A=2)
    assert bench.do(c.NextDuel()).drive("ANS") == [3, 1, 0]


def test_TR2_house_rule_spectators_gain_drive():
    assert Bench(house={"spectators_gain_drive": True}).drive("ABSN") == [1, 1, 1, 0]


def test_T14_X2_drive_raises_the_roll():
    bench = Bench().do(c.TimeToDuel(by="A", stat=Stat.SKILL)).do(c.ReportDice(by="A", first=3, second=4))
    assert bench.drive("A") == [1]
    bench.do(c.SpendDrive(by="A", amount=1))
    assert (bench.duel.rolls[-1].total, bench.drive("A"), bench.duel.control) == (10, [2], "A")


def test_TR8_X3_no_window_when_nothing_better_is_affordable():
    bench = Bench().play("A", 5, spend=None)
    assert (bench.duel.roll, bench.drive("AB"), bench.duel.control) == (None, [0, 2], "B")


def test_TR8_drive_can_buy_two_steps_at_once():
    assert Bench(A=4).play("A", 6, spend=4).drive("A") == [2]


@pytest.mark.parametrize(
    ("by", "amount", "code"), [("A", 2, Reason.BAD_AMOUNT), ("A", -1, Reason.BAD_AMOUNT), ("B", 1, Reason.WAITING)]
)
def test_TR3_TR8_only_the_roller_spends_and_only_what_they_hold(by, amount, code):
    with refused(code):
        Bench().play("A", 9, spend=None).do(c.SpendDrive(by=by, amount=amount))


def test_TR3_drive_is_not_a_gift():
    with refused(Reason.UNASKED):
        Bench().do(c.GiveDrive(by="A", target="B", amount=1))


@pytest.mark.parametrize("faces", [(7, 2), (0, 3)])
def test_T1_dice_have_six_sides(faces):
    with refused(Reason.BAD_DICE, "1 to 6"):
        Bench().do(c.Exodia(by="A")).do(c.ReportDice(by="A", first=faces[0], second=faces[1]))


def test_T16_T17_only_the_controller_makes_the_big_play():
    with refused(Reason.NO_CONTROL, "needs control, and B has it"):
        Bench(control="B").play("A", 10)


def test_T30_E4_X4_trap_card_buys_control():
    bench = Bench("AN", control="N").do(c.TrapCard(by="A"))
    assert (bench.drive("AN"), bench.duel.control, bench.duel.announced) == ([0, 1], "A", None)


def test_TR19_traps_need_drive_and_lost_control_and_may_be_countered():
    with refused(Reason.IN_CONTROL):
        Bench().do(c.TrapCard(by="A"))
    with refused(Reason.LOW_DRIVE, "costs 1 Drive"):
        Bench(B=0).do(c.TrapCard(by="B"))
    assert Bench().do(c.TrapCard(by="B")).do(c.TrapCard(by="A")).duel.control == "A"


@pytest.mark.parametrize("command", [c.TrapCard(by="B"), c.YourPlan(by="S"), c.CallDuel()])
def test_TR19_TR38_an_open_roll_is_finished_first(command):
    with refused(Reason.WAITING):
        Bench().play("A", 9, spend=None).do(command)


@pytest.mark.parametrize(("total", "thief", "announced"), [(10, "BA", None), (8, "BA", "A"), (6, "AB", "A")])
def test_T31_TR39_exodia_needs_no_control_and_costs_no_drive(total, thief, announced):
    bench = Bench().roll(c.Exodia(by="B"), total)
    assert (bench.marks, bench.duel.announced, bench.drive("AB")) == ([("card", *thief)], announced, [1, 1])


def test_X9_TR16_an_npc_finishes_after_two_quiet_exchanges():
    bench = Bench("AN").roll(c.Exodia(by="A"), 8).do(c.PassTurn(by="A"))
    assert bench.duel.announced == "N"
    bench.do(c.PassTurn(by="A"))
    assert (bench.results, bench.marks, bench.view.dice_rolled) == (["N"], [("card", "A", "N")], 1)


def test_TR16_a_move_holds_off_the_npcs_finish_until_it_is_asked_for():
    bench = Bench("AN").roll(c.Exodia(by="A"), 8).do(c.PassTurn(by="A")).play("A", 10).do(c.PassTurn(by="A"))
    assert bench.results == []
    assert bench.do(c.EndDuel()).results == ["N"]


def test_T21_T27_npcs_make_no_moves():
    bench = Bench("AN", control="N")
    with refused(Reason.NPC):
        bench.do(c.TimeToDuel(by="N", stat=Stat.LUCK))
    assert "N" not in {form.by for form in RULES.legal(bench.state)}


def test_TR18_an_npc_returns_control_after_two_exchanges():
    bench = Bench("AN").do(c.PassTurn(by="A")).play("A", 6).do(c.PassTurn(by="A"))
    assert bench.duel.control == "N"
    assert bench.do(c.PassTurn(by="A")).duel.control == "A"


def test_T19_TR7_the_winner_is_named_when_both_are_out_of_drive():
    bench = Bench(winner="B", A=0).do(c.TrapCard(by="B"))
    assert (bench.duel.announced, bench.results) == ("B", [])


def test_TR15_three_big_plays_once_both_have_held_control():
    bench = Bench().play("A", 10).play("A", 7)
    assert bench.duel.announced is None
    assert bench.play("B", 10).duel.announced == "A"


@pytest.mark.parametrize(("length", "plays"), [("short", 3), ("normal", 5), ("long", 8)])
def test_TR15_a_one_sided_duel_is_called_at_the_latest(length, plays):
    bench = Bench(house={"duel_length": length})
    announced = [bench.play("A", 10).duel.announced for _ in range(plays)]
    assert announced == [None] * (plays - 1) + ["A"]


def test_T20_TR14_the_finisher_needs_the_announcement_but_not_control():
    bench = Bench(control="B")
    with refused(Reason.UNCALLED):
        bench.do(c.Finish(by="A"))
    with refused(Reason.NOT_WINNER, "A is the one set to win"):
        bench.do(c.CallDuel()).do(c.Finish(by="B"))
    assert bench.roll(c.Finish(by="A"), 6).results == ["A"]


def test_TR12_TR36_play_goes_on_after_a_winning_result():
    bench = Bench().roll(c.Exodia(by="A"), 6).play("A", 10).do(c.Special(by="A", option=Option.RESET))
    assert bench.duel.announced == "A"


def test_TR12_house_rule_wins_are_final():
    bench = Bench(house={"wins_are_final": True}, A=2).roll(c.Exodia(by="A"), 6)
    assert [(form.kind, form.by) for form in RULES.legal(bench.state)] == [("finish", "B")]
    with refused(Reason.LOCKED):
        bench.play("A", 10)
    assert Bench("AN", house={"wins_are_final": True}).roll(c.Exodia(by="A"), 6).results == ["N"]


@pytest.mark.parametrize(("between", "code"), [("NN", Reason.NPC), ("AA", Reason.BAD_PLAN), ("AZ", Reason.UNKNOWN)])
def test_T15_a_duel_is_two_characters_and_one_is_a_pc(between, code):
    with refused(code):
        Bench(between)


def test_a_duel_is_called_once_and_the_turn_is_passed_only_to_an_npc():
    with refused(Reason.CALLED):
        Bench().do(c.CallDuel()).do(c.CallDuel())
    with refused(Reason.NO_NPC):
        Bench().do(c.PassTurn(by="A"))


def test_moves_come_after_the_beginning_and_before_the_end():
    with refused(Reason.SETTING_UP):
        RULES.decide(RULES.start, c.Exodia(by="A"))
    bench = Bench()
    with refused(Reason.BEGUN):
        bench.do(c.Begin(setup=bench.view.setup, plan=(planned("AB"),)))
    with refused(Reason.GAME_OVER):
        bench.finish("A", 10).do(c.Exodia(by="A"))


def test_a_player_leaves_once_and_then_makes_no_moves():
    leave = c.Seat(player="S's player", present=False)
    bench = Bench().do(leave)
    with refused(Reason.BAD_SEATING):
        bench.do(leave)
    with refused(Reason.AWAY):
        bench.do(c.YourPlan(by="S"))


def test_T7_a_newcomer_has_a_name_of_their_own_and_ties_to_others():
    bench = Bench()
    setup = bench.view.setup
    for newcomer, code in ((sheet("a"), Reason.SAME_NAME), (sheet("Z", rivals=("Z",)), Reason.BAD_TIE)):
        with refused(code):
            bench.do(c.Amend(setup=setup.but(characters=(*setup.characters, newcomer))))
