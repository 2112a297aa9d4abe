"""One sitting with each real server, which is down at first."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import pytest
from pydantic import BaseModel

from agent.app.models import running_llm
from agent.llm import supervisor
from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModelUnavailable, Prompt
from agent.models.store import prepare
from tests.llm.real_servers import CONTEXT, free_port, llama_cpp, ollama
from tests.llm.test_embedded import QUESTION, hear

pytestmark = pytest.mark.real

STORY = Prompt("You tell stories.", "Tell a very long story about a dragon.", max_tokens=400, temperature=0)


class Answer(BaseModel):
    city: Literal["Paris", "Rome"]
    sure: bool


@pytest.mark.parametrize(("serve", "overflow"), [(ollama, "cut short"), (llama_cpp, "context size")])
def test_a_real_server(serve, overflow, tmp_path, monkeypatch):
    model, port, notices = prepare("smollm2-135m"), free_port(), []
    monkeypatch.setattr("agent.app.models.notice", notices.append)
    monkeypatch.setattr(supervisor, "_SERVER_PAUSES", (0.05,))

    async def use(llm):
        async with asyncio.timeout(120):
            while not llm.ready:
                await asyncio.sleep(0.01)
        assert ["Written lines stand in" in notice for notice in notices] == [False, True, False]

        story = llm.sentences(STORY, first_within=120, within=120)
        assert await anext(story)
        await story.aclose()
        assert "Paris" in await hear(llm, QUESTION)  # Its one slot is free again.

        assert isinstance(await llm.structured(QUESTION, Answer, within=120), Answer)
        assert not llm._client._refused

        pieces = [piece async for piece in llm._client.stream(replace(STORY, max_tokens=4))]
        assert (len(pieces) < 8, pieces[-1].finish_reason) == (True, "length")

        notices.clear()
        with suppress(LanguageModelUnavailable):
            await hear(llm, replace(QUESTION, user="Paris is nice. " * CONTEXT, max_tokens=2))
        assert overflow in notices[0]

    async def run():
        async with running_llm(choose_backend(f"http://127.0.0.1:{port}", None), print, wait=True) as llm:
            with serve(model, tmp_path, port):
                await use(llm)
            with pytest.raises(LanguageModelUnavailable, match="Can't reach"):
                await hear(llm, QUESTION)

    asyncio.run(run())
