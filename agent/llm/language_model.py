"""A language model as the game sees it: whole sentences by a deadline, or an error. Cheap to import."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import aclosing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from agent.llm.backend import Backend, LanguageModelUnavailable, UnreadableReply
from agent.llm.embedded import start_embedded
from agent.llm.filters import StopFilter
from agent.llm.health import Health
from agent.llm.profiles import Profile, profile_of
from agent.llm.prompt import Prompt
from agent.llm.sentences import SentenceSplitter
from agent.llm.structured import M, json_schema, parsed
from agent.models.child import Child
from agent.models.store import OnProgress
from agent.threads import in_daemon_thread

if TYPE_CHECKING:
    from agent.llm.client import Client

__all__ = ["LanguageModel", "LanguageModelUnavailable", "Prompt"]

T = TypeVar("T")

_CONNECT_WITHIN = 15.0  # seconds
_WARM_WITHIN = 180.0  # seconds; a server may have to load its model first
_WARM_KEPT = 3  # prompts, which is what the embedded server can cache
_TRIAL = 64  # tokens
_WAKE = Prompt("Answer in one word.", "Are you there?", max_tokens=8)
_CHARACTERS_PER_TOKEN = 6  # Generous (English has about four): our cap is for servers that ignore theirs.


class LanguageModel:
    def __init__(self, backend: Backend, health: Health | None = None) -> None:
        self.backend, self.health = backend, health or Health()
        self._asleep = False
        self._warmed: list[Prompt] = []
        self._server: Child | None = None
        self._client: Client | None = None
        self._starting: asyncio.Task[None] | None = None
        self._replies: set[asyncio.Task[Any]] = set()
        self._background: asyncio.Task[Any] | None = None
        self._background_turn = asyncio.Lock()

    @property
    def ready(self) -> bool:
        return self._started and not self._asleep

    @property
    def _started(self) -> bool:
        return self._client is not None and (self._server is None or self._server.alive)

    @property
    def answering(self) -> Backend:
        """The back end, with the server's own choice of model if none was named."""
        return self.backend if self.backend.model else replace(self.backend, model=self._connected().model)

    @property
    def profile(self) -> Profile:
        return profile_of(self.answering if self._started else self.backend)

    def stopped(self) -> str | None:
        """Why the embedded server has died, if it has."""
        if self._server and not self._server.alive:
            return f"The language model has stopped ({self._server.last_words()})."
        return None

    async def start(self, on_progress: OnProgress | None = None) -> None:
        """Become ready, or raise `LanguageModelUnavailable` and let it be retried. `on_progress` runs on the loop."""
        if self._started:
            return
        if self._starting is None or self._starting.done():
            self._starting = asyncio.create_task(self._start(on_progress))
        try:
            await self._starting
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
            raise LanguageModelUnavailable("The language model was closed while it was starting.") from None

    async def warm(self, prompt: Prompt) -> None:
        """Have the server read and cache `prompt`. It gives way to replies, resumes after them, and never raises."""
        self._warmed = [*(other for other in self._warmed if other != prompt), prompt][-_WARM_KEPT:]
        with suppress(LanguageModelUnavailable):
            await self._giving_way(lambda: self._read(prompt))

    async def warm_again(self) -> None:
        """A server that was restarted has lost its cache."""
        for prompt in self._warmed:
            await self.warm(prompt)

    async def stay_loaded(self, idle: float) -> None:
        """Runs until cancelled, asking for one token whenever nothing has been asked for `idle` seconds."""
        while client := self._client:
            if (left := client.last_asked + idle - time.monotonic()) <= 0:
                with suppress(LanguageModelUnavailable):  # Another prompt would push the latest out of its cache.
                    await self._giving_way(lambda: self._read(self._warmed[-1] if self._warmed else _WAKE))
            await asyncio.sleep(left if left > 0 else idle)

    async def first_sentence(self, prompt: Prompt) -> str:
        """Written in the background, as `warm` reads. It is empty if the model has none."""

        async def first() -> str:
            async with asyncio.timeout(_WARM_WITHIN), aclosing(_sentences(self._connected(), prompt)) as sentences:
                return await anext(sentences, "")

        with suppress(LanguageModelUnavailable, TimeoutError):
            return await self._giving_way(first)
        return ""

    async def reading_speed(self) -> float:
        """Tokens a second, timed in the background. Raises `LanguageModelUnavailable`."""

        async def timed() -> float:
            clock = asyncio.get_running_loop().time
            began = clock()
            # The time is in it so that a trial which gave way finds none of itself cached.
            async for _ in self._connected().stream(Prompt(f"{began:.1f}", " on" * _TRIAL, max_tokens=1)):
                pass
            return _TRIAL / (clock() - began)

        return await self._giving_way(timed)

    async def wake(self, within: float) -> bool:
        """Whether a short request is answered in time, even with an error. Until one is, we are not `ready`.

        This makes a server load its model, and shows which settings it refuses, while nobody is waiting.
        """
        self._asleep, prompt = True, _WAKE
        if self._server and self._warmed:  # Ours has no room to cache one more prompt.
            prompt = replace(self._warmed[-1], max_tokens=1)
        try:
            async with asyncio.timeout(within), aclosing(self._connected().stream(prompt)) as pieces:
                async for piece in pieces:
                    if piece.text:
                        break
        except TimeoutError:
            return False
        except LanguageModelUnavailable:
            pass  # The next reply will say why, if it fails too.
        self._asleep = False
        return True

    async def structured(self, prompt: Prompt, schema: type[M], *, within: float, background: bool = False) -> M:
        """The reply as a validated, flat `schema`. Failure or lateness raises `LanguageModelUnavailable`.

        In the `background` it gives way to replies and starts again after them; `within` includes that waiting.
        The prompt's `said` and `stop` are not used, and its `max_tokens` must leave room for the JSON.
        """
        prompt = replace(prompt, said="", stop=())
        try:
            async with asyncio.timeout(within):
                if background:
                    return await self._giving_way(lambda: self._fill(prompt, schema))
                reply = self._begin_reply(self._fill(prompt, schema))
                if not await _finished(reply):
                    raise LanguageModelUnavailable("The language model was closed.")
                return reply.result()
        except TimeoutError:
            raise LanguageModelUnavailable(f"The language model didn't answer within {within:g} seconds.") from None

    async def chance_of_yes(self, prompt: Prompt, *, within: float) -> float:
        """For a question to be answered yes or no, worked out in the background as `structured` would."""
        try:
            async with asyncio.timeout(within):
                words = await self._giving_way(lambda: self._connected().first_words(prompt))
        except TimeoutError:
            raise LanguageModelUnavailable(f"The language model didn't answer within {within:g} seconds.") from None
        yes, no = (
            sum(odds for word, odds in words.items() if word.strip(" *.,").lower() == it) for it in ("yes", "no")
        )
        if not yes + no:
            raise UnreadableReply("The language model answered neither yes nor no.")
        return yes / (yes + no)

    async def sentences(
        self, prompt: Prompt, *, first_within: float, within: float, awaited: bool = True
    ) -> AsyncGenerator[str]:
        """Each sentence of the reply as it is finished. Closing or cancelling this stops the server.

        The deadlines, in seconds, are for the first sentence and the last; time that the caller spends
        between sentences doesn't count. A failure raises `LanguageModelUnavailable`, perhaps after some sentences.
        Giving up on one that is not `awaited` is no sign of lateness.
        """
        finished: asyncio.Queue[str | None] = asyncio.Queue()
        reply = self._begin_reply(self._reply(prompt, first_within, within, finished.put_nowait, awaited))
        reply.add_done_callback(lambda _: finished.put_nowait(None))
        try:
            while (sentence := await finished.get()) is not None:
                yield sentence
            if reply.cancelled():
                raise LanguageModelUnavailable("The language model was closed.")
            reply.result()
        finally:
            await _cancel(reply)

    async def close(self) -> None:
        client, self._client = self._client, None
        try:
            await _cancel(self._starting, self._background, *self._replies)
            if client:
                await client.close()
        finally:
            self._stop_server()

    async def _start(self, on_progress: OnProgress | None) -> None:
        backend, client = self.backend, self._client
        self._client, self._asleep = None, False
        self._stop_server()
        if client:  # Left from a server that died.
            await client.close()
        try:
            if backend.kind == "embedded":
                self._server, backend = await start_embedded(backend, on_progress)
            self._client = await _connect(backend, self.health)
        except BaseException:
            self._stop_server()
            raise

    def _stop_server(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    def _connected(self) -> "Client":
        if cause := self.stopped():
            raise LanguageModelUnavailable(cause)
        if self._client is None:
            raise LanguageModelUnavailable("The language model is not ready.")
        return self._client

    def _begin_reply(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        if self._background:
            self._background.cancel()
        reply = asyncio.create_task(work)
        self._replies.add(reply)
        reply.add_done_callback(self._replies.discard)
        return reply

    async def _giving_way(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        async with self._background_turn:
            while True:
                while self._replies:
                    await asyncio.wait(self._replies)
                self._connected()  # Or closing, which also cancels it, would start it again.
                attempt = asyncio.create_task(work())
                self._background = attempt
                if await _finished(attempt):
                    return attempt.result()

    async def _fill(self, prompt: Prompt, schema: type[M]) -> M:
        text = ""
        async with aclosing(self._connected().answer(prompt, json_schema(schema))) as pieces:
            async for piece in pieces:
                text += piece.text
                # Not waiting for the end, since a grammar allows endless white space after the object.
                if "}" in piece.text and (found := parsed(text, schema)) is not None:
                    return found
                if len(text) > prompt.max_tokens * _CHARACTERS_PER_TOKEN:
                    break
        raise UnreadableReply("The language model's reply was not in the form that was asked for.")

    async def _read(self, prompt: Prompt) -> None:
        with suppress(LanguageModelUnavailable, TimeoutError):
            async with asyncio.timeout(_WARM_WITHIN):
                async for _ in self._connected().stream(replace(prompt, max_tokens=1)):
                    pass

    async def _reply(
        self, prompt: Prompt, first_within: float, within: float, emit: Callable[[str], None], awaited: bool
    ) -> None:
        clock, said = asyncio.get_running_loop().time, False
        began = latest = clock()
        try:
            async with (
                asyncio.timeout(min(first_within, within)) as deadline,
                aclosing(_sentences(self._connected(), prompt)) as sentences,
            ):
                async for sentence in sentences:
                    if not deadline.expired():
                        deadline.reschedule(began + within)
                    said, latest = True, clock()
                    emit(sentence)
        except asyncio.CancelledError:
            self.health.given_up(quiet_for=clock() - latest if awaited else 0, said=said)
            raise
        except LanguageModelUnavailable as trouble:
            self.health.failed(str(trouble))
            raise
        except TimeoutError:
            self.health.late()
            missed = f"finish within {within:g}" if said else f"answer within {min(first_within, within):g}"
            raise LanguageModelUnavailable(f"The language model didn't {missed} seconds.") from None
        if not said:
            cause = "The language model's reply held no whole sentence."
            if self.backend.kind != "embedded":  # Ours is given little room, and may only have rambled.
                self.health.failed(cause)
            raise LanguageModelUnavailable(cause)
        self.health.answered()


async def _connect(backend: Backend, health: Health) -> "Client":
    def make_client() -> "Client":
        from agent.llm.client import Client

        return Client(backend, health.advise)

    try:
        client = await in_daemon_thread(make_client)
    except (ImportError, OSError, ValueError) as error:  # Such as a proxy or certificate variable that is wrong.
        raise LanguageModelUnavailable(f"Can't set up a connection to {backend.describe()} ({error}).") from error
    try:
        async with asyncio.timeout(_CONNECT_WITHIN):
            await client.connect()
    except BaseException as error:
        await client.close()
        if isinstance(error, TimeoutError):
            raise LanguageModelUnavailable(
                f"No answer from {backend.describe()} in {_CONNECT_WITHIN:g} seconds."
            ) from None
        raise
    return client


async def _sentences(client: "Client", prompt: Prompt) -> AsyncGenerator[str]:
    stops, splitter = StopFilter(prompt.stop), SentenceSplitter()
    room, complete = prompt.max_tokens * _CHARACTERS_PER_TOKEN, False
    async with aclosing(client.answer(prompt)) as pieces:
        async for piece in pieces:
            text = stops.feed(piece.text)
            for sentence in splitter.feed(text[:room]):
                yield sentence
            room -= len(text)
            complete = room >= 0 and (complete or stops.stopped or piece.finish_reason == "stop")
            if room < 0 or stops.stopped:
                break
    for sentence in splitter.feed(stops.flush() if room >= 0 else "") + splitter.finish(cut_short=not complete):
        yield sentence


async def _finished(task: asyncio.Task[Any]) -> bool:
    """Wait for `task`, and say whether it escaped being cancelled. It never outlives the caller."""
    try:
        await asyncio.wait([task])
    finally:
        await _cancel(task)
    return not task.cancelled()


async def _cancel(*tasks: asyncio.Task[Any] | None) -> None:
    running = [task for task in tasks if task]
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
