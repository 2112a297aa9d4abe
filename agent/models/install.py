"""Turn a catalogue entry into a prepared folder, so that stopping at any moment breaks nothing.

Everything happens under `.work/NAME`, behind a lock. The last step renames the finished folder into place.
"""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from agent.models import hub
from agent.models.catalogue import MEGABYTE, HubFiles, Model, ModelUnavailable
from agent.models.hub_names import hub_name
from agent.models.store import ModelProgress, OnProgress, lookup, models_folder, prepared

_ELSEWHERE = "or set SPARECHAIR_MODELS to another folder"
# On Windows nothing can be renamed while an antivirus is reading it, which it does as soon as a file is new.
_RENAME_PAUSES = (0.1, 0.4, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0)  # seconds


def install(name: str, report: OnProgress) -> None:
    model, root = lookup(name), models_folder()
    work = root / ".work" / model.name
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(work.parent / f"{model.name}.lock"):
            if not prepared(name):  # Another process may have done it while we waited.
                finished, result = work / "finished", work / "result"
                if not (finished.exists() and all((result / file).is_file() for file in model.files)):
                    finished.unlink(missing_ok=True)
                    _assemble(_with_source(name), work / "downloads", result, report)
                    _flush(result)
                    finished.touch()
                shutil.rmtree(root / model.name, ignore_errors=True)  # A copy that has lost a file.
                _rename(result, root / model.name)
            shutil.rmtree(work, ignore_errors=True)
    except hub.HubError as error:
        unknown = isinstance(error, hub.Refused) and hub_name(name)
        cause = "the hub doesn't serve it. Check the name, and set HF_TOKEN if it is gated." if unknown else str(error)
        raise ModelUnavailable(f"Can't download {model.title}: {cause}") from error
    except OSError as error:
        cause = error.strerror or str(error)
        raise ModelUnavailable(f"Can't write {model.title} to {root} ({cause}). Mend that, {_ELSEWHERE}.") from error


def _with_source(name: str) -> Model:
    if not (named := hub_name(name)):
        return lookup(name)
    return replace(named.model, ready_made=HubFiles(named.repo, "", (named.choose(hub.list_files),), 0))


def _assemble(model: Model, downloads: Path, result: Path, report: OnProgress) -> None:
    downloads.mkdir(parents=True, exist_ok=True)
    _empty(result)
    if model.ready_made:
        try:
            files = _fetch(model, model.ready_made, downloads, 0, report)
        except hub.Refused:
            if not model.publisher:
                raise
        else:
            # Only the largest is moved, and last, so that until the result is whole no download has gone.
            *smaller, largest = sorted(files, key=lambda name: files[name].stat().st_size)
            for name in smaller:
                shutil.copyfile(files[name], result / name)
            _rename(files[largest], result / (model.files[-1] if model.kind == "language" else largest))
            return
    assert model.publisher
    files = _fetch(model, model.publisher, downloads, model.built_size, report)
    total = sum(path.stat().st_size for name, path in files.items() if name.endswith(".safetensors"))

    def on_fraction(fraction: float) -> None:
        report(ModelProgress(model.title, "building", round(fraction * total), total))

    on_fraction(0)
    _build(model, files, result, on_fraction)
    on_fraction(1)


def _fetch(model: Model, source: HubFiles, folder: Path, spare: int, report: OnProgress) -> dict[str, Path]:
    files = hub.describe(source)
    total = sum(file.size for file in files)
    needed = total - sum(file.bytes_in(folder) for file in files) + spare
    if (free := shutil.disk_usage(folder).free) < needed:
        raise ModelUnavailable(
            f"{model.title} needs {needed // MEGABYTE + 1:,} MB in {models_folder()}, which has "
            f"{free // MEGABYTE:,} MB free. Make room, {_ELSEWHERE}."
        )
    paths, finished = {}, 0

    def on_bytes(count: int) -> None:
        report(ModelProgress(model.title, "downloading", finished + count, total))

    for file in files:
        on_bytes(file.bytes_in(folder))
        paths[file.name] = hub.download(file, folder, on_bytes)
        finished += file.size
    return paths


def _build(model: Model, files: dict[str, Path], result: Path, on_fraction: Callable[[float], None]) -> None:
    if model.kind == "hearing":
        from agent.models.build_whisper import build_whisper

        build_whisper(files, result, on_fraction)
    else:
        from agent.models.build_gguf import build_gguf

        build_gguf(files, result / model.files[-1], model.quantisation, on_fraction)


def _flush(result: Path) -> None:
    """Or a power cut could leave the new name on empty files."""
    for path in result.iterdir():
        with suppress(PermissionError), path.open("rb+") as file:  # An antivirus has it, for longer than a flush takes.
            os.fsync(file.fileno())


def _rename(old: Path, new: Path) -> None:
    for pause in (0.0, *_RENAME_PAUSES):
        time.sleep(pause)
        with suppress(PermissionError):
            old.replace(new)
            return
    raise ModelUnavailable(
        f"Can't rename {old}: another program, such as an antivirus, may have it open. The download is kept. Try again."
    )


def _empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
