import subprocess
import sys

import pytest

from agent.llm.backend import choose_backend
from agent.llm.model_choice import default_model
from agent.models.catalogue import lookup


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    monkeypatch.setenv("SPARECHAIR_API_KEY", "for-a-url")


def test_off_is_no_backend():
    assert choose_backend("off", "anything") is None


@pytest.mark.parametrize(
    ("llm", "key", "description"),
    [
        ("embedded", None, f"{lookup(default_model()).title} on this computer"),
        ("ollama", None, "Ollama on this computer"),
        ("LMStudio", "for-a-url", "LM Studio on this computer"),
        ("openai", "for-openai", "gpt-4.1-mini through OpenAI's servers, over the internet"),
        ("https://example.com/v1", "for-a-url", "the server at example.com"),
    ],
)
def test_each_backend_gets_only_its_own_key_and_says_where_words_go(llm, key, description):
    backend = choose_backend(llm, None)
    assert (backend.api_key, backend.describe()) == (key, description)
    assert "for-" not in repr(backend)


def test_a_cloud_model_is_not_said_to_be_on_this_computer():
    assert choose_backend("ollama", "gpt-oss:120b-cloud").describe().endswith("Ollama's cloud, over the internet")


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_a_url_is_taken_in_its_usual_forms(ending):
    assert choose_backend(f"http://localhost:8080{ending}", None).url == "http://localhost:8080/v1"


@pytest.mark.parametrize(
    ("host", "nearby"),
    [("localhost", True), ("[::1]", True), ("192.168.1.5", True), ("den.local", True), ("example.com", False)],
)
def test_nearby_servers_are_told_apart(host, nearby):
    assert choose_backend(f"http://{host}:8080", None).nearby is nearby


@pytest.mark.parametrize(
    "llm", ["", "olama", "localhost:8080", "ftp://host", "http://", "http://host:port", "http://["]
)
def test_a_bad_llm_lists_the_choices(llm):
    with pytest.raises(ValueError, match="embedded, off, openai, ollama, lmstudio or a URL"):
        choose_backend(llm, None)


@pytest.mark.parametrize("url", ["http://me:secret@localhost/v1", "me:secret@localhost", "http://localhost?key=secret"])
def test_a_key_in_the_url_is_refused_and_not_repeated(url):
    with pytest.raises(ValueError, match="SPARECHAIR_API_KEY") as error:
        choose_backend(url, None)
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("key", ["", "two\nlines"])
def test_openai_needs_a_usable_key(monkeypatch, key):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with pytest.raises(ValueError, match="OPENAI_API_KEY"):
        choose_backend("openai", None)


def test_the_embedded_model_is_a_catalogue_name_or_a_gguf_file(tmp_path):
    path = tmp_path / "mine.gguf"
    with pytest.raises(ValueError, match=r"is not smollm2-1\.7b, smollm3-3b, qwen3-4b, "):
        choose_backend("embedded", "whisper-base.en")
    with pytest.raises(ValueError, match="can't read"):
        choose_backend("embedded", str(path))
    path.write_bytes(b"<html>")
    with pytest.raises(ValueError, match="not a GGUF file"):
        choose_backend("embedded", str(path))
    path.write_bytes(b"GGUF")
    assert choose_backend("embedded", str(path)).describe() == "mine.gguf on this computer"


def test_a_path_is_not_taken_for_a_hub_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blobs").mkdir()
    (tmp_path / "blobs" / "sha256-1f").write_bytes(b"GGUF")
    assert choose_backend("embedded", "blobs/sha256-1f").catalogued is None
    with pytest.raises(ValueError, match="can't read"):
        choose_backend("embedded", "blobs/small/typo.gguf")
    assert choose_backend("embedded", "owner/repo:q4_0").describe() == "owner/repo:Q4_0 on this computer"
    assert choose_backend("ollama", "owner/repo").catalogued is None


def test_importing_loads_no_heavy_library():
    code = "import sys, agent.llm.language_model, agent.llm.backend, agent.models.store; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"openai", "httpx2", "huggingface_hub", "numpy", "xllamacpp"} & set(loaded)
