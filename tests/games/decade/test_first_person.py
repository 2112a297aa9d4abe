"""Dictated words keep their meaning: "I" is the speaker, and whoever is named is asked."""

from random import Random

import pytest

from agent.games.decade.intents import Fact
from agent.language.pronouns import attributed
from agent.storage.entries import Heard
from tests.games.decade.party import Party

ABOUT_RAOUL = "Facilitator, fact about Raoul: "


def latest(game, name="Raoul"):
    return game.player(name)["facts"][-1]


@pytest.mark.parametrize(
    ("said", "fact"),
    [
        ("I saved his life", "Lionel saved his life"),
        ("that I taught him myself", "Lionel taught him themselves"),
        ("my husband fired him", "Lionel's husband fired him"),
        ("he owes me money", "owes Lionel money"),
        ("he is a friend of mine", "is a friend of Lionel's"),
        ("I'm his sister", "Lionel is his sister"),
        ("I’ve always hated him", "Lionel has always hated him"),
        ("I'd seen him before", "Lionel had seen him before"),
        ("i hate him and love his dog", "Lionel hates him and loves his dog"),
        ("I don't trust him. My mother does", "Lionel doesn't trust him. Lionel's mother does"),
        ("I, of course, know his secret", "Lionel, of course, knows his secret"),
        ("Caspar and I are married", "Caspar and Lionel are married"),
        ("he left and I cry", "left and Lionel cries"),
        ("we were married", 'Lionel said "we were married"'),
        ("he stole our boat", 'Lionel said "he stole our boat"'),
        ("I SAVED HIM", 'Lionel said "I SAVED HIM"'),
        ("he owns a gold mine in the US", "owns a gold mine in the US"),
        ("he fought in World War I", "fought in World War I"),
        ('he shouts "I am king" at gulls', 'shouts "I am king" at gulls'),
    ],
)
def test_the_first_person_in_a_fact_is_the_speaker(said, fact):
    assert latest(Party().hear(f"Mark: {ABOUT_RAOUL}{said}.")) == fact


def test_any_words_can_be_attributed_and_none_of_the_others_is_lost():
    pieces = [
        *["I", "I'm", "I'd", "me", "my", "mine", "myself", "we", "he", "and", "Rosa", "zebra", "zebra"],
        *"\",.!'“”-",
    ]
    chance = Random(1)
    for _ in range(3_000):
        text = "".join(chance.choice(pieces) + chance.choice(("", " ", " ")) for _ in range(chance.randint(1, 9)))
        assert attributed(text, chance.choice(("Vonda", None))).count("zebra") == text.count("zebra")


def test_an_unknown_speaker_is_quoted_and_the_sheets_owner_is_its_subject():
    assert latest(Party().hear(f"{ABOUT_RAOUL}I saved his life.")) == 'someone said "I saved his life"'
    assert latest(Party().in_scene().hear(f"Raoul: {ABOUT_RAOUL}I sell my boat.")) == "sells their boat"


def test_the_speaker_is_the_one_who_said_the_words_whoever_confirms_them():
    assert latest(Party().hear("Mark: Facilitator, Raoul is my brother.", "Jane: Yes.")) == "is Lionel's brother"
    game = Party().at_resolutions().hear("Jane: Mark resolves to buy my boat.", "Mark: Facilitator, two.")
    assert game.view.resolution.text == "buys Bridie's boat"


def test_a_fact_may_come_after_a_pause_or_by_a_button():
    game = Party().in_scene().hear("Mark: Facilitator, fact about Raoul.", "Mark: I saved his life.")
    assert latest(game) == "Lionel saved his life"
    pressed = Fact(by="Jane", who="Raoul", text='"He broke my heart."')
    game.session.press(Heard(text="", speaker="Jane", source="keyboard", page=True), pressed)
    assert latest(game) == "broke Bridie's heart"


def test_news_of_the_speaker_replaces_nothing_about_the_sheets_owner():
    game = Party().hear(f"Mark: {ABOUT_RAOUL}he lives in Rome.", "Mark: Facilitator, update Raoul: I live in Paris.")
    assert game.player("Raoul")["facts"][-2:] == ["lives in Rome", "Lionel lives in Paris"]
    assert "Rome" not in game.said


