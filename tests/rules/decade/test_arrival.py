"""The years, the deck and the door. Test names carry the ids of docs/reference/decade-rulings.md."""

import re
from collections import Counter
from pathlib import Path

import pytest

from rules.decade import commands as c
from rules.decade.cards import FACES, MIXES, THINNED, Emotion
from rules.decade.reasons import Reason
from rules.decade.sheet import HouseRules
from rules.decade.state import Faces
from tests.rules.decade.bench import (
    ANGER,
    BENEVOLENCE,
    BOOK,
    ENVY,
    FEAR,
    HATE,
    JOEY,
    LOVE,
    MILDNESS,
    PITY,
    SHAME,
    Bench,
)
from tests.rules.refusals import refused

ROOT = Path(__file__).parents[3]
RULINGS = ROOT / "docs" / "reference" / "decade-rulings.md"


def test_every_rule_ruling_and_case_of_decade_has_a_test_that_names_it():
    ids = set(re.findall(r"(?m)^\| ?((?:DR|D|E|X)\d+) ", RULINGS.read_text(encoding="utf-8")))
    folders = ("rules/decade", "games/decade")
    sources = [path.read_text(encoding="utf-8") for it in folders for path in ROOT.glob(f"tests/{it}/**/*.py")]
    named = {token for name in re.findall(r"def (test_\w+)", "\n".join(sources)) for token in name.split("_")}
    assert len(ids) == 49 + 42 + 14 + 15
    assert ids - named == set()


def test_the_manual_gives_every_house_rule_and_its_default():
    listed = dict(re.findall(r"(?m)^(\w+) = (\w+)$", RULINGS.read_text(encoding="utf-8")))
    assert listed == {switch: str(default).lower() for switch, default in HouseRules()}


def test_D1_eight_players_at_most(table):
    table("ABCDEFGH").refuses(c.Seat(player="I"), Reason.BAD_SETUP, "up to 8")
    with refused(Reason.BAD_SETUP, "up to 8"):
        table("ABCDEFGHI")


def test_D1_ten_years_each_from_eleven_to_midnight(table):
    bench = table(premise={"year": 1996})
    for date in range(1996, 2006):
        assert (bench.view.date, bench.party().public["clock"]) == (date, "23:00")
        assert bench.resolutions().public["clock"] == "00:00"
        bench.do(c.NextYear())
    assert (bench.view.phase, bench.view.year) == ("over", 10)
    bench.refuses(c.NextYear(), Reason.PHASE)


def test_a_practice_game_lasts_one_year(table):
    assert table(practice=True).next_year().view.phase == "over"


def test_names_must_differ_and_not_be_blank(table):
    bench = table().do(c.NameCharacter(player="A", character="Adam"))
    bench.refuses(c.NameCharacter(player="B", character="adam"), Reason.TAKEN, "called Adam").refuses(
        c.Seat(player="b"), Reason.TAKEN, "called B"
    )
    bench.refuses(c.Seat(player=" "), Reason.BLANK)


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"minutes": 9}, "10 to 60"),
        ({"minutes": 61}, "10 to 60"),
        ({"mix": {}}, "at least one emotion"),
        ({"mix": {LOVE: 11}}, "up to 10 copies"),
        ({"mix": {LOVE: -1}}, "up to 10 copies"),
    ],
)
def test_settings_that_make_no_sense_are_refused(table, setup, why):
    with refused(Reason.BAD_SETUP, why):
        table(**setup)


def test_D4_D15_the_host_starts_the_clock_and_only_then_does_it_run(table):
    bench = table().refuses(c.KeepTime(), Reason.PHASE).refuses(c.StartParty(by="A", starter="A"), Reason.HOST_ONLY)
    assert bench.party().wait(7 * 60 + 59).public["clock"] == "23:07"
    bench.refuses(c.SkipToMidnight(by="A"), Reason.HOST_ONLY)


def test_D5_the_deck_changes_only_between_years(table):
    bench = table().do(c.PickUp(by="A", count=3))
    bench.refuses(bench.amend(mix=MIXES["beginner"]), Reason.LATE)
    assert bench.next_year().do(bench.amend(mix=MIXES["beginner"])).view.draw == 76


def test_a_physical_deck_leaves_no_trace_of_the_virtual_one_before_it():
    bench = Bench("virtual")
    bench.do(bench.amend(cards="physical"), c.PickUp(by="A", count=3)).refuses(c.Shuffle(riffle=()), Reason.DONE)
    assert (bench.state.faces, bench.log[-2].cards) == (Faces(), ())


