"""Whatever the table calls a character stands for them, and what they say beside an answer isn't lost."""

import json

import pytest

from agent.games.hearts.first_names import shortened
from agent.games.hearts.setup.people import introduced_in
from agent.games.hearts.vocabulary import vocabulary
from agent.language import dictation
from agent.language.short_names import nicknames_in
from tests.games.hearts.test_tournament import spotting
from tests.playing import Game, table

MIRA, KAI, SOL = "Captain Marigold Finch", "Bartholomew Quill", "Penelope"
TO_THE_WORLD = ("No.", "No.", "Ana and Ben", "Make our own.")


def long_names(*, ties=True, first=None, third=None, **changes):
    """The carnival, with long names."""
    text = json.dumps(table("carnival"))
    contents = json.loads(text.replace("Mira", MIRA).replace("Kai", KAI).replace('"Sol"', f'"{SOL}"'))
    contents["characters"][0] |= first or {}
    contents["characters"][2] |= third or {}
    if not ties:
        del contents["duels"]
        for each in contents["characters"]:
            del each["friends"], each["rivals"]
    return Game(None, **contents | changes)


def draft(game):
    return game.session.game.interview.progress(game.session.transaction()).draft


@pytest.mark.parametrize(
    ("said", "meant"),
    [("Barty", KAI), ("Bart", KAI), ("Quill", KAI), ("Penny", SOL), ("Barry", "Barry"), ("Mary", "Mary")],
)
def test_a_short_form_is_its_owner_and_another_name_is_someone_new(said, meant):
    assert draft(long_names(ties=False, source="keyboard").hear(said)).characters[0].rivals == (meant,)


@pytest.mark.parametrize("said", ["the Captain", "Captain Finch", "Marigold", "Goldie"])
def test_a_title_or_a_nickname_is_no_new_npc(said):
    game = long_names(ties=False, first={"nicknames": ["Goldie"]}, source="keyboard").hear("Penny", "Barty", said)
    assert draft(game).characters[1].rivals == (MIRA,)


def test_a_short_form_of_two_names_is_asked_about_and_invents_nobody():
    game = long_names(ties=False, npcs=[{"name": "Bartleby"}], source="keyboard").hear("Barty")
    assert f"Barty could be {KAI} or Bartleby." in game.said
    assert "Barty" not in draft(game).cast


def test_a_short_form_that_could_be_someone_else_is_nobodys():
    names = vocabulary({KAI: "Ana", "Stanley": "Ben", "Thomasina": "Cy"}, ["Bartleby"], ["Thom"])["character"]
    assert (names.get("Barty"), names.get("Thom"), names["Stan"]) == (None, None, "Stanley")


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Mine's Edward Hale, he/him, Ned to his mates.", ["Ned"]),
        ("Elizabeth Crow, or Bess for short", ["Bess"]),
        ("She's Ada Lamb, but everyone calls her Chops", ["Chops"]),
        ('Sam "Lucky" Stone', ["Lucky"]),
        ("Ada Lamb, who is rude to her friends", []),
    ],
)
def test_a_nickname_is_found_beside_a_name(line, found):
    assert nicknames_in(line) == found


def test_someone_who_was_taken_for_an_npc_can_be_put_right():
    game = long_names(ties=False, source="keyboard").hear("Shush", "No no, Shush is Bartholomew, it's a nickname.")
    assert "Shush" not in draft(game).cast
    assert (draft(game).characters[0].rivals, draft(game).characters[1].nicknames) == ((KAI,), ("Shush",))


def test_a_name_is_said_in_full_only_to_bill_a_duel():
    game = long_names()
    assert game.said.count(MIRA) == 1
    assert "Marigold" in game.hear("Ana: Facilitator, where are we?").said
    assert MIRA not in game.said


def test_a_card_that_is_named_after_someone_keeps_its_name():
    view = long_names(first={"favourite_card": f"{MIRA}'s Revenge"}).view
    assert shortened(f"{MIRA} plays {MIRA}'s Revenge.", view) == f"Marigold plays {MIRA}'s Revenge."


def test_a_short_form_answers_our_question():
    game = long_names().hear("Cyrus: Facilitator, Earth to Joey.")
    assert game.said == "Marigold or Bartholomew?"
    assert game.hear("Cyrus: Barty.").commands[0]["target"] == KAI


