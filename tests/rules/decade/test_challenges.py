"""Challenges, the Host's powers, and who is at the table."""

import pytest

from rules.decade import commands as c
from rules.decade.reasons import Reason
from rules.decade.sheet import Npc
from tests.rules.decade.bench import ANGER, BOOK, ENVY, FEAR, HATE, JOEY, LOVE, PITY, Bench
from tests.rules.refusals import refused


def challenge(by, target, bid=0, statement=None):
    return c.MakeChallenge(by=by, target=target, bid=bid, statement=statement)


def votes(ayes="", noes=""):
    return [c.Vote(by=name, aye=name in ayes) for name in ayes + noes]


def running(bench, **hands):
    """The Host is in a Scene with A and B. C is outside it."""
    return bench.hold(H=[LOVE]).party("H", **hands).scene(H=[LOVE], A=[], B=[])


def test_E6_D30_yielding_takes_the_bid_and_loses_the_point(table):
    bench = table(BOOK).party("Mark", Mark=5, Iris=4).do(challenge("Mark", "Iris", 3))
    bench.refuses(c.Counter(by="Iris", bid=3), Reason.BAD_BID, "beat 3").refuses(
        c.Yield(by="Mark"), Reason.NOT_YOURS, "for Iris"
    ).do(c.Yield(by="Iris"))
    assert (bench.hands(["Mark", "Iris"]), bench.view.outcome.winner) == ([2, 7], "Mark")


def test_X3_D31_DR30_a_counter_must_be_higher_and_is_the_last_word(table):
    bench = running(table(), A=4, B=5).do(challenge("A", "B", 2)).refuses(c.Oppose(by="B"), Reason.BAD_BID, "outbid 2")
    bench.refuses(c.Counter(by="B", bid=2), Reason.BAD_BID, "beat 2").refuses(
        c.Counter(by="B", bid=6), Reason.BAD_BID, "up to 5"
    )
    bench.do(c.Counter(by="B", bid=3)).refuses(c.Counter(by="A", bid=4), Reason.NOT_OPEN)
    assert (bench.hands("AB"), bench.view.outcome.winner) == ([7, 2], "B")


def test_X4_DR13_staked_cards_cannot_be_bid(table):
    bench = table().hold(B=[FEAR] * 5).party("B", A=3).scene(B=[FEAR] * 2, A=[]).do(challenge("A", "B", 3))
    assert (
        bench.refuses(c.Counter(by="B", bid=4), Reason.BAD_BID, "can't beat 3").may("counter"),
        bench.may("yield"),
    ) == ([], ["B"])
    assert bench.do(c.Yield(by="B")).hands("AB") == [0, 6]


def test_D29_DR13_anyone_bids_from_one_card_to_their_whole_hand(table):
    bench = (
        running(table(), C=2)
        .refuses(challenge("A", "B", 1), Reason.FEW_CARDS)
        .refuses(challenge("C", "C", 1), Reason.YOUR_OWN)
    )
    bench.refuses(challenge("C", "A", 0), Reason.BAD_BID, "from 1 to 2").refuses(
        challenge("C", "A", 3), Reason.BAD_BID, "from 1 to 2"
    )
    assert bench.do(challenge("C", "A", 2)).public["challenge"] == {"by": "C", "defender": "A", "npc": None, "bid": 2}


def test_DR13_a_virtual_payment_spares_the_best_score_and_can_be_exchanged():
    bench = running(Bench("virtual").keep(A=[FEAR]), A=[FEAR, FEAR, HATE, HATE, PITY])
    assert bench.do(challenge("A", "B", 1), c.Yield(by="B")).state.faces.hands["B"] == (HATE,)
    bench.refuses(c.PayWith(by="A", cards=[ENVY]), Reason.NOT_HELD, "from A's hand").do(c.PayWith(by="A", cards=[FEAR]))
    assert (bench.state.faces.hands["B"], bench.hands("AB")) == ((FEAR,), [4, 1])
    bench.do(c.PlayNpc(by="C", npc=JOEY), c.PayWith(by="A", cards=[PITY]))
    assert bench.state.faces.hands["B"] == (FEAR,)
    assert bench.do(challenge("A", "H", 1), c.Yield(by="H")).state.faces.hands["H"] == (PITY,)