def test_D4_a_virtual_deck_is_shuffled_once():
    bench = Bench("virtual").refuses(c.Shuffle(riffle=(0,) * 96), Reason.DONE)
    shuffle = c.Shuffle(riffle=tuple(reversed(range(96))))
    bench.do(shuffle).refuses(shuffle, Reason.DONE).do(c.PickUp(by="A", count=3))
    assert bench.state.faces.hands == {"A": (PITY,) * 3}


def test_D7_the_discards_come_back_only_when_the_draw_pile_runs_out(table):
    bench = table().piles(draw=4, discard=5, rest="C").do(c.PickUp(by="A", count=3))
    assert (bench.view.draw, bench.view.discard) == (1, 5)
    bench.do(c.PickUp(by="B", count=3))
    assert (bench["B"].hand, bench.view.draw, bench.view.discard) == (3, 3, 0)


def test_X7_DR12_what_does_not_exist_is_not_owed(table):
    bench = table().piles(draw=1, discard=2, rest="C").do(c.PickUp(by="A", count=5))
    assert (bench["A"].hand, bench.view.draw, bench.view.discard) == (3, 0, 0)
    bench.refuses(c.PickUp(by="A", count=3), Reason.DONE)


def test_D8_D11_others_make_you_up_and_nobody_can_take_it_back(table):
    bench = table().do(c.RecordFact(by="B", about="A", text="is broke"))
    bench.refuses(c.RecordFact(by="A", about="A", text="is rich"), Reason.YOUR_OWN)
    bench.refuses(c.RecordFact(by="C", about="A", text="Is broke"), Reason.DONE)
    bench.refuses(c.RecordFact(by="C", about="A", text=" "), Reason.BLANK)
    for name in "AC":
        bench.refuses(c.StrikeFact(by=name, about="A", text="is broke"), Reason.ESTABLISHED)
    assert bench.facts("A") == ["is broke"]


def test_the_table_can_strike_a_mistake_and_its_card_goes_with_it(table):
    bench = table().tell("A", 3).do(c.StrikeFact(by="A", about="A", text="fact 0", agreed=True))
    bench.refuses(c.PickUp(by="A"), Reason.FEW_FACTS, "2 facts")


@pytest.mark.parametrize(("facts", "hand"), [(3, 3), (7, 7), (12, 10)])
def test_X1_D9_DR1_a_card_for_each_fact_from_three_to_ten(table, facts, hand):
    bench = (
        table()
        .tell("A", 2)
        .refuses(c.PickUp(by="A"), Reason.FEW_FACTS, "takes 3")
        .tell("A", facts - 2)
        .do(c.PickUp(by="A"))
    )
    assert (bench["A"].hand, bench.view.draw) == (hand, 96 - hand)


def test_DR1_the_limit_of_ten_ends_at_the_door(table):
    bench = table().party(A=[LOVE], B=10).scene(A=[LOVE]).do(c.PlayNpc(by="B", npc=JOEY))
    assert bench["B"].hand == 11


def test_E2_DR2_only_what_others_say_is_counted(table):
    bench = table(BOOK).do(*(c.RecordFact(by="Jane", about="Raoul", text=it) for it in ("is Adam", "is in New York")))
    bench.refuses(c.RecordFact(by="Raoul", about="Raoul", text="sold a piece"), Reason.YOUR_OWN)
    bench.refuses(c.PickUp(by="Raoul"), Reason.FEW_FACTS, "2 facts")


def test_DR2_the_host_earns_cards_too_and_a_stated_count_is_believed(table):
    bench = table().tell("H", 4, by="A").do(c.PickUp(by="H"), c.PickUp(by="A", count=6))
    assert bench.hands("HA") == [4, 6]
    bench.refuses(c.PickUp(by="B", count=2), Reason.BAD_COUNT, "from 3 to 10").refuses(
        c.PickUp(by="B", count=11), Reason.BAD_COUNT, "from 3 to 10"
    )


def test_D10_picking_up_closes_your_sheet_but_not_your_mouth(table):
    bench = table().do(c.PickUp(by="A", count=3)).refuses(c.RecordFact(by="B", about="A", text="is shy"), Reason.LATE)
    assert bench.tell("B", 3, by="A").do(c.PickUp(by="B"))["B"].hand == 3


def test_D12_a_later_arrival_needs_new_facts_and_may_change_old_ones(table):
    bench = table().tell("A", 5).next_year().refuses(c.PickUp(by="A"), Reason.FEW_FACTS, "no facts").tell("A", 3)
    bench.refuses(c.StrikeFact(by="A", about="A", text="fact 0"), Reason.ESTABLISHED)
    bench.do(c.StrikeFact(by="B", about="A", text="fact 0"), c.PickUp(by="A"))
    assert (bench.facts("A")[0], bench["A"].hand) == ("fact 1", 3)
    bench.refuses(c.StrikeFact(by="B", about="A", text="fact 1"), Reason.ESTABLISHED)


