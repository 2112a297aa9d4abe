"""Setting up a Scene, its NPCs, its end and the claims."""

import pytest

from rules.decade import commands as c
from rules.decade.claims import claimants
from rules.decade.reasons import Reason
from rules.decade.sheet import Npc
from tests.rules.decade.bench import ANGER, BOOK, ENVY, FEAR, HATE, JOEY, LOVE, Bench


def claim(by, *cards):
    return c.MakeClaim(by=by, cards=cards)


def objection(by, claimant="A", card=LOVE):
    return c.Object(by=by, claimant=claimant, card=card)


def test_D16_DR30_the_hosts_choice_stakes_a_card_face_up(table):
    bench = table().party("B", A=[LOVE], B=[FEAR, HATE]).refuses(c.StartScene(by="B"), Reason.NO_STAKE)
    bench.refuses(c.Stake(by="A", cards=[LOVE]), Reason.UNINVITED, "B's Scene").do(c.Stake(by="B", cards=[FEAR]))
    shown = bench.public["players"]["B"]
    assert (shown["stake"], shown["hand"], shown["kept"], bench.view.discard) == (["Fear"], 1, {}, 0)
    assert bench.refuses(c.StartScene(by="C"), Reason.NOT_YOURS).do(c.StartScene(by="B")).view.phase == "scene"


def test_a_virtual_stake_must_be_in_the_hand_and_the_refusal_gives_nothing_away():
    Bench("virtual").party(A=[LOVE]).refuses(
        c.Stake(by="A", cards=[FEAR]), Reason.NOT_HELD, r"^That can't be done from A's hand\.$"
    )


def test_a_physical_stake_is_believed_while_the_deck_could_hold_it():
    bench = (
        Bench("physical")
        .keep(B=[FEAR] * 8)
        .party(A=1)
        .refuses(c.Stake(by="A", cards=[FEAR]), Reason.NOT_IN_DECK, "that much Fear")
    )
    assert bench.do(c.Stake(by="A", cards=[HATE]))["A"].stake == (HATE,)


def test_D17_each_acceptance_allows_the_starter_one_more_card(table):
    bench = (
        table()
        .party(A=[LOVE] * 3, C=2)
        .cast(A=[LOVE])
        .refuses(c.Invite(by="B", guests=["C"]), Reason.NOT_YOURS, "A does the")
    )
    bench.refuses(c.Join(by="B"), Reason.UNINVITED).do(c.Invite(by="A", guests=["B", "C"]), c.Decline(by="C"))
    more = c.Stake(by="A", cards=[LOVE])
    bench.refuses(more, Reason.CAP, "can Stake 1 card").do(c.Join(by="B"), more).refuses(
        more, Reason.CAP, "can Stake 2 cards"
    )
    assert bench.hands("AC") == [1, 2]


def test_D18_a_guest_stakes_nothing_or_up_to_the_number_of_guests(table):
    bench = table().party(A=[LOVE], B=[FEAR] * 4, C=3).cast(A=[LOVE], B=[], C=[])
    bench.refuses(c.Stake(by="B", cards=[FEAR] * 4), Reason.CAP, "can Stake 3")
    bench.do(c.Stake(by="B", cards=[FEAR] * 3), c.StartScene(by="A"))
    assert (bench.view.scene.guests, bench["B"].stake, bench["C"].stake) == (("A", "B", "C"), (FEAR,) * 3, ())


def test_an_invitee_who_stakes_has_joined(table):
    bench = table().party(A=1, B=[FEAR] * 2).do(c.Invite(by="A", guests=["B"]), c.Stake(by="B", cards=[FEAR] * 2))
    assert bench.view.scene.guests == ("A", "B")


def test_backing_out_returns_whatever_no_longer_fits(table):
    bench = table().party(A=[LOVE, HATE], B=[FEAR]).cast(A=[LOVE, HATE], B=[FEAR]).do(c.Decline(by="B"))
    assert (bench["A"].stake, bench["B"].stake, bench.hands("AB")) == ((LOVE,), (), [1, 1])