def test_DR13_a_choice_of_cards_made_in_a_new_challenge_is_for_that_challenge():
    bench = running(Bench("virtual"), A=[HATE, HATE, PITY]).do(challenge("A", "B", 1), c.Yield(by="B"))
    bench.do(challenge("A", "H", 1), c.PayWith(by="A", cards=[PITY]), c.Yield(by="H"))
    assert [bench.state.faces.hands[name] for name in "BH"] == [(HATE,), (PITY,)]


def test_DR13_physical_cards_are_handed_over_unseen():
    bench = running(Bench("physical"), A=2).do(challenge("A", "B", 1), c.Yield(by="B"))
    bench.refuses(c.PayWith(by="A", cards=[LOVE]), Reason.REAL_CARDS)


def test_DR14_one_challenge_at_a_time_once_for_a_statement_and_none_at_the_door(table):
    bench = running(table().refuses(challenge("A", "B", 1), Reason.PHASE), A=3, C=3).do(challenge("A", "B", 1, 7))
    bench.refuses(challenge("C", "B", 2, 7), Reason.WAITING, "First B").refuses(
        c.EndScene(by="A"), Reason.WAITING, "First B"
    ).do(c.Yield(by="B"))
    bench.do(challenge("C", "H", 1, 8), c.Yield(by="H")).refuses(challenge("C", "B", 2, 7), Reason.DONE)


@pytest.mark.parametrize(("answer", "winner", "loser"), [(c.Yield(by="B"), *"AB"), (c.Counter(by="B", bid=2), *"BA")])
def test_E13_D32_DR14_the_winner_decides_how_much_of_it_is_true(table, answer, winner, loser):
    bench = running(table(), A=1, B=2).do(c.RecordFact(by="B", about="A", text="took drugs"))
    bench.refuses(c.StrikeFact(by=winner, about="A", text="took drugs"), Reason.ESTABLISHED)
    bench.do(challenge("A", "B", 1), answer).refuses(
        c.StrikeFact(by=loser, about="A", text="took drugs"), Reason.ESTABLISHED
    )
    bench.do(
        c.StrikeFact(by=winner, about="A", text="took drugs"), c.RecordFact(by=winner, about="A", text="tried pot")
    )
    assert bench.facts("A") == ["tried pot"]


def test_E12_E13_D32_without_a_challenge_you_can_add_to_a_fact_but_not_undo_it(table):
    bench = running(table(), A=2, B=2).do(c.RecordFact(by="A", about="B", text="has a daughter"))
    bench.refuses(c.StrikeFact(by="B", about="B", text="has a daughter"), Reason.ESTABLISHED)
    bench.do(c.RecordFact(by="B", about="B", text="never sees her"))
    assert (bench.facts("B"), bench.hands("AB")) == (["has a daughter", "never sees her"], [2, 2])


def test_X5_D28_DR15_an_npcs_player_yields_for_a_card_or_opposes_and_wins(table):
    bench = running(table(), C=2).do(c.PlayNpc(by="C", npc=JOEY))
    assert bench["C"].hand == 3
    bench.do(challenge("A", "Joey")).refuses(c.Counter(by="C", bid=1), Reason.BAD_BID).do(c.Yield(by="C"))
    assert (bench.hands("AC"), bench.view.outcome.winner) == ([0, 4], "A")
    bench.do(challenge("A", "C"), c.Oppose(by="C"))
    assert (bench.hands("AC"), bench.view.outcome.winner) == ([0, 4], "C")


