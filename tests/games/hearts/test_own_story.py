"""The table's names, opponent and secret are the ones that get told."""

import pytest

from agent.games.hearts import secret
from agent.games.hearts.setup import stock
from agent.games.hearts.setup.people import described, person
from prompts import load
from tests.games.hearts.test_tournament import NEXT, finish
from tests.playing import Game, table

WORLD = table("carnival")["world"]
DRAW = ("Sol: Facilitator, what's the worst that could happen?", "Sol: One and one.", "Kai: No.")
FOUR = [{"between": ["Mira", "Kai"], "winner": "Mira"}] * 4


def tournament(**world):
    return Game("carnival", world=WORLD | world)


def organiser(game):
    return next(npc for npc in game.view.npcs.values() if npc.role == "organiser")


def practice(*lines):
    return Game(None, mode="duel", source="keyboard").hear(*lines)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("a terrifying grandmother called Nana Gristle", "Nana Gristle"),
        ("Nana Gristle, a terrifying grandmother", "Nana Gristle"),
        ("a mob boss called little tony", "Little Tony"),
        ("a man known only as The Dealer who never sleeps", "The Dealer"),
        ("Countess Ilsa von Drache", "Countess Ilsa von Drache"),
        ("the evil Doctor Bones", "Doctor Bones"),
        ("an old wizard, Merlin", "Merlin"),
        ("my brother Anselm, a bitter priest", "Anselm"),
        ("a talking dog", "The Talking Dog"),
        ("three owls in a cardigan", "The Three Owls"),
        ("my mum", "Mum"),
        ("Tall and sinister", ""),
        ("someone who peaked in high school", ""),
        ("...", ""),
    ],
)
def test_someone_is_called_what_the_table_called_them(words, name):
    assert person(words).name == name


def test_a_new_rival_keeps_their_description():
    assert described("Dave", "my friend is Dave, a sad robot, and my rival is Kai") == ("Dave", "a sad robot")


@pytest.mark.parametrize("words", ["a terrifying grandmother called Nana Gristle", "Nana Gristle, a grandmother"])
def test_the_organiser_has_the_tables_name_and_no_other(words):
    game = tournament(organiser=words)
    assert f"Your host: {words}." in game.said
    assert "Nana Gristle" in game.speakers


def test_an_organiser_with_an_entry_is_one_person_and_gets_no_description_of_ours():
    npcs = [*table("carnival")["npcs"], {"name": "Nana Gristle", "deck": "stews"}]
    game = Game("carnival", npcs=npcs, world=WORLD | {"organiser": "a cook called Nana Gristle"})
    assert (organiser(game).name, organiser(game).deck) == ("Nana Gristle", "stews")
    npcs[-1]["role"] = "organiser"
    assert "Your host: Nana Gristle." in Game("carnival", npcs=npcs, world={}).said


def test_an_organiser_who_cant_be_called_by_their_description_is_asked_about():
    game = Game(None, mode="hearts", source="keyboard").hear("No.", "No.", "Ana, Ben and Cy", "Make our own.")
    assert game.hear("Snap", "Mars", "The Cup", "rich and weird").said == "What's their name?"
    game.hear("Chad Brogan")
    draft = game.session.game.interview.progress(game.session.transaction()).draft
    assert person(draft.world.organiser) == ("Chad Brogan", "rich and weird")
    assert organiser(tournament(organiser="rich and weird")).name == "The Organiser"


def test_an_organiser_who_is_changed_in_play_takes_over():
    game = tournament().hear("Mira: Facilitator, change the organiser to a witch called Agnes.")
    assert organiser(game).name == "Agnes"


def test_the_tables_cards_are_kept_and_ours_go_with_their_deck():
    vex = Game(npcs=[{"name": "Baron Vex", "cards": ["Brass Fin", "Cog"]}, {"name": "Pip"}]).view.npcs["Baron Vex"]
    assert (vex.favourite_card, vex.cards) == ("Brass Fin", ("Brass Fin", "Cog"))
    sheet = practice("I'll be Wilma.", "Facilitator, change my deck to dinosaurs.").view.pcs["Wilma"]
    assert (sheet.favourite_card, sheet.cards) == ("Elder Dinosaur", ())


