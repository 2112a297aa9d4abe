"""Preparing models from a mock hub: through the child process where that matters, and otherwise in this one."""

import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from agent.llm.backend import choose_backend
from agent.models import catalogue
from agent.models.hub_names import hub_name
from agent.models.install import install
from agent.models.store import ModelProgress, ModelUnavailable, lookup, models_folder, prepare, prepared
from tests.models.mock_hub import MockHub

VOICE = lookup("voice-john")
CONFIG, ONNX = VOICE.files


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with MockHub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.005,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SPARECHAIR_MODELS", str(tmp_path / "models"))
        monkeypatch.delenv("HF_TOKEN", raising=False)
        monkeypatch.setattr("agent.models.hub._RETRY_PAUSES", (0,))
        monkeypatch.setattr("agent.models.install._RENAME_PAUSES", (0, 0))
        hub.waits = []
        monkeypatch.setattr("huggingface_hub.utils._http.time", SimpleNamespace(sleep=hub.waits.append, time=time.time))
        yield hub
        hub.flowing.set()
        hub.shutdown()


def ignore(_):
    pass


def interrupt(progress):
    if progress.done:
        raise KeyboardInterrupt


def stored_bytes():
    return sum(path.stat().st_size for path in models_folder().rglob("*") if path.is_file())


def test_the_catalogue_describes_every_model():
    for model in map(lookup, catalogue.names()):
        assert all([model.title, model.licence, model.download_size])
        assert model.kind in ("hearing", "language", "meaning", "speakers", "voice")
        assert bool(model.publisher) == bool(model.built_size)
    with pytest.raises(ModelUnavailable, match=r"no model called 'whisper'\. Choose from whisper-base.en, "):
        prepared("whisper")


def test_models_stay_put_when_saves_move(monkeypatch, tmp_path):
    monkeypatch.delenv("SPARECHAIR_MODELS", raising=False)
    before = models_folder()
    monkeypatch.setenv("SPARECHAIR_HOME", str(tmp_path))
    assert models_folder() == before


def test_preparing_is_silent_reports_progress_and_happens_once(hub, capfd):
    files, progress = hub.serve(VOICE.ready_made), []
    assert prepared(VOICE.name) is None
    path = prepare(VOICE.name, progress.append)
    assert (path.read_bytes(), path.with_suffix(".onnx.json").read_bytes()) == (files[ONNX], files[CONFIG])
    total = sum(map(len, files.values()))
    assert progress[-1] == ModelProgress(VOICE.title, "downloading", total, total)
    assert {name for _, name, _ in hub.requests} == set(files)  # No telemetry.
    assert capfd.readouterr() == ("", "")

    hub.requests.clear()
    assert prepare(VOICE.name) == prepared(VOICE.name) == path
    assert hub.requests == []


@pytest.mark.parametrize("name", ["whisper-base.en", "smollm2-1.7b"])
def test_ready_made_files_are_preferred(hub, name):
    model = lookup(name)
    files = hub.serve(model.ready_made)
    hub.serve(model.publisher)
    install(name, ignore)
    assert [name for name, _ in hub.downloads()] == list(files)
    weights = prepared(name) / "model.bin" if model.kind == "hearing" else prepared(name)
    assert weights.read_bytes() == files[model.ready_made.files[-1]]


def test_a_model_is_fetched_by_its_hub_name_and_then_needs_no_network(hub):
    files = hub.serve(catalogue.HubFiles("owner/repo", "", ("README.md", "m-Q8_0.gguf", "m-Q4_K_M.gguf"), 0))
    for name, file in [("owner/repo", "m-Q4_K_M.gguf"), ("hf.co/owner/repo/m-Q8_0.gguf", "m-Q8_0.gguf")]:
        backend = choose_backend("embedded", name)
        assert backend.catalogued
        install(backend.model, ignore)
        hub.requests.clear()
        assert (prepare(backend.model).read_bytes(), hub.requests) == (files[file], [])
    with pytest.raises(ModelUnavailable, match=r"owner/typo: the hub doesn't serve it\. Check the name"):
        install("owner/typo", ignore)


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        ("o/r:q4_k", ["m-IQ4_K.gguf", "m-Q4_K_M.gguf", "model.q4_k.gguf"], "model.q4_k.gguf"),
        ("o/r", ["mmproj-Q8_0.gguf", "m-f16.gguf"], "m-f16.gguf"),
        ("o/r", ["m-Q4_K_M-00001-of-00002.gguf", "m-Q4_0.gguf"], "m-Q4_0.gguf"),
        ("o/r", ["m-Q4_K_M-00001-of-00002.gguf", "m-Q4_K_M-00002-of-00002.gguf"], "comes in parts"),
        ("o/r", ["model.safetensors"], "has no GGUF file"),
        ("o/r:Q2_K", ["m-Q8_0.gguf"], "as o/r:FILE, from m-Q8_0.gguf"),
    ],
)
def test_the_right_file_is_chosen_from_a_repository(name, files, expected):
    if expected in files:
        assert hub_name(name).choose(lambda _: files) == expected
    else:
        with pytest.raises(ModelUnavailable, match=expected):
            hub_name(name).choose(lambda _: files)


