"""Find a prepared model, or prepare it. Cheap to import: the work happens in a child process."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from agent.models import catalogue
from agent.models.catalogue import Model, ModelUnavailable
from agent.models.child import Child
from agent.models.hub_names import hub_name
from agent.models.libraries import loading_libraries

__all__ = [
    "ModelProgress",
    "ModelUnavailable",
    "OnProgress",
    "loading",
    "lookup",
    "models_folder",
    "prepare",
    "prepared",
]


@dataclass(frozen=True)
class ModelProgress:
    """Bytes done in one stage. A download starts again with a new total if its first source is refused."""

    title: str
    stage: Literal["downloading", "building"]
    done: int
    total: int


OnProgress = Callable[[ModelProgress], None]


def lookup(name: str) -> Model:
    """A model from the catalogue, or a language model by its name on the hub."""
    return named.model if (named := hub_name(name)) else catalogue.lookup(name)


def models_folder() -> Path:
    chosen = os.environ.get("SPARECHAIR_MODELS")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("sparechair") / "models"


def prepared(name: str) -> Path | None:
    """Whisper's folder, or any other model's .onnx or .gguf file, if it is ready. No network."""
    model = lookup(name)
    folder = models_folder() / model.name
    try:
        if not all((folder / file).is_file() for file in model.files):
            return None
    except OSError:  # An unreadable folder: preparing the model will name the cause.
        return None
    return folder if model.kind == "hearing" else folder / model.files[-1]


def prepare(name: str, on_progress: OnProgress | None = None) -> Path:
    """Block until the model is prepared, and return what `prepared` does. Raises `ModelUnavailable`.

    It prints nothing. An exception from `on_progress` abandons the work, as does our exit at any
    moment; the next call picks the download up where it stopped.
    """
    if path := prepared(name):
        return path
    title = lookup(name).title
    try:
        child = Child("agent.models.worker", {"name": name})
    except OSError as error:
        raise ModelUnavailable(f"Can't start a process to prepare {title} ({error}). Try again.") from error
    try:
        for message in child.messages():
            if "error" in message:
                raise ModelUnavailable(message["error"])
            if on_progress:
                on_progress(ModelProgress(**message))
        if path := prepared(name):
            return path
        raise ModelUnavailable(f"Preparing {title} stopped early ({child.last_words()}). Try again.")
    finally:
        child.stop()


@contextmanager
def loading(path: Path) -> Iterator[None]:
    """Raises `ModelUnavailable` for whatever goes wrong, since the runtimes' errors share no narrower base."""
    try:
        with loading_libraries():
            yield
    except ModelUnavailable:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())
        raise ModelUnavailable(f"{path} would not load ({cause}). Delete it to have it fetched again.") from error
