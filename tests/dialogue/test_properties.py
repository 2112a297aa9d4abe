"""Seeded properties of the phrase matcher, over both games' phrases."""

import random
import re

import pytest

from agent.dialogue.reading import understand
from prompts import load
from tests.dialogue.moments import at

GAMES = {"hearts": "duel", "decade": "scene"}
ODD = ["", "\x1b[2J", "{name}", "(", "[a|b]", "\\", "٣", "²", "ǅ", "龍", "🎲", "9" * 5000, "1,000,000", "…", "'", "-"]


def matcher(name):
    session = at(GAMES[name]).session
    phrases, vocabulary = session.game.phrases(session.state), session.game.vocabulary(session.transaction())
    return lambda line: understand(line, phrases, vocabulary, expected=False)


def sayings(name):
    return [group["say"] for path in ("phrases", f"{name}/phrases") for group in load(path)["phrase"] if "say" in group]


def meaning(understood):
    """Free words keep their spelling, so only their letters are compared."""
    sure = understood.sure
    return sure and (sure.intent.means, re.sub(r"[\W_]", "", str(sorted(sure.intent.slots.items()))).lower())


@pytest.mark.parametrize("name", GAMES)
def test_case_spacing_quotes_and_a_last_stop_change_no_meaning(name):
    read, rng, understood = matcher(name), random.Random(name), 0
    for line in rng.sample(sayings(name), 12):
        retyped = rng.choice([str.lower, str.upper, str.title])(line).replace("'", rng.choice("'’"))
        retyped = re.sub(" ", lambda _: rng.choice([" ", "  "]), retyped.removesuffix(".")) + rng.choice(".! ")
        assert meaning(read(retyped)) == meaning(read(line)), retyped
        understood += bool(meaning(read(line)))
    assert understood > 8


@pytest.mark.parametrize("name", GAMES)
def test_a_phrase_that_is_only_quoted_or_supposed_is_never_sure_to_change_the_game(name):
    read, rng = matcher(name), random.Random(name)
    for line in rng.choices([line for line in sayings(name) if line.startswith("I ")], k=6):
        framed = rng.choice(["What happens if {}?", "Last week she told me {} and left.", "Imagine if {}."])
        sure = read(framed.format(line.rstrip("."))).sure
        assert not sure or sure.phrase.informs, framed.format(line)


@pytest.mark.parametrize("name", GAMES)
def test_any_jumble_gets_well_formed_readings(name):
    read, rng = matcher(name), random.Random(name)
    words = " ".join(sayings(name)).split()
    for _ in range(12):
        line = rng.choice(sayings(name)).split()
        for _ in range(rng.randint(1, 3)):
            line.insert(rng.randint(0, len(line)), rng.choice(rng.choice([words, ODD])))
        readings = read(" ".join(line)).readings
        assert all(0 <= reading.doubt <= 1 and type(reading.intent) is reading.phrase.intent for reading in readings)
        assert [reading.sure for reading in readings] == sorted((reading.sure for reading in readings), reverse=True)
