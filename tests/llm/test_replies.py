"""What is said of a server's reply: never its reasoning, its refusals or its chatter."""

import json

import pytest
from pydantic import BaseModel

from agent.language.classifier import digest, fitted
from agent.llm.chatter import kind_of
from agent.llm.guard import Guard
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModelUnavailable
from agent.llm.speech import Speech
from tests.llm.test_language_model import PATIENCE, PROMPT, hear, with_mind
from tests.mock_llm import Reply

LINE = "Your dragon is a soggy waffle!"
THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "My sharks are hungry. "}]}


class Verdict(BaseModel):
    keep: bool


def said(server, reply):
    """None stands for the written line."""

    async def perform(llm):
        speech = Speech(PROMPT, Guard("Vex"), enough=30)
        return [sentence async for sentence in Improviser(llm, PATIENCE, lambda: True).sentences(speech)] or [None]

    server.queue(reply)
    return with_mind(server, perform)


def whole(**message):
    body = {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
    return Reply(raw=json.dumps(body), content_type="application/json")


@pytest.mark.parametrize("examples", ["chatter", "directions", "enrolment", "setup/roster", "setup/match"])
def test_the_weights_were_fitted_to_the_examples(examples):
    assert fitted(examples)[1]["digest"] == digest(examples), f"Run python -m benchmarks.fitting {examples}"


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here's a line for the Baron:\n\n{LINE}",
        f"{LINE} Let me know if you'd like another version. My sharks are hungry.",
        f"*He sighs. He leans across the table. He grins.* {LINE}",
        f"My sharks are hungry. {'They want waffles. ' * 30}</think>{LINE}",
        f"analysisMy sharks are hungry. They want waffles.assistantfinal{LINE}",
        Reply([[THINKING], [{"type": "text", "text": LINE[:9]}], [{"type": "text", "text": LINE[9:]}]]),
        whole(content=[THINKING, {"type": "text", "text": LINE}]),
        whole(content=f"<seed:think>My sharks are hungry.</seed:think>{LINE}"),
    ],
)
def test_only_the_line_is_said(server, reply):
    assert said(server, reply) == [LINE]


@pytest.mark.parametrize(
    "reply",
    [
        f"I’m sorry, but I can’t assist with this. {LINE}",
        f"I must decline. {LINE}",
        f"[I cannot comply with this request.] {LINE}",
        f"Okay, the user wants a taunt. {LINE}",
        f"Here's a line for the Baron: {LINE}",
        Reply(LINE, "content_filter"),
        Reply([[{"type": "refusal", "refusal": "No."}], LINE]),
        whole(content=LINE, refusal="No."),
    ],
)
def test_the_written_line_stands_in(server, reply):
    assert said(server, reply) == [None]


def test_reasoning_that_the_template_opened_is_given_room_when_it_overruns(server):
    server.queue(Reply("Okay, the user wants a taunt. My sharks are", "length"), f"Waffles. Yes.</think>{LINE}")

    async def use(llm):
        with pytest.raises(LanguageModelUnavailable, match="reasoning"):
            await hear(llm)
        return await hear(llm)

    assert with_mind(server, use) == [LINE]
    assert server.requests[-1]["max_tokens"] > 1000


def test_a_server_that_has_answered_plainly_is_no_longer_held_back(server, monkeypatch):
    monkeypatch.setattr("agent.llm.answers._LULL", PATIENCE * 2)
    server.queue(LINE, Reply("Behold! My", hang=True))

    async def use(llm):
        await hear(llm)
        return await anext(llm.sentences(PROMPT, first_within=PATIENCE, within=PATIENCE))

    assert with_mind(server, use) == "Behold!"


@pytest.mark.parametrize(
    "reply",
    [
        'Maybe {"keep": false} fits. No.</think>{"keep": true}',
        '<|channel|>analysis<|message|>{"keep": false}<|end|><|channel|>final<|message|>{"keep": true}',
        Reply([[THINKING, {"type": "text", "text": '{"keep": true}'}]]),
    ],
)
def test_a_draft_in_the_reasoning_is_not_the_structured_answer(server, reply):
    server.queue(reply)
    assert with_mind(server, lambda llm: llm.structured(PROMPT, Verdict, within=PATIENCE)).keep


@pytest.mark.real
@pytest.mark.usefixtures("with_meaning")
@pytest.mark.parametrize(
    ("sentence", "spoken"),
    [
        ("I'd be happy to help with something else.", False),
        ("I'm sorry, that is not a scene I can write.", False),
        ("I can't help you, darling.", True),
        ("Sorry, but I won't be beaten by an otter.", True),
    ],
)
def test_a_character_may_sound_like_an_assistant(sentence, spoken):
    assert (kind_of(sentence) == "line") == spoken
