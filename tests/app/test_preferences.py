import sys
from types import SimpleNamespace

import pytest

from agent.app.options import Options
from agent.app.preferences import settled_backend
from agent.app.sessions import backend_for
from agent.storage.settings import settings_path

DEFAULT = backend_for(Options())


@pytest.fixture
def play(monkeypatch):
    """Starts a game, as a person unless told otherwise, and gives its back end and the notices."""
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setenv("SPARECHAIR_API_KEY", "secret")

    def played(piped=False, **chosen):
        notices, options = [], Options(**chosen)
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: not piped))
        monkeypatch.setattr("agent.app.preferences.notice", notices.append)
        return settled_backend(options, backend_for(options)), notices

    return played


@pytest.mark.parametrize(
    "chosen",
    [{"llm": "openai"}, {"llm": "off"}, {"llm": "http://localhost:1/#secret", "model": "m"}, {"model": "owner/repo"}],
)
def test_a_choice_is_remembered_and_announced_until_embedded_goes_back(play, chosen):
    first, [kept] = play(**chosen)
    assert "--llm embedded" in kept
    assert "secret" not in settings_path().read_text()
    assert play(**chosen) == (first, [])
    again, [announced] = play()
    assert (again, "as last time" in announced) == (first, True)
    assert first is None or first.describe() in announced
    assert play(llm="embedded")[0] == DEFAULT
    assert play() == (DEFAULT, [])


@pytest.mark.parametrize("script", [{"piped": True}, {"json": True}])
def test_a_script_neither_leaves_a_choice_nor_takes_one(play, script):
    play(llm="ollama", **script)
    assert not settings_path().exists()
    play(llm="ollama")
    assert play(**script) == (DEFAULT, [])


def test_a_model_alone_means_the_embedded_server_whatever_was_remembered(play):
    play(llm="openai")
    assert play(model="smollm2-135m")[0].kind == "embedded"


def test_a_url_that_may_hold_a_key_is_not_saved(play):
    assert "not remembered" in play(llm="http://localhost:1/0123456789abcdef0123456789/v1")[1][0]
    assert not settings_path().exists()


def test_what_can_no_longer_be_used_gives_way_to_the_default(play, monkeypatch):
    play(llm="openai")
    monkeypatch.delenv("OPENAI_API_KEY")
    backend, [why] = play()
    assert (backend, "OPENAI_API_KEY" in why) == (DEFAULT, True)
    settings_path().write_text("{")
    backend, [why] = play()
    assert (backend, "can't be read" in why) == (DEFAULT, True)
    settings_path().unlink()
    settings_path().mkdir()
    assert "can't be saved" in play(llm="off")[1][0]
