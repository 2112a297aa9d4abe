"""A practice Duel as its player hears it."""

import random
from collections import Counter

import pytest

from agent.games.hearts.card_names import invented_cards, named_cards
from rules.hearts.moves import Move
from tests.playing import Game, table

FINISH = ("Mira: Call the duel.", "Mira: Finishing move.")


def mira(**changes):
    return [table("practice")["characters"][0] | changes]


def test_the_opponent_waits_for_the_turn_then_answers_the_card_with_one_of_their_own():
    game = Game().hear("Mira: I summon the waffle wyrm and it roars.")
    assert game.said == ""
    game.hear("Mira: Your move.")
    assert "Baron Vex" in game.speakers
    assert "Waffle Wyrm" in game.said
    assert "Shark" in game.said


def test_a_typed_line_or_a_long_silence_passes_the_turn_but_a_stray_yes_does_not():
    assert "Baron Vex" in Game(source="keyboard").hear("I summon a crab.").speakers
    assert Game(source="keyboard").hear("yes").speakers == {"Facilitator"}
    game = Game(source="microphone", talk="quiet")
    assert game.session.lull_after() is None
    assert "Baron Vex" in game.hear("I summon a crab.").lull().speakers
    assert game.session.lull_after() is None


def test_talk_over_an_open_roll_brings_one_reminder():
    game = Game(source="microphone").hear("Time to duel with Skill.", "Three and four.", "Oh, let me think.")
    assert "Spend 1 Drive" in game.lull().said
    assert game.session.lull_after() is None


def test_each_move_is_coached_once_when_it_first_matters():
    game, said = Game(), []
    for line in ["Your move.", "Your move."] + ["Time to duel with Skill.", "Two and three.", "Trap card."] * 2:
        said.append(game.hear(f"Mira: {line}").said)
    assert ["big play, describe it" in reply for reply in said] == [True] + [False] * 7
    assert [at for at, reply in enumerate(said) if "trap card" in reply] == [3]


def test_help_lists_only_what_is_legal_now():
    game = Game().hear("Mira: Facilitator, what can I do?")
    assert "time to duel" in game.said
    assert "trap card" not in game.said
    assert "two dice" in game.hear("Mira: Time to duel with Luck.", "Mira: Facilitator, what can I do?").said


def test_odds_count_the_stat_and_forward():
    game = Game("carnival").hear("Mira: Facilitator, what are my odds with Skill?")
    assert "42 percent for a full success, 42 for a partial one and 17 for a miss" in game.said
    game.hear("Sol: Another failure against Mira.", "Sol: Six and six.", "Mira: Facilitator, what are my odds?")
    assert "72 percent with Skill" in game.said


@pytest.mark.parametrize("move", Move)
def test_every_move_is_explained_from_our_own_text(move):
    game = Game().hear(f"Mira: Facilitator, what does {move.rstrip('?')} do?")
    assert (game.outcome, len(game.said.split()) > 15) == ("answered", True)


def test_asking_who_will_win_does_not_call_the_duel():
    game = Game().hear("Mira: Facilitator, who is going to win?")
    assert (game.outcome, game.state["announced"], "Mira" in game.said) == ("answered", None, False)


def test_a_special_move_is_settled_at_once_but_told_after_its_narration():
    game = Game(characters=mira(special="Shadow Game"), source="microphone")
    game.hear("Time to duel with Skill.", "Six and six.", "Shadow Game: steal their favourite card.")
    assert (game.drive("Mira"), "Gearjaw" in game.said) == (1, False)
    assert "has the floor" in game.lull().said
    assert game.hear("The lights go out, one by one.").said == ""
    assert "Baron Vex loses Gearjaw to Mira" in game.lull().said


def test_a_stolen_card_is_never_played_again():
    game = Game().hear(
        "Mira: I grab Gearjaw and rip it in half! Facilitator, say goodbye to Exodia.", "Mira: Six and six."
    )
    assert "loses Gearjaw" in game.said
    assert not any("Gearjaw" in game.hear("Mira: Your move.").said for _ in range(12))


def test_a_question_of_flavour_takes_a_name_and_never_blocks_play():
    lines = ("Mira: Say goodbye to Exodia.", "Mira: Six and six.")
    assert "loses Brass Fin" in Game().hear(*lines, "Mira: It's his brass fin.").said
    assert Game().hear(*lines, "Mira: Time to duel with Luck.").outcome == "applied"


def test_a_virtual_finisher_keeps_its_dice_back_until_it_is_narrated():
    game = Game(dice="virtual").hear(*FINISH)
    assert "Syrup Thunder" in game.said
    assert "makes" not in game.said
    assert "makes" in game.hear("Mira: The syrup was a fuse all along!", "Mira: Done.").said


def test_it_ends_with_a_rematch_that_keeps_drive_and_if_chatty_a_recap():
    game = Game(talk="chatty").hear(*FINISH, "Mira: Six and six.")
    assert "the best roll was Mira's 14" in game.said
    game.hear("Mira: Yes.")
    assert (game.state["phase"], game.state["results"], game.drive("Mira")) == ("duel", ["Mira"], 3)


def test_TR26_an_npcs_price_can_be_turned_down_and_the_win_stands():
    game = Game(characters=mira(finisher="Take a Chance")).hear(*FINISH, "Mira: One and one.")
    first = game.view.consequences[0].what
    assert game.said.endswith("Do you agree, Mira?")
    assert game.hear("Mira: No.").view.consequences[0].what != first
    assert game.hear("Mira: Yes.").reply.entry.question.means == "rematch"
    assert game.state["results"] == ["Mira"]


def test_T17_T18_between_two_players_it_asks_instead_of_narrating():
    game = Game("carnival", mode="duel").hear("Mira: Time to duel with Heart.", "Mira: Three and three.")
    assert not any(line.story for line in game.reply.entry.said)
    assert game.reply.entry.said[-2].text.count("Kai") == 1


@pytest.mark.parametrize("seed", range(10))
def test_written_lines_never_repeat_in_a_long_duel(seed):
    game, rng = (
        Game(dice="virtual", seed=seed, source="keyboard", house_rules={"duel_length": "long"}),
        random.Random(seed),
    )
    for _ in range(8):
        game.hear(
            "I summon Pancake Dragon!",
            "I draw a card and wait.",
            f"time to duel with {rng.choice(['skill', 'money'])}",
            "no",
        )
    keys = Counter(line.key or line.text for entry in game.session.history.entries for line in entry.said if line.story)
    assert len(keys) > 30
    assert max(keys.values()) == 1, keys.most_common(2)


@pytest.mark.parametrize(
    ("narration", "cards"),
    [
        ("I play a giant marrow in defence mode.", ["Giant Marrow"]),
        (
            "I fuse Bacon Drake and Egg Hatchling into the Full English Hydra!",
            ["Full English Hydra", "Bacon Drake", "Egg Hatchling"],
        ),
        ("i activate my spell card, rain of spoons, and end my turn", ["Rain of Spoons"]),
        ("I draw a card and play two cards face down.", []),
        ("I play it cool, Baron Vex.", []),
    ],
)
def test_cards_are_picked_out_of_narration(narration, cards):
    assert named_cards(narration, people=["Baron Vex"]) == cards


@pytest.mark.parametrize(
    ("deck", "card"),
    [
        ("lawyer witches", "Lawyer Witch"),
        ("ponies of doom", "Pony"),
        ("moss", "Moss"),
        ("wolves", "Wolf"),
        ("chaos", "Chaos"),
    ],
)
def test_cards_are_invented_for_any_deck(deck, card):
    assert invented_cards(deck)[0] == f"Elder {card}"
