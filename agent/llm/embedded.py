"""Start the embedded server, preparing its model first if need be."""

import asyncio
import secrets
import threading
from dataclasses import replace
from pathlib import Path

import prompts
from agent.llm.backend import Backend, LanguageModelUnavailable
from agent.llm.profiles import profile_of
from agent.models import store
from agent.models.child import Child
from agent.threads import in_daemon_thread


async def start_embedded(backend: Backend, on_progress: store.OnProgress | None) -> tuple[Child, Backend]:
    """The running server's process, and `backend` with that server's address and key."""
    assert backend.model
    path = await _prepare(backend.model, on_progress) if backend.catalogued else Path(backend.model)
    key, model = secrets.token_urlsafe(32), backend.catalogued
    request = {"model": str(path), "key": key, "context": profile_of(backend).context}
    if model and model.adapter:
        request["adapter"] = str(Path(prompts.__file__).parent / model.adapter)
    try:
        child = Child("agent.llm.server", request | {"template": model.chat_template if model else ""})
    except OSError as error:
        raise LanguageModelUnavailable(f"Can't start a process for the language model ({error}).") from error
    try:
        listening = await in_daemon_thread(lambda: next(child.messages(), None))
        if listening is None:
            cause = await in_daemon_thread(child.last_words)
            raise LanguageModelUnavailable(
                f"The language model {path} would not load ({cause}). If it is damaged, delete it."
            )
        if "error" in listening:
            raise LanguageModelUnavailable(listening["error"])
    except BaseException:
        child.stop()
        raise
    return child, replace(backend, url=f"{listening['address']}/v1", api_key=key)


async def _prepare(name: str, on_progress: store.OnProgress | None) -> Path:
    loop, abandoned = asyncio.get_running_loop(), threading.Event()

    def relay(progress: store.ModelProgress) -> None:
        if abandoned.is_set():
            raise store.ModelUnavailable("Nobody is waiting for it.")  # This ends the download.
        if on_progress:
            loop.call_soon_threadsafe(on_progress, progress)

    try:
        return await in_daemon_thread(lambda: store.prepare(name, relay))
    except store.ModelUnavailable as error:
        raise LanguageModelUnavailable(str(error)) from error
    finally:
        abandoned.set()
