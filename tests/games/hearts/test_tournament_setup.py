"""The interview for a tournament, as it would be spoken."""

import pytest

from agent.app.sessions import prepare_game
from agent.games.hearts.setup import stock
from agent.games.hearts.setup.interview import INTERVIEW
from agent.storage.errors import BadInput
from rules.hearts.sheet import Stats, World
from rules.hearts.tournament import check_link
from tests.playing import TRANSCRIPTS, Game, table

WORLD = [
    "It's called Soup Wars.",
    "On an island.",
    "The Ladle Cup.",
    "A talking dog.",
    "One wish.",
    "The duels are summoning dragons.",
]


def tournament(*lines, seed=1):
    return Game(None, mode="hearts", source="microphone", seed=seed).hear(*lines)


def own_way(players="Ana, Ben and Cyrus."):
    return tournament("None.", "No.", players, "We'll make our own.")


def sheet(name):
    return [
        name,
        "She, her.",
        "Breakfast dragons.",
        "Pancake dragon.",
        "Skill, heart, luck.",
        "Shadow Game.",
        "Take a chance.",
    ]


def draft(game):
    return INTERVIEW.progress(game.session.transaction()).draft


def test_T2_safety_comes_first_and_says_where_the_words_go():
    game = tournament()
    for words in ("microphone is on", "on this computer", "pause the game", "X-card"):
        assert words in game.said
    assert game.said.endswith("topics to keep out of the story?")
    assert draft(game.hear("Yes, spiders and harm to animals, please.")).avoid == ("spiders", "harm to animals")
    assert draft(game.hear("Oh, and drowning.")).avoid[-1] == "drowning"
    assert "make up as you go" in game.hear("That's all.", "Yes.").said


def test_T3_T4_T5_T6_T8_T10_E6_TR35_from_an_empty_start_through_every_question_to_the_first_duel():
    game = own_way().hear(*WORLD, *sheet("Mira."), *sheet("Kai."), *sheet("Sol."), "Now.")
    game.hear(*["Ragged.", "Syrup thunder.", "Because her brother left her his deck.", "To wish him home."] * 3)
    assert "Introduce yourselves" in game.said
    assert game.hear("Hi, I'm Mira and I will crush you.").outcome == "talk"
    game.hear("Ready.", "Kye.", "Sol.", "Ana.", "My mum.", "Baron Vex.", "Mirror.", "Yes.")
    assert game.state["phase"] == "duel"
    assert game.view.setup.world == World(
        card_game="Soup Wars",
        venue="an island",
        tournament="The Ladle Cup",
        organiser="a talking dog",
        prize="one wish",
        secret="the duels are summoning dragons",
    )
    mira = game.view.pcs["Mira"]
    assert (mira.player, mira.pronouns, mira.favourite_card, mira.song) == (
        "Ana",
        "she/her",
        "Pancake Dragon",
        "Syrup Thunder",
    )
    assert (mira.look, mira.deck) == ("ragged", "breakfast dragons")
    assert (mira.why_play, mira.why_win) == ("her brother left her his deck", "to wish him home")
    assert (mira.stats, mira.rivals, mira.friends) == (Stats(skill=2, heart=1, luck=0, money=-1), ("Kai",), ("Sol",))
    assert (game.view.pcs["Sol"].friends, game.view.npcs["Baron Vex"].role) == (("Mira",), "rival")
    assert "The Ladle Cup" in game.said
    assert "summoning" not in game.said


@pytest.mark.parametrize(
    ("players", "characters"),
    [("Just Ana", 2), ("Ana and Ben", 4), ("Ana, Ben, Cyrus", 3), ("Ana Ben Cyrus Dana", 4)],
)
@pytest.mark.parametrize(
    "way", [["Quick start."], ["Make our own.", *["Surprise me."] * 60]], ids=["quick", "surprises"]
)
def test_T1_T7_E3_TR30_TR32_TR33_any_table_is_dealt_a_legal_game(players, characters, way):
    game = tournament("No.", "Skip.", players, *["Yes."] * (players == "Just Ana"))
    for line in [*way, "Ready."]:
        if game.state["phase"] == "setup":
            assert game.hear(line).outcome == "applied", game.said
    owners = {sheet.name: sheet.player for sheet in game.view.pcs.values()}
    assert (game.state["phase"], len(owners)) == ("duel", characters)
    for each in game.view.pcs.values():
        assert each.friends
        assert each.rivals
        check_link(each.name, (*each.friends, *each.rivals), owners)