@pytest.mark.parametrize("seed", range(4))
def test_a_world_of_their_own_is_finished_with_nothing_from_another(seed):
    world = Game("carnival", seed=seed, world={"venue": "the moon"}).view.setup.world
    assert not {answer for _, answer in world} & {answer for each in stock.worlds() for _, answer in each}


def test_a_solo_duel_takes_an_opponent_and_a_place_in_one_line():
    game = practice("Yes, against Fang, a vampire dentist who plays bats, on the roof of a night bus.")
    fang = game.view.npc_duellist
    assert (fang.name, fang.manner, fang.deck) == ("Fang", "a vampire dentist", "bats")
    assert "The scene: the roof of a night bus. You face Fang, playing bats." in game.said


def test_a_solo_duel_asks_once_for_what_was_left_out():
    game = practice("Yes, but against Gordon Ramsay")
    assert game.said.endswith("What does Gordon Ramsay play, and where do you duel?")
    game.hear("he plays knives, and his favourite card is Big Cleaver")
    assert (game.view.npc_duellist.deck, game.view.npc_duellist.favourite_card) == ("knives", "Big Cleaver")


def test_whoever_makes_their_own_duellist_is_asked_for_an_opponent():
    game = practice("Make my own.", *["Surprise me."] * 6)
    assert game.said.endswith('and where? Or say "surprise me".')
    game.hear("a smug fox called Reynard, who plays geese, in a haunted library")
    assert (game.view.npc_duellist.name, game.view.setup.world.venue) == ("Reynard", "a haunted library")


def told(game):
    return " ".join(line.text for line in game.reply.entry.said if line.story)


def test_clues_about_the_tables_secret_grow_plainer_until_the_final_tells_and_ends_it():
    words = "the lighthouse is a rocket, and it is aimed at the penguins"
    game = Game("carnival", world=WORLD | {"secret": words}, duels=FOUR)
    clues = []
    for _ in range(3):
        clues.append(told(finish(game, "Six and six.")))
        game.hear(NEXT)
    assert [[word in clue for word in ("lighthouse", "rocket", "penguins")].count(True) for clue in clues] == [1, 2, 2]
    assert "the lighthouse is a rocket, and it is aimed at the..." in clues[-1]
    assert words in game.said
    assert "worry about the lighthouse" in finish(game, "Six and six.").said


@pytest.mark.parametrize("words", ["no", "it bounces", "it's full of bees", 'they say "run"', "42"])
def test_any_secret_gets_whole_sentences(words):
    game = Game("carnival", world=WORLD | {"secret": words}, duels=[*FOUR, *FOUR[:1]])
    for _ in range(5):
        said = finish(game, "Six and six.").said
        assert not any(gap in said for gap in ('""', " .", "  ", '"...')), said
        game.hear(NEXT)
    assert game.state["phase"] == "over"


def test_a_secret_on_a_topic_to_avoid_leaves_no_clue():
    game = Game("carnival", world=WORLD | {"secret": "the spiders own the tent"}, duels=FOUR[:2])
    assert "tent" not in finish(game).said + game.hear(NEXT).said + finish(game).said


def test_every_ready_made_secret_has_its_own_lines():
    worlds = (*stock.worlds(), *stock.worlds("plain_worlds"))
    assert sorted(world.secret for world in worlds) == sorted(load("hearts/secrets")["ready_made"].values())


@pytest.mark.parametrize(("outcome", "words"), [("won", "unbroken"), ("lost", "hatches"), ("shared", "five more")])
def test_the_final_resolves_a_ready_made_secret_however_it_ends(outcome, words):
    duel = {"between": ["Mira", "Baron Vex"], "winner": "Baron Vex" if outcome == "lost" else "Mira"}
    game = Game("carnival", mode="hearts", world=WORLD | {"secret": stock.worlds()[1].secret}, duels=[duel])
    if outcome == "won":
        finish(game)
    else:
        game.hear(*(DRAW if outcome == "shared" else ("Mira: Call the duel.", "Mira: End the duel.")))
    assert (secret.outcome(game.view), words in game.said) == (outcome, True)
