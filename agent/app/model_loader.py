"""Fetches a small model and loads it, away from the event loop."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from agent.models.store import loading, prepare
from agent.threads import in_daemon_thread

T = TypeVar("T")


async def load_model(name: str, load: Callable[[Path], T]) -> T:
    """Raises `ModelUnavailable`."""
    path = await in_daemon_thread(lambda: prepare(name))
    with loading(path):
        # An exit waits for this thread, since leaving it inside ONNX Runtime would abort the process.
        return await asyncio.to_thread(load, path)
