"""Chooses Whisper's size by this machine's measured speed, and a GPU only once it has been seen to work."""

import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import psutil

from agent.audio.stt.whisper import Transcriber
from agent.models import store
from agent.models.catalogue import DEFAULT_HEARING, MEGABYTE
from agent.models.child import Child
from agent.models.findings import MachineFindings

Size = Literal["auto", "base", "small"]

LARGER_HEARING = "whisper-small.en"
# Small takes about three times as long as base, and a decode that fits in a command's pause has 0.13 seconds.
_QUICK_SECONDS = 0.045
# A second hearing with small keeps up with most talk if base is this quick, and wants this many bytes in all.
_QUICK_ENOUGH_SECONDS, _ENOUGH_MEMORY = 0.6, 5_000_000_000
_TRIALS = 3
_GPU_SECONDS = 120.0  # A driver may compile its kernels the first time.


class Findings(MachineFindings):
    file = "hearing.json"
    seconds: float | None = None  # base's trial decode on the processor
    gpu: bool | None = None  # None until it has been tried


def open_transcriber(
    fetch: Callable[[str], Path], size: Size = "auto", notice: Callable[[str], None] = lambda _: None
) -> Transcriber:
    """The best that is ready now. The GPU's trial and the larger download go on behind."""
    found = recall()
    larger = size == "small" or (size == "auto" and _suits_larger(found) and store.prepared(LARGER_HEARING))
    folder = fetch(LARGER_HEARING if larger else DEFAULT_HEARING)
    transcriber = _on_gpu(folder, found) if found.gpu else None
    if transcriber is None:
        if larger and size == "auto" and not _suits_larger(found):  # It suited only the GPU.
            folder, larger = fetch(DEFAULT_HEARING), False
        transcriber = Transcriber(folder)
        if found.seconds is None and not larger:
            found.seconds = min(transcriber.trial() for _ in range(_TRIALS))
            found.remember()
    threading.Thread(target=_look_ahead, args=(folder, found, size, notice), name="choosing", daemon=True).start()
    return transcriber


def second_model(size: Size) -> Path:
    """For the second hearing of a game's talk: the best that is ready now. Call it after `open_transcriber`."""
    larger = size == "small" or (size == "auto" and _allows_larger(recall()))
    return (store.prepared(LARGER_HEARING) if larger else None) or store.prepare(DEFAULT_HEARING)


def careful_model(fetch: Callable[[str], Path], notice: Callable[[str], None]) -> Path:
    """For a recording, which can wait for a download and a slow decode."""
    if psutil.virtual_memory().total >= _ENOUGH_MEMORY:
        try:
            return fetch(LARGER_HEARING)
        except store.ModelUnavailable as trouble:
            if not store.prepared(DEFAULT_HEARING):
                raise
            notice(f"{trouble} {store.lookup(DEFAULT_HEARING).title} stands in for it.")
    return fetch(DEFAULT_HEARING)


def gpu_works(folder: Path, module: str = "agent.audio.stt.gpu_trial", seconds: float = _GPU_SECONDS) -> bool:
    """Whether a decode succeeds in a child. A missing CUDA library can kill or hang the process that wants it."""
    try:
        child = Child(module, {"folder": str(folder)})
    except OSError:
        return False
    deadline = threading.Timer(seconds, child.stop)
    deadline.daemon = True
    deadline.start()
    try:
        return any(message.get("works") is True for message in child.messages())
    finally:
        deadline.cancel()
        child.stop()


def _suits_larger(found: Findings) -> bool:
    return bool(found.gpu) or (found.seconds is not None and found.seconds <= _QUICK_SECONDS)


def _allows_larger(found: Findings) -> bool:
    quick = found.seconds is not None and found.seconds <= _QUICK_ENOUGH_SECONDS
    return _suits_larger(found) or (quick and psutil.virtual_memory().total >= _ENOUGH_MEMORY)


def _on_gpu(folder: Path, found: Findings) -> Transcriber | None:
    # Drivers change. If this kills us, the next start finds the GPU untried, and leaves it to a child again.
    found.gpu = None
    found.remember()
    try:
        transcriber = Transcriber(folder, "cuda")
        transcriber.trial()
    except (store.ModelUnavailable, RuntimeError, ValueError):
        return None
    found.gpu = True
    found.remember()
    return transcriber


def _look_ahead(folder: Path, found: Findings, size: Size, notice: Callable[[str], None]) -> None:
    if found.gpu is None:
        found.gpu = gpu_works(folder)
        found.remember()
    if size == "auto" and _allows_larger(found) and not store.prepared(LARGER_HEARING):
        model = store.lookup(LARGER_HEARING)
        megabytes = model.download_size // MEGABYTE
        notice(f"This computer can run {model.title}, which hears better. I'm fetching it ({megabytes} MB) as we play.")
        with suppress(store.ModelUnavailable):  # The next start picks the download up.
            store.prepare(LARGER_HEARING)


def recall() -> Findings:
    return Findings.recall(f"{version('ctranslate2')} {DEFAULT_HEARING}")
