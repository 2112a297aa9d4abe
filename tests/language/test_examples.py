"""The examples are fit to tune on, the weights were tuned on them, and the written answers are whole."""

import re

import pytest

from agent.dialogue.common_intents import COMMON
from agent.dialogue.phrases import phrases
from agent.dialogue.player_requests import PlayerRequest
from agent.games.registry import GAMES
from agent.language.examples import digest, examples, paths_in
from agent.language.patterns import slots_in
from agent.language.reader import tuned
from prompts import load
from tests.manual import PAGES
from tests.playing import Game

LEDGERS = {"decade": ("docs/reference/decade-rulings.md", "D"), "hearts": ("docs/reference/hearts-rulings.md", "T")}


@pytest.mark.parametrize("reader", ["play", "setup", "acts"])
def test_the_weights_were_tuned_on_these_examples(reader):
    assert str(tuned(reader)["digest"]) == digest(reader), f"Run: python -m benchmarks.tuning {reader} --again"
    assert [each.line for each in examples(reader) if any(re.search(r"[][]", text) for text, _ in each.parts())] == []


@pytest.mark.parametrize(("name", "table"), [("decade", "lighthouse"), ("hearts", "carnival")])
def test_every_example_means_an_intent_whose_phrases_have_its_slots(name, table):
    game, state = GAMES[name], Game(table).session.state
    kinds = COMMON | {kind.means: kind for kind in PlayerRequest.kinds()} | game.kinds(state)
    slots = {means: {"by"} for means in kinds}
    for phrase in (*game.phrases(state), *phrases("players", PlayerRequest.kinds())):
        slots[phrase.intent.means] |= {slot.name for slot in slots_in(phrase.pattern)}
    own = [it for it in examples("play") if it.label.game in ("", name) and it.label.means not in ("talk", "other")]
    assert {each.label.means for each in own} - kinds.keys() == {"safety"}
    marked = {(each.label.means, slot) for each in own for _, slot in each.parts() if slot}
    assert {(means, slot) for means, slot in marked if slot not in slots[means]} == set()
    for label in {each.label for each in own if each.label.means != "safety"}:
        assert label.slots.keys() <= kinds[label.means].model_fields.keys(), label


@pytest.mark.parametrize("name", LEDGERS)
def test_every_row_of_the_ledger_has_a_short_answer(name):
    page, letter = LEDGERS[name]
    answers = [answer for path in paths_in(f"{name}/answers") for answer in load(path)["answer"]]
    rows = set(re.findall(rf"^\| ({letter}R?\d+) ", PAGES[page], re.M))
    assert len(rows) > 70
    assert {row for answer in answers for row in answer["rows"]} == rows
    assert len({answer["name"] for answer in answers}) == len(answers)
    assert [it["name"] for it in answers if len(it["text"].split()) > 45 or re.match(r"(Yes|No)\W ", it["text"])] == []
