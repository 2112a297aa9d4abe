import asyncio
from types import SimpleNamespace

import gguf
import pytest

import prompts
from agent.app import models
from agent.llm import model_choice
from agent.llm.backend import Backend, choose_backend
from agent.llm.profiles import profile_of
from agent.models.catalogue import DEFAULT_LANGUAGE, LARGER_LANGUAGE, lookup
from benchmarks.exchanges import digest


@pytest.fixture
def game(monkeypatch, tmp_path):
    """Sits through one game's choosing, and returns the next game's model."""
    fetched = set()
    monkeypatch.setenv("SPARECHAIR_MODELS", str(tmp_path))
    monkeypatch.setattr(models, "_SETTLED", 0)
    monkeypatch.setattr(models, "prepare", fetched.add)
    for module in (models, model_choice.store):
        monkeypatch.setattr(module, "prepared", fetched.__contains__)

    def play(speed, gigabytes=16):
        async def choose():
            (tried := asyncio.Event()).set()
            await models._consider_larger(SimpleNamespace(reading_speed=lambda: asyncio.sleep(0, speed)), tried)

        monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gigabytes * 10**9))
        asyncio.run(choose())
        return choose_backend("embedded", None).model

    return play


def test_a_quick_machine_gets_the_larger_model_for_its_next_game_unless_one_is_named(game):
    assert [game(40), game(200), game(40)] == [DEFAULT_LANGUAGE, LARGER_LANGUAGE, LARGER_LANGUAGE]
    named = choose_backend("embedded", DEFAULT_LANGUAGE)
    assert (named.model, named.is_default) == (DEFAULT_LANGUAGE, False)


def test_one_that_is_short_of_memory_does_not(game):
    assert game(200, gigabytes=8) == DEFAULT_LANGUAGE


def test_a_slow_one_is_timed_only_three_times(game):
    assert {game(speed) for speed in (40, 41, 42, 43)} == {DEFAULT_LANGUAGE}
    assert model_choice.recall().speeds == [40, 41, 42]


@pytest.mark.parametrize(
    ("backend", "context", "capable", "fitted"),
    [
        (Backend("embedded", DEFAULT_LANGUAGE), 2048, False, True),
        (Backend("embedded", LARGER_LANGUAGE), 4096, False, False),
        (Backend("embedded", "owner/Big-14B-GGUF:Q4_0"), 8192, True, False),
        (Backend("ollama", "smollm2:135m", "http://127.0.0.1:11434/v1"), 2048, False, False),
        (Backend("ollama", "qwen3:30b-a3b", "http://127.0.0.1:11434/v1"), 4096, True, False),
        (Backend("openai", "gpt-4.1-mini", "https://api.openai.com/v1"), 16384, True, False),
    ],
)
def test_each_model_has_a_profile(backend, context, capable, fitted):
    profile = profile_of(backend)
    assert (profile.context, profile.capable, profile.fitted) == (context, capable, fitted)


def test_the_adapter_was_fitted_to_the_exchanges_as_they_are_worded_now():
    adapter = gguf.GGUFReader(f"{prompts.__path__[0]}/{lookup(DEFAULT_LANGUAGE).adapter}")
    assert adapter.get_field("general.description").contents() == digest(), "Run python -m benchmarks.adapter"
