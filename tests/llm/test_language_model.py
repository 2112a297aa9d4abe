import asyncio
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable, Prompt
from agent.models import store
from tests.mock_llm import EMPTY, ERROR, HANG, MockLLM, Reply

PROMPT = Prompt("You are a villain.", "I draw.", max_tokens=40, seed=7)
PATIENCE = 30


def with_mind(server, use, model=None):
    async def run():
        llm = LanguageModel(choose_backend(server.url, model))
        try:
            await llm.start()
            return await use(llm)
        finally:
            await llm.close()

    return asyncio.run(run())


async def hear(llm, prompt=PROMPT, first_within=PATIENCE, within=PATIENCE):
    return [sentence async for sentence in llm.sentences(prompt, first_within=first_within, within=within)]


def test_a_reply_comes_as_sentences_from_the_first_chat_model_listed(server):
    server.models = ["text-embedding", "big:120b-cloud", "first", "second"]
    server.queue("<think>Be grand.</think>\n\nBehold! My dragon wakes")
    assert with_mind(server, lambda llm: hear(llm, replace(PROMPT, said="I"))) == ["Behold!", "My dragon wakes"]
    [request] = server.requests
    assert (request["model"], request["max_tokens"], request["seed"]) == ("first", 40, 7)
    assert [message["role"] for message in request["messages"]] == ["system", "user"]


@pytest.mark.parametrize("finish_reason", ["length", None])
def test_a_fragment_is_dropped_when_the_reply_is_cut(server, finish_reason):
    server.queue(Reply("Behold! My dragon", finish_reason))
    assert with_mind(server, hear) == ["Behold!"]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [(replace(PROMPT, max_tokens=3), ["Behold!"]), (replace(PROMPT, stop=("Mira:",)), ["Behold!", "My dragon wakes"])],
)
def test_limits_hold_when_the_server_ignores_them(server, prompt, expected):
    server.queue(Reply("Behold! My dragon wakes Mira: Oh no. Help.", hang=True))
    assert with_mind(server, lambda llm: hear(llm, prompt)) == expected


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (EMPTY, "no whole sentence"),
        (Reply("<think>On and on.", "length"), "whole reply on reasoning"),
        (ERROR, "The mock server failed"),
        (Reply("Bad key sk-123", status=401), "Check SPARECHAIR_API_KEY"),
        (Reply([7]), "not OpenAI's protocol"),
    ],
)
def test_a_failure_is_named_and_not_retried(server, reply, cause):
    server.queue(reply)

    async def use(llm):
        with pytest.raises(LanguageModelUnavailable, match=cause):
            await hear(llm)
        return await hear(llm)

    assert with_mind(server, use) == ["The lights flicker."]
    assert len(server.requests) == 2


def test_the_first_sentence_has_a_deadline(server):
    server.queue(Reply("Words but no sentence", hang=True))
    with pytest.raises(LanguageModelUnavailable, match=r"didn't answer within 0\.05 seconds"):
        with_mind(server, lambda llm: hear(llm, first_within=0.05))


def test_the_whole_reply_has_a_deadline(server):
    server.queue(Reply("Behold! My", hang=True))
    with pytest.raises(LanguageModelUnavailable, match=r"within 0\.2 seconds"):
        with_mind(server, lambda llm: hear(llm, within=0.2))


@pytest.mark.parametrize("how", ["close", "cancel", "close the mind"])
def test_a_sentence_arrives_early_and_giving_up_hangs_up(server, how):
    server.queue(Reply("Behold! My", hang=True))

    async def use(llm):
        sentences = llm.sentences(PROMPT, first_within=PATIENCE, within=PATIENCE * 2)
        assert await anext(sentences) == "Behold!"
        if how == "close":
            await sentences.aclose()
        elif how == "cancel":
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(anext(sentences), 0.01)
        else:
            await llm.close()
            with pytest.raises(LanguageModelUnavailable, match="closed"):
                await anext(sentences)
        return await asyncio.to_thread(server.hung_up.wait, PATIENCE)

    assert with_mind(server, use)


def test_refused_settings_are_changed_once_and_remembered(server):
    server.queue(
        Reply("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", status=400),
        Reply("invalid think value", status=400),
        Reply("'temperature' does not support 0.8", status=400),
    )

    async def use(llm):
        return await hear(llm) + await hear(llm)

    assert with_mind(server, use) == ["The lights flicker."] * 2
    first, *_, last = server.requests
    assert len(server.requests) == 5
    assert first.keys() - last.keys() == {"max_tokens", "reasoning_effort", "temperature"}
    assert last["max_completion_tokens"] == 40


