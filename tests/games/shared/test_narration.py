"""Places, scenes and endings, told on request out of the table's own story."""

import pytest

from agent.games.shared.story.intents import DescribePlace, FrameScene, TellEpilogue
from tests.games.decade.party import Party
from tests.games.hearts.test_tournament import finish
from tests.playing import Game


def cue(game, speaker, intent):
    game.session.improvising = True
    return game.mean(speaker, intent).reply.rest[0].speech.prompt.user


@pytest.mark.parametrize(
    ("words", "place"),
    [("the hall of mirrors", "the hall of mirrors"), ("out on the roof", "the roof"), ("my tent", "Mira's tent")],
)
def test_the_place_that_was_asked_about_is_the_one_described(words, place):
    assert place in Game("carnival").mean("Mira", DescribePlace(text=words)).said
    assert cue(Game("carnival"), "Mira", DescribePlace(text=words)) == f"(Describe {place}.)"


def test_with_none_named_it_is_the_tables_own():
    game = Game("carnival")
    assert game.view.setup.world.venue in game.hear("Mira: Facilitator, what does this place look like?").said


def test_a_place_on_a_topic_to_avoid_is_not_repeated():
    assert "spider" not in Game("carnival", avoid=["spiders"]).mean("Mira", DescribePlace(text="the spider pit")).said


def test_a_scene_is_framed_from_the_sheets_and_changes_nothing():
    party = Party().in_scene().hear("Iris: Facilitator, fact about Mark: he keeps a walrus.")
    before, called = party.state, party.view.players["Mark"].called
    said = party.mean("Iris", FrameScene(text="me and Mark on the stairs")).said
    assert all(words in said for words in (called, "the stairs", "walrus"))
    assert party.state == before


def test_an_npc_who_is_framed_into_a_scene_answers():
    game = finish(Game("carnival")).mean("Mira", FrameScene(text="me and Baron Vex in the canteen"))
    assert game.hear("Mira: Why do you hate me?").speakers == {"Baron Vex"}


def test_an_ending_follows_from_the_sheet():
    party = Party().in_scene().hear("Iris: Facilitator, fact about Mark: he keeps a walrus.")
    assert "walrus" in party.mean("Mark", TellEpilogue(who="me")).said
    assert "walrus" in cue(party, "Mark", TellEpilogue(who="me"))


def test_no_ending_is_told_during_a_duel():
    assert Game("carnival").mean("Mira", TellEpilogue()).outcome == "refused"