@pytest.mark.parametrize("guest", "HB")
def test_D19_DR5_the_host_adds_one_guest_with_one_card_and_raises_no_cap(table, guest):
    bench = table().party(A=[LOVE] * 2, **{guest: [FEAR] * 2}).cast(A=[LOVE])
    bench.refuses(c.AddGuest(by="A", guest=guest), Reason.HOST_ONLY).do(c.AddGuest(by="H", guest=guest))
    bench.do(c.Stake(by=guest, cards=[FEAR])).refuses(c.AddGuest(by="H", guest="C"), Reason.DONE)
    bench.refuses(c.Stake(by=guest, cards=[FEAR]), Reason.CAP, "can Stake 1").refuses(
        c.Stake(by="A", cards=[LOVE]), Reason.CAP, "can Stake 1"
    )


def test_DR6_a_decliner_whom_the_host_adds_can_leave_only_for_safety(table):
    bench = table().party(A=[LOVE]).cast(A=[LOVE]).do(c.Invite(by="A", guests=["B"]), c.Decline(by="B"))
    bench.do(c.AddGuest(by="H", guest="B")).refuses(c.Decline(by="B"), Reason.INVITED).do(c.StartScene(by="A"))
    assert bench.view.scene.guests == ("A", "B")
    assert bench.do(c.Decline(by="B", for_safety=True)).view.scene.guests == ("A",)


def test_DR6_even_the_starter_can_sit_out_and_an_empty_scene_ends(table):
    bench = table().party(A=[LOVE], B=[FEAR]).scene(A=[LOVE], B=[FEAR]).do(c.Decline(by="A", for_safety=True))
    assert (bench.view.scene.guests, bench["A"].hand) == (("B",), 1)
    bench.do(c.Decline(by="B", for_safety=True))
    assert (bench.view.phase, bench.view.turn, bench.view.discard) == ("party", "B", 0)


def test_DR6_sitting_out_does_not_wait_for_a_challenge(table):
    bench = table().party(A=[LOVE]).scene(A=[LOVE]).do(c.PlayNpc(by="B", npc=JOEY))
    bench.do(c.MakeChallenge(by="A", target="Joey"), c.Decline(by="B", for_safety=True))
    assert (bench.view.challenge, bench.view.scene.npcs) == (None, {})


def test_DR7_with_no_takers_it_is_a_scene_for_one(table):
    bench = table().party(A=[LOVE] * 2).cast(A=[LOVE])
    bench.do(c.Invite(by="A", guests=["H", "B", "C"]), *(c.Decline(by=name) for name in "HBC"))
    bench.refuses(c.Stake(by="A", cards=[LOVE]), Reason.CAP, "can Stake 1").do(c.StartScene(by="A"))
    assert bench.public["scene"] == {"guests": ["A"], "npcs": {}, "ends": "23:05"}


def first_scene(table):
    bench = table(BOOK).party("Mark", Mark=[ENVY] * 2, Iris=[ANGER, LOVE], Linda=3)
    bench.do(c.Stake(by="Mark", cards=[ENVY]), c.Invite(by="Mark", guests=["Iris", "Raoul"]))
    bench.do(c.Join(by="Iris"), c.Decline(by="Raoul"), c.Stake(by="Mark", cards=[ENVY]))
    return bench.do(c.Stake(by="Iris", cards=[ANGER, LOVE]), c.StartScene(by="Mark"))


def test_E3_the_rulebooks_first_scene(table):
    bench = first_scene(table)
    assert [bench.view.scene.cap(name) for name in ("Mark", "Iris")] == [2, 2]
    assert (bench["Mark"].stake + bench["Iris"].stake, bench.view.scene.ends) == ((ENVY, ENVY, ANGER, LOVE), 6 * 60)


