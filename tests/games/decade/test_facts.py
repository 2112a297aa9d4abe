"""Facts as text: overheard, tidied and compared."""

import itertools
import random

import pytest

from agent.games.decade.facts import contradicted, name_in, overheard, repeats, sentence, tidied
from agent.games.decade.facts.lexicon import table, word_list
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
    ("line", "facts"),
    [
        ("Otto! So you flew in from Lisbon? I thought you were ill.", ["is called Otto", "flew in from Lisbon"]),
        ("Captain Glacier, you old rogue", ["is called Captain Glacier"]),
        ("hey felix how are your twins", ["is called Felix", "has twins"]),
        ("How's your son?", ["has a son"]),
        ("Are you still teaching pottery?", ["is still teaching pottery"]),
        ("Why did you quit the band?", ["quit the band"]),
        ("I hear you sold your boat and moved to Lisbon.", ["sold their boat", "moved to Lisbon"]),
        ("You wrecked my car.", ["wrecked Rosa's car"]),
        ("Your mother is a judge.", ["their mother is a judge"]),
        ("Have you got a son?", []),
        ("You have kids?", []),
        ("If you owned a boat, we could leave.", []),
        ("You're a terrible dancer.", []),
        ("You look great! You made it, you know.", []),
        ("Wonderful! You left the door open.", []),
        ("I pour myself a drink.", []),
        ("Joey, get over here.", []),
    ],
)
def test_what_is_said_to_somebody_becomes_their_facts(line, facts):
    assert overheard(line, NAMES, "Jane", "Raoul") == [("Raoul", fact) for fact in facts]


@pytest.mark.parametrize(
    ("line", "speaker", "addressee", "found"),
    [
        ("Vonda, you owe me rent.", "Jane", "Raoul", [("Mark", "owes Rosa rent")]),
        ("you owe me rent vonda", None, None, [("Mark", "owes someone rent")]),
        ("Annie Mae keeps bees.", None, None, [("Iris", "keeps bees")]),
        ("I sold your piano.", "Jane", "Mark", [("Jane", "sold Vonda's piano")]),
        ("I sold my piano.", None, "Mark", []),
        ("Otto! You sold your piano.", "Jane", None, []),
        ("Joey, you sold my piano.", "Jane", "Mark", []),
    ],
)
def test_a_fact_goes_to_whom_it_is_about_or_to_nobody(line, speaker, addressee, found):
    assert overheard(line, NAMES, speaker, addressee) == found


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
        for player, fact in overheard(text, NAMES | {"": "Mark"}, chance.choice(["Jane", None]), "Raoul"):
            assert player in NAMES.values()
            assert fact.strip()
        assert "Adam" in sentence("Adam", tidied(text, ["Adam", "(", ""]))
        assert contradicted(text, [previous, text]) in (None, previous)
        assert repeats(text, [previous, text])
        previous = text


def test_every_verb_of_the_lists_is_taken_for_a_verb():
    lists = [name for name in table("words") if name.endswith("_verbs")]
    assert word_list(*lists, "skills", "vices", "whole_events") <= word_list("verbs")