def test_T7_T8_friends_and_rivals_are_checked_as_they_are_named():
    game = own_way("Ana and Ben.").hear(
        *WORLD, *(line for name in ("Mira", "Sol", "Kai", "Quentin") for line in sheet(name))
    )
    game.hear("Later.", "Ready.")
    for line, refusal in [
        ("Mira.", "own friend or rival"),
        ("Sol.", "same player"),
        ("Pip.", ""),
        ("Pip.", "both"),
        ("Sol.", "Kai or Quentin"),
    ]:
        assert (game.hear(line).outcome == "refused", refusal in game.said) == (bool(refusal), True), game.said
    assert game.hear("Kai.").outcome == "applied"


def test_any_answer_can_be_taken_back_or_corrected_later():
    game = own_way().hear(*WORLD[:2], "Go back.")
    assert game.said.endswith("Where is the tournament held?")
    game.hear(
        *WORLD[1:],
        *sheet("Mira."),
        "Change the prize to a pony.",
        "Facilitator, change Mira's special move to my friends are my power.",
    )
    assert game.said.endswith("Ben, what's yours called?")
    game.hear("Change my best stat to Luck.")
    mira = draft(game).characters[0]
    assert (draft(game).world.prize, mira.special, mira.stats.luck, mira.stats.skill) == (
        "a pony",
        "My Friends Are My Power",
        2,
        1,
    )


def test_names_are_read_back_spelled_and_flagged_when_they_sound_alike():
    game = own_way("Anna, Ben and Cyrus.")
    assert "Anna is now Ana" in game.hear("It's spelled A, N, A.").said
    game.hear(*WORLD, *sheet("Mira, M-Y-R-A."), "Moira.")
    assert "Moira sounds a lot like Myra" in game.said
    assert [(each.player, each.name) for each in draft(game).characters[:2]] == [("Ana", "Myra"), ("Ben", "Moira")]


def test_talking_it_over_is_not_taken_for_the_answer():
    game = own_way()
    assert game.hear("What about something with soup?").outcome == "talk"
    assert game.hear("Give us a minute.", "Soup Wars.").outcome == "talk"
    assert draft(game.hear("Facilitator, Broth Battle.")).world.card_game == "Broth Battle"


def test_nothing_is_dealt_that_touches_a_topic_to_avoid():
    for seed in range(12):
        game = tournament(
            "Volcanoes, vampires and dentists.", "No.", "No.", "Ana and Ben.", "Quick start.", "Ready.", seed=seed
        )
        dealt = game.view.setup.but(avoid=()).model_dump_json().lower()
        assert not any(word in dealt for word in ("volcano", "vampire", "dentist"))


def test_there_is_enough_ready_made():
    assert len(stock.worlds()) >= 6
    assert len(stock.characters()) >= 12


def test_a_table_file_with_no_plan_starts_at_once_and_is_planned_for():
    game = Game("carnival", duels=[])
    assert (game.state["phase"], len(game.session.state.fate.plan)) == ("duel", 3)


def test_a_table_file_is_asked_for_the_ties_that_it_lacks():
    characters = table("carnival")["characters"]
    del characters[1]["rivals"]
    assert Game("carnival", duels=[], characters=characters).said.endswith("or invent one.")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('rivals = ["Kai"]', 'rivals = ["Sol"]', "can't be both"), ("Redline", "redline.mp3", "song's file is missing")],
)
def test_a_table_file_with_a_bad_sheet_names_it(tmp_path, old, new, message):
    (tmp_path / "table.toml").write_text((TRANSCRIPTS / "tables" / "carnival.toml").read_text().replace(old, new))
    with pytest.raises(BadInput, match=f"characters, entry .*{message}"):
        prepare_game(None, None, tmp_path / "table.toml")