def test_X2_DR4_the_hosts_guest_adds_a_minute_and_an_npc_does_not(table):
    bench = table("HABCD").party(A=[LOVE]).cast(A=[LOVE], B=[], C=[])
    bench.do(c.Invite(by="A", guests=["D"]), c.Decline(by="D"), c.AddGuest(by="H", guest="H"))
    bench.do(c.PlayNpc(by=None, npc=JOEY), c.StartScene(by="A"))
    assert ([bench.view.scene.cap(name) for name in "ABCH"], bench.view.scene.ends) == ([3, 3, 3, 1], 8 * 60)


def test_E4_D22_an_unchallenged_fact_is_written_down_for_nothing(table):
    bench = first_scene(table)
    before = len(bench.log)
    bench.do(c.RecordFact(by="Mark", about="Iris", text="painted a triptych"))
    assert (bench.facts("Iris"), [it.kind for it in bench.log[before:]]) == (["painted a triptych"], ["fact_recorded"])
    bench.refuses(c.StrikeFact(by="Iris", about="Iris", text="painted a triptych"), Reason.ESTABLISHED)


def test_D22_nobody_plays_another_guest(table):
    bench = table().do(c.NameCharacter(player="C", character="Adam")).party(A=[LOVE]).scene(A=[LOVE])
    bench.refuses(c.PlayNpc(by="B", npc=Npc(name="adam")), Reason.TAKEN)


def test_D23_DR4_time_running_out_only_lets_the_host_end_the_scene(table):
    bench = table().party(A=[LOVE]).wait(60).scene(A=[LOVE], B=[]).wait(6 * 60 - 1)
    assert bench.refuses(c.EndScene(by="H"), Reason.EARLY).may("end_scene") == ["A", "B"]
    assert (bench.wait(1).view.phase, bench.may("end_scene")) == ("scene", ["A", "B", "H"])
    assert bench.refuses(c.EndScene(by="C"), Reason.NOT_YOURS).do(c.EndScene(by="H")).view.phase == "claims"


def test_DR37_once_it_starts_only_the_host_can_wave_someone_in(table):
    bench = table().party(A=[LOVE], B=[FEAR]).do(c.Invite(by="A", guests=["B"])).scene(A=[LOVE])
    bench.refuses(c.Join(by="B"), Reason.PHASE).refuses(c.Invite(by="A", guests=["C"]), Reason.PHASE)
    bench.do(c.AddGuest(by="H", guest="B")).refuses(c.Stake(by="B", cards=[FEAR]), Reason.PHASE)
    assert (bench.view.scene.guests, bench.view.scene.ends) == (("A", "B"), 5 * 60)


def test_D25_DR9_the_turn_goes_left_of_the_starter_not_of_the_last_claimant(table):
    bench = table().party("C", C=[LOVE], A=[FEAR], H=1, B=1).claims(C=[LOVE], A=[FEAR])
    assert bench.do(claim("C", LOVE), claim("A", FEAR), c.Agree(by="B")).view.turn == "H"


def test_X9_DR8_an_empty_hand_is_skipped(table):
    assert table().party(A=[LOVE], C=2).claims(A=[LOVE]).do(c.Discard(by="A", card=LOVE)).view.turn == "C"


def test_DR8_when_everyone_passes_the_next_scene_needs_no_stake(table):
    bench = (
        table()
        .party(A=[LOVE], C=1)
        .cast(A=[LOVE])
        .refuses(c.Pass(by="C"), Reason.NOT_YOURS, "A's turn")
        .do(c.Pass(by="A"))
    )
    assert (bench["A"].hand, bench.view.turn) == (1, "C")
    bench.refuses(c.StartScene(by="C"), Reason.NO_STAKE).do(c.Pass(by="C"), c.StartScene(by="H"), c.EndScene(by="H"))
    bench.refuses(c.StartScene(by="A"), Reason.NO_STAKE, "A has to Stake")


def test_DR8_a_starter_who_loses_their_last_card_loses_the_turn(table):
    assert table().party(A=1).do(c.MakeChallenge(by="A", target="C", bid=1), c.Yield(by="C")).view.turn == "C"


# NPCs


