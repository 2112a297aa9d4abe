"""Questions about the game in progress, and the commands that own words can leave half filled."""

import pytest

from agent.games.decade import intents as i
from tests.dialogue.moments import at
from tests.games.decade.party import KISSES, NAMES, Party


@pytest.mark.parametrize(
    ("moment", "question", "answer"),
    [
        ("arrival", "who is playing whom?", "Jane is Bridie, Mark is Lionel, Linda is Dot"),
        ("arrival", "who is still at the door?", "Still to pick up cards: Jane, Mark, Linda, Raoul and Iris."),
        ("party", "who is still at the door?", "Everyone has picked up"),
        ("party", "who is next?", "This Scene is Mark's, and Linda is next."),
        ("party", "when is my turn?", "After Iris, on the left, is Jane. Before, on the right, is Raoul."),
        ("staked", "whose turn is it?", "It's Mark's Scene."),
        ("scene", "what is my stake?", "Iris has Staked Anger and Love."),
        ("scene", "who is in the scene?", "Mark and Iris are in a Scene."),
        ("scene", "how big is my hand?", "In hand: Iris 4."),
        ("scene", "read my sheet", "Iris plays Mary Lou. Mary Lou had the midnight show, is famous now and"),
        ("scene", "who was Dot?", "Linda plays Dot."),
        ("scene", "who was Bentley?", "Caspar drives a borrowed Bentley."),
        ("scene", "who was Zebedee?", "I remember nothing"),
        ("scene", "define Envy and Pity", "Envy is wanting what another has. Pity is aching"),
        ("party", "who has kissed whom?", "Tonight's kisses come in the last minute."),
        ("kissed", "who has kissed whom?", "Mary Lou kissed Lionel. Nobody for Jane, Linda and Raoul."),
        ("arrival", "what has happened so far?", "the Guests are arriving"),
    ],
)
def test_a_question_is_answered(moment, question, answer):
    party = at(moment).hear(f"Iris: Facilitator, {question}")
    assert (party.outcome, party.commands) == ("answered", [])
    assert answer in party.said


def test_the_first_year_is_recapped_as_far_as_it_has_gone():
    party = Party().at_midnight().hear(*KISSES[:2], "Facilitator, what has happened so far?")
    for told in ("Scenes with Lionel and Mary Lou", "Lionel, Envy and Fear", "Mary Lou kissed Lionel"):
        assert told in party.said
    assert "Still to say: Jane, Linda and Raoul." in party.hear("Facilitator, who has kissed whom?").said


def test_an_npc_is_remembered_and_can_leave_unnamed():
    party = at("scene").hear("Linda: Facilitator, I play Joey, her old flame.", "Facilitator, who was Joey?")
    assert party.said == "Joey is her old flame. Linda plays Joey."
    assert party.mean("Linda", i.DismissNpc()).said == "Joey leaves."
    assert party.mean("Linda", i.DismissNpc()).outcome == "refused"


@pytest.mark.parametrize("moment", ["arrival", "party", "scene", "midnight", "kissed"])
def test_ideas_are_made_of_the_tables_names_and_change_nothing(moment):
    party = at(moment)
    before, ideas = party.state, [party.hear("Mark: Facilitator, give me an idea.").said for _ in range(3)]
    assert all(any(party.view.players[name].called in idea for name in NAMES) for idea in ideas)
    assert len(set(ideas)) > 1
    assert party.state == before


def test_a_scenes_idea_uses_a_guests_fact_and_the_stake():
    party = at("scene").hear("Mark: Facilitator, give me an idea.")
    assert any(fact.text in party.said for fact in party.view.players["Iris"].facts)
    assert "Envy" in party.said


def test_one_card_is_claimed_and_another_given_up():
    party = at("claims").hear("Mark: I claim Envy but give up Fear.")
    assert (party.view.claim.cards, party.view.players["Mark"].stake) == (("Envy",), ("Envy",))
    assert at("claims").mean(None, i.Claim(dropped=("Love",))).view.claim.cards == ("Anger",)


def test_a_raise_is_added_to_the_challengers_bid():
    assert at("challenged").hear("Iris: I raise you one.").commands == [{"kind": "counter", "by": "Iris", "bid": 3}]


def test_a_joiner_who_names_others_still_stakes():
    party = at("invited").mean("Iris", i.Stake(cards=("Love",), guests=("Mark", "Raoul")))
    assert (party.view.scene.invited, party.view.players["Iris"].stake) == (("Iris",), ("Love",))
    assert "It's for Mark to invite Raoul." in party.said


def test_a_character_named_without_a_player_is_the_speakers():
    assert at("party").mean("Iris", i.NameCharacter(text="Lulu")).view.players["Iris"].character == "Lulu"
    party = at("party").mean(None, i.NameCharacter(text="Lulu"))
    assert party.outcome == "asked"
    assert party.hear("Iris.").view.players["Iris"].character == "Lulu"


@pytest.mark.parametrize(
    ("moment", "speaker", "wanted", "unwanted"),
    [
        ("party", "Mark", "I stake", "midnight"),
        ("party", "Linda", "Mark", "I stake"),
        ("invited", "Iris", "I decline", "Challenge"),
        ("challenged", "Iris", "I yield", "end scene"),
        ("claims", "Mark", "I claim", "object"),
    ],
)
def test_help_is_for_that_speaker(moment, speaker, wanted, unwanted):
    said = at(moment).hear(f"{speaker}: Facilitator, what can I do?").said
    assert wanted in said
    assert unwanted not in said
    assert len(said.split()) <= 25
