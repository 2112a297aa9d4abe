import asyncio
from typing import Literal

import pytest
from pydantic import Field, create_model

from agent.llm.language_model import LanguageModelUnavailable
from tests.llm.test_language_model import PATIENCE, PROMPT, hear, with_mind
from tests.mock_llm import EMPTY, ERROR, HANG, Reply

Verdict = create_model("Verdict", verdict=(Literal["keep", "doubt"], ...), title=(str, Field("", pattern="^[a-z]*$")))
KEEP = '{"verdict": "keep"}'


async def ask(llm, within=PATIENCE, **how):
    return (await llm.structured(PROMPT, Verdict, within=within, **how)).verdict


def test_the_schema_is_strict_and_plain_and_the_reply_may_be_wrapped(server):
    wrapped = [
        {"verdict": "keep"},
        f"Certainly {{sir}}:\n```json\n{KEEP}\n```",
        f'<think>{{"verdict": "doubt"}}</think>{KEEP}',
        Reply(KEEP, hang=True),
    ]
    server.queue_structured(*wrapped)

    async def use(llm):
        return [await ask(llm) for _ in wrapped]

    assert with_mind(server, use) == ["keep"] * len(wrapped)
    assert server.requests[0]["response_format"]["json_schema"]["schema"] == {
        "type": "object",
        "properties": {"verdict": {"enum": ["keep", "doubt"], "type": "string"}, "title": {"type": "string"}},
        "required": ["verdict", "title"],
        "additionalProperties": False,
    }


def test_whatever_does_not_validate_is_a_failure(server):
    bad = ["Keep it.", {"verdict": "maybe"}, {"verdict": "keep", "title": "7"}, KEEP[:-1], {}, EMPTY, ERROR]
    server.queue_structured(*bad, Reply("on and " * 99, hang=True), HANG)

    async def use(llm):
        for _ in range(len(bad) + 1):
            with pytest.raises(LanguageModelUnavailable, match=r"not in the form|failed"):
                await ask(llm)
        with pytest.raises(LanguageModelUnavailable, match=r"within 0\.02 seconds"):
            await ask(llm, within=0.02)

    with_mind(server, use)


@pytest.mark.parametrize("refusal", [Reply("No such thing.", status=400), Reply("Bad grammar.", status=500)])
def test_a_refused_schema_is_asked_for_in_words(server, refusal):
    server.queue("Hello.", refusal, KEEP, KEEP)

    async def use(llm):
        return await hear(llm), await ask(llm), await ask(llm)

    assert with_mind(server, use) == (["Hello."], "keep", "keep")
    assert ["response_format" in request for request in server.requests] == [False, True, False, False]
    assert '"doubt"' in server.requests[-1]["messages"][-1]["content"]
    assert server.requests[-1]["reasoning_effort"] == "none"


def test_background_work_gives_way_to_a_reply_and_starts_again(server):
    server.queue_structured(HANG, KEEP)

    async def use(llm):
        asking = asyncio.create_task(ask(llm, background=True))
        await asyncio.to_thread(server.hanging.wait, PATIENCE)
        return await hear(llm), await asking

    assert with_mind(server, use) == (["The lights flicker."], "keep")
    assert ["response_format" in request for request in server.requests] == [True, False, True]


@pytest.mark.parametrize("background", [False, True])
def test_closing_ends_the_wait(server, background):
    server.queue(HANG)

    async def use(llm):
        asking = asyncio.create_task(ask(llm, background=background))
        await asyncio.to_thread(server.hanging.wait, PATIENCE)
        await llm.close()
        with pytest.raises(LanguageModelUnavailable):
            await asking

    with_mind(server, use)
