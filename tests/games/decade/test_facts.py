"""Facts as text: overheard, tidied and compared."""

import itertools
import random

import pytest

from agent.games.decade.facts import (
    broken_resolution,
    catch,
    contradicted,
    name_in,
    overheard,
    repeats,
    sentence,
    tidied,
)
from agent.language.examples import Label
from agent.language.sense import Sense, pieces
from prompts import load

NAMES = {"Jane": "Jane", "Rosa": "Jane", "Mark": "Mark", "Vonda": "Mark", "Raoul": "Raoul", "Annie Mae": "Iris"}
SHEETS = [
    ["rents the studio", "welds for money", "hates parties"],
    [
        "paints copies",
        "owes Rosa rent",
        "was top of the class",
        "has a twin",
        "quit smoking",
        "never finishes anything",
    ],
    ["teaches pottery", "married young", "keeps bees", "lives in Oakland", "wants a solo show", "can't whistle"],
    ["lives in New York", "was broke", "sold one piece", "flew first class", "lies about his age", "fears pigeons"],
    ["painted a triptych", "left Joey", "grew up on a farm", "works nights", "gives things away", "sings badly"],
]


@pytest.mark.parametrize(
    ("dictated", "fact", "said"),
    [
        ("he lives in New York.", "lives in New York", "Adam lives in New York"),
        ("that she's broke", "is broke", "Adam is broke"),
        ("he's lost an eye", "has lost an eye", "Adam has lost an eye"),
        ("I am a dentist", "is a dentist", "Adam is a dentist"),
        ("I finally sell my boat and fly home", "finally sells their boat and flies home", None),
        ("I will sell up and fly home", "will sell up and fly home", None),
        ("they don't drive", "doesn't drive", "Adam doesn't drive"),
        ("Adam gets a solo show", "gets a solo show", "Adam gets a solo show"),
        ("Adam's a spy", "is a spy", None),
        ("his name is Captain Glacier", "is called Captain Glacier", None),
        ("Her daughter is in jail", "her daughter is in jail", "Adam's daughter is in jail"),
        ("Raoul's daughter is in jail", "their daughter is in jail", "Adam's daughter is in jail"),
        ("Adam and Rosa are married", "Adam and Rosa are married", "Adam and Rosa are married"),
        ("the police raided Adam", "the police raided Adam", "the police raided Adam"),
        ("Keeps bees", "keeps bees", "Adam keeps bees"),
        ("pigeons are a problem", "pigeons are a problem", "Adam: pigeons are a problem"),
        ("that car is stolen", "that car is stolen", "Adam: that car is stolen"),
    ],
)
def test_a_dictated_fact_loses_only_its_subject(dictated, fact, said):
    assert tidied(dictated, ["Raoul", "Adam"]) == fact
    assert sentence("Adam", fact) == (said or f"Adam {fact}")


@pytest.mark.parametrize(
    ("fact", "name"),
    [
        ("is called Captain Glacier", "Captain Glacier"),
        ("her name is annie mae", "Annie Mae"),
        ("is named Otto and keeps bees", "Otto"),
        ("is known as the Night Heron", "the Night Heron"),
        ("has a dog called Rex", None),
        ("is called away on business", None),
        ("is known as a liar", None),
    ],
)
def test_a_name_is_read_from_a_fact(fact, name):
    assert name_in(fact) == name


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ("never got the solo show", "gets a solo show", True),
        ("is rich", "is broke", True),
        ("is single", "has a wife", True),
        ("their mother is dead", "her mother is alive", True),
        ("has two older sisters", "is an only child", True),
        ("has no kids", "has a daughter", True),
        ("smokes cigars", "quit smoking", True),
        ("lives in Paris", "lives in New York", True),
        ("is called Otto", "is called Adam", True),
        ("is 40", "is thirty-two years old", True),
        ("is a dentist", "works as a lawyer", True),
        ("is rich", "was broke", False),
        ("her father is rich", "is broke", False),
        ("is a poor loser", "is rich", False),
        ("lives in Brooklyn", "lives in New York", False),
        ("is a poet", "is a dentist", False),
        ("never drives at night", "drives a hearse", False),
    ],
)
def test_a_clash_is_seen_from_either_side(one, other, clash):
    assert contradicted(one, ["keeps bees", other]) == (other if clash else None)
    assert contradicted(other, [one]) == (one if clash else None)