@pytest.mark.parametrize("reply", [Reply("", "length", reasoning="Hm."), Reply("<think>Hm.", "length")])
def test_a_model_that_reasons_anyway_gets_the_other_switch_and_more_room(server, reply):
    server.queue(reply, Reply("Behold!", reasoning="Not for the table."))

    async def use(llm):
        with pytest.raises(LanguageModelUnavailable, match="reasoning"):
            await hear(llm)
        return await hear(llm)

    assert with_mind(server, use) == ["Behold!"]
    first, second = server.requests
    assert (first["reasoning_effort"], "chat_template_kwargs" in first) == ("none", False)
    assert (second["chat_template_kwargs"], second["max_tokens"] > 1000) == ({"enable_thinking": False}, True)


def test_a_prompt_that_was_cut_short_is_mentioned_once(server):
    server.queue(*[Reply("Behold!", prompt_tokens=tokens) for tokens in (1000, 12, 512, 512)])

    async def use(llm):
        notices, counts = [], []
        llm.health.tell = notices.append
        for _ in range(4):
            await hear(llm, replace(PROMPT, user="word " * 1000))
            counts.append(sum("cut short" in notice for notice in notices))
        return counts

    assert with_mind(server, use) == [0, 0, 1, 1]


def test_an_unrelated_refusal_changes_no_setting(server):
    server.queue(*[Reply("The prompt is too long.", status=400)] * 3)

    async def use(llm):
        with pytest.raises(LanguageModelUnavailable, match="too long"):
            await hear(llm)
        await hear(llm)

    with_mind(server, use)
    assert server.requests[-1] == server.requests[0]


@pytest.mark.parametrize(("key", "sent"), [("", None), ("ours", "Bearer ours")])
def test_nothing_meant_for_openai_reaches_another_server(server, monkeypatch, key, sent):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Account: private\nAuthorization: private")
    monkeypatch.setenv("SPARECHAIR_API_KEY", key)
    with_mind(server, hear)
    assert [headers.get("authorization") for headers in server.headers] == [sent, sent]
    assert "private" not in str(server.headers)


def test_a_local_server_is_not_reached_through_a_proxy(server, monkeypatch):
    with MockLLM() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        with_mind(server, hear)
    assert (len(proxy.headers), len(server.headers)) == (0, 2)


def test_warming_asks_for_one_token_and_never_raises(server):
    server.queue(ERROR)
    with_mind(server, lambda llm: llm.warm(PROMPT))
    assert [request["max_tokens"] for request in server.requests] == [1]


def test_warming_gives_way_to_a_reply_and_then_resumes(server):
    server.queue(HANG)

    async def use(llm):
        warming = asyncio.create_task(llm.warm(PROMPT))
        await asyncio.to_thread(server.hanging.wait, PATIENCE)
        await hear(llm)
        await warming

    with_mind(server, use)
    assert [request["max_tokens"] for request in server.requests] == [1, 40, 1]


def test_a_server_without_models_says_so(server):
    server.models = []
    with pytest.raises(LanguageModelUnavailable, match="name one with --model"):
        with_mind(server, hear)
    assert with_mind(server, hear, model="unlisted") == ["The lights flicker."]


def test_a_server_that_has_gone_says_so():
    with MockLLM() as server:
        llm = LanguageModel(choose_backend(server.url, None))
    with pytest.raises(LanguageModelUnavailable, match="Can't reach the server at"):
        asyncio.run(llm.start())
    assert not llm.ready
    with pytest.raises(LanguageModelUnavailable, match="not ready"):
        asyncio.run(hear(llm))


def test_cancelling_the_start_abandons_the_download(monkeypatch):
    abandoned = threading.Event()

    def endless_download(name, on_progress):
        try:
            while not abandoned.wait(0.005):
                on_progress(store.ModelProgress(name, "downloading", 1, 2))
        finally:
            abandoned.set()

    async def run():
        progress = asyncio.Queue()
        starting = asyncio.create_task(LanguageModel(choose_backend("embedded", None)).start(progress.put_nowait))
        assert (await progress.get()).stage == "downloading"
        starting.cancel()
        with pytest.raises(asyncio.CancelledError):
            await starting
        return await asyncio.to_thread(abandoned.wait, PATIENCE)

    monkeypatch.setattr(store, "prepare", endless_download)
    assert asyncio.run(run())


@pytest.mark.parametrize(("model", "asked"), [("gpt-4.1-mini", False), ("gpt-5.1", True)])
def test_openai_is_asked_not_to_reason_only_where_it_takes_the_request(server, monkeypatch, model, asked):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    monkeypatch.setattr("agent.llm.backend._OPENAI_URL", server.url)
    server.queue("Behold!")
    assert with_mind(SimpleNamespace(url="openai"), hear, model) == ["Behold!"]
    assert ["reasoning_effort" in request for request in server.requests] == [asked]
