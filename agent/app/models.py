"""Brings the models up beside a game, which never waits for a download."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from agent.app.model_loader import load_model
from agent.language import meaning
from agent.language.move_spotter import Spotter
from agent.llm.backend import Backend
from agent.llm.health import Health
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.llm.supervisor import keep_running
from agent.models.catalogue import DEFAULT_ENTAILMENT, DEFAULT_MEANING, MEGABYTE
from agent.models.store import ModelUnavailable, OnProgress, prepared
from agent.session.session import Session
from agent.ui.terminal.screen import notice

# How long a model may keep the table waiting for a sentence, in seconds. Silence is harder to bear than a still screen.
WAIT_ALOUD, WAIT_TYPED, WAIT_SCRIPTED = 4.5, 8.0, 30.0


def must_download(backend: Backend) -> bool:
    return backend.catalogued is not None and not prepared(backend.model or "")


def destination(backend: Backend | None) -> str:
    return backend.describe() if backend and backend.kind != "embedded" else ""


@asynccontextmanager
async def running_llm(
    backend: Backend | None, on_progress: OnProgress, *, wait: bool, on_settled: Callable[[], None] = lambda: None
) -> AsyncIterator[LanguageModel | None]:
    if not backend:
        yield None
        return
    llm, downloading, tried = LanguageModel(backend, Health(notice)), must_download(backend), asyncio.Event()
    if backend.kind != "embedded":
        notice(f"What is narrated here is sent to {backend.describe()}.")
    elif downloading and not wait and (model := backend.catalogued):
        size = f" ({model.download_size // MEGABYTE:,} MB)" if model.ready_made or model.publisher else ""
        notice(f"Fetching {model.title}{size}, once. Written lines stand in meanwhile.")

    def on_tried() -> None:
        if downloading and llm.ready and not tried.is_set():
            notice("The language model is ready.")
        tried.set()
        on_settled()

    # A script gives a server all the time that it needs to load its model.
    keeping = asyncio.create_task(keep_running(llm, on_progress, on_tried, warm_up=not wait))
    keeping.add_done_callback(lambda _: tried.set())
    try:
        if wait:
            await tried.wait()
        yield llm
    finally:
        keeping.cancel()
        [ending] = await asyncio.gather(keeping, return_exceptions=True)
        await llm.close()
        if isinstance(ending, Exception):
            raise ending


def improviser_for(llm: LanguageModel | None, silence: float, covered: Callable[[], bool]) -> Improviser | None:
    if not llm:
        return None
    llm.health.timeout = silence
    return Improviser(llm, silence, covered)


async def start_meaning(session: Session[Any]) -> None:
    """Loads the model of meaning, and lets the session spot moves with it."""
    from agent.language.embedding import Embedder

    try:
        meaning.use(embedder := await load_model(DEFAULT_MEANING, Embedder))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I go by words alone, so name your moves and use the plain safety words.")
        return
    session.adjust(fetch_entailer=_start_entailer)
    if session.game.triggers:
        session.adjust(spot=Spotter(embedder, session.game.triggers).spot)


async def _start_entailer() -> None:
    from agent.language.entailment import Entailer

    try:
        meaning.use_entailer(await load_model(DEFAULT_ENTAILMENT, Entailer))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I may miss a roundabout mention of a topic to avoid.")
