"""The clock, the kisses and the Resolutions."""

import pytest

from rules.decade import RULES
from rules.decade import commands as c
from rules.decade.reasons import Reason
from tests.rules.decade.bench import ANGER, BENEVOLENCE, BOOK, CONFIDENCE, FEAR, HATE, INDIGNATION, LOVE, PITY, Bench


def kiss(by, partner=None, npc=None):
    return c.DeclareKiss(by=by, partner=partner, npc=npc)


def swap(give, take, by="A"):
    return c.OfferSwap(by=by, give=give, take=take)


def test_DR21_no_new_scene_from_three_minutes_to(table):
    bench = table().party(A=[LOVE]).wait(57 * 60 - 1).cast(A=[LOVE]).wait(1)
    assert (bench["A"].hand, bench.view.scene, bench.may("stake")) == (1, None, [])
    bench.refuses(c.Stake(by="A", cards=[LOVE]), Reason.LATE)


def test_DR21_the_last_minute_cuts_the_scene_and_waits_for_claims_and_kisses(table):
    bench = table().party(A=[LOVE]).scene(A=[LOVE]).wait(59 * 60 - 1)
    assert (bench.view.phase, bench.wait(900).view.phase, bench.public["clock"]) == ("scene", "claims", "23:59")
    bench.refuses(kiss("A"), Reason.PHASE, "still has Love").do(c.MakeClaim(by="A", cards=[LOVE]), kiss("B")).wait(900)
    assert (bench["A"].kept, bench.public["clock"], bench.toast().public["clock"]) == ((LOVE,), "23:59", "00:00")


def test_DR21_house_rule_unstoppable_clock(table):
    bench = table(house=["unstoppable_clock"]).party(A=[LOVE], B=1).scene(A=[LOVE]).wait(60 * 60)
    assert (bench.view.phase, bench.public["clock"]) == ("claims", "00:00")
    bench.do(c.MakeClaim(by="A", cards=[LOVE]), kiss("A", npc="Joey")).kiss("B", "C")
    bench.refuses(c.MakeChallenge(by="B", target="A", bid=1), Reason.LATE).refuses(c.StartResolutions(), Reason.PHASE)
    assert bench.do(kiss("H"), c.StartResolutions()).view.turn == "A"


def test_a_challenge_that_the_last_minute_interrupts_is_still_answered(table):
    bench = (
        table()
        .party(A=2)
        .do(c.MakeChallenge(by="A", target="B", bid=1))
        .wait(3600)
        .refuses(kiss("C"), Reason.WAITING, "First B")
    )
    assert (bench.do(c.Yield(by="B")).view.phase, bench.hands("AB")) == ("midnight", [1, 1])


def test_a_shorter_hour_runs_faster_and_changing_it_keeps_the_time(table):
    bench = table(minutes=20).party().wait(10 * 60)
    assert (bench.public["clock"], bench.do(bench.amend(minutes=45)).public["clock"]) == ("23:30", "23:30")


def test_the_clock_stands_still_outside_the_hour(table):
    for bench in (table(), table().party().resolutions()):
        assert RULES.elapse(bench.state, 60) == bench.state


def test_D36_midnight_waits_for_everyone_to_name_a_kiss(table):
    bench = table().party().refuses(kiss("A", "B"), Reason.PHASE).midnight().kiss("A", "B").do(kiss("H"))
    bench.refuses(c.Toast(), Reason.WAITING, "hear from C").refuses(kiss("C", "C"), Reason.YOUR_OWN).do(
        kiss("C", npc="Joey"), c.Toast()
    )
    assert [bench.view.luck(name) for name in "HABC"] == ["alone", "kissed", "kissed", "kissed"]


def test_D37_an_npc_kiss_costs_nothing_and_brings_nothing(table):
    bench = table().keep(A=[LOVE]).party(A=2).midnight().refuses(kiss("A", npc="b"), Reason.TAKEN)
    bench.do(kiss("A", npc="Joey")).refuses(swap([LOVE], [LOVE]), Reason.BAD_SWAP)
    bench.refuses(c.Discard(by="A", card=LOVE), Reason.SETTLED).toast().do(c.StartResolutions())
    assert (bench["A"].kept, bench["A"].hand) == ((LOVE,), 2)


