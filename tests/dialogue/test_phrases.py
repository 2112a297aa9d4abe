"""Phrases, tested both ways: what must be understood, and near misses that must do nothing."""

import random
from itertools import product

import pytest

from agent.dialogue.reading import understand
from agent.language.address import find_address
from agent.language.grammar import Choice, Slot, parse
from agent.language.matcher import Matcher
from prompts import load
from tests.playing import Game

SESSION = Game("carnival").session
PHRASES, VOCABULARY = SESSION.game.phrases(SESSION.state), SESSION.game.vocabulary(SESSION.transaction())


def meant(line):
    readings = understand(line, PHRASES, VOCABULARY, expected=True).readings
    best = next((reading.intent for reading in readings if reading.sure), None)
    return best and " ".join([best.means, *(f"{slot}={value}" for slot, value in sorted(best.slots.items()))])


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("Facilitator, time to duel with Skill.", "time_to_duel stat=Skill"),
        ("um, OK facilitator, I'd like to roll Time to Duel plus Heart, please", "time_to_duel stat=Heart"),
        ("It's time to dual using look, facilitator!", "time_to_duel stat=Luck"),
        ("The solitator, time to duel with money", "time_to_duel stat=Money"),
        ("Facilitator, time to duel with Skill, no, Luck", "time_to_duel stat=Luck"),
        ("You've activated my trap cart!", "trap_card"),
        ("Facilitator, Kai plays a trap card", "trap_card by=Kai"),
        ("Facilitator, Ben plays a trap card", "trap_card by=Kai"),
        ("Facilitator, birth to Joey from mirror", "earth_to_joey target=Mira"),
        ("Facilitator, I taunt the Baron", "another_failure target=Baron Vex"),
        ("Facilitator, but it's the worst that could happen.", "worst"),
        ("Facilitator, Shadow Game: win the duel.", "special move=Shadow Game option=win"),
        ("I will stop at nothing: duel Vex next", "special move=I Will Stop At Nothing option=duel target=Baron Vex"),
        (
            "My friends are my power: rescue my old dog",
            "special move=My Friends Are My Power option=rescue what=my old dog",
        ),
        ("I rolled 3+4", "dice first=3 second=4"),
        ("I got a six and a for", "dice first=6 second=4"),
        ("I rolled fine and four.", "dice first=5 second=4"),
        ("I rolled three, no, four and two", "dice first=4 second=2"),
        ("Snake eyes!", "doubles first=1"),
        ("I spend to drive.", "spend amount=2"),
        ("No Drive.", "spend amount=0"),
        ("I don't spend any Drive", "spend amount=0"),
        ("Facilitator, and the duel.", "end_duel"),
        ("Facilitator, called the duel.", "call_duel"),
        ("Facilitator, what's a Trap Card?", "explain topic=Activated My Trap Card"),
        ("Facilitator, what if I use my special move?", "explain topic=Special Moves"),
        ("I summon a crab, and I end my turn.", "pass_turn"),
        ("Crab attacks! Your move, Baron Vex.", "pass_turn to=Baron Vex"),
        ("Pours the game.", "pause"),
        ("Ex-card.", "x_card"),
    ],
)
def test_a_line_means(line, intent):
    assert meant(line) == intent


@pytest.mark.parametrize(
    "line",
    [
        "I don't have a trap card.",
        "Facilitator, don't call the duel.",
        "Should I say time to duel with Skill?",
        "If you play a trap card I'm going home.",
        "It's time to deal with the washing-up.",
        "That was another failure of imagination.",
        "I rolled over and went back to sleep.",
        "The facilitator is going to call the duel soon.",
        "Let's play the game.",
        "I drive a hearse.",
    ],
)
def test_a_near_miss_means_nothing(line):
    assert meant(line) is None


@pytest.mark.parametrize(
    "line", ["We never had a facilitator.", "That should facilitate things.", "The facility is shut."]
)
def test_talk_about_a_facilitator_is_not_addressed(line):
    assert find_address(line) is None


@pytest.mark.parametrize("path", ["phrases", "hearts/phrases"])
def test_every_plain_form_means_its_own_phrase(path):
    for group in load(path)["phrase"]:
        if "say" in group:
            assert meant(group["say"]).split()[0] == group["means"], group["say"]


def sample(pattern, rng):
    for part in pattern:
        if isinstance(part, Choice):
            yield from sample(rng.choice(part.options), rng)
        elif isinstance(part, Slot):
            yield {"number": "four", "text": "my old dog"}.get(part.values) or rng.choice(list(VOCABULARY[part.values]))
        else:
            yield from part


def test_every_template_matches_sentences_made_from_it():
    rng = random.Random(1)
    for phrase, _ in product(PHRASES, range(5)):
        line = " ".join(sample(phrase.pattern, rng))
        assert min(match.doubt for match in Matcher(line, VOCABULARY, generous=False).matches(phrase.pattern)) < 0.01, (
            line
        )


def test_patterns_match_together_as_each_does_alone():
    rng, patterns = random.Random(2), tuple(phrase.pattern for phrase in PHRASES)
    for pattern in rng.sample(patterns, 2):
        line = " ".join(sample(pattern, rng))
        one, other = (Matcher(line, VOCABULARY, generous=True) for _ in range(2))
        alone = [(index, match) for index, each in enumerate(patterns) for match in one.matches(each)]
        assert other.matches_among(patterns) == alone != []


def test_a_repeated_line_is_read_with_the_names_of_the_moment():
    for owned in ("Kai", "Mira"):
        understood = understand("Ben plays a trap card", PHRASES, {"pc": {"Ben": owned}}, expected=False)
        assert understood.readings[0].intent.slots == {"by": owned}


@pytest.mark.parametrize("template", ["(one|two", "one] two"])
def test_a_broken_template_is_refused(template):
    with pytest.raises(ValueError, match="a phrase"):
        parse(template, {})
