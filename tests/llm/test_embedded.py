"""The real llama.cpp server, with a real model that we built."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace
from urllib.parse import urlsplit

import gguf
import httpx2
import numpy as np
import pytest

from agent.app.models import running_llm
from agent.llm.backend import Backend, choose_backend
from agent.llm.embedded import start_embedded
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable, Prompt

pytestmark = pytest.mark.real

BACKEND = choose_backend("embedded", "smollm2-135m")
QUESTION = Prompt("Answer in one sentence.", "What is the capital of France?", max_tokens=30, temperature=0)
STORY = Prompt("You are a boastful villain.", "Boast about your dragon.", max_tokens=40, seed=1, said="Ha! My dragon")
HOLDER = """
import asyncio, sys
from agent.llm.backend import choose_backend
from agent.llm.embedded import start_embedded
child, backend = asyncio.run(start_embedded(choose_backend("embedded", "smollm2-135m"), None))
try:
    print(backend.url, flush=True)
    sys.stdin.read()
except KeyboardInterrupt:
    pass
"""


async def hear(llm, prompt):
    return " ".join([sentence async for sentence in llm.sentences(prompt, first_within=120, within=120)])


def listening(url):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(url).hostname, urlsplit(url).port)) == 0


def test_the_built_model_answers_and_follows_its_seed_and_goes_on_from_its_own_words(capfd):
    async def run():
        llm = LanguageModel(BACKEND)
        try:
            await llm.start()
            assert "Paris" in await hear(llm, QUESTION)
            await llm.warm(STORY)
            return [await hear(llm, replace(STORY, seed=seed)) for seed in (1, 2, 1)]
        finally:
            await llm.close()

    first, other, again = asyncio.run(run())
    assert first == again != other
    assert not first.startswith("Ha")
    assert capfd.readouterr() == ("", "")


def test_the_real_server_gives_the_odds_of_a_yes_and_its_speed():
    async def run():
        llm = LanguageModel(BACKEND)
        try:
            await llm.start()
            asked = (Prompt("", f"Say {word}.", 1, exchanges=((f"Say {word}.", word),) * 3) for word in ("Yes", "No"))
            return [await llm.chance_of_yes(each, within=120) for each in asked], await llm.reading_speed()
        finally:
            await llm.close()

    (yes, no), speed = asyncio.run(run())
    assert 0 < no < 0.5 < yes < 1
    assert speed > 0


def test_the_server_is_private_and_keeps_three_prefixes_cached():
    child, backend = asyncio.run(start_embedded(BACKEND, None))
    try:
        with httpx2.Client(base_url=backend.url, trust_env=False, timeout=120) as http:

            def ask(role, words, key=backend.api_key):
                messages = [{"role": "system", "content": f"{role} speaks. " * 30}, {"role": "user", "content": words}]
                body = {"messages": messages, "max_tokens": 1}
                return http.post("chat/completions", json=body, headers={"Authorization": f"Bearer {key}"})

            assert urlsplit(backend.url).hostname == "127.0.0.1"
            assert ask("Nobody", "Hello.", key="wrong").status_code == 401
            timings = [ask(role, words).json()["timings"] for words in ("Go.", "Stop.") for role in ("He", "She", "It")]
    finally:
        child.stop()
    assert [timing["cache_n"] >= 90 for timing in timings] == [False] * 3 + [True] * 3
    assert not listening(backend.url)


def test_a_dead_server_is_reported_once_and_restarted(monkeypatch):
    notices = []
    monkeypatch.setattr("agent.app.models.notice", notices.append)

    async def run():
        async with running_llm(BACKEND, lambda _: None, wait=True) as llm:
            notices.clear()
            os.kill(llm._server.pid, signal.SIGTERM)
            async with asyncio.timeout(60):
                while llm.ready:
                    await asyncio.sleep(0.01)
            with pytest.raises(LanguageModelUnavailable, match="has stopped"):
                await hear(llm, QUESTION)
            async with asyncio.timeout(60):
                while not llm.ready:
                    await asyncio.sleep(0.01)
            return await hear(llm, QUESTION)

    assert "Paris" in asyncio.run(run())
    assert [notice.partition(" (")[0] for notice in notices] == [
        "The language model has stopped",
        "The language model is back.",
    ]


def test_a_damaged_model_is_named(tmp_path):
    path = tmp_path / "damaged.gguf"
    path.write_bytes(b"GGUF" + bytes(100))
    with pytest.raises(LanguageModelUnavailable, match=r"damaged\.gguf would not load"):
        asyncio.run(LanguageModel(choose_backend("embedded", str(path))).start())


@pytest.mark.parametrize("ending", ["kill", "ctrl-c"] if os.name == "posix" else ["kill"])
def test_the_server_goes_quietly_when_we_do(ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", HOLDER], text=True, start_new_session=True, **pipes) as holder:
        url = holder.stdout.readline().strip()
        assert listening(url)
        if ending == "kill":
            holder.kill()
        else:
            os.killpg(holder.pid, signal.SIGINT)
        assert holder.communicate(timeout=60) == ("", "")
    give_up = time.monotonic() + 60
    while listening(url) and time.monotonic() < give_up:
        time.sleep(0.05)
    assert not listening(url)


def test_an_adapter_changes_what_the_model_writes(tmp_path, monkeypatch):
    async def first():
        llm = LanguageModel(BACKEND)
        try:
            await llm.start()
            return await llm.first_sentence(QUESTION)
        finally:
            await llm.close()

    writer, rng = gguf.GGUFWriter(tmp_path / "adapter.gguf", "llama"), np.random.default_rng(1)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    for part, shape in (("a", (8, 576)), ("b", (576, 8))):
        writer.add_tensor(f"blk.20.attn_output.weight.lora_{part}", rng.normal(size=shape).astype(np.float16))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    assert "Paris" in (plain := asyncio.run(first()))
    monkeypatch.setattr(Backend, "catalogued", replace(BACKEND.catalogued, adapter=str(writer.path)))
    assert asyncio.run(first()) != plain