def test_E8_D38_DR30_the_rulebooks_swap(table):
    bench = table(BOOK).keep(Raoul=[BENEVOLENCE] * 2 + [CONFIDENCE] * 2 + [HATE], Linda=[PITY, INDIGNATION])
    offer = swap([PITY, INDIGNATION], [BENEVOLENCE] * 2, by="Linda")
    assert bench.party("Jane").midnight().kiss("Linda", "Raoul").do(offer)["Raoul"].points == 6
    bench.do(c.Agree(by="Raoul"))
    assert (bench["Raoul"].points, len(bench["Raoul"].kept), bench["Linda"].kept) == (8, 5, (BENEVOLENCE,) * 2)
    bench.refuses(swap([BENEVOLENCE], [HATE], by="Linda"), Reason.BAD_SWAP)


def test_D38_DR22_a_swap_is_even_of_three_at_most_and_agreed(table):
    bench = table().keep(A=[LOVE] * 4, B=[FEAR] * 4).party().midnight().kiss("A", "B")
    bench.refuses(swap([LOVE] * 4, [FEAR] * 4), Reason.BAD_SWAP, "up to 3").refuses(
        swap([LOVE] * 2, [FEAR]), Reason.BAD_SWAP
    )
    bench.refuses(swap([LOVE], [HATE]), Reason.NOT_HELD, "B has Kept 4 Fear").do(swap([LOVE] * 3, [FEAR] * 3))
    bench.refuses(c.Agree(by="A"), Reason.NOT_YOURS, "for B").refuses(c.Agree(by="C"), Reason.NOT_YOURS, "for B").do(
        c.Refuse(by="B")
    )
    assert bench.refuses(c.Refuse(by="B"), Reason.NOT_OPEN)["A"].kept == (LOVE,) * 4


def test_DR22_house_rule_uneven_swaps(table):
    bench = table(house=["uneven_swaps"]).keep(A=[LOVE] * 3).party().midnight().kiss("A", "B")
    assert bench.may("offer_swap") == ["A", "B"]
    bench.do(swap([LOVE] * 2, []), c.Agree(by="B"))
    assert (bench["A"].kept, bench["B"].kept) == ((LOVE,), (LOVE, LOVE))


@pytest.mark.parametrize("again", [kiss("H", npc="Joey"), kiss("H", "C")])
def test_DR23_one_partner_each_and_the_rejected_choose_again(table, again):
    bench = table().party().midnight().refuses(kiss("H", "A", "Joey"), Reason.BAD_KISS).do(kiss("H", "A"))
    assert (bench.view.luck("H"), bench.kiss("A", "B").view.luck("H")) == ("waiting", "rejected")
    assert (
        bench.do(kiss("C", "H")).refuses(c.Toast(), Reason.WAITING, "hear from H").do(again).view.luck("H") == "kissed"
    )


def test_DR24_only_an_npc_kiss_is_challenged_and_then_only_a_guest_will_do(table):
    bench = table().party(B=2).midnight().do(kiss("A", npc="Joey"), kiss("C", "H"))
    bench.refuses(c.MakeChallenge(by="B", target="C", bid=1), Reason.BAD_KISS)
    bench.do(c.MakeChallenge(by="B", target="A", bid=1), c.Yield(by="A")).refuses(kiss("A", npc="Sue"), Reason.BAD_KISS)
    assert (bench.view.luck("A"), bench.kiss("A", "B").view.luck("A")) == ("rejected", "kissed")


def test_DR24_a_defended_kiss_stands_but_another_npc_is_another_statement(table):
    again = c.MakeChallenge(by="B", target="A", bid=1)
    bench = table().party(A=2, B=1).midnight().do(kiss("A", npc="Joey"), again, c.Counter(by="A", bid=2))
    assert bench.do(kiss("A", npc="Joey")).refuses(again, Reason.DONE).view.luck("A") == "kissed"
    assert bench.do(kiss("A", npc="Sue"), again).view.challenge.kiss


def test_X11_DR25_an_empty_pile_loses_nothing(table):
    bench = table().party(A=1, B=3).midnight().do(kiss("A", npc="Joey"), c.MakeChallenge(by="B", target="A", bid=2))
    bench.do(c.Yield(by="A"), kiss("A")).toast().do(c.StartResolutions())
    assert (bench.hands("AB"), bench.view.discard, bench["A"].points) == ([3, 1], 0, 0)


