"""A native library that won't load is named with its cure, wherever it is met, and no model is blamed."""

import asyncio
import json
import sys
from types import SimpleNamespace

import pytest

from agent.app import error_reports
from agent.app.doctor import run_doctor
from agent.app.models import start_meaning
from agent.app.options import Options
from agent.audio.audio import Audio
from agent.audio.ears import Listeners
from agent.llm import server
from agent.models import libraries
from agent.models.store import ModelUnavailable, loading, lookup
from tests.audio.devices.fake_portaudio import Card, FakePortAudio
from tests.playing import Game

CURE = "Windows lacks msvcp140.dll, which is part of Microsoft's Visual C++ runtime. Install that from https://aka.ms/"
# As each fails on Windows: ctranslate2 loads its library through ctypes.
BY_CTYPES = """raise FileNotFoundError("Could not find module 'ctranslate2.dll' (or one of its dependencies).")"""
BY_IMPORT = """raise ImportError("DLL load failed while importing it: The specified module could not be found.")"""
BROKEN = {"ctranslate2": BY_CTYPES, "faster_whisper": "import ctranslate2", "piper": "import onnxruntime"}
BROKEN |= {"onnxruntime": BY_IMPORT, "xllamacpp": BY_IMPORT}


@pytest.fixture(autouse=True)
def _no_runtime(monkeypatch, tmp_path):
    for name, source in BROKEN.items():
        (tmp_path / f"{name}.py").write_text(source)
    for name in (*BROKEN, "agent.language.embedding"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(libraries, "_windows_lacks", lambda _name: True)
    FakePortAudio(monkeypatch, Card("Laptop"), Card("Laptop", "output"))


def test_a_game_goes_on_by_keyboard(tmp_path):
    notices = []
    Audio(notices.append).open(lambda _name: tmp_path, Listeners(print, print, print))
    [notice] = notices
    assert notice.startswith(CURE)
    assert notice.endswith("For now, type your lines and read mine.")


def test_a_typed_game_goes_on_by_words_alone(capsys):
    asyncio.run(start_meaning(Game().session))
    assert capsys.readouterr().err.startswith(CURE)


def test_the_doctor_blames_no_model(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("agent.app.doctor.sound.fetch", lambda name, redraw: tmp_path / lookup(name).name)
    assert not run_doctor(Options(json=True), sound=True)
    faults = [each for each in json.loads(capsys.readouterr().out)["sound"]["findings"] if each["fault"]]
    assert [(each["check"], each["fault"]) for each in faults] == [("voice", "library"), ("hearing", "library")]
    assert all(each["text"].startswith(CURE) and each["text"].endswith("start again.") for each in faults)


def test_the_language_models_process_tells_its_parent(monkeypatch):
    sent = {}
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    monkeypatch.setattr(server, "Parent", lambda niceness: SimpleNamespace(send=sent.update))
    server.main()
    assert sent["error"].startswith(CURE)


def test_anywhere_else_it_is_no_bug_to_report(monkeypatch, capsys, sparechair_home):
    monkeypatch.setattr(error_reports, "_reported", set())
    with pytest.raises(FileNotFoundError) as raised:
        import faster_whisper  # noqa: F401
    error_reports.report(raised.value)
    assert capsys.readouterr().err.startswith(CURE)
    assert list(sparechair_home.iterdir()) == []


def test_with_the_runtime_in_place_the_library_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(libraries, "_windows_lacks", lambda _name: False)
    words = r"^The library onnxruntime would not load \(DLL load failed.*\)\. Install Spare Chair again\.$"
    with pytest.raises(ModelUnavailable, match=words), loading(tmp_path):
        import onnxruntime  # noqa: F401


def test_a_missing_file_or_a_slip_in_our_own_imports_is_not_put_down_to_a_library(tmp_path):
    with pytest.raises(FileNotFoundError), libraries.loading_libraries():
        (tmp_path / "absent").read_bytes()
    with pytest.raises(ImportError), libraries.loading_libraries():
        from agent.models import absent  # noqa: F401
