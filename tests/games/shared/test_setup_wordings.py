"""Set-up in a table's own words, with the tuned reader."""

import pytest

from agent.language import meaning
from agent.language.reader import Reader
from agent.models.store import prepare
from rules.decade.cards import MIXES
from rules.hearts.sheet import Stats, World
from tests.playing import Game, table


@pytest.fixture(scope="module")
def reader():
    return Reader(prepare("minilm-weights"), "setup")


@pytest.fixture
def with_reader(reader):
    meaning.readers["setup"] = reader


def draft(game):
    return game.session.game.interview.progress(game.session.transaction()).draft


@pytest.mark.real
def test_a_group_rambles_its_way_to_a_world_and_a_character(with_reader):
    game = Game(None, mode="hearts").hear(
        "Dan: Hang on, is that thing listening to us now?",
        "Wren: Um, I'd rather we didn't do anything with car crashes, if that's alright.",
        "Dan: I think that's us covered.",
        "Ola: Nah we've read the rules.",
        "Dan: Right so there's me, Dan, then Wren and Ola.",
        "Wren: Oh we've got to do it ourselves, that's half the fun.",
        "Dan: Something with birds, maybe, I dunno.",
        "Ola: Pigeon Supreme! And they play it on top of the Shard.",
        "Dan: Oh that's horrible, I love it.",
        "Wren: The Midnight Playdate, and it's run by a ventriloquist's dummy.",
        "Ola: Wait no, can it be in Trafalgar Square instead?",
        "Dan: Does anyone want more crisps?",
        "Ola: Um, a year's free parking, and the secret is that the car park is eating people.",
        "Dan: Okay I'm going to be Rex Talon, he him.",
        "Dan: Uh, birds of prey with gambling debts, and the best card's the Bailiff Falcon.",
        "Dan: Money's top, then skill, and he's got no heart at all.",
        "Dan: What does the tragic one actually do?",
        "Dan: Yeah, that sounds like him.",
        "Dan: Whichever one uses skill.",
        "Dan: Sorry, can I change my card to the Repo Eagle?",
    )
    made, rex = draft(game), draft(game).characters[0]
    assert (made.avoid, [each.player for each in made.characters]) == (("car crashes",), ["Dan", "Wren", "Ola"])
    assert World(**dict(made.world)) == World(
        card_game="Pigeon Supreme",
        venue="Trafalgar Square",
        tournament="The Midnight Playdate",
        organiser="a ventriloquist's dummy",
        prize="a year's free parking",
        secret="the car park is eating people",
    )
    assert (rex.name, rex.pronouns, rex.deck) == ("Rex Talon", "he/him", "birds of prey with gambling debts")
    assert (rex.favourite_card, rex.stats) == ("The Repo Eagle", Stats(money=2, skill=1, luck=0, heart=-1))
    assert (rex.special, rex.finisher) == ("I Will Stop At Nothing", "Over Before it Even Started")


@pytest.mark.real
def test_a_lone_player_types_a_character_for_a_duel(with_reader):
    game = Game(None, mode="duel", source="keyboard").hear(
        "hmm not feeling that one, who else have you got",
        "actually can i just do my own",
        "he's called Brother Anselm, a disgraced monk who brews beer",
        "illuminated snails",
        "probably the Killer Rabbit lol",
        "lucky above all, and poor",
        "skill i guess",
        "the schemer one",
        "no wait i want the friends one",
        "gamble on it",
        "the abbot, he plays gargoyles, in a brewery",
    )
    assert (game.view.npc_duellist.name, game.view.npc_duellist.deck) == ("The Abbot", "gargoyles")
    sheet = game.view.pcs["Brother Anselm"]
    assert (sheet.deck, sheet.favourite_card) == ("illuminated snails", "The Killer Rabbit")
    assert (sheet.stats.luck, sheet.special, sheet.finisher) == (2, "My Friends Are My Power", "Take a Chance")


@pytest.mark.real
def test_decade_is_set_up_by_description_and_corrected(with_reader):
    game = Game(None, game="decade", source="microphone").hear(
        "No, I think we're all fine with whatever.",
        "So going round it's Helen, Tariq, Sue, Big Al and Pete.",
        "Sue, it's her place.",
        "The superhero one sounds fun.",
        "We're all new, so the easy one.",
        "Sorry, make it two thousand and five.",
        "You'll have to deal, we don't have a printer.",
        "We'll just pass it round.",
        "Sorry, Tariq's hosting, not Sue.",
        "Let's have a chat first.",
    )
    setup = game.view.setup
    assert (list(game.state["players"])[3], game.state["host"], setup.premise.year) == ("Big Al", "Tariq", 2005)
    assert (setup.mix, setup.cards, setup.hands, setup.method) == (MIXES["beginner"], "virtual", "laptop", "clock")


