"""Special and Finishing Moves, and what lies between Duels."""

import pytest

from rules.hearts import commands as c
from rules.hearts.legal import special_options, special_targets
from rules.hearts.moves import Move, Option, Stat
from rules.hearts.reasons import Reason
from rules.hearts.sheet import Stats
from tests.rules.hearts.bench import Bench, planned
from tests.rules.refusals import refused

SHADOW, FRIENDS = {"special": Move.SHADOW_GAME}, {"special": Move.MY_FRIENDS}
CHANCE, HEART = {"finisher": Move.TAKE_A_CHANCE}, {"finisher": Move.MY_HEART}


def special(by, option, target=None):
    return c.Special(by=by, option=option, target=target)


def test_T36_X8_TR13_the_latest_result_prevails():
    bench = Bench(sheets={"B": SHADOW}, A=2, B=2).do(special("B", Option.WIN))
    assert bench.duel.announced == "B"
    bench.do(special("A", Option.RESET))
    assert (bench.duel.announced, bench.drive("AB")) == ("A", [0, 0])


def test_TR13_a_reset_that_changes_nothing_still_costs_two_and_names_nobody():
    bench = Bench(A=3).do(special("A", Option.RESET))
    assert (bench.drive("A"), bench.duel.announced) == ([1], None)


@pytest.mark.parametrize(("drive", "option", "code"), [(1, "reset", Reason.LOW_DRIVE), (2, "win", Reason.BAD_CHOICE)])
def test_a_special_move_needs_two_drive_and_your_own_options(drive, option, code):
    with refused(code):
        Bench(A=drive).do(special("A", option))


@pytest.mark.parametrize(
    ("sheet", "option", "mark"),
    [
        (SHADOW, "steal", "card"),
        (SHADOW, "take_friend", "friend"),
        (FRIENDS, "confront", "confronted"),
        ({}, "terrify", "fear"),
    ],
)
def test_T36_T37_T38_story_options_are_recorded_and_change_no_numbers(sheet, option, mark):
    bench = Bench(sheets={"A": sheet}, A=2).do(special("A", option))
    assert (bench.marks, bench.drive("AB"), bench.view.forwards) == ([(mark, "A", "B")], [0, 1], ())


def test_T36_a_favourite_card_is_offered_for_stealing_only_while_its_owner_has_it():
    bench = Bench(house={"sideline_specials": True}, sheets={"A": SHADOW, "B": FRIENDS, "S": SHADOW}, A=6, B=2, S=4)
    bench.do(special("A", Option.STEAL))
    assert (special_options(bench.view, "A"), special_targets(bench.view, "S", Option.STEAL)) == (
        ["win", "take_friend"],
        ["A"],
    )
    with refused(Reason.BAD_CHOICE):
        bench.do(special("A", Option.STEAL))
    assert special_options(bench.do(special("S", Option.STEAL, "A")).view, "S") == ["take_friend"]
    assert "steal" in special_options(bench.do(special("B", Option.RECOVER)).view, "A")


def test_asking_for_the_next_duel_too_soon_is_told_what_would_end_this_one():
    for bench, advice in (
        (Bench(), "call the duel"),
        (Bench().do(c.CallDuel()), 'A ends it, by saying "finishing move"'),
        (Bench("AN", "N").do(c.CallDuel()), "end the duel"),
        (Bench().do(c.CallDuel()).do(c.Finish(by="A")), "A's two dice"),
    ):
        with refused(Reason.IN_DUEL, advice):
            bench.do(c.NextDuel())


def test_T37_TR27_friendship_reverses_losses():
    bench = Bench(sheets={"A": FRIENDS, "B": SHADOW}, A=9, B=9)
    bench.do(special("B", Option.STEAL)).do(special("B", Option.TAKE_FRIEND)).do(c.Describe(consequence=1, what="S"))
    assert "S" in bench.view.spectators
    bench.do(special("A", Option.RECOVER)).do(special("A", Option.RESCUE, "S"))
    noted = [(noted.mark, noted.what, noted.mended) for noted in bench.view.consequences]
    assert noted == [
        ("card", "A's ace", True),
        ("friend", "S", True),
        ("recovery", "A's ace", False),
        ("rescue", "S", False),
    ]


def test_TR20_specials_reach_the_sideline_only_by_house_rule_and_never_to_win():
    with refused(Reason.WATCHING):
        Bench(S=2).do(special("S", Option.RESET))
    bench = Bench(house={"sideline_specials": True}, sheets={"S": SHADOW}, S=2)
    with refused(Reason.WATCHING):
        bench.do(special("S", Option.WIN))
    assert bench.do(special("S", Option.STEAL, "B")).marks == [("card", "S", "B")]