def test_an_ordinary_sheet_neither_clashes_nor_repeats():
    for sheet in SHEETS:
        for one, other in itertools.permutations(sheet, 2):
            assert not contradicted(one, [other])
            assert not repeats(one, [other])


@pytest.mark.parametrize(
    ("fact", "old", "repeated"),
    [
        ("is still teaching pottery", "teaches pottery", True),
        ("is afraid of pigeons", "fears pigeons", True),
        ("has a son", "their son is in jail", True),
        ("has a son in jail", "has a son", False),
        ("doesn't keep bees", "keeps bees", False),
        ("is broke", "was broke", False),
    ],
)
def test_a_repeat_says_nothing_new(fact, old, repeated):
    assert repeats(fact, [old]) == repeated


class Guessing:
    """A reader that marks words at random."""

    def __init__(self, chance):
        self.chance = chance

    def read(self, line, names):
        slots = ["", "who", "does", "called", "self", "yours", "you_did", "asked", "open", "has", "got", "had", "lives"]
        said = pieces(line, names)
        runs = [slot for _ in said for slot in [self.chance.choice(slots)] * self.chance.randint(1, 3)][: len(said)]
        tags = [{slot: 20.0 * (slot == picked) for slot in slots} for picked in runs]
        return Sense(line, {Label("", "said"): 0.0}, said, tags)


def test_no_text_crashes_anything():
    chance = random.Random(0)
    lists = load("decade/facts")
    pools = [
        *(text.split() for text in lists["words"].values()),
        *(text.split(",") for text in lists["phrases"].values()),
        *[["you", "I", "your", "is", "he's", "you're", "not", "still", "is called", "lives in", *NAMES]] * 20,
        *[[*",.?!-'\"(\\{", "'s", "’", "Zoë", "İ", "²", "٣", "_", "\u0301", "😀", "40", "9" * 5_000, "\n"]] * 8,
    ]
    previous = ""
    for _ in range(600):
        text = " ".join(chance.choice(chance.choice(pools)) for _ in range(chance.randrange(7)))
        for _, fact in overheard(text, NAMES | {"": "Mark"}, Guessing(chance), chance.choice(["", "boat"])).remarks:
            assert fact.strip()
        assert "Adam" in sentence("Adam", tidied(text, ["Adam", "(", ""]))
        assert contradicted(text, [previous, text]) in (None, previous)
        assert catch(previous, text) in " ".join(text.split()) or catch(previous, text) == text
        assert repeats(text, [previous, text])
        previous = text


@pytest.mark.parametrize(
    ("fact", "resolution", "broken"),
    [
        ("Still lives in London and never moved to Paris", "moves to Paris", True),
        ("still lives in London", "moves to Paris", True),
        ("is still at the bank", "quits the bank and opens a shop", True),
        ("is still living with their mum", "moves out of his mum's", True),
        ("still has friends at the bank", "quits the bank", False),
        ("lives in a garret in Paris", "moves to Paris", False),
        ("never learnt French", "moves to Paris", False),
    ],
)
def test_a_fact_is_held_against_a_resolution(fact, resolution, broken):
    assert broken_resolution(fact, [resolution]) == (resolution if broken else None)


@pytest.mark.real
def test_meaning_sees_what_words_alone_do_not(with_meaning):
    resolutions = ["gets the grant", "finishes a marathon"]
    assert broken_resolution("was turned down for the grant", resolutions) == "gets the grant"
    assert broken_resolution("spent the grant on a car", resolutions) is None