@pytest.mark.real
def test_the_documented_phrases_still_set_a_game_up(with_reader):
    game = Game(None, mode="hearts", source="microphone").hear("None.", "No.", "Anna, Ben and Cyrus.")
    game.hear("It's spelled A, N, A.", "Make our own.", "Soup Wars.", "The moon.", "No, I meant a zeppelin.")
    game.hear("Surprise me.", "A ham.", "Change the prize to a pony.", "Skip.", "Myra, M-Y-R-A.", "She, her.")
    game.hear("Dragons.", "Go back.", "Dentists.", "Skip.", "Skill, heart, luck.", "The second one.", "1")
    made, myra = draft(game), draft(game).characters[0]
    assert (made.world.card_game, made.world.venue, made.world.prize) == ("Soup Wars", "a zeppelin", "a pony")
    assert (myra.player, myra.name, myra.deck) == ("Ana", "Myra", "dentists")
    assert (myra.special, myra.finisher) == ("My Friends Are My Power", "Take a Chance")


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "look"),
    [
        (
            "Oh, um, a tiny furious woman in a huge fur coat, dragging a suitcase with one wheel.",
            "a tiny furious woman",
        ),
        ("Copper Hawk, dive at her life points!", ""),
        ("Ha, good luck with that, mate.", ""),
    ],
)
def test_a_look_that_was_put_off_is_told_from_banter(with_reader, line, look):
    game = Game("carnival", characters=[each | {"look": ""} for each in table("carnival")["characters"]])
    name = game.session.history.question.to
    assert game.hear(f"{name}: {line}").view.pcs[name].look[: len("a tiny furious woman")] == look


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("So, Bo and J.R.", "Hello, So, Bo and J.R."),
        ("Sam A, Sam B and So", "Hello, Sam A, Sam B and So."),
        ("I'm So.", "Hello, So."),
        ("Ana, Ana and Ben", "Two of you have the same name."),
        ("just me, Robin", "Hello, Robin."),
    ],
)
def test_a_name_that_looks_like_a_small_word_is_not_lost(with_reader, line, reply):
    assert Game(None, mode="hearts", source="keyboard").hear("no", "no", line).said.startswith(reply)


MISHEARD = ["Jane", "Mark", "Lender", "Annayan Iris"]


def misheard(game):
    before = ["No."] * (1 + (game == "hearts"))
    return Game(None, game=game, mode=game).hear(*before, "Jane, Mark, Lender and Annayan Iris.")


def people(game):
    return game.session.game.interview.progress(game.session.transaction()).people


@pytest.mark.real
@pytest.mark.parametrize("game", ["decade", "hearts"])
@pytest.mark.parametrize(
    ("line", "seated"),
    [
        ("The players are just Jane, Mark, Linda and Iris.", ["Jane", "Mark", "Linda", "Iris"]),
        ("No, no, the players are Jane, Mark, Linda and Iris.", ["Jane", "Mark", "Linda", "Iris"]),
        ("Facilitator, it's only Jane, Mark and Lender playing.", ["Jane", "Mark", "Lender"]),
        ("Hang on. Knock Lender. Lender. L-I-N-D-A.", ["Jane", "Mark", "Linda", "Annayan Iris"]),
        ("No, it's Jane, Mark, Linda and Iris.", ["Jane", "Mark", "Linda", "Iris"]),
        ("There are only three of us, Jane, Mark and Iris.", ["Jane", "Mark", "Iris"]),
        ("Facilitator, Lender isn't a person, take that one off the list.", ["Jane", "Mark", "Annayan Iris"]),
        ("Facilitator, can we start the names over from scratch?", []),
        ("Facilitator, you've got the names wrong.", []),
        ("Only Jane, Mark and Lender like olives.", MISHEARD),
        ("Jane, Mark and Lender are in a band.", MISHEARD),
        ("Is it just Jane, Mark and Lender who want tea?", MISHEARD),
    ],
)
def test_misheard_players_are_mended_at_a_later_question(with_reader, with_meaning, game, line, seated):
    assert people(misheard(game).hear(line)) == seated
