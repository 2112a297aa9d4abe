"""Brings the models up beside a game, which never waits for a download."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from agent.games.api import is_setting_up
from agent.games.extras import OnDemand, OnMeaning
from agent.language import meaning
from agent.llm import model_choice
from agent.llm.backend import Backend, LanguageModelUnavailable
from agent.llm.health import Health
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.llm.supervisor import keep_running
from agent.models.catalogue import (
    DEFAULT_ENTAILMENT,
    DEFAULT_MEANING,
    DEFAULT_READER,
    MEGABYTE,
    lookup,
)
from agent.models.libraries import loading_libraries
from agent.models.store import ModelUnavailable, OnProgress, loading, prepare, prepared
from agent.session.session import Session
from agent.threads import in_daemon_thread
from agent.ui.terminal.screen import notice

# How long a model may keep the table waiting for a sentence, in seconds. Silence is harder to bear than a still screen.
WAIT_ALOUD, WAIT_TYPED, WAIT_SCRIPTED = 4.5, 8.0, 30.0
_SETTLED = 60.0  # seconds, after which the other models have loaded
T = TypeVar("T")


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
    choosing = asyncio.create_task(_reconsider(llm, tried)) if backend.is_default and not wait else None
    try:
        if wait:
            await tried.wait()
        yield llm
    finally:
        if choosing:
            choosing.cancel()
        keeping.cancel()
        [ending] = await asyncio.gather(keeping, return_exceptions=True)
        await llm.close()
        if isinstance(ending, Exception):
            raise ending


async def _reconsider(llm: LanguageModel, tried: asyncio.Event) -> None:
    """Times the model, and if the other would suit this machine better, fetches it for later games."""
    await tried.wait()
    found = model_choice.recall()
    with suppress(LanguageModelUnavailable, ModelUnavailable):  # The next game picks it up.
        while not found.is_settled:
            await asyncio.sleep(_SETTLED)
            found.add(str(llm.backend.model), await llm.reading_speed())
        if not prepared((model := lookup(found.suited)).name):
            size = f"{model.download_size // MEGABYTE:,} MB"
            notice(f"{model.title} suits this computer. I'm fetching it ({size}) as we play, for your next game.")
            await in_daemon_thread(lambda: prepare(model.name))


def improviser_for(llm: LanguageModel | None, silence: float, covered: Callable[[], bool]) -> Improviser | None:
    if not llm:
        return None
    llm.health.timeout = silence
    return Improviser(llm, silence, covered)


async def start_meaning(session: Session[Any]) -> None:
    """Loads the model of meaning, and builds on it whatever the game wants."""
    try:
        with loading_libraries():
            from agent.language.embedding import Embedder
        meaning.use(embedder := await load_model(DEFAULT_MEANING, Embedder))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I go by words alone, so name your moves and use the plain safety words.")
        return
    session.adjust(fetch_entailer=_start_entailer)
    built = {key: each.build(embedder) for key, each in session.game.models().items() if isinstance(each, OnMeaning)}
    session.adjust(models={**session.setting.models, **built})
    await _start_readers(session)


async def _start_readers(session: Session[Any]) -> None:
    try:
        with loading_libraries():
            from agent.language.reader import Reader
        for name in ("setup", "play", "acts") if is_setting_up(session.state) else ("play", "acts", "setup"):
            meaning.readers[name] = await load_model(DEFAULT_READER, partial(Reader, reader=name))
    except ModelUnavailable as trouble:
        notice(f'{trouble} Until then I know only the plain phrases: ask "what can I do?" to hear them.')


def allow_fetching(session: Session[Any]) -> None:
    """Lets the game call for each of its own models when it wants it."""
    wanted = {key: each for key, each in session.game.models().items() if isinstance(each, OnDemand)}
    session.adjust(fetchers={key: partial(_fetch, session, key, each) for key, each in wanted.items()})


async def _fetch(session: Session[Any], key: str, wanted: OnDemand) -> None:
    session.adjust(fetchers={other: fetch for other, fetch in session.setting.fetchers.items() if other != key})
    try:
        loaded = await load_model(wanted.name, wanted.load)
    except ModelUnavailable as trouble:
        notice(f"{trouble} {wanted.without}")
    else:
        session.adjust(models={**session.setting.models, key: loaded})


async def _start_entailer() -> None:
    try:
        with loading_libraries():
            from agent.language.entailment import Entailer
        meaning.use_entailer(await load_model(DEFAULT_ENTAILMENT, Entailer))
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I may miss a roundabout mention of a topic to avoid.")


async def load_model(name: str, build: Callable[[Path], T]) -> T:
    """Raises `ModelUnavailable`."""
    path = await in_daemon_thread(lambda: prepare(name))
    with loading(path):
        # An exit waits for this thread, since leaving it inside ONNX Runtime would abort the process.
        return await asyncio.to_thread(build, path)