@pytest.mark.parametrize(("lost", "points"), [(FEAR, 2), (LOVE, 2), (None, 4)])
def test_X10_D39_DR25_the_unkissed_choose_one_card_to_lose_before_scoring(table, lost, points):
    bench = table().keep(A=[LOVE] * 2).party(A=[FEAR]).scene(A=[FEAR]).wait(59 * 60)
    bench.do(c.MakeClaim(by="A", cards=[FEAR]), kiss("A", npc=None if lost else "Joey")).toast()
    if lost:
        bench.refuses(c.StartResolutions(), Reason.WAITING, "First A discards").refuses(
            c.Discard(by="A", card=HATE), Reason.NOT_HELD
        )
        bench.do(c.Discard(by="A", card=lost))
    assert bench.refuses(c.Discard(by="A", card=LOVE), Reason.SETTLED).do(c.StartResolutions())["A"].points == points


def test_D40_the_toast_closes_challenges_and_kisses(table):
    bench = table().party(B=2).midnight().toast().refuses(c.MakeChallenge(by="B", target="A", bid=1), Reason.LATE)
    assert bench.refuses(kiss("A", "B"), Reason.SETTLED).may("make_challenge") == []


def test_E9_D41_kinds_times_the_largest_count(table):
    bench = table().keep(A=[ANGER, PITY, PITY, HATE, HATE] + [BENEVOLENCE] * 3, B=[LOVE])
    assert [bench.public["players"][name]["points"] for name in "ABC"] == [12, 1, 0]


def test_X13_D42_DR26_resolutions_go_left_from_the_top_score(table):
    bench = table().keep(H=[LOVE] * 6, A=[FEAR] * 2, B=[HATE] * 6).party().resolutions()
    bench.refuses(c.Resolve(by="H", strength=2, text="wins"), Reason.NOT_YOURS, "B's turn")
    order = ""
    while bench.view.turn:
        order += bench.refuses(c.NextYear(), Reason.POINTS_LEFT).view.turn
        bench.resolve(2)
    assert order == "BHABHBH"


def test_DR26_the_host_may_choose_among_those_tied(table):
    bench = table().keep(H=[LOVE] * 2, A=[FEAR], B=[HATE] * 2).party().resolutions()
    bench.refuses(c.ChooseFirst(by="H", player="A"), Reason.NOT_TIED)
    bench.refuses(c.ChooseFirst(by="A", player="H"), Reason.HOST_ONLY)
    assert bench.do(c.ChooseFirst(by="H", player="H")).view.turn == "H"
    bench.resolve(1).refuses(c.ChooseFirst(by="H", player="B"), Reason.NOT_TIED)


def test_D43_strength_is_the_points_spent(table):
    bench = (
        table().keep(A=[LOVE] * 4).party().resolutions().refuses(c.Resolve(by="A", strength=1, text=""), Reason.BLANK)
    )
    for strength in (0, 5):
        bench.refuses(c.Resolve(by="A", strength=strength, text="wins"), Reason.BAD_COUNT, "has 4 points")
    assert (bench.resolve(3)["A"].points, bench.next_year().facts("A")[0]) == (1, "gets promoted")


def test_the_next_resolution_or_the_next_year_settles_an_open_one(table):
    bench = table().keep(A=[LOVE] * 2, B=[FEAR]).party(C=2).resolutions().do(c.Resolve(by="A", strength=2, text="wins"))
    bench.do(c.Pledge(by="C", count=2), c.Resolve(by="B", strength=1, text="moves"), c.NextYear())
    assert [each.result for each in bench.view.resolutions] == ["downside", "stands"]


def test_E10_DR28_the_rulebooks_resolution(table):
    bench = table(BOOK).keep(Raoul=[PITY, INDIGNATION, HATE, CONFIDENCE, CONFIDENCE]).party("Jane", Linda=4, Mark=4)
    bench.resolutions().resolve(5, "gets a show", Linda=3, Mark=2)
    bench.refuses(c.WordDownside(by="Mark", text="flops"), Reason.NOT_YOURS, "Linda gave the most")
    bench.do(c.WordDownside(by="Linda", text="betrays his teacher"))
    assert (bench.view.discard, bench["Raoul"].points, bench.hands(["Linda", "Mark"])) == (5, 3, [1, 2])
    assert bench.facts("Raoul") == ["gets a show", "betrays his teacher"]


