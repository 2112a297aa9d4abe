"""A speaker from neither game gets memory, quoting, topics and a guard from its description alone."""

from dataclasses import replace

from agent.games.shared.npc_speech import YOU, Speaker, Style, cached_prompt, improvise, led_to_detail
from agent.llm.guard import Guard
from agent.session.history import History
from agent.session.transaction import PublicTransaction, Setting
from rules.hearts import RULES

SCRIPT = {"opening": ["Well, at least"], "written": ["The river is high."]}
MOSS = Speaker(
    "Moss",
    Style(sentence=30, temperature=0.5, conversation=200, line=100),
    "You are {me}, who keeps the ferry.{avoid}",
    {"me": "Moss"},
    avoid=("spiders",),
    present=("Moss", "Wren"),
    players=("Wren",),
    talk=[("Wren", "A spider bit me."), (YOU, "Mind the step.")],
    memories=["Wren owes you a lantern.", "Wren cannot swim."],
    to="Wren",
    words='I dropped my "lantern".',
)


def improvised(speaker):
    tx = PublicTransaction(History(RULES, []), Setting(0, SCRIPT), None, "")
    beat = led_to_detail(speaker, tx.beat("opening", "written", speaker.name))
    improvise(tx, speaker, "Answer.", [beat], " One sentence.", Guard(speaker.name))
    return tx.reply[0]


def test_the_prompt_is_the_cached_one_and_then_what_is_new():
    cached, prompt = cached_prompt(replace(MOSS, words="")), improvised(MOSS).prompt
    assert prompt.system == cached.system == "You are Moss, who keeps the ferry. Never mention spiders."
    assert cached.user == 'You: "Mind the step."'
    new = ["Wren owes you a lantern.", "", "Now, Wren: \"I dropped my 'lantern'.\"", "Answer."]
    assert prompt.user.splitlines() == [cached.user, *new]


def test_words_on_an_avoided_topic_are_not_passed_on():
    improvisation = improvised(replace(MOSS, words="My spider has a lantern."))
    assert improvisation.prompt.user == 'You: "Mind the step."\nAnswer.'
    assert improvisation.guard.detail == ""


def test_the_opening_leads_to_the_detail_and_the_guard_knows_the_table():
    improvisation = improvised(replace(MOSS, words="I dropped my lantern."))
    assert improvisation.beats[0].opening.text == "Well, at least your"
    sentences = ("Your lantern floats.", "Wren dives after it.", "A spider has it now.")
    assert [improvisation.guard.fault(sentence) for sentence in sentences] == [None, "player", "avoided"]
