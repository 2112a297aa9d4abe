"""Which Whisper a game would hear with, and whether a GPU is going to waste."""

from collections.abc import Callable
from pathlib import Path

from agent.app.doctor.findings import Diagnosis
from agent.audio.stt import model_choice
from agent.audio.stt.whisper import Transcriber
from agent.models.catalogue import DEFAULT_HEARING
from agent.models.store import lookup
from agent.ui.terminal.screen import notice


def open_hearing(fetch: Callable[[str], Path], size: model_choice.Size) -> tuple[Transcriber, list[Diagnosis]]:
    from ctranslate2 import get_cuda_device_count

    has_gpu, fetched = get_cuda_device_count() > 0, list[str]()
    # A game doesn't try a GPU again once it has failed, so this is where mending it takes effect.
    known = model_choice.recall()
    if has_gpu:
        notice("Trying the GPU.")
    known.gpu = has_gpu and model_choice.gpu_works(fetch(DEFAULT_HEARING))
    known.remember()

    def noted(name: str) -> Path:
        fetched.append(name)
        return fetch(name)

    transcriber = model_choice.open_transcriber(noted, size, notice)
    return transcriber, described(fetched[-1], has_gpu=has_gpu, on_gpu=known.gpu and bool(model_choice.recall().gpu))


def described(model: str, *, has_gpu: bool, on_gpu: bool) -> list[Diagnosis]:
    """An idle GPU is no fault: the processor is enough."""
    where = "GPU" if on_gpu else "processor"
    findings = [
        Diagnosis("hearing", f"{lookup(model).title}, on the {where}. It is stored here, and needs no network.")
    ]
    if has_gpu and not on_gpu:
        fix = "To use it, install NVIDIA's cuBLAS and cuDNN 9 for CUDA 12, and run this check again."
        findings.append(Diagnosis("GPU", f"A trial failed, so it is left alone. {fix}"))
    return findings
