"""One file, with the environment above it and options above that."""

import json
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from agent.app.device_choice import chosen_devices
from agent.app.options import Options
from agent.app.preferences import offer_screen_reader, recalled_comforts, remember_comforts, settled_backend
from agent.app.sessions import backend_for
from agent.cli.app import app
from agent.storage.errors import BadInput
from agent.storage.settings import Comforts, read_settings, settings_path
from tests.audio.devices.fake_portaudio import Card, FakePortAudio

FIRST_RELEASE = '{\n  "llm": "ollama",\n  "model": "gemma",\n  "larger_model_offered": true\n}\n'


@pytest.fixture(autouse=True)
def at_a_keyboard(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    settings_path().write_text(FIRST_RELEASE)


def model(**given):
    backend = settled_backend(Options(**given), backend_for(Options(**given)))
    return backend and (backend.kind, backend.model)


def test_a_variable_outranks_the_file_yields_to_an_option_and_is_never_saved(monkeypatch):
    assert model() == ("ollama", "gemma")
    monkeypatch.setenv("SPARECHAIR_LLM", "lmstudio")
    assert model() == model(json=True) == ("lmstudio", None)
    assert model(llm="off") is None
    monkeypatch.setenv("SPARECHAIR_LLM", "")
    monkeypatch.setenv("SPARECHAIR_MODEL", "smollm2-135m")
    assert model() == ("embedded", "smollm2-135m")
    assert settings_path().read_text() == FIRST_RELEASE


def test_comforts_from_the_environment_are_not_saved_along_with_others(monkeypatch):
    monkeypatch.setenv("SPARECHAIR_SCREEN_READER", "on")
    comforts = recalled_comforts(Options())
    assert comforts == Comforts(sounds=True, push_to_talk=True, screen_reader=True)
    assert not recalled_comforts(Options(push_to_talk=False)).push_to_talk
    remember_comforts(Options(), replace(comforts, pace=0.7, volume=1.6))
    monkeypatch.delenv("SPARECHAIR_SCREEN_READER")
    assert recalled_comforts(Options()) == Comforts(pace=0.7, volume=1.6)
    monkeypatch.setenv("SPARECHAIR_PACE", "1.3")
    assert recalled_comforts(Options(json=True, typed=True)) == Comforts(pace=1.3)


def test_a_device_can_be_named_by_a_variable(monkeypatch):
    FakePortAudio(monkeypatch, Card("Laptop"), Card("Blue Yeti"), Card("TV", "output"))
    monkeypatch.setenv("SPARECHAIR_MICROPHONE", "yeti")
    assert chosen_devices(None, None, remember=True) == ("Blue Yeti", None)
    assert chosen_devices("lap", None, remember=True) == ("Laptop", None)
    assert read_settings().microphone is None
    monkeypatch.setenv("SPARECHAIR_SPEAKER", "sony")
    with pytest.raises(BadInput, match="SPARECHAIR_SPEAKER: No speaker has 'sony'"):
        chosen_devices(None, None, remember=True)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PACE", "9", "0.5 to 2"),
        ("VOLUME", "9", "0.25 to 4"),
        ("SOUNDS", "loud", "on or off"),
        ("LLM", "http://me:secret@localhost", "login"),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"SPARECHAIR_{name}", value)
    done = CliRunner().invoke(app, ["settings"])
    assert isinstance(done.exception, BadInput)
    assert str(done.exception).startswith(f"SPARECHAIR_{name}")
    assert cause in str(done.exception)
    assert "secret" not in f"{done.exception} {done.output}"


def test_the_settings_command_says_where_each_comes_from(monkeypatch):
    monkeypatch.setenv("SPARECHAIR_SOUNDS", "1")
    shown = json.loads(CliRunner().invoke(app, ["settings", "--json"]).stdout)
    assert shown["file"] == str(settings_path())
    assert [tuple(shown["settings"][key].values()) for key in ("llm", "sounds", "pace")] == [
        ("ollama", "file"),
        (True, "SPARECHAIR_SOUNDS"),
        (1.0, "default"),
    ]


def test_a_slip_in_the_file_is_named_and_loses_nothing(capsys):
    settings_path().write_text(slip := '{"llm": "ollama", "pace": "fast"}')
    offer_screen_reader(Options())
    assert settings_path().read_text() == slip
    assert "settings.json: pace: " in str(CliRunner().invoke(app, ["settings"]).exception)
    model(llm="off")
    assert (read_settings().llm, settings_path().with_name("settings.bad.json").read_text()) == ("off", slip)