@pytest.mark.parametrize("line", ["Nope, anything goes.", "I'm fine with anything.", "I can't think of any."])
def test_having_nothing_to_avoid_is_not_a_topic(line):
    assert draft(tournament(line)).avoid == ()


@pytest.mark.parametrize("line", ["Three of us.", "Me and Bob.", "Who wants pizza?", "It's just me."])
def test_what_is_not_a_name_seats_nobody(line):
    assert draft(tournament("No.", "No.", line)).characters == ()


def test_players_may_name_themselves_round_the_table_and_be_respelled():
    game = Game(None, mode="hearts").hear("Ann: No.", "Ann: No.", "Ann: I'm Ann.", "Bob: I'm Bob.", "Kat: And I'm Cat.")
    game.hear("Ann: That's everyone.", "Kat: No, it's Kat with a K.")
    assert [each.player for each in draft(game).characters] == ["Ann", "Bob", "Kat"]


def test_a_stat_that_is_called_worst_goes_last():
    game = own_way().hear(*WORLD, *sheet("Mira.")[:4], "Best at Heart, worst at Money.", "The second one.")
    assert draft(game).characters[0].stats == Stats(heart=2, luck=1, skill=0, money=-1)


def test_reactions_are_not_answers_and_i_meant_mends_the_last_one():
    game = own_way().hear(
        "Let's call it Goblin Poker.", "Ha, that's great!", "The moon.", "No wait, I meant a zeppelin."
    )
    world = draft(game).world
    assert (world.card_game, world.venue, world.tournament) == ("Goblin Poker", "a zeppelin", None)


def test_a_quick_start_can_be_changed_by_whoever_is_speaking():
    game = Game(None, mode="hearts").hear("Ann: No.", "Ann: No.", "Ann: Ann, Bob and Cat.", "Ann: Quick start.")
    dealt = draft(game)
    game.hear(
        "Bob: Can I have a different character?",
        "Bob: Change my deck to dinosaurs.",
        "Cat: Can we get a different world?",
    )
    assert game.hear("Ann: Ready.").view.setup.world.venue != dealt.world.venue
    (bob,) = [each for each in game.view.present if each.player == "Bob"]
    assert (bob.name != dealt.characters[1].name, bob.deck) == (True, "dinosaurs")


def test_a_question_during_the_interview_is_answered_from_the_draft():
    game = own_way().hear(*WORLD, *sheet("Mira."), "Kai.")
    for question, answer in (
        ("what's the prize?", "One wish."),
        ("what's Mira's deck?", "Breakfast dragons."),
        ("what's Kai's deck?", "Nobody has told me that."),
        ("what are Mira's stats?", "Mira has Skill plus 2"),
    ):
        assert game.hear(f"Facilitator, {question}").said.startswith(answer)


def test_a_change_to_an_npc_is_not_made_to_whoever_is_being_asked():
    game = own_way().hear(*WORLD, *sheet("Mira."), *sheet("Kai."), *sheet("Sol."), "Later.", "Ready.", "Baron Vex.")
    before = draft(game)
    assert (game.hear("Facilitator, change Baron Vex's deck to bats.").outcome, draft(game)) == ("refused", before)


@pytest.mark.parametrize(("said", "move"), [("1", "Shadow Game"), ("Two.", "My Friends"), ("number 3", "I Will Stop")])
def test_a_move_can_be_chosen_by_its_number(said, move):
    game = own_way().hear(*WORLD, *sheet("Mira.")[:5], said)
    assert draft(game).characters[0].special.startswith(move)


def test_what_a_table_file_leaves_empty_in_the_world_is_dealt():
    world = Game("carnival", world=dict.fromkeys(World.model_fields, "") | {"prize": "a ham"}).view.setup.world
    assert (all(world.model_dump().values()), world.prize) == (True, "a ham")
