"""A speaker from neither game gets memory, quoting, topics and a guard from its description alone."""

from dataclasses import replace

import pytest

from agent.games.shared.npc_speech import YOU, Speaker, cached_prompt, improvise
from agent.llm.guard import Guard
from agent.llm.profiles import LARGE, SMALL
from agent.session.history import History
from agent.session.transaction import PublicTransaction, Setting
from rules.hearts import RULES

SCRIPT = {"written": ["The river is high."]}
MOSS = Speaker(
    "Moss",
    "You are {me}, who keeps the ferry.{rules}{avoid}",
    {"me": "Moss"},
    examples=[("Any fish?", "Not today.")],
    avoid=("spiders",),
    present=("Moss", "Wren"),
    players=("Wren",),
    talk=[("Wren", "A spider bit me."), (YOU, "Mind the step."), ("Wren", "Is it far?"), (YOU, "No."), (YOU, "Sit.")],
    memories=["Wren owes you a lantern.", "Wren cannot swim."],
    to="Wren",
    words='I dropped my "lantern".',
)


FITTED = replace(SMALL, fitted=True)


def transaction(profile=FITTED):
    return PublicTransaction(History(RULES, []), Setting(0, SCRIPT, profile=profile), None, "")


def improvised(speaker, profile=FITTED, card=""):
    tx = transaction(profile)
    improvise(tx, speaker, "Row.", [tx.fiction("written", speaker.name)], Guard(speaker.name), card)
    return tx.reply[0]


def test_the_prompt_is_the_cached_conversation_and_then_what_is_new():
    cached, prompt = cached_prompt(transaction(), replace(MOSS, words="")), improvised(MOSS).speech.prompt
    assert prompt.system == cached.system == "You are Moss, who keeps the ferry. Never mention spiders."
    talk = ("(Speak first.)", "Mind the step."), ('Wren: "Is it far?"', "No. Sit.")
    assert prompt.exchanges == cached.exchanges == talk
    assert prompt.user.splitlines() == ["(Wren owes you a lantern. Row.)", "Wren: \"I dropped my 'lantern'.\""]


def test_words_on_an_avoided_topic_are_not_passed_on():
    assert improvised(replace(MOSS, words="My spider has a lantern.")).speech.prompt.user == "(Row.)"


def test_the_guard_knows_the_table():
    sentences = ("Your lantern floats.", "Wren dives after it.", "A spider has it now.")
    assert [improvised(MOSS).speech.guard.fault(sentence) for sentence in sentences] == [None, "player", "avoided"]


def test_only_a_small_model_that_was_not_fitted_is_shown_examples():
    shown = ["Any fish?" in improvised(MOSS, each).speech.prompt.whole for each in (SMALL, FITTED, LARGE)]
    assert shown == [True, False, False]


def test_a_capable_model_remembers_more_and_may_say_more():
    talkative = replace(MOSS, talk=[line for n in range(60) for line in (("Wren", f"Is {n} far?"), (YOU, "No."))])
    small, large = (improvised(talkative, each).speech for each in (FITTED, LARGE))
    assert len(small.prompt.exchanges) < 20 < len(large.prompt.exchanges) == 60
    assert (small.enough, large.enough) == (4, 28)


@pytest.mark.parametrize(
    ("said", "card", "finished"),
    [([], "", True), (["A lantern?"], "", True), (["It will float."], "", False), (["It will float."], "Eel", True)],
)
def test_a_written_line_finishes_what_a_model_left_unfinished(said, card, finished):
    assert [line.text for line in improvised(MOSS, card=card).after(said)] == ["The river is high."] * finished