@pytest.mark.parametrize(("pledged", "result"), [(0, "stands"), (4, "downside"), (8, "negated")])
def test_E14_D44_the_strength_buys_a_catch_and_double_cancels(table, pledged, result):
    bench = table().keep(A=[LOVE] * 4).party(B=4, C=4).resolutions().resolve(4, B=pledged // 2, C=pledged // 2)
    assert (bench.public["resolutions"][0]["result"], bench["A"].points, bench.view.discard) == (result, 0, pledged)
    assert bench.facts("A") == ["gets promoted"] * (result != "negated")


@pytest.mark.parametrize(
    ("first", "second", "hands", "result"),
    [(1, 1, [5, 5], "stands"), (2, 3, [3, 4], "downside"), (4, 3, [1, 3], "negated")],
)
def test_X12_DR27_only_what_is_needed_is_spent_the_earliest_first(table, first, second, hands, result):
    bench = table().keep(A=[LOVE] * 4).party(B=5, C=5).resolutions().resolve(3, C=first, B=second)
    assert (bench.hands("CB"), bench.view.resolutions[0].result, bench["A"].points) == (hands, result, 1)
    assert bench.view.discard == 10 - sum(hands)


def test_DR28_the_owner_cannot_pledge_and_the_earliest_of_equals_words_the_catch(table):
    bench = table().keep(A=[LOVE] * 4).party(A=5, B=2, C=2).resolutions().do(c.Resolve(by="A", strength=4, text="wins"))
    bench.refuses(c.Pledge(by="A", count=1), Reason.YOUR_OWN).refuses(
        c.Pledge(by="B", count=3), Reason.FEW_CARDS, "2 cards in hand"
    )
    assert bench.do(c.Pledge(by="C", count=2), c.Pledge(by="B", count=2), c.Settle()).may("word_downside") == ["C"]


def test_DR13_a_choice_of_cards_after_midnight_is_for_a_pledge():
    bench = Bench("virtual").keep(C=[LOVE]).party(A=[HATE, HATE, PITY])
    bench.do(c.MakeChallenge(by="A", target="B", bid=1), c.Yield(by="B")).resolutions()
    bench.do(c.PayWith(by="A", cards=[PITY])).resolve(1, A=1)
    assert (bench.state.faces.hands["B"], bench.state.faces.discard) == ((HATE,), (PITY,))


def test_DR36_the_tenth_year_has_its_resolutions(table):
    bench = (
        table()
        .year(10)
        .keep(A=[LOVE])
        .party(B=1)
        .resolutions()
        .refuses(c.NextYear(), Reason.POINTS_LEFT, "still has 1 point")
    )
    bench.resolve(1, B=1).do(c.NextYear(), c.WordDownside(by="B", text="hates it"))
    assert (bench.view.phase, bench.facts("A")) == ("over", ["gets promoted", "hates it"])


WEDDING = c.Resolve(by="A", strength=2, text="marries B", about=["B"])


def test_DR39_a_resolution_about_another_guest_needs_their_consent(table):
    bench = table().keep(A=[LOVE] * 2).party().resolutions().do(WEDDING)
    bench.refuses(c.Settle(), Reason.WAITING, "from B").refuses(c.Agree(by="C"), Reason.NOT_YOURS, "for B").do(
        c.Refuse(by="B")
    )
    assert (bench["A"].points, bench.view.turn, bench.view.resolution) == (2, "A", None)
    assert bench.do(WEDDING, c.Agree(by="B"), c.Settle()).facts("A") == ["marries B"]


def test_DR39_being_away_is_not_consent(table):
    bench = table().keep(A=[LOVE] * 2).party().resolutions().do(WEDDING, c.Leave(player="B"))
    assert (bench.refuses(WEDDING, Reason.AWAY, "B is away").view.resolution, bench["A"].points) == (None, 2)


@pytest.mark.parametrize("text", ["gets promoted", "hates it"])
def test_D12_DR42_a_resolution_and_its_catch_hold_for_one_year(table, text):
    bench = table().do(c.RecordFact(by="B", about="A", text=text)).keep(A=[LOVE]).party(B=1).resolutions()
    bench.resolve(1, B=1).do(c.WordDownside(by="B", text="hates it"), c.NextYear())
    strike = c.StrikeFact(by="B", about="A", text=text)
    assert text not in bench.refuses(strike, Reason.ESTABLISHED).next_year().do(strike).facts("A")