def test_drafts_keep_their_speaker_when_overheard_or_edited():
    game = Party().hear("Jane: Raoul, you own a gold mine.", "Jane: Facilitator, what did you overhear?", "Jane: Yes.")
    assert latest(game) == "owns a gold mine"
    game = Party().hear("Jane: Raoul, you live in Lisbon.", "Jane: Facilitator, what did you overhear?")
    assert latest(game.hear("Jane: Change one to I followed him there.", "Jane: Yes.")) == "Bridie followed him there"


def test_the_x_card_reaches_the_reworded_fact():
    game = Party().hear(f"Mark: {ABOUT_RAOUL}I poisoned his tea.", "Jane: X-card.")
    assert "poisoned" not in str(game.session.history.entries)


@pytest.mark.parametrize(
    ("line", "catch"),
    [
        ("Jane: The catch is I get half.", "Bridie gets half"),
        ("Jane: The catch is he owes me.", "he owes Bridie"),
        ("Facilitator, the catch is I get half.", 'someone said "I get half"'),
    ],
)
def test_the_first_person_in_a_catch_is_whoever_words_it(line, catch):
    game = Party().at_resolutions().hear("Mark: Facilitator, two points: I buy a boat.", "Jane: I pledge two cards.")
    assert game.hear(line).state["resolutions"][0]["downside"] == catch


@pytest.mark.parametrize(
    ("resolution", "catch", "told"),
    [
        ("I marry my fiancé", "His mother moves in", "Lionel marries their fiancé, but his mother moves in"),
        ("I hire a plumber", "he floods the house", "Lionel hires a plumber, but he floods the house"),
        ("pay off all my debts", "it takes years", "Lionel: pay off all my debts, but it takes years"),
        ("Sell my boat", "they haggle", "Lionel: Sell my boat, but they haggle"),
        ("I marry my ex and we move", "it rains", "Lionel: I marry my ex and we move, but it rains"),
    ],
)
def test_a_pronoun_that_no_name_could_safely_replace_is_left_as_it_was_said(resolution, catch, told):
    game = Party().at_resolutions().hear(f"Mark: Facilitator, two points: {resolution}.", "Jane: I pledge two cards.")
    game.hear(f"Jane: The catch is {catch}.", "Iris: Facilitator, two points: I sleep well.")
    assert f"{told}." in game.hear("Facilitator, next year.").said


def test_an_npc_is_described_from_the_speakers_side():
    assert Party().in_scene().hear("Mark: Facilitator, you play Joey, my ex.").view.npcs["Joey"].about == "Lionel's ex"
    game = Party().in_scene().hear("Facilitator, you play my ex.")
    assert game.outcome == "asked"
    assert list(game.hear("Iris.").view.npcs) == ["Mary Lou's ex"]


@pytest.mark.parametrize(
    ("said", "text", "asked"),
    [
        ("I ruin Iris. I gloat", "ruins Iris. Lionel gloats", ("Iris",)),
        ("I gloat. I ruin Iris!", "gloats. Lionel ruins Iris", ("Iris",)),
        ('I ruin "Mary Lou"; ha', 'ruins "Mary Lou"; ha', ("Iris",)),
        ("I burn (Raoul’s) carpets", "burns (Raoul's) carpets", ("Raoul",)),
        ("i ruin caspar—for good", "ruins caspar—for good", ("Raoul",)),
        ("Caspar marries me", "Caspar marries Lionel", ("Raoul",)),
        ("I dot every page and grow an iris", "dots every page and grows an iris", ()),
        ("he owes me", 'Lionel said "he owes me"', ()),
    ],
)
def test_a_resolution_waits_for_whoever_it_names(said, text, asked):
    game = Party().at_resolutions().hear(f"Mark: Facilitator, two points: {said}")
    assert (game.view.resolution.text, game.view.resolution.consents) == (text, asked)


@pytest.mark.parametrize("said", ["Raoul! On the cheek", "raoul; twice", '"Raoul" twice'])
def test_a_kiss_finds_its_guest_through_punctuation(said):
    assert Party().at_midnight().hear(f"Jane: Facilitator, I kiss {said}.").view.kisses["Jane"].partner == "Raoul"