def test_T38_X15_TR28_a_bought_duel_follows_even_the_final():
    bench = Bench(A=3, B=0).do(special("A", Option.DUEL, "N")).finish("A", 10)
    assert bench.view.phase == "between"
    bench.do(c.NextDuel())
    assert (bench.duel.between, bench.drive("AN"), bench.state.fate.original) == (("A", "N"), [2, 1], "A")


def test_TR28_bought_duels_queue_ahead_of_the_plan():
    bench = Bench(A=4, then=[planned("BS")]).do(special("A", Option.DUEL, "N")).do(special("A", Option.DUEL, "S"))
    assert ["".join(duel.between) for duel in bench.state.fate.plan] == ["AN", "AS", "BS"]


def test_TR31_one_players_characters_cheer_but_never_duel_each_other():
    bench = Bench(sheets={"S": {"player": "A's player"}}, A=2).roll(c.EarthToJoey(by="S", target="A"), 8)
    assert bench.drive("AS") == [3, 0]
    with refused(Reason.BAD_TARGET, "Choose B or N"):
        bench.do(special("A", Option.DUEL, "S"))


@pytest.mark.parametrize(("total", "drive"), [(10, [2, 0]), (8, [2, 0]), (6, [0, 2])])
def test_T40_X11_over_before_it_even_started(total, drive):
    bench = Bench().finish("A", total)
    assert (bench.drive("AB"), bench.results) == (drive, ["A"])


@pytest.mark.parametrize(
    ("sheet", "total", "growth", "marks"),
    [
        (CHANCE, 10, "A swap, B swap", []),
        (CHANCE, 8, "B swap", []),
        (CHANCE, 6, "", [("price", "B", "A")]),
        (HEART, 10, "A special, A finisher, B special, B finisher", []),
        (HEART, 8, "B special, B finisher", []),
        (HEART, 6, "", [("sacrifice", "A", "A")]),
    ],
)
def test_T39_T41_TR26_every_result_wins(sheet, total, growth, marks):
    bench = Bench(sheets={"A": sheet}).finish("A", total)
    assert (bench.results, bench.marks) == (["A"], marks)
    assert ", ".join(map(" ".join, bench.view.growth)) == growth


def test_X12_the_loser_swaps_two_stats_once():
    stats = {"stats": Stats(heart=2, skill=1, luck=0, money=-1)}
    bench = Bench(sheets={"A": CHANCE, "B": stats}, A=0).finish("A", 8)
    bench.do(c.SwapStats(by="B", stat=Stat.HEART, other_stat=Stat.MONEY))
    assert (bench.drive("A"), bench.view.pcs["B"].stats) == ([1], Stats(heart=-1, skill=1, luck=0, money=2))
    for by in "AB":
        with refused(Reason.NO_GROWTH):
            bench.do(c.SwapStats(by=by, stat=Stat.HEART, other_stat=Stat.MONEY))


def test_TR25_changes_last_but_the_offer_lapses_and_npcs_get_none():
    bench = Bench("AN", sheets={"A": HEART}, then=[planned("AB")]).finish("A", 10)
    assert {who for who, _ in bench.view.growth} == {"A"}
    bench.do(c.ChangeMove(by="A", move=Move.SHADOW_GAME)).do(c.NextDuel())
    assert bench.view.pcs["A"].special is Move.SHADOW_GAME
    with refused(Reason.NO_GROWTH):
        bench.do(c.ChangeMove(by="A", move=Move.TAKE_A_CHANCE))


def test_T24_winning_brings_no_reward():
    bench = Bench(sheets={"A": HEART})
    before = bench.view
    assert (bench.finish("A", 8).view.drive, bench.view.setup) == (before.drive, before.setup)


def test_T25_E5_no_moves_between_duels():
    with refused(Reason.NO_DUEL):
        Bench(then=[planned("BS")]).finish("A", 10).do(c.Exodia(by="A"))


def test_T26_TR17_the_last_duel_ends_the_game_and_only_a_drawn_one_is_replayed():
    rematch = c.Rematch(winner="B", control="A")
    won, drawn = Bench().finish("A", 10), Bench().roll(c.Worst(by="S"), 4)
    assert won.view.phase == drawn.view.phase == "over"
    with refused(Reason.NO_REMATCH):
        won.do(rematch)
    assert drawn.do(rematch).drive("AB") == [2, 2]
