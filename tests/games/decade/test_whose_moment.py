"""No player's tap spoils another's moment, and nobody is stopped for long by a phone that sleeps."""

import pytest

from tests.games.decade.party import KISSES, NAMES, Party
from tests.games.decade.tapping import awaited, find, labels, tap, types, waiting

UNDO = "Facilitator, undo."
ABOUT_IRIS = "Mark: Facilitator, fact about Iris: she stole the takings."


def called():
    return tap(Party().in_scene().hear("Mark: You stole the takings."), "Iris", "Challenge!")


def objected():
    return Party().at_claims().hear("Mark: I claim Envy.", "Jane: I object.")


def kissed():
    return Party().at_midnight().hear(*KISSES)


def offered_a_swap():
    return tap(kissed(), "Mark", "Offer a swap", "Envy", "Love")


def resolved():
    return Party().at_resolutions().hear("Mark: Facilitator, two points: I get my show back.")


def voting():
    return Party().started().hear("Jane: Facilitator, let's vote on whether that counts.")


def asked_for_a_catch():
    return resolved().hear("Linda: I pledge two cards.", "Facilitator, settle it.")


def owed_a_catch():
    return asked_for_a_catch().hear("Iris: Facilitator, two points: I sleep well.", "Facilitator, settle it.")


# For each moment: someone else, and what would cut it off.
CUTS = [
    (called, "Mark", ["End scene.", "Challenge Iris, one card.", "Challenge!"]),
    (objected, "Iris", ["I claim Love.", "I discard Anger."]),
    (objected, "Mark", ["I claim Fear.", "I discard Fear."]),
    (kissed, "Jane", ["Facilitator, time for resolutions."]),
    (offered_a_swap, "Jane", ["Facilitator, time for resolutions."]),
    (resolved, "Mark", ["Facilitator, settle it."]),
    (resolved, "Iris", ["Facilitator, two points: I sleep well."]),
    (asked_for_a_catch, "Iris", ["Facilitator, two points: I sleep well."]),
    (voting, "Mark", ["I stake Envy."]),
    (owed_a_catch, "Jane", ["Facilitator, next year."]),
]


@pytest.mark.parametrize(("moment", "player", "lines"), CUTS)
def test_what_is_typed_at_another_seat_waits(moment, player, lines):
    game = moment()
    before = game.session.state, waiting(game)
    assert [types(game, player, line).outcome for line in lines] == ["refused"] * len(lines)
    assert (game.session.state, waiting(game)) == before


@pytest.mark.parametrize(
    ("moment", "player", "then"),
    [
        (called, "Mark", "The Scene is on"),
        (objected, "Mark", "Claims from Iris and Mark"),
        (kissed, "Jane", "Resolutions, when you are ready"),
        (offered_a_swap, "Jane", "Mark and Iris may swap"),
        (resolved, "Mark", "Iris makes a Resolution, with 2 points"),
        (lambda: tap(voting(), "Mark", "Vote yes"), "Mark", "Mark sets up a Scene"),
        (asked_for_a_catch, "Iris", "Iris makes a Resolution, with 2 points"),
        (owed_a_catch, "Jane", "Make up facts about each other"),
    ],
)
def test_going_on_without_someone_asks_them_first_and_gives_them_time(moment, player, then):
    game = moment()
    before, names = waiting(game), awaited(game)
    assert not labels(game, player, "big")
    assert names[0] in tap(game, player, "Go on without").said
    game.wait(seconds=19)
    assert waiting(tap(game, player, "Go on without")) == before
    game.wait(seconds=1)
    assert waiting(tap(game, player, "Go on without")) == then


def test_a_voice_or_a_script_still_gets_on():
    assert resolved().hear("Mark: Facilitator, settle it.").state["resolutions"][0]["result"] == "stands"
    assert waiting(called().hear("Mark: Facilitator, go on without her.")) == "The Scene is on"
    game = offered_a_swap().hear("Jane: Facilitator, time for resolutions.")
    assert (game.outcome, bool(game.view.swap)) == ("asked", True)
    assert game.hear("Jane: Yes.").state["phase"] == "resolutions"


def test_an_objection_stays_open_until_everyone_who_could_second_it_has_answered():
    game = objected()
    assert labels(game, "Iris", "big") == ["Second: discard Envy", "Don't second it"]
    types(tap(game, "Iris", "Don't second it"), "Linda", "Agreed.")
    assert (awaited(game), game.player("Mark")["kept"]) == (["Raoul"], {})
    assert tap(game, "Raoul", "Don't second it").player("Mark")["kept"] == {"Envy": 1}
    assert tap(objected(), "Jane", "Withdraw my objection").player("Mark")["kept"] == {"Envy": 1}
    assert tap(objected(), "Raoul", "Second").player("Mark")["stake"] == ["Fear"]


