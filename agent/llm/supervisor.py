"""Keeps a model in service for a whole sitting: starts it, restarts it, and waits out a hang in the background."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat

from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.models.store import OnProgress

# In seconds, with the last of each repeating. Asking a server is cheap; loading or downloading a model is not.
_SERVER_PAUSES = (1.0, 2.0, 4.0, 8.0, 15.0)
_EMBEDDED_PAUSES = (1.0, 5.0, 15.0, 60.0, 300.0, 900.0)
# Short at first, in case the connection is dead. Then long, since Ollama stops loading a model when we hang up.
_WAKE_WITHIN = (15.0, 45.0, 120.0)
_STEADY = 120.0  # A server that dies sooner than this is restarted less and less eagerly.
_POLL = 0.2
_IDLE = 240.0  # Ollama unloads a model after five idle minutes, and loading it again would cost the next replies.
_LATE_IN_A_ROW = 2
# The embedded server is often late on a slow computer, where a restart would only make it later.
_LATE_TO_BE_SUSPECTED, _HUNG_AFTER = 4, 180.0  # replies in a row, and seconds


async def keep_running(
    llm: LanguageModel, on_progress: OnProgress | None, on_tried: Callable[[], None], *, warm_up: bool
) -> None:
    """Runs until cancelled, calling `on_tried` after each attempt to start. `warm_up` keeps a server's model loaded."""
    clock, embedded = asyncio.get_running_loop().time, llm.backend.kind == "embedded"
    schedule = _EMBEDDED_PAUSES if embedded else _SERVER_PAUSES
    pauses = _endless(schedule)
    while True:
        try:
            await llm.start(on_progress)
        except LanguageModelUnavailable as trouble:
            llm.health.failed(str(trouble))
            on_tried()
        else:
            began = clock()
            llm.health.answered()
            on_tried()
            await (_watch_process(llm) if embedded else _watch_server(llm, warm_up))
            if clock() - began > _STEADY:
                pauses = _endless(schedule)
        await asyncio.sleep(next(pauses))


async def _watch_process(llm: LanguageModel) -> None:
    """Returns once it has died, or has hung and been stopped."""
    await llm.warm_again()
    while not (cause := llm.stopped()):
        if llm.health.late_in_a_row >= _LATE_TO_BE_SUSPECTED:
            if not await llm.wake(_HUNG_AFTER):
                await llm.close()
                return
            llm.health.late_in_a_row = 0
        await asyncio.sleep(_POLL)
    llm.health.failed(cause)


async def _watch_server(llm: LanguageModel, warm_up: bool) -> None:
    """A server that fails at once costs the table nothing, so only one that keeps it waiting is stood down."""
    async with asyncio.TaskGroup() as beside:
        if warm_up and llm.backend.nearby:
            beside.create_task(llm.stay_loaded(_IDLE))
        while True:
            if warm_up or llm.health.late_in_a_row >= _LATE_IN_A_ROW:
                warm_up, waits = False, _endless(_WAKE_WITHIN)
                while not await llm.wake(next(waits)):
                    llm.health.late()
                llm.health.late_in_a_row = 0
            await asyncio.sleep(_POLL)


def _endless(seconds: Sequence[float]) -> Iterator[float]:
    return chain(seconds, repeat(seconds[-1]))
