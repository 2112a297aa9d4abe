"""Rules for every test: none touches the user's saves or browser, and in CI none may be skipped."""

import gc
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Generator
from pathlib import Path
from typing import TypeVar

import pytest

import agent  # noqa: F401  It switches off ONNX Runtime's telemetry, before any test can load it.
from agent.language import address, meaning
from agent.models.store import prepare
from agent.storage.settings import KEYS, variable
from tests.mock_llm import MockLLM

Report = TypeVar("Report", pytest.TestReport, pytest.CollectReport)

# Read once, so that a test that changes the environment can't lift the rule.
IN_CI = bool(os.environ.get("CI"))
ON_REQUEST = ("installing", "wine")  # markers of tests that run only if -m names them


def pytest_configure() -> None:
    # Without bytecode, each process that a test starts spends most of its time compiling the project again.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A shell's background job ignores Ctrl-C, and so would each process that a test interrupts.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    unasked = [name for name in ON_REQUEST if name not in config.option.markexpr]
    if left_out := {item for item in items if any(map(item.get_closest_marker, unasked))}:
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish() -> None:
    # Everything is imported by now, and the garbage collector need not keep looking through it.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Apart from pytest's own folders, all of which it lists whenever it makes another."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def sparechair_home(homes: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    home = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("SPARECHAIR_HOME", str(home))
    monkeypatch.setenv("BROWSER", "true" if os.name == "posix" else "cmd /c rem %s")  # so that no board opens
    for key in KEYS:
        monkeypatch.delenv(variable(key), raising=False)
    return home


@pytest.fixture(autouse=True)
def _no_model_of_meaning():
    """One that a test loaded must not be there for the next."""
    yield
    meaning.use(None)
    meaning.use_entailer(None)
    meaning.readers.clear()


@pytest.fixture(autouse=True)
def _usual_address_word():
    yield
    address.answer_to(address.ADDRESS_WORD)


@pytest.fixture(scope="session")
def embedder():
    from agent.language.embedding import Embedder

    return Embedder(prepare("minilm"))


@pytest.fixture(scope="session")
def readers():
    from agent.language.reader import Reader

    return {name: Reader(prepare("minilm-weights"), name) for name in ("play", "setup", "acts")}


@pytest.fixture
def with_readers(readers, with_meaning):
    """For real tests."""
    meaning.readers.update(readers)


@pytest.fixture(scope="session")
def transcriber():
    from agent.audio.stt.whisper import Transcriber

    return Transcriber(prepare("whisper-base.en"))


@pytest.fixture
def spoken():
    """Text as a player's speech, at 16 kHz, with a moment of silence on each side."""
    import numpy as np
    import onnxruntime
    import soxr

    from agent.audio.stt.detector import RATE
    from agent.audio.tts.synthesiser import Synthesiser

    # Piper draws noise for every line. Seeded, a test hears the same speech on each run.
    onnxruntime.set_seed(1)
    synthesiser = Synthesiser(prepare("voice-bryce"))
    return lambda text: np.pad(soxr.resample(synthesiser.speak(text), synthesiser.rate, RATE), RATE // 4)


@pytest.fixture
def with_meaning(embedder):
    """For real tests."""
    meaning.use(embedder)


def _forbid_skip(report: Report) -> Report:
    if not IN_CI:
        return report
    if hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI an xfail is a failure: {report.wasxfail}"
        del report.wasxfail  # with it, pytest leaves the failure out of its exit status
    elif report.skipped:
        reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {reason}"
    return report


# tryfirst makes these the outermost wrappers, which see a report after pytest has applied xfail to it.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report() -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    return _forbid_skip((yield))


@pytest.fixture
def server():
    with MockLLM() as server:
        yield server