def test_files_from_several_folders_end_up_side_by_side(hub):
    files = hub.serve(lookup("minilm").ready_made)
    install("minilm", ignore)
    assert prepared("minilm").read_bytes() == files["onnx/model_quantized.onnx"]
    assert prepared("minilm").with_name("tokenizer.json").read_bytes() == files["tokenizer.json"]


def test_a_refused_model_is_built_and_a_failed_build_keeps_only_its_downloads(hub, monkeypatch):
    model = lookup("smollm2-1.7b")
    hub.serve(model.publisher)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**12))
    outcomes = iter([KeyboardInterrupt, None])

    def build(model, files, result, on_fraction):
        (result / model.files[-1]).write_bytes(b"built")
        if failure := next(outcomes):
            raise failure

    monkeypatch.setattr("agent.models.install._build", build)
    with pytest.raises(KeyboardInterrupt):
        install(model.name, ignore)
    assert prepared(model.name) is None

    hub.requests.clear()
    progress = []
    install(model.name, progress.append)
    assert hub.downloads() == []
    assert (progress[-1].stage, progress[-1].done) == ("building", progress[-1].total)
    assert prepared(model.name).read_bytes() == b"built"
    assert stored_bytes() < 1000  # The publisher's weights have gone.


def test_a_hub_in_trouble_does_not_start_the_larger_download(hub):
    hub.serve(lookup("smollm2-1.7b").publisher)
    hub.refusal = 503
    with pytest.raises(ModelUnavailable, match=r"answered 503\. Try again later"):
        install("smollm2-1.7b", ignore)
    assert hub.downloads() == []


@pytest.mark.parametrize("trouble", [429, 500, 503, None])
def test_a_passing_trouble_at_any_step_costs_only_a_wait(hub, trouble):
    files = hub.serve(catalogue.HubFiles("owner/repo", "", ("m-Q8_0.gguf",), 0))
    hub.troubles = dict.fromkeys([1, 3, 4, 6], trouble)  # the listing, the description twice, and the download
    install("owner/repo", ignore)
    assert (prepared("owner/repo").read_bytes(), len(hub.requests)) == (files["m-Q8_0.gguf"], 7)
    assert not trouble or min(hub.waits) >= 7  # as long as the hub asked for