def test_E5_D27_an_outsider_draws_for_taking_an_npc(table):
    bench = first_scene(table)
    draw = bench.view.draw
    bench.do(c.PlayNpc(by="Iris", npc=JOEY), c.PlayNpc(by="Linda", npc=JOEY))
    assert (bench.hands(["Linda", "Iris"]), bench.view.draw) == ([4, 0], draw - 1)


def test_D26_any_guest_in_the_scene_can_take_an_npc_over(table):
    bench = table().party(A=[LOVE]).scene(A=[LOVE], B=[])
    assert [bench.do(c.PlayNpc(by=by, npc=JOEY)).view.scene.npcs["Joey"] for by in "ABCA"] == [*"ABCA"]
    assert (bench.hands("AB"), list(bench.view.npcs)) == ([0, 0], ["Joey"])


def test_DR16_a_decliner_plays_no_npc(table):
    first_scene(table).refuses(c.PlayNpc(by="Raoul", npc=JOEY), Reason.INVITED)


def test_DR16_house_rule_decliners_play_npcs(table):
    bench = first_scene(lambda players: table(players, house=["decliners_play_npcs"]))
    assert bench.do(c.PlayNpc(by="Raoul", npc=JOEY))["Raoul"].hand == 1


def test_DR17_one_draw_for_each_player_npc_and_scene(table):
    bench = table().party("H", H=[LOVE], A=[FEAR]).scene(H=[LOVE])
    bench.do(*(c.PlayNpc(by=by, npc=JOEY) for by in "BCB"), c.PlayNpc(by="C", npc=Npc(name="the bartender")))
    assert bench.hands("BC") == [1, 2]
    bench.do(c.EndScene(by="H"), c.Discard(by="H", card=LOVE)).scene(A=[FEAR]).do(c.PlayNpc(by="B", npc=JOEY))
    assert bench["B"].hand == 2


def test_DR19_people_come_before_the_program(table):
    bench = table().party(A=[LOVE]).do(c.PlayNpc(by=None, npc=JOEY)).refuses(c.PlayNpc(by="B", npc=JOEY), Reason.EARLY)
    assert bench.scene(A=[LOVE]).view.draw == 95
    assert bench.do(c.PlayNpc(by="B", npc=JOEY))["B"].hand == 1
    bench.refuses(c.PlayNpc(by=None, npc=JOEY), Reason.TAKEN)


# Claims


def test_E7_D24_DR10_the_rulebooks_claims(table):
    bench = first_scene(table).do(c.EndScene(by="Iris"))
    for name, card in (("Mark", ENVY), ("Iris", LOVE), ("Mark", ENVY)):
        assert claimants(bench.view)[0] == name
        bench.do(claim(name, card))
    bench.do(objection("Jane", "Mark", ENVY), c.Second(by="Linda"), c.Discard(by="Iris", card=ANGER))
    assert (bench["Mark"].kept, bench["Iris"].kept, bench.view.discard) == ((ENVY,), (LOVE,), 2)
    assert bench.state.faces.discard == (ENVY, ANGER) * bench.virtual
    assert (bench.view.phase, bench.view.turn) == ("party", "Linda")


def test_DR10_claims_come_in_any_order_and_are_kept_on_agreement_or_moving_on(table):
    bench = (
        table()
        .party(A=[LOVE], B=[FEAR, HATE])
        .claims(A=[LOVE], B=[FEAR])
        .refuses(claim("B", HATE), Reason.NOT_HELD, "has Fear left")
    )
    assert bench.do(claim("B", FEAR)).refuses(c.Agree(by="B"), Reason.YOUR_OWN)["B"].kept == ()
    assert bench.do(c.Agree(by="C")).refuses(c.Stake(by="B", cards=[HATE]), Reason.PHASE, "A still has Love")[
        "B"
    ].kept == (FEAR,)
    assert bench.do(claim("A", LOVE), c.Stake(by="B", cards=[HATE]))["A"].kept == (LOVE,)


