import asyncio
from types import SimpleNamespace

import gguf
import pytest

import prompts
from agent.app import models
from agent.llm import model_choice
from agent.llm.backend import Backend, choose_backend
from agent.llm.profiles import profile_of
from agent.models.catalogue import DEFAULT_LANGUAGE, SMALLER_LANGUAGE, lookup
from benchmarks.exchanges import digest


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    ready = set()
    monkeypatch.setenv("SPARECHAIR_MODELS", str(tmp_path))
    monkeypatch.setattr(models, "_SETTLED", 0)
    monkeypatch.setattr(models, "prepare", ready.add)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=16 * 10**9))
    for module in (models, model_choice.store):
        monkeypatch.setattr(module, "prepared", ready.__contains__)
    return ready


def game(fetched, *speeds):
    """Sits through one game, in which the model is timed at these speeds, and returns the model that played it."""
    backend, left = choose_backend("embedded", None), list(speeds)
    fetched.add(backend.model)

    async def choose():
        (tried := asyncio.Event()).set()
        llm = SimpleNamespace(backend=backend, reading_speed=lambda: asyncio.sleep(0, left.pop(0)))
        await models._reconsider(llm, tried)

    asyncio.run(choose())
    assert not left
    return backend.model


def test_one_good_trial_settles_it_and_the_smaller_is_never_fetched(fetched):
    assert [game(fetched, 5, 20), game(fetched)] == [DEFAULT_LANGUAGE] * 2
    assert fetched == {DEFAULT_LANGUAGE}


def test_a_slow_machine_gets_the_smaller_for_its_next_game_unless_one_is_named(fetched):
    assert [game(fetched, 8, 9, 7), game(fetched)] == [DEFAULT_LANGUAGE, SMALLER_LANGUAGE]
    named = choose_backend("embedded", DEFAULT_LANGUAGE)
    assert (named.model, named.is_default) == (DEFAULT_LANGUAGE, False)


def test_one_that_is_short_of_memory_starts_with_the_smaller(fetched, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=4 * 10**9))
    assert game(fetched, 200) == SMALLER_LANGUAGE
    assert fetched == {SMALLER_LANGUAGE}


@pytest.mark.parametrize(("speeds", "after"), [([35], DEFAULT_LANGUAGE), ([18] * 3, SMALLER_LANGUAGE)])
def test_whoever_has_only_the_smaller_plays_with_it_and_is_timed_by_it(fetched, speeds, after):
    fetched.add(SMALLER_LANGUAGE)
    assert [game(fetched, *speeds), game(fetched)] == [SMALLER_LANGUAGE, after]
    assert fetched == {SMALLER_LANGUAGE, after}


@pytest.mark.parametrize(
    ("backend", "context", "capable", "fitted"),
    [
        (Backend("embedded", SMALLER_LANGUAGE), 2048, False, False),
        (Backend("embedded", DEFAULT_LANGUAGE), 4096, False, True),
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
