"""What each model has scored on this computer, so that it sits each exam once."""

import json
from contextlib import suppress
from pathlib import Path

from agent.llm.backend import Backend
from agent.storage.owner_only import make_folder
from agent.storage.saves import home


def grades_path() -> Path:
    return home() / "grades.json"


def recalled(backend: Backend, file: Path, exam: str = "") -> float | None:
    """Its share of right answers."""
    share = _grades(file).get(_key(backend, exam)) if backend.model else None  # A server's model may have been changed.
    return share if isinstance(share, float) else None


def remember(backend: Backend, file: Path, share: float, exam: str = "") -> None:
    with suppress(OSError):  # Then it is tried again next time.
        make_folder(file.parent)
        file.write_text(json.dumps(_grades(file) | {_key(backend, exam): share}, indent=1), encoding="utf-8")


def _key(backend: Backend, exam: str) -> str:
    return f"{backend.describe()} {backend.model} {exam}".rstrip()


def _grades(file: Path) -> dict[str, object]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}
