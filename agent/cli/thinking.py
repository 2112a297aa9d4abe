"""Brings the models up beside a game, which never waits for a download."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from agent.cli.counsel import start_judging
from agent.facilitating.session import Session
from agent.llm.backend import Backend, MindUnavailable
from agent.llm.mind import Mind
from agent.llm.threads import in_daemon_thread
from agent.models.catalogue import DEFAULT_MEANING, MEGABYTE
from agent.models.store import ModelUnavailable, OnProgress, prepare, prepared
from agent.screens.screen import notice
from agent.understanding.spotting import Spotter


def must_download(backend: Backend) -> bool:
    return backend.catalogued is not None and not prepared(backend.catalogued.name)


def destination(backend: Backend | None) -> str:
    return backend.describe() if backend and backend.kind != "embedded" else ""


@asynccontextmanager
async def running_mind(
    backend: Backend | None, on_progress: OnProgress, *, wait: bool, on_settled: Callable[[], None] = lambda: None
) -> AsyncIterator[Mind | None]:
    if not backend:
        yield None
        return
    mind, downloading = Mind(backend), must_download(backend)
    if backend.kind != "embedded":
        notice(f"What is narrated here is sent to {backend.describe()}.")
    elif downloading and not wait and (model := backend.catalogued):
        notice(
            f"Fetching {model.title} ({model.download_size // MEGABYTE:,} MB), once. Written lines stand in meanwhile."
        )

    async def start() -> None:
        try:
            await mind.start(on_progress)
            if downloading:
                notice("The language model is ready.")
        except MindUnavailable as trouble:
            notice(f"{trouble} Written lines stand in for the language model.")
        on_settled()

    starting = asyncio.create_task(start())
    try:
        if wait:
            await starting
        yield mind
    finally:
        starting.cancel()
        await asyncio.gather(starting, return_exceptions=True)
        await mind.close()


async def start_spotting(session: Session[Any]) -> None:
    """Lets the session offer the moves that it spots in narration."""
    if session.game.has_claims:
        await start_judging(session)
    if not session.game.triggers:
        return
    try:
        model = await in_daemon_thread(lambda: prepare(DEFAULT_MEANING))
        # An exit waits for this thread, since leaving it inside ONNX Runtime would abort the process.
        session.adjust(spot=(await asyncio.to_thread(Spotter, model, session.game.triggers)).spot)
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I won't spot moves in narration, so name them.")