@pytest.mark.parametrize("closing", ["scene", "kiss"])
def test_DR10_a_kept_card_can_be_reversed_until_the_next_scene_or_the_first_kiss(table, closing):
    bench = table().party(A=[LOVE, HATE], B=[FEAR]).claims(A=[LOVE, HATE], B=[])
    bench.do(claim("A", LOVE, HATE), c.Agree(by="B"))
    bench.cast(B=[FEAR]) if closing == "scene" else bench.midnight()
    assert (bench.do(objection("B"), c.Second(by="C"))["A"].kept, bench.view.discard) == ((HATE,), 1)
    bench.do(*[c.StartScene(by="B"), c.EndScene(by="B")] if closing == "scene" else [c.DeclareKiss(by="C")])
    bench.refuses(objection("B", card=HATE), Reason.NOT_OPEN, "no claim to Hate")


def test_a_stake_cannot_be_discarded_before_its_scene(table):
    table().party(A=[LOVE]).cast(A=[LOVE]).refuses(c.Discard(by="A", card=LOVE), Reason.PHASE)


def test_X8_DR11_neither_the_objector_nor_the_claimant_can_second(table):
    bench = table().party("B", B=[FEAR], C=1).claims(B=[FEAR]).do(claim("B", FEAR))
    bench.refuses(objection("B", "B", FEAR), Reason.YOUR_OWN).refuses(c.Second(by="C"), Reason.NOT_OPEN)
    bench.do(objection("A", "B", FEAR), objection("A", "B", FEAR))
    bench.refuses(c.Second(by="A"), Reason.YOUR_OWN).refuses(c.Second(by="B"), Reason.YOUR_OWN)
    assert bench.do(c.Pass(by="C"))["B"].kept == (FEAR,)


@pytest.mark.parametrize("both", [[objection("B"), objection("C")], [objection(None), c.Second(by=None)]])
def test_DR11_a_second_objector_seconds_and_unknown_voices_are_trusted(table, both):
    assert table().party(A=[LOVE]).claims(A=[LOVE]).do(claim("A", LOVE), *both).view.discard == 1


def test_DR11_the_program_neither_objects_nor_seconds(table):
    bench = table(simulated="C").party(A=[LOVE]).claims(A=[LOVE]).do(claim("A", LOVE))
    bench.refuses(objection("C"), Reason.NO_VOTE).do(objection("B")).refuses(c.Second(by="C"), Reason.NO_VOTE)
    assert (bench.may("object"), bench.may("second"), bench.may("agree")) == (["H", "B"], ["H"], ["H", "B", "C"])


def test_an_objector_who_agrees_has_withdrawn(table):
    bench = table().party(A=[LOVE]).claims(A=[LOVE]).do(claim("A", LOVE), objection("B"), c.Agree(by="B"))
    assert bench.refuses(c.Second(by="C"), Reason.NOT_OPEN)["A"].kept == (LOVE,)


@pytest.mark.parametrize(("players", "simulated"), [("HA", ""), ("HABC", "BC")])
def test_DR35_with_two_people_a_lone_objection_discards(table, players, simulated):
    bench = table(players, simulated=simulated).party(A=[LOVE]).claims(A=[LOVE]).do(claim("A", LOVE), objection("H"))
    assert (bench["A"].kept, bench.view.discard) == ((), 1)


def test_DR35_alone_you_are_your_own_judge(table):
    assert table("H").party("H", H=[LOVE]).claims(H=[LOVE]).do(claim("H", LOVE))["H"].kept == (LOVE,)
    bench = table("HA").party("H", H=[LOVE]).claims(H=[LOVE]).do(claim("H", LOVE), c.Leave(player="A"))
    assert (bench["H"].kept, bench.view.phase) == ((LOVE,), "party")


def test_DR40_twin_cards_are_judged_one_by_one(table):
    bench = table().party(A=[LOVE] * 3).claims(A=[LOVE] * 3, B=[], C=[])
    bench.do(claim("A", LOVE, LOVE, LOVE), objection("B"), c.Second(by="C"))
    assert (bench["A"].kept, bench.view.discard) == ((LOVE, LOVE), 1)
