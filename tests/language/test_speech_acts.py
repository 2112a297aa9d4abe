import re

import pytest

import prompts
from agent.language.classifier import digest, fitted, labelled
from agent.language.speech_acts import ACTS, QUESTIONS, act_of, kind_of_turn
from benchmarks.speech_acts import NPC, held_out, turns

ANSWERED = set(ACTS) - {"play", "aside"}
REPLIES = prompts.load("replies")


def test_the_weights_were_fitted_to_examples_of_every_act():
    assert fitted("acts")[1]["digest"] == digest("acts"), "Run python -m benchmarks.fitting acts"
    assert labelled("acts").keys() == set(ACTS) > QUESTIONS


def test_no_held_out_line_is_an_example():
    examples = {line.casefold() for lines in labelled("acts").values() for line in lines}
    assert {line.text.casefold() for line in held_out()} & examples == set()


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("I summon Gravel Swan in attack mode.", "play"),
        ("I summon Gravel Swan. You never did respect me. Why is that?", "play"),
        ("wait, how many life points do I have left?", "aside"),
        ("Why did you leave the city?", "question"),
        ("I'll give you a thousand dollars if you let me win.", "deal"),
        ("I throw my drink in the referee's face.", "stunt"),
        ("You're a coward and a liar.", "banter"),
    ],
)
def test_a_turn_in_a_duel_is_told_by_its_words_alone(line, kind):
    assert kind_of_turn(line) == kind
    assert (act_of(line, duelling=True) == "play") == (kind == "play")


def test_nothing_is_a_play_outside_a_duel():
    assert "play" not in {act_of(line, duelling=False) for line in labelled("acts")["play"][::10]}


def test_the_last_sentence_matters_most():
    assert act_of("The soup was cold. Where did you put my coat?", duelling=False) == "where"


@pytest.mark.parametrize(("line", "act"), [("Zorble frang plim.", "statement"), ("Zorble frang plim?", "question")])
def test_a_doubtful_line_gets_the_plainest_act(line, act):
    assert act_of(line, duelling=False) == act


@pytest.mark.parametrize("line", ["", " ", "...", "🎉", "and then " * 500])
def test_any_text_has_an_act_and_plays_no_card(line):
    assert act_of(line, duelling=False) in ACTS
    assert len(line) > 9 or kind_of_turn(line) != "play"


def test_every_act_has_enough_short_replies():
    assert REPLIES["replies"].keys() == ANSWERED
    for table, acts in REPLIES.items():
        assert acts.keys() <= ANSWERED
        for act, lines in acts.items():
            assert len(set(lines)) >= (12 if act in ("statement", "question", "whether") else 6), (table, act)
            assert [line for line in lines if len(prompts.fill(line, dict.fromkeys(NPC, "x")).split()) > 16] == []


def test_an_npc_with_no_want_or_secret_still_has_replies():
    values = NPC | {"want": "", "hint": ""}
    left = {
        name: sum(prompts.fits(line, values) for line in lines) for name, lines in prompts.script("replies").items()
    }
    assert min(left.values()) >= 2


def test_the_replies_for_any_setting_name_none():
    lines = [line for lines in REPLIES["replies"].values() for line in lines]
    assert [line for line in lines if re.search(r"midnight|party|drink|glass|card|deck|duel", line, re.I)] == []


@pytest.mark.real
@pytest.mark.usefixtures("with_readers")
def test_the_reader_tells_most_held_out_turns():
    taken = turns()
    assert sum(count for (kind, found), count in taken.items() if (kind == "play") == (found == "play")) >= 118
    assert sum(count for (kind, found), count in taken.items() if kind == found) >= 109
