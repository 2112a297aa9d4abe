"""Looser ways to say a thing must leave the game as the plain way does."""

import pytest

from tests.games.decade.party import KISSES, SCENE, Party, newcomers

MOMENTS = {
    "arrival": Party,
    "invited": lambda: Party().started().hear(*SCENE[:2]),
    "staked": lambda: Party().started().hear(*SCENE),
    "scene": lambda: Party().in_scene(),
    "claims": lambda: Party().at_claims(),
    "claimed": lambda: Party().at_claims().hear("Mark: I claim Envy."),
    "objected": lambda: Party().at_claims().hear("Mark: I claim Envy.", "I object."),
    "midnight": lambda: Party().at_midnight(),
    "wooed": lambda: Party().at_midnight().hear(KISSES[0]),
    "last call": lambda: Party().at_midnight().hear(*KISSES[:4], "Raoul: I kiss Joey."),
    "resolving": lambda: Party().at_resolutions(),
    "caught": lambda: (
        Party().at_resolutions().hear("Mark: Facilitator, one point: I swim.", "Jane: I pledge one card.", "Settle it.")
    ),
}


@pytest.mark.parametrize(
    ("moment", "plain", "loose"),
    [
        ("arrival", "Mark: I pick up my cards.", "This is Mark, I pick up my cards."),
        ("arrival", "Mark: I pick up five cards.", "I draw five. / Me. / Mark."),
        ("arrival", "Facilitator, Iris is away.", "Facilitator, Iris is sick today."),
        ("arrival", "Facilitator, fact about Mark: he hates cats.", "Facilitator, fact about Mark. / He hates cats."),
        ("arrival", "Facilitator, fact about Mark: he is married.", "Facilitator, Mark is married. / Yes."),
        ("invited", "Iris: I join.", "Iris: Me too."),
        ("invited", "Iris: I join.", "Iris's in."),
        ("invited", "Iris: I decline.", "Iris: No thanks, I'll sit this one out."),
        ("invited", "Mark: I invite Raoul.", "Mark: Raoul, do you want to be in this scene?"),
        ("staked", "Iris: I take back my Love. / Iris: I stake Pity.", "Iris: Actually, make that Pity."),
        ("scene", "Mark: Challenge Iris, two cards.", "Challenge! / Lionel, two cards."),
        ("scene", "Linda: Challenge Iris, two cards.", "Challenge! / Linda, two cards. / Iris."),
        ("scene", "Linda: Facilitator, I play Joey.", "Linda: I play Joey. / Linda: Yes."),
        ("scene", "End scene.", "That's the end of the scene."),
        ("claims", "Mark: I claim Envy.", "I think I showed Envy."),
        ("claims", "Mark: I claim them all.", "Facilitator, claim."),
        ("claims", "Mark: I discard them all.", "Facilitator, discard."),
        ("claimed", "Jane: I object. / Iris: Seconded.", "Jane: No. / Jane: Yes. / Iris: Yes."),
        ("claimed", "Jane: I object. / Iris: Seconded.", "Jane: Nah, I didn't see it. / Iris: Me neither."),
        ("claims", "I claim both. / I object to Fear.", "I claim both. / I object. / The second one."),
        ("midnight", "Jane: I kiss Mark.", "Lionel. / Yes."),
        ("objected", "Seconded.", "I object too."),
        (
            "wooed",
            "Iris: I kiss Mark. / Facilitator, swap my Love for Envy. / Agreed.",
            "I kiss him back. / I give Mark my Love for his Envy. / Deal.",
        ),
        ("last call", "Jane: Facilitator, swap my Love for Envy. / Jane: No.", "Jane: No."),
        (
            "resolving",
            "Mark: Facilitator, two points: he eats well. / Settle it.",
            "I resolve to eat well. / Two. / No one objects.",
        ),
        ("caught", "Jane: The catch is he sinks.", "Jane: But he sinks."),
    ],
)
def test_a_loose_way_does_what_the_plain_way_does(moment, plain, loose):
    before, *after = (MOMENTS[moment]().hear(*filter(None, lines.split(" / "))).view for lines in ("", plain, loose))
    assert before != after[0] == after[1]


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("wooed", "Linda: Facilitator, Raoul is afraid of ice."),
        ("wooed", "Jane: I kiss Linda and Raoul."),
        ("wooed", "Mark: I discard Envy."),
        ("wooed", "Jane: I would like to go see my temple."),
        ("scene", "Iris: Facilitator, Jake is leaving."),
        ("caught", "Jane: What do you all think?"),
        ("invited", "Mark: We'll be here."),
    ],
)
def test_a_near_miss_changes_nothing(moment, line):
    party = MOMENTS[moment]()
    before = party.view
    assert party.hear(line).view == before


@pytest.mark.parametrize("line", ["Jane.", "Mark?", "Iris: Mark."])
def test_a_name_called_at_midnight_is_no_answer_for_whoever_was_asked(line):
    assert MOMENTS["midnight"]().hear(line).outcome == "talk"


def test_the_countdown_waits_while_we_ask_about_a_last_challenge():
    party = MOMENTS["last call"]().hear("Jane: Challenge!")
    assert party.wait(seconds=20) == ""
    assert party.hear("Jane: Two.").state["challenge"]["bid"] == 2


def test_nobody_can_probe_or_open_another_hand():
    party = newcomers().hear("We all pick up six cards.", "Jane: Facilitator, start the party with Jane.")
    assert {party.hear(f"Mark: Facilitator, Jane pay with {card}.").said for card in party.view.setup.mix} == {
        "That hand is Jane's own business."
    }
    assert party.hear("Mark: Facilitator, open hands.").outcome == "asked"
    party.hear("Jane: Challenge Mark, six cards.", "Mark: I yield.", "Jane: I stake card one.")
    assert not any(card in party.said for card in party.view.setup.mix)


def test_introductions_are_not_taken_for_topics_to_avoid():
    party = Party(None, game="decade").hear("It's me Jane, and Mark.", "None.", "Jane, Mark, Ann and Bo.", "Bo.")
    party.hear("Uh, the superheroes one.", "What's the difference?", "Whatever you recommend.", *["Surprise me."] * 3)
    assert (party.view.setup.avoid, party.view.date) == ((), 2006)