@pytest.mark.parametrize(("ayes", "noes", "winner"), [("ABH", "", "A"), ("A", "HBC", "C"), ("HA", "BC", "A")])
def test_DR15_house_rule_npc_challenges_go_to_a_vote(table, ayes, noes, winner):
    bench = running(table(house=["npc_challenges_go_to_a_vote"]), A=2).do(c.PlayNpc(by="C", npc=JOEY))
    bench.do(challenge("A", "Joey", 2), c.Oppose(by="C")).refuses(c.Yield(by="C"), Reason.WAITING)
    bench.refuses(c.EndScene(by="A"), Reason.WAITING).do(*votes(ayes, noes))
    assert (bench.hands("AC"), bench.view.outcome.winner, bench.view.challenge) == ([2, 1], winner, None)


def test_DR18_an_npc_voiced_from_inside_the_scene_is_challenged_for_cards(table):
    bench = running(table(), A=2).refuses(challenge("A", "Joey", 1), Reason.UNKNOWN).do(c.PlayNpc(by="B", npc=JOEY))
    draw = bench.view.draw
    assert (bench.do(challenge("A", "Joey", 2), c.Yield(by="B")).hands("AB"), bench.view.draw) == ([0, 2], draw)


def test_X6_DR19_the_programs_npc_yields_at_once_and_for_nothing(table):
    bench = running(table(), A=3).do(c.PlayNpc(by=None, npc=JOEY), challenge("A", "Joey", 2))
    assert (bench.view.outcome.winner, bench["A"].hand, bench.view.draw, bench.view.discard) == ("A", 3, 92, 0)


def test_D28_DR38_an_npc_never_challenges_but_its_player_may(table):
    bench = running(table()).do(c.PlayNpc(by="C", npc=JOEY)).refuses(challenge("Joey", "A", 1), Reason.UNKNOWN)
    assert bench.do(challenge("C", "A", 1), c.Yield(by="A")).hands("CA") == [0, 1]


def test_D33_the_host_or_its_maker_drops_an_open_challenge(table):
    bench = running(table(), A=3)
    for by in "HA":
        bench.do(challenge("A", "B", 2, 7)).refuses(c.Void(by="B"), Reason.HOST_ONLY).do(c.Void(by=by))
        assert (bench.view.challenge, bench.hands("AB")) == (None, [3, 0])


def test_D33_the_host_unwinds_the_last_challenge(table):
    bench = (
        running(table(), A=3).do(challenge("A", "B", 2, 7), c.Yield(by="B")).refuses(c.Void(by="A"), Reason.HOST_ONLY)
    )
    assert bench.do(c.Void(by="H")).refuses(c.Void(by="H"), Reason.NOT_OPEN).hands("AB") == [3, 0]
    bench.do(c.PlayNpc(by="C", npc=JOEY), challenge("A", "Joey"), c.Yield(by="C"), c.Void(by="H"))
    assert (bench["C"].hand, bench.view.discard) == (1, 1)


def test_D33_gains_are_discarded_and_only_once(table):
    bench = running(table(), A=5).refuses(c.DiscardGains(by="H", player="B"), Reason.BAD_COUNT)
    bench.do(challenge("A", "B", 2), c.Yield(by="B"), challenge("A", "B", 3), c.Yield(by="B"))
    bench.refuses(c.DiscardGains(by="A", player="B"), Reason.HOST_ONLY)
    bench.refuses(c.DiscardGains(by="H", player="B", count=6), Reason.BAD_COUNT, "gained 5").do(
        c.DiscardGains(by="H", player="B")
    )
    assert (bench.do(c.Void(by="H")).hands("AB"), bench.view.discard) == ([0, 2], 3)