def test_an_objection_that_play_has_moved_on_from_has_no_button_but_can_still_be_seconded_aloud():
    game = Party().at_claims().hear("Iris: I claim them all.", "Mark: I claim them all.", "Jane: I object to Envy.")
    game.hear("Linda: I stake Hate.")
    assert not [label for name in (*NAMES, None) for label in labels(game, name) if "econd" in label]
    assert game.hear("Raoul: Seconded.").player("Mark")["kept"] == {"Fear": 1}


def test_a_resolution_is_settled_only_when_all_have_pledged_or_let_it_stand():
    game = tap(resolved(), "Linda", "Pledge", "2")
    types(tap(game, "Raoul", "Let it stand"), "Iris", "Let it stand.")
    assert (awaited(game), "Settle it" in labels(game, "Mark")) == (["Jane"], False)
    tap(tap(game, "Jane", "Let it stand"), "Mark", "Settle it")
    assert (game.state["resolutions"][0]["result"], labels(game, "Linda", "big")) == ("downside", ["Word the catch"])
    game = resolved()
    for name in awaited(game):
        tap(game, name, "Let it stand")
    assert game.state["resolutions"][0]["result"] == "stands"


def test_a_pledge_button_counts_what_the_others_have_pledged():
    def offer(game, name):
        button = find(game, name, "Pledge against")
        return button.hint, [each.hint for each in button.fields[0].options]

    game = resolved()
    assert offer(game, "Linda") == ("2 for a catch, 4 to cancel", ["", "Catch", "", "Cancel"])
    assert offer(tap(game, "Linda", "Pledge", "1"), "Raoul") == ("1 for a catch, 3 to cancel", ["Catch", "", "Cancel"])
    assert offer(tap(game, "Raoul", "Pledge", "2"), "Jane") == ("It has a catch already: 1 to cancel", ["Cancel"])
    assert offer(game, "Raoul")[0] == "1 for a catch, 3 to cancel"  # A second pledge takes the place of the first.
    assert tap(game, "Jane", "Pledge", "1").said.endswith("More would change nothing, so it can be settled.")
    assert not [label for label in labels(game, "Iris") if "Pledge" in label]


def test_the_winner_of_a_challenge_is_awaited_until_they_have_said_what_happens():
    game = tap(Party().in_scene().hear("Iris: Challenge Mark, one card."), "Mark", "Yield")
    assert ("Cards in hand: Iris" in game.said, awaited(game)) == (True, ["Iris"])
    assert awaited(types(game, "Mark", "Go on, then.")) == ["Iris"]
    assert awaited(types(game, "Iris", "The takings were in the safe all along.")) == []


def test_the_table_answers_only_for_those_who_have_no_phone():
    game = resolved()
    assert find(game, None, "Nobody else pledges").says == "Nobody else pledges."
    assert resolved().hear("Nobody else pledges.").state["resolutions"][0]["result"] == "stands"
    game.session.adjust(phones=frozenset({"Jane"}))
    assert "Nobody else pledges" not in labels(game, None)


def test_the_table_judges_a_claim_only_while_one_of_its_judges_has_no_phone():
    game = Party().at_claims().hear("Mark: I claim Envy.")
    assert labels(game, None, "big") == ["Agree: Mark keeps Envy", "Object to Mark's Envy"]
    game.session.adjust(phones=frozenset(NAMES) - {"Mark"})
    assert not labels(game, None, "big")
    assert not labels(game.hear("Jane: I object."), None, "big")


def test_the_last_to_second_or_pledge_answers_only_for_themselves():
    game = objected()
    assert "Nobody seconds it" in labels(game, None)
    tap(tap(game, "Iris", "Don't second it"), "Linda", "Don't second it")
    assert "Nobody seconds it" not in labels(game, None)
    game = resolved()
    for name in awaited(game)[1:]:
        tap(game, name, "Let it stand")
    assert "Nobody else pledges" not in labels(game, None)


def test_one_pairs_offer_of_a_swap_is_not_wiped_by_anothers():
    game = Party(house_rules={"uneven_swaps": True}).at_midnight()
    game.hear("Mark: I kiss Jane.", "Jane: I kiss Mark.", "Iris: I kiss Linda.", "Linda: I kiss Iris.", KISSES[-1])
    game.hear("Mark: I give you Envy.", "Iris: I give you Love.")
    assert (game.outcome, game.view.swap.by) == ("refused", "Mark")


def test_any_seat_can_start_the_resolutions_when_the_unkissed_have_no_choice_of_card():
    game = Party().at_claims().hear("Mark: I claim Envy but give up Fear.", "Iris: I discard them all.")
    game.hear("Jane: Facilitator, skip to midnight.", *(f"{name}: I kiss nobody." for name in NAMES))
    assert "Mark discards Envy" in tap(game, "Linda", "Time for Resolutions").said


def test_starting_a_scene_before_a_guest_has_staked_is_asked_about():
    game = Party().started().hear("Mark: I stake Envy and invite Iris.", "Iris: I join.")
    assert tap(game, "Mark", "Start the Scene").said == "Iris has still to Stake. Start anyway?"
    assert tap(tap(game, "Iris", "Stake nothing"), "Mark", "Start the Scene").state["phase"] == "scene"


