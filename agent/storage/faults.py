"""Writes down where a bug happened, and nothing of the game."""

import platform
import traceback
from collections.abc import Iterator
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from agent.storage.owner_only import make_folder
from agent.storage.saves import home

_LARGEST = 200_000  # bytes, after which the log starts again


def trace(error: BaseException) -> str:
    """Without any exception's message, which may quote talk, a hand or a key."""
    return "".join(
        f"{''.join(traceback.format_tb(each.__traceback__))}{type(each).__module__}.{type(each).__qualname__}\n"
        for each in _causes(error, set())
    )


def write_down(error: BaseException) -> Path | None:
    """None if there is nowhere to write."""
    try:
        release = version("sparechair")
    except PackageNotFoundError:
        release = "unknown"
    system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    try:
        path = home() / "faults.log"
        make_folder(path.parent)
        full = path.exists() and path.stat().st_size > _LARGEST
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Spare Chair {release}, {system}\n{trace(error)}\n")
    except (OSError, RuntimeError):  # The second is for a user with no home folder.
        return None
    return path


def _causes(error: BaseException | None, seen: set[int]) -> Iterator[BaseException]:
    """The earliest first."""
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    for cause in (error.__cause__ or error.__context__, *getattr(error, "exceptions", ())):
        yield from _causes(cause, seen)
    yield error