def test_being_offline_is_told_without_a_wait(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(ModelUnavailable, match="Check your connection"):
        install(VOICE.name, ignore)
    assert hub.waits == []


@pytest.mark.parametrize("held", ["result", ONNX])
@pytest.mark.parametrize("refusals", [2, 3])
def test_an_antivirus_is_waited_for_and_never_costs_the_download(hub, monkeypatch, held, refusals):
    files, left = hub.serve(VOICE.ready_made, {CONFIG: b"{}"}), iter(range(refusals, 0, -1))

    def rename(old, new):
        if old.name.endswith(held) and next(left, 0):
            raise PermissionError(13, "Access is denied")
        os.rename(old, new)  # noqa: PTH104

    monkeypatch.setattr(Path, "rename", rename)
    monkeypatch.setattr(Path, "replace", rename)
    if refusals == 3:
        with pytest.raises(ModelUnavailable, match=r"antivirus.* The download is kept"):
            install(VOICE.name, ignore)
    install(VOICE.name, ignore)
    assert {name: prepared(VOICE.name).with_name(name).read_bytes() for name in files} == files
    assert hub.downloads() == [(CONFIG, None), (ONNX, None)]


def test_a_refusal_with_no_other_source_names_the_file_and_the_fix(hub):
    with pytest.raises(ModelUnavailable, match=rf"{CONFIG} answered 403\. Set HF_ENDPOINT"):
        install(VOICE.name, ignore)


def test_offline_mode_is_honoured(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ModelUnavailable, match="HF_HUB_OFFLINE forbids"):
        prepare(VOICE.name)
    assert hub.requests == []


def test_a_dropped_connection_resumes(hub):
    files = hub.serve(VOICE.ready_made)
    hub.cut_after = 50_000
    install(VOICE.name, ignore)
    assert prepared(VOICE.name).read_bytes() == files[ONNX]
    assert hub.downloads()[-3:] == [(ONNX, None), (ONNX, "bytes=50000-"), (ONNX, "bytes=100000-")]


def test_a_download_that_gets_nowhere_gives_up(hub):
    hub.serve(VOICE.ready_made)
    hub.cut_after, hub.honours_range = 1000, False
    with pytest.raises(ModelUnavailable, match="Check your connection"):
        install(VOICE.name, ignore)


@pytest.mark.parametrize("change", ["the hub ignores Range", "the file changes"])
def test_a_partial_file_is_not_spliced_to_the_wrong_bytes(hub, change):
    files = hub.serve(VOICE.ready_made)
    hub.cut_after = 1000
    with pytest.raises(KeyboardInterrupt):
        install(VOICE.name, interrupt)
    hub.cut_after = None
    if change == "the file changes":
        files = hub.serve(VOICE.ready_made, {CONFIG: b"new" * 5000})
    else:
        hub.honours_range = False
    install(VOICE.name, ignore)
    assert prepared(VOICE.name).with_name(CONFIG).read_bytes() == files[CONFIG]


def test_a_damaged_download_is_deleted(hub):
    hub.serve(VOICE.ready_made)
    hub.damages = True
    with pytest.raises(ModelUnavailable, match="arrived damaged"):
        install(VOICE.name, ignore)
    assert stored_bytes() < 1000


def test_a_model_that_lost_a_file_is_prepared_again(hub):
    hub.serve(VOICE.ready_made)
    install(VOICE.name, ignore)
    prepared(VOICE.name).with_name(CONFIG).unlink()
    assert prepared(VOICE.name) is None
    install(VOICE.name, ignore)
    assert prepared(VOICE.name)


def test_room_for_the_download_and_the_build_is_checked_first(hub, monkeypatch):
    hub.serve(lookup("smollm2-1.7b").publisher)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=500_000_000))
    with pytest.raises(ModelUnavailable, match=r"needs 1,0\d\d MB .* has 500 MB free"):
        install("smollm2-1.7b", ignore)
    assert hub.downloads() == []


def test_an_unusable_folder_is_named(hub):
    models_folder().write_text("a file")
    with pytest.raises(ModelUnavailable, match=r"Can't write .* SPARECHAIR_MODELS"):
        install(VOICE.name, ignore)


def test_two_at_once_download_once(hub):
    hub.serve(VOICE.ready_made)
    with ThreadPoolExecutor() as pool:
        list(pool.map(install, [VOICE.name] * 2, [ignore] * 2))
    assert hub.downloads() == [(CONFIG, None), (ONNX, None)]


def test_killing_us_ends_the_download_and_the_next_one_resumes(hub):
    files = hub.serve(VOICE.ready_made)
    hub.cut_after = 100_000
    hub.flowing.clear()
    code = f"from agent.models.store import prepare; prepare({VOICE.name!r})"
    with subprocess.Popen([sys.executable, "-c", code]) as process:
        give_up = time.monotonic() + 60
        while stored_bytes() < 1000 and time.monotonic() < give_up:
            time.sleep(0.01)
        process.kill()
    # The stalled worker holds this lock for as long as it lives.
    with FileLock(models_folder() / ".work" / f"{VOICE.name}.lock", timeout=60):
        assert prepared(VOICE.name) is None

    hub.cut_after = None
    hub.flowing.set()
    install(VOICE.name, ignore)
    assert hub.downloads()[1][1].startswith("bytes=")
    assert prepared(VOICE.name).with_name(CONFIG).read_bytes() == files[CONFIG]


def test_a_token_is_trimmed_and_a_broken_one_is_never_shown(hub, monkeypatch):
    hub.serve(VOICE.ready_made)
    monkeypatch.setenv("HF_TOKEN", "hf_secret\nmore")
    with pytest.raises(ModelUnavailable, match="HF_TOKEN holds") as raised:
        install(VOICE.name, ignore)
    assert "secret" not in str(raised.value)
    monkeypatch.setenv("HF_TOKEN", "hf_secret\r\n")
    install(VOICE.name, ignore)
    assert prepared(VOICE.name)
