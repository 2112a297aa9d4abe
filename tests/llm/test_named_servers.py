"""The ways of OpenAI, LM Studio and Ollama, each played by a mock on a port of its own."""

import asyncio
from types import SimpleNamespace

import pytest

from agent.app.models import running_llm
from agent.llm import supervisor
from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModelUnavailable
from tests.llm.test_language_model import PATIENCE, PROMPT, hear, with_mind
from tests.mock_llm import Reply

NO_NONE = "Unsupported value: 'reasoning_effort' does not support 'none' with this model. Supported values are: 'low'."
NO_ROOM = "Could not finish the message because max_tokens or model output limit was reached. Please try again."
LM_STUDIO = {
    "/api/v1/models": lambda loaded: {
        "models": [
            {"type": "embedding", "key": "bge", "loaded_instances": [{"id": "bge"}]},
            *(
                {"type": "llm", "key": it, "loaded_instances": [{"id": it}] * (it == loaded)}
                for it in ("huge", "small")
            ),
        ]
    },
    "/api/v0/models": lambda loaded: {
        "data": [
            {"type": "embeddings", "id": "bge", "state": "loaded"},
            *(
                {"type": "llm", "id": it, "state": "loaded" if it == loaded else "not-loaded"}
                for it in ("huge", "small")
            ),
        ]
    },
}


@pytest.fixture(autouse=True)
def mocked(server, monkeypatch):
    for name in ("_OPENAI_URL", "_LM_STUDIO_URL", "_OLLAMA_URL"):
        monkeypatch.setattr(f"agent.llm.backend.{name}", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    monkeypatch.setenv("SPARECHAIR_API_KEY", "ours")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def through(llm, use=hear, model=None):
    return with_mind(SimpleNamespace(url=llm), use, model)


def reasoner(efforts, thinks):
    """A model of OpenAI's that takes only these efforts, and spends that many tokens before it says a word."""

    def answer(request):
        if "max_tokens" in request:
            return Reply("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", status=400)
        if request.get("reasoning_effort", "low") not in efforts:
            return Reply(NO_NONE, status=400)
        return "Behold!" if request["max_completion_tokens"] > thinks else Reply(NO_ROOM, status=400)

    return answer


async def twice(llm):
    return await hear(llm) + await hear(llm)


@pytest.mark.parametrize(("efforts", "used"), [(["low"], "low"), (["none", "low"], "none")])
def test_a_model_that_must_reason_does_so_as_little_as_it_can_and_is_given_room(server, efforts, used):
    server.default = reasoner(efforts, thinks=200)
    assert through("openai", twice, "gpt-5") == ["Behold!"] * 2
    assert [request["reasoning_effort"] for request in server.requests] == ["none", "none", used, used]


def test_one_that_never_has_room_enough_costs_one_request_a_line(server):
    server.default = reasoner(["low"], thinks=10**6)

    async def use(llm):
        for _ in range(2):
            server.requests.clear()
            with pytest.raises(LanguageModelUnavailable, match="whole reply on reasoning"):
                await hear(llm)

    through("openai", use, "gpt-5")
    assert len(server.requests) == 1


def test_warming_gives_no_room_to_reason(server):
    server.default = reasoner(["low"], thinks=200)
    through("openai", lambda llm: llm.warm(PROMPT), "gpt-5")
    assert [request.get("max_completion_tokens") for request in server.requests] == [None, 1, 1]


@pytest.mark.parametrize(
    ("llm", "sent", "advice"), [("lmstudio", "Bearer ours", "Check SPARECHAIR_API_KEY"), ("ollama", None, "signin")]
)
def test_a_401_names_a_key_only_if_it_was_sent(server, llm, sent, advice):
    server.queue(Reply("Unauthorized", status=401))
    with pytest.raises(LanguageModelUnavailable, match=advice):
        through(llm)
    assert {headers.get("authorization") for headers in server.headers} == {sent}


@pytest.mark.parametrize(("path", "by_url"), [("/api/v1/models", False), ("/api/v0/models", True)])
def test_lm_studio_is_never_made_to_load_a_model_that_nobody_chose(server, path, by_url):
    server.models, server.owner = ["bge", "huge", "small"], "organization_owner"
    server.pages[path], llm = LM_STUDIO[path](loaded=None), server.url if by_url else "lmstudio"
    with pytest.raises(LanguageModelUnavailable, match=r"No model is loaded in .* --model"):
        through(llm)
    server.pages[path] = LM_STUDIO[path](loaded="small")
    through(llm)
    assert [request["model"] for request in server.requests] == ["small"]


def test_ollamas_default_is_no_cloud_or_embedding_model_whatever_its_name(server):
    models = [{"name": "mine", "remote_host": "elsewhere"}, {"name": "bge", "details": {"family": "bert"}}]
    server.models, server.pages["/api/tags"] = ["mine", "bge", "llama"], {"models": [*models, {"name": "llama"}]}
    through("ollama")
    assert [request["model"] for request in server.requests] == ["llama"]


def test_ollama_is_never_left_idle_for_long_enough_to_unload(server, monkeypatch):
    assert supervisor._IDLE < 300
    monkeypatch.setattr(supervisor, "_IDLE", 0.01)

    async def lull():
        async with asyncio.timeout(PATIENCE), running_llm(choose_backend("ollama", None), print, wait=False) as llm:
            while not (llm.ready and server.requests):
                await asyncio.sleep(0.001)
            await llm.warm(PROMPT)
            wanted = len(server.requests) + 3
            while len(server.requests) < wanted:
                await asyncio.sleep(0.001)

    asyncio.run(lull())
    assert (server.requests[-1]["max_tokens"], server.requests[-1]["messages"]) == (1, PROMPT.messages)