def test_D33_DR33_removal_takes_everyone_else_and_leaves_an_npc(table):
    bench = table().keep(A=[HATE]).party(A=[LOVE, FEAR], C=1).scene(A=[LOVE], B=[])
    bench.refuses(c.Remove(by="B", player="A"), Reason.HOST_ONLY)
    assert bench.do(c.Remove(by="H", player="A"), *votes("B", "C"))["A"].presence == "present"
    bench.do(c.Remove(by="H", player="A")).refuses(c.Vote(by="A", aye=False), Reason.NO_VOTE).do(*votes("BC"))
    assert (bench["A"].presence, bench.view.discard, list(bench.view.npcs)) == ("removed", 3, ["A"])
    bench.do(c.PlayNpc(by="C", npc=Npc(name="A")), challenge("B", "A"), c.Yield(by="C"), c.EndScene(by="B"))
    assert bench.next_year().view.present == ["H", "B", "C"]


def test_D3_DR20_the_host_is_a_person_who_plays(table):
    for setup in ({"host": "Facilitator"}, {"simulated": "H"}):
        with refused(Reason.NEEDS_HOST):
            table(**setup)
    bench = table(simulated="C").party().refuses(c.ChangeHost(by="H", host="C"), Reason.NEEDS_HOST)
    bench.refuses(c.ChangeHost(by="C", host="A"), Reason.NO_VOTE)
    assert bench.do(c.ChangeHost(by="H", host="A")).public["host"] == "A"


def test_D5_D34_between_sessions_the_host_changes_without_a_vote(table):
    assert table().next_year().do(c.ChangeHost(by="A", host="B")).view.host == "B"


def test_D34_DR34_a_majority_of_the_others_deposes_and_nothing_else_changes(table):
    bench = running(table("HABCD"), A=3).wait(90)
    before = bench.public
    bench.do(c.ChangeHost(by="A", host="B")).refuses(c.Vote(by="H", aye=False), Reason.NO_VOTE).do(*votes("B", "CD"))
    assert (bench.public, bench.view.motion) == (before, None)
    assert bench.do(c.ChangeHost(by="A", host="B"), *votes("BC")).public == before | {"host": "B"}


@pytest.mark.parametrize(
    ("ayes", "noes", "carried"), [("ABC", "", True), ("H", "ABC", False), ("HA", "BC", True), ("BC", "HA", False)]
)
def test_D4_DR41_a_majority_settles_a_dispute_and_the_host_a_tie(table, ayes, noes, carried):
    bench = table("HABCD", simulated="D").party().do(c.CallVote(matter="the dog"))
    bench.refuses(c.Vote(by="D", aye=True), Reason.NO_VOTE).do(*votes(ayes, noes))
    assert (bench.log[-1].carried, bench.view.motion) == (carried, None)


def test_a_vote_lapses_when_play_moves_on(table):
    table().party(A=1).do(c.CallVote(matter="the dog"), c.Pass(by="A")).refuses(
        c.Vote(by="B", aye=True), Reason.NOT_OPEN
    )


def test_DR32_a_leaver_loses_the_stake_and_finds_the_rest_waiting(table):
    bench = table().keep(B=[HATE]).party(A=[LOVE], B=[FEAR, ANGER], C=1).scene(A=[LOVE], B=[FEAR])
    bench.refuses(c.Leave(player="H"), Reason.NEEDS_HOST).do(challenge("C", "B", 1), c.Leave(player="B"))
    assert (bench.view.challenge, bench.view.discard, bench["B"].hand, bench["B"].kept) == (None, 1, 1, (HATE,))
    bench.refuses(challenge("C", "B", 1), Reason.AWAY, "B is away").do(c.EndScene(by="A"), c.Discard(by="A", card=LOVE))
    assert (bench.view.turn, bench.resolutions().view.turn, bench.do(c.Seat(player="B")).view.turn) == ("C", None, "B")


def test_DR32_a_missed_year_leaves_the_sheet_alone(table):
    bench = table().keep(B=[HATE]).tell("B", 1).next_year().do(c.Leave(player="B"))
    bench.refuses(c.StrikeFact(by="A", about="B", text="fact 0"), Reason.AWAY, "B is away").next_year()
    assert (bench.facts("B"), bench["B"].presence) == (["fact 0", "carries on"], "present")