def test_D13_nobody_arrives_until_the_host_ends_the_socialising(table):
    bench = table(method="clock").refuses(c.PickUp(by="A", count=3), Reason.EARLY)
    bench.refuses(c.RecordFact(by="B", about="A", text="is shy"), Reason.EARLY)
    bench.refuses(c.OpenDoors(by="A"), Reason.HOST_ONLY).do(c.OpenDoors(by="H")).tell("A", 3).do(c.PickUp(by="A"))
    assert (bench["A"].hand, bench.next_year().may("open_doors")) == (3, ["H"])


def test_D14_DR2_your_outline_counts_as_three_facts_and_others_only_add_to_it(table):
    bench = table(method="collusion").tell("A", 2, by="A").tell("A", 1, by="B")
    bench.refuses(c.StrikeFact(by="B", about="A", text="fact 0"), Reason.ESTABLISHED)
    assert bench.do(c.PickUp(by="A"))["A"].hand == 4


def test_DR31_a_latecomer_gets_cards_between_scenes_while_the_clock_runs(table):
    bench = table().party(A=[LOVE]).scene(A=[LOVE]).do(c.Seat(player="D")).tell("D", 4).wait(120)
    bench.refuses(c.PickUp(by="D"), Reason.EARLY).do(c.EndScene(by="A"), c.PickUp(by="D"))
    assert (bench["D"].hand, bench.wait(60).public["clock"]) == (4, "23:03")


def test_a_player_seated_before_the_deal_enlarges_the_deck(table):
    assert table().do(c.Seat(player="D")).view.draw == 120


@pytest.mark.parametrize(("house", "kept"), [([], 0), (["kept_cards_persist"], 5)])
def test_X15_DR3_a_new_year_gathers_the_cards_in(table, house, kept):
    bench = table(house=house).keep(A=[LOVE] * 5).party(A=2).next_year().tell("A", 4).do(c.PickUp(by="A"))
    assert (bench["A"].hand, len(bench["A"].kept), bench["A"].points) == (4, kept, kept)
    assert (bench.view.draw, bench.view.discard) == (96 - 4 - kept, 0)


@pytest.mark.parametrize("players", ["H", "HA", "HAB"])
def test_DR35_a_small_table_plays_with_the_deck_for_four(table, players):
    assert table(players).view.draw == 96


@pytest.mark.parametrize(("mix", "each"), [("classic", 24), ("beginner", 19), ("friendship", 18), ("backstabbing", 20)])
def test_D48_each_mix_has_so_many_cards_for_each_player(table, mix, each):
    assert table("HABCDE", mix=MIXES[mix]).view.draw == 6 * each


def test_D48_the_manual_lists_the_emotions_and_the_mixes_as_they_are():
    rows = re.findall(
        r"(?m)^\| (\w+) \| (\w+) \| (\w+) \|.*\| (\d) \| (\d) \| (\d) \| (\d) \|$", RULINGS.read_text("utf-8")
    )
    assert rows == [(it, *FACES[it][:2], *(str(mix[it]) for mix in MIXES.values())) for it in Emotion]
    assert all(FACES[face.opposite].opposite == emotion != face.opposite for emotion, face in FACES.items())


def test_D48_a_mix_of_ones_own():
    assert Counter(Bench("virtual", mix={LOVE: 3, FEAR: 1}).state.faces.draw) == {LOVE: 12, FEAR: 4}


@pytest.mark.parametrize(
    ("mix", "sizes"), [("beginner", [76, 48, 60]), ("friendship", [72, 60, 48]), ("backstabbing", [80, 56, 64])]
)
def test_X14_D47_thinned_decks(table, mix, sizes):
    assert THINNED == {"fond": (ENVY, SHAME, HATE), "bitter": (LOVE, BENEVOLENCE, PITY)}
    bench = table(mix=MIXES[mix])
    assert [bench.do(bench.amend(removed=gone)).view.draw for gone in [(), *THINNED.values()]] == sizes


def test_E11_D46_D47_the_last_year_has_a_parting_and_the_hosts_choice_of_deck(table):
    bench = table(BOOK).year(9)
    bench.refuses(bench.amend(parting="bitter"), Reason.WRONG_YEAR, "belongs to year 10")
    assert bench.next_year().view.draw == 120
    bench.do(bench.amend(parting="bitter", reason="resentment", removed=(LOVE, BENEVOLENCE, MILDNESS, PITY)))
    assert (bench.view.draw, bench.view.setup.reason) == (80, "resentment")
    bench.party("Mark", Mark=[ANGER]).refuses(c.Stake(by="Mark", cards=[LOVE]), Reason.NOT_IN_DECK, "no Love")