@pytest.mark.parametrize(("subject", "by"), [("Penny", SOL), ("Marigold", MIRA)])
def test_whoever_the_line_has_acting_is_not_asked_about(subject, by):
    duels = [{"between": [KAI, "Baron Vex"], "winner": KAI}] * 2
    game = long_names(third={"player": "Ana"}, duels=duels, spot=spotting("earth_to_joey"))
    game.hear(f"Ana: {subject} yells from the corridor. Get up, Barty, you can do this!", "Ana: Yes.")
    assert (game.commands[0]["by"], game.commands[0]["target"]) == (by, KAI)


@pytest.mark.parametrize(
    "line",
    [
        "Can we have a scene where Marigold sneaks up to the engine room with the Baron? Describe it for us.",
        "Facilitator, I want a scene with Baron Vex in the engine room.",
    ],
)
def test_a_scene_opens_where_and_with_whom_they_said(line):
    game = long_names().hear("Cyrus: Call the duel.", "Ana: Finishing move.", "Ana: Six and six.", "Ana: Done.")
    assert game.view.phase == "between"
    game.hear(f"Ana: {line}")
    assert "the engine room. Marigold and Baron Vex" in game.said
    assert "Baron Vex" in game.speakers


def test_the_commentator_is_said_to_be_one():
    game = Game("carnival", duels=[])
    name = next(npc.name for npc in game.view.npcs.values() if npc.role == "commentator")
    assert game.hear(f"Kai: Facilitator, who is {name}?").said.startswith(f"{name} is the commentator")


def test_their_place_is_said_back_as_theirs():
    assert "The scene: your flat." in Game("practice", world={"venue": "my flat"}).said


def test_a_name_typed_before_the_line_is_not_a_second_player():
    game = Game(None, mode="hearts", source="keyboard").hear("No.", "No.", "Tom: I'm Tom and that's Priya.")
    assert game.said.startswith("Hello, Tom and Priya.")


def test_a_ready_made_character_is_named_when_dealt():
    game = Game(None, mode="hearts", source="keyboard").hear(*TO_THE_WORLD, *["Surprise me."] * 6, "Ready-made.")
    assert f"You get {draft(game).characters[0].name}, playing" in game.said


@pytest.mark.parametrize(
    ("line", "words", "whole"),
    [
        (
            "The Cup, run by Lady Ash, who's, like, a heron in a hat.",
            "like, a heron in a hat",
            "Lady Ash, a heron in a hat",
        ),
        ("The Cup. The organiser is Lady Ash. She's a lizard.", "Lady Ash", "Lady Ash, a lizard"),
        ("Lady Ash, who is a lizard, and it's called The Cup", "a lizard", "Lady Ash, a lizard"),
        ("The Cup, and a lizard runs it", "a lizard", "a lizard"),
    ],
)
def test_an_organiser_keeps_both_name_and_description(line, words, whole):
    assert introduced_in(line, words, ["The Cup"]) == whole


@pytest.mark.parametrize(
    ("line", "put_off"),
    [
        ("Later, later. Hang on, who are the others?", True),
        ("skip the looks and songs", True),
        ("Can we skip all that and just start?", True),
        ("let's do those later", True),
        ("Skip it.", False),
        ("Now, not later.", False),
        ("To forget the rest of her life", False),
        ("She began young, and got good later", False),
    ],
)
def test_the_rest_of_the_questions_can_be_put_off(line, put_off):
    assert dictation.puts_off_the_rest(line) is put_off


@pytest.mark.real
def test_a_duellist_given_with_a_refusal_is_kept(with_readers):
    game = Game(None, mode="duel", source="keyboard").hear(
        "No, I've got my own. I'm Edith Marsh, Dot to her friends, I run a deck of haunted laundry, "
        "and I'm up against a man known as The Landlord."
    )
    own = draft(game).characters[0]
    assert (own.name, own.nicknames, own.deck) == ("Edith Marsh", ("Dot",), "haunted laundry")


@pytest.mark.real
def test_an_answer_is_heard_through_what_is_said_around_it(with_readers):
    game = Game(None, mode="duel", source="keyboard").hear("Make my own.", "I just said, it's Odile Marsh.")
    assert draft(game).characters[0].name == "Odile Marsh"
    game = Game(None, mode="hearts", source="keyboard").hear("No.")
    game.hear("Nah, we read the rules on the bus. There's two of us, me and Tom, and we've got our own world.")
    assert game.said.startswith("Who's playing?")
