import subprocess
import sys

import pytest

from agent.language.cues import word_class
from agent.language.morphology import base_of, is_past, past, singular, third_person
from agent.language.pronouns import as_mine, attributed
from agent.language.words import texts


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        *[("wolves", "wolf"), ("Heroes", "Hero"), ("movies", "movie"), ("grandchildren", "grandchild")],
        *[("McMuffins", "McMuffin"), ("Mice", "Mouse"), ("mechs", "mech")],
    ],
)
def test_a_plural_has_its_singular(plural, one):
    assert singular(plural) == one


@pytest.mark.parametrize("word", ["", "chaos", "series", "gas", "opera", "dice", "sold", "Texas", "🐉"])
def test_other_words_are_their_own_singular(word):
    assert singular(word) == word


@pytest.mark.parametrize(
    ("verb", "agreed"),
    [
        *[("be", "is"), ("go", "goes"), ("radio", "radios"), ("quiz", "quizzes"), ("vlog", "vlogs")],
        *[("froze", "froze"), ("agreed", "agreed"), ("meant", "meant"), ("snuck", "snuck")],
        *[("lay", "lays"), ("bet", "bets"), ("weed", "weeds"), ("okay", "okays"), ("torpedo", "torpedoes")],
    ],
)
def test_a_verb_agrees_with_a_name(verb, agreed):
    assert third_person(verb) == agreed


def test_every_listed_verb_has_a_past_that_leads_back_to_it():
    for verb in word_class("verbs"):
        assert is_past(past(verb))
        assert base_of(past(verb)) == base_of(third_person(verb)) == verb


def test_to_lie_is_to_tell_a_lie():
    assert past("lie") == "lied"


def test_an_uncommon_past_tense_is_known_to_be_one():
    assert attributed("I hung up on him", "Vonda") == "Vonda hung up on him"
    assert as_mine("swam the Channel") == "I swam the Channel"


@pytest.mark.parametrize("contraction", ["can't", "didn't", "doesn't", "you're", "you've", "I've", "how's"])
def test_a_contraction_reads_the_same_without_its_apostrophe(contraction):
    assert texts(contraction.replace("'", "")) == texts(contraction)


def test_the_dictionaries_are_not_loaded_by_an_import():
    code = (
        "import sys, agent.games.decade.game, agent.games.hearts.game, agent.app.prefetch;"
        "print({'lemminflect', 'simplemma'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