def test_DR14_the_first_to_call_keeps_the_challenge_whatever_is_said_meanwhile():
    game = Party().in_scene().hear("Mark: You stole the takings.", "Iris: Challenge!")
    assert game.said == "Iris Challenges Mark. How many cards?"
    assert game.hear("Linda: Challenge Mark, one card.").outcome == "refused"
    game.hear("Jane: Facilitator, fact about Raoul: he snores.", "Iris: Two cards.")
    assert game.state["challenge"] == {"by": "Iris", "defender": "Mark", "npc": None, "bid": 2}


def test_a_spoken_call_that_came_to_nothing_holds_up_no_later_challenge():
    game = Party().in_scene().hear("Mark: You stole the takings.", "Jane: Challenge!")
    game.wait(seconds=45)
    assert game.hear("Iris: You sold the farm.", "Jane: Challenge!").said == "Jane Challenges Iris. How many cards?"
    game.wait(seconds=45)
    assert game.hear("Linda: Challenge Mark, one card.").state["challenge"]["by"] == "Linda"


def test_a_call_can_be_aimed_elsewhere_cancelled_or_undone_alone():
    game = Party().in_scene().hear("Mark: You stole the takings.", "Jane: Facilitator, fact about Raoul: he snores.")
    before = game.session.state
    for taking_back in (lambda: tap(game, "Linda", "Cancel"), lambda: game.hear(UNDO)):
        assert waiting(tap(game, "Linda", "Challenge!")) == "Linda Challenges Jane"
        assert (waiting(taking_back()), game.session.state) == ("The Scene is on", before)
        assert not game.session.history.question
    tap(tap(tap(game, "Linda", "Challenge!"), "Linda", "someone else", "Iris"), "Linda", "How many", "2")
    assert game.state["challenge"] == {"by": "Linda", "defender": "Iris", "npc": None, "bid": 2}


@pytest.mark.parametrize(
    "lines",
    [
        ("Iris: Lovely weather.", ABOUT_IRIS.replace("Iris", "Jane")),
        (ABOUT_IRIS.replace("Iris", "Jane"), "Iris: Oh my!"),
        ("Mark: Facilitator, you play the bartender.", "Mark: Bartender, pour me another?"),
    ],
)
def test_a_challenge_is_aimed_at_the_statement_and_not_at_an_interjection(lines):
    assert tap(Party().in_scene().hear(*lines), "Jane", "Challenge!").said.startswith("Jane Challenges Mark.")


def test_once_the_last_statement_has_been_challenged_the_button_offers_the_others():
    game = Party().in_scene().hear("Mark: You stole the takings.", "Jane: Challenge, one card.", "Mark: I yield.")
    whom = find(tap(game, "Linda", "Challenge!"), "Linda", "Whom are you").fields[0].options
    assert {each.label for each in whom} & {"Iris", "Mark"} == {"Iris"}


def test_a_challenge_to_our_npc_is_named_before_it_is_over():
    game = Party().in_scene().hear("Mark: Facilitator, you play the bartender.", "Mark: Bartender, pour me another?")
    assert tap(game, "Mark", "Challenge!").said == "Mark, is that a Challenge to the bartender?"
    assert tap(game, "Mark", "is that a Challenge", "Yes").view.outcome.upheld


@pytest.mark.parametrize(
    "lines", [(ABOUT_IRIS,), ("Mark: You stole the takings.", ABOUT_IRIS.replace("Mark:", "Jane:"))]
)
def test_a_fact_that_loses_a_challenge_comes_off_the_sheet_unless_its_winner_or_the_host_restores_it(lines):
    def lost():
        return Party().in_scene().hear(*lines, "Iris: Challenge Mark, one card.", "Mark: I yield.")

    assert "stole the takings" not in lost().player("Iris")["facts"]
    assert find(lost(), "Iris", "Put it back").hint == "Mary Lou stole the takings"
    for restored in (tap(lost(), "Iris", "Put it back"), tap(lost(), "Jane", "Void the last"), lost().hear(UNDO)):
        assert "stole the takings" in restored.player("Iris")["facts"]


def test_talk_while_the_bid_is_found_does_not_save_the_statement():
    game = called().hear("Mark: You sold the farm.", *["Linda: Ooh."] * 6, "Iris: One.", "Facilitator, where are we?")
    assert "takings" not in game.hear("Mark: I yield.", "End scene.", "Facilitator, what did you overhear?").said


def test_a_kiss_that_was_stopped_is_no_kiss():
    game = Party().at_midnight().hear("Mark: I kiss the waiter.", "Raoul: I kiss the cook.")
    game.hear("Jane: Challenge Raoul, one card.", "Raoul: I counter with two.")
    tap(tap(tap(game, "Iris", "Challenge!"), "Iris", "How many", "1"), "Mark", "Yield")
    assert (game.view.luck("Mark"), "Kiss an NPC" in labels(game, "Mark")) == ("rejected", False)
    assert "waiter" not in game.hear("Facilitator, who has kissed whom?").said
