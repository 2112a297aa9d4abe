"""Brings the models up beside a game, which never waits for a download."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from agent.cli.counsel import start_judging
from agent.cli.loading import load_model
from agent.facilitating.session import Session
from agent.llm.backend import Backend
from agent.llm.health import Health
from agent.llm.improvising import Improviser
from agent.llm.keeping import keep_running
from agent.llm.mind import Mind
from agent.models.catalogue import DEFAULT_ENTAILMENT, DEFAULT_MEANING, MEGABYTE
from agent.models.store import ModelUnavailable, OnProgress, prepared
from agent.screens.screen import notice
from agent.understanding import meaning
from agent.understanding.spotting import Spotter

# How long a model may keep the table waiting for a sentence, in seconds. Silence is harder to bear than a still screen.
WAIT_ALOUD, WAIT_TYPED, WAIT_SCRIPTED = 4.5, 8.0, 30.0


def must_download(backend: Backend) -> bool:
    return backend.catalogued is not None and not prepared(backend.model or "")


def destination(backend: Backend | None) -> str:
    return backend.describe() if backend and backend.kind != "embedded" else ""


@asynccontextmanager
async def running_mind(
    backend: Backend | None, on_progress: OnProgress, *, wait: bool, on_settled: Callable[[], None] = lambda: None
) -> AsyncIterator[Mind | None]:
    if not backend:
        yield None
        return
    mind, downloading, tried = Mind(backend, Health(notice)), must_download(backend), asyncio.Event()
    if backend.kind != "embedded":
        notice(f"What is narrated here is sent to {backend.describe()}.")
    elif downloading and not wait and (model := backend.catalogued):
        size = f" ({model.download_size // MEGABYTE:,} MB)" if model.ready_made or model.publisher else ""
        notice(f"Fetching {model.title}{size}, once. Written lines stand in meanwhile.")

    def on_tried() -> None:
        if downloading and mind.ready and not tried.is_set():
            notice("The language model is ready.")
        tried.set()
        on_settled()

    # A script gives a server all the time that it needs to load its model.
    keeping = asyncio.create_task(keep_running(mind, on_progress, on_tried, warm_up=not wait))
    keeping.add_done_callback(lambda _: tried.set())
    try:
        if wait:
            await tried.wait()
        yield mind
    finally:
        keeping.cancel()
        [ending] = await asyncio.gather(keeping, return_exceptions=True)
        await mind.close()
        if isinstance(ending, Exception):
            raise ending


def improviser_for(mind: Mind | None, silence: float, covered: Callable[[], bool]) -> Improviser | None:
    if not mind:
        return None
    mind.health.patience = silence
    return Improviser(mind, silence, covered)


async def start_meaning(session: Session[Any]) -> None:
    """Loads the model of meaning, and lets the session spot moves with it and call for the judge when it wants one."""
    from agent.understanding.embedding import Embedder

    if session.game.has_claims:
        session.adjust(fetch_counsel=partial(start_judging, session))
    try:
        meaning.use(embedder := await load_model(DEFAULT_MEANING, Embedder))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I go by words alone, so name your moves and use the plain safety words.")
        return
    session.adjust(fetch_entailer=_start_entailer)
    if session.game.triggers:
        session.adjust(spot=Spotter(embedder, session.game.triggers).spot)


async def _start_entailer() -> None:
    from agent.understanding.entailment import Entailer

    try:
        meaning.use_entailer(await load_model(DEFAULT_ENTAILMENT, Entailer))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I may miss a roundabout mention of a topic to avoid.")
