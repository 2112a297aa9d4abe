"""The one `openai` client, and what it takes to get the same behaviour from every server. Slow to import."""

import json
import math
import re
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import Any

import httpx2
import openai
from openai.types import Model
from openai.types.chat import ChatCompletionChunk

from agent.llm import listings
from agent.llm.answers import Answers
from agent.llm.backend import Backend, LanguageModelUnavailable
from agent.llm.content import Chunk, chunks_of, text_of
from agent.llm.filters import ReasoningFilter
from agent.llm.prompt import Prompt

# Small models wander off without a floor under unlikely words. A repeat penalty would keep them off the player's.
_EMBEDDED_SAMPLING = {"min_p": 0.15}
# Settings that some servers or models refuse. max_tokens is replaced, and the others are left out.
_NEGOTIABLE = (
    "max_tokens",
    "reasoning_effort",
    "temperature",
    "seed",
    "stop",
    "stream_options",
    "chat_template_kwargs",
    "top_logprobs",
    "logprobs",
)
_ODDS = {"logprobs": True, "top_logprobs": 10}
_A_WORD = 2  # tokens
# When a refusal names nothing, these are dropped in turn, unless the server has taken them before.
_SUSPECTS = ("stream_options", "chat_template_kwargs", "reasoning_effort", "response_format")
_NO_THINKING = {"enable_thinking": False}  # The switch that llama.cpp and vLLM pass to a chat template.
_NEVER_REASON = ("gpt-3", "gpt-4")  # For these, OpenAI refuses even a reasoning_effort of "none".
_ROOM_TO_REASON = 1024  # tokens
_OVERRAN = "The language model spent its whole reply on reasoning."
# English has about four characters a token. Some servers leave cached tokens out, so a small count shows nothing.
_MOST_CHARACTERS_PER_TOKEN, _SMALLEST_CONTEXT = 6, 250
_ABOUT_SCHEMAS = re.compile(r"response.format|json|schema|grammar|structured", re.IGNORECASE)
# OpenAI's way to say that reasoning left no room for a reply. It names max_tokens, which is not at fault.
_OUT_OF_ROOM = "Could not finish the message"
_NO_EFFORT = 'reasoning_effort: "none"'  # refused as a value, where the setting itself may not be
_ABOUT_EFFORTS = re.compile(r"\b(?:none|low)\b")
_LM_STUDIO_OWNER, _OLLAMA_OWNER = "organization_owner", "library"  # by which each is known at any URL
_PLAIN_HEADERS = {"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "user-agent"}


class Client:
    def __init__(self, backend: Backend, advise: Callable[[str], None]) -> None:
        self._backend, self._advise = backend, advise
        self._name = backend.describe()
        self.model = backend.model
        self.last_asked = time.monotonic()
        self._root = backend.url.rstrip("/").removesuffix("/v1")
        plain = backend.kind == "openai" and (backend.model or "").startswith(_NEVER_REASON)
        self._refused: frozenset[str] = frozenset(["reasoning_effort"] if plain else [])
        self._accepted: frozenset[str] = frozenset()
        self._reasons = False  # although it was asked not to
        self._answers = Answers("answers" if backend.kind in ("embedded", "openai") else "unknown", self._overran)
        self._api = openai.AsyncOpenAI(
            base_url=backend.url,
            api_key=backend.api_key or "none",  # Given None, it would take OPENAI_API_KEY.
            max_retries=0,
            timeout=None,  # Callers keep wall-clock deadlines; this one restarts at every byte.
            http_client=openai.DefaultAsyncHttpxClient(
                trust_env=not backend.nearby,
                # llama.cpp drops a connection whose stream we left early, sometimes after we have reused it.
                limits=httpx2.Limits(max_keepalive_connections=0 if backend.nearby else 2),
                event_hooks={} if backend.kind == "openai" else {"request": [self._strip_headers]},
            ),
        )
        # These import their modules on first use, which should be now and not on the event loop.
        self._completions, self._models = self._api.chat.completions, self._api.models

    async def connect(self) -> None:
        """Check that the server is there, and choose a model if none was named."""
        with self._explained():
            try:
                listed = (await self._models.list()).data or []
            except openai.APIStatusError as error:
                if self.model and error.status_code != 401:  # Not every server or key can list.
                    return
                raise
            self.model = self.model or await self._default_among(listed)

    def answer(self, prompt: Prompt, schema: dict[str, Any] | None = None) -> AsyncGenerator[Chunk]:
        """Like `stream`, without the reasoning."""
        return self._answers.of(self.stream(prompt, schema), typical=not schema)

    async def stream(self, prompt: Prompt, schema: dict[str, Any] | None = None) -> AsyncGenerator[Chunk]:
        """The reply as it comes. Closing this drops the connection, which is how a server is told to stop."""
        reasoning, spoke = ReasoningFilter(), False
        with self._explained():
            async with await self._open(prompt, schema) as reply, aclosing(chunks_of(reply)) as chunks:
                async for chunk in chunks:
                    if chunk.usage:
                        self._check_usage(prompt, chunk.usage.prompt_tokens or 0)
                    for choice in chunk.choices or []:
                        text = text_of(choice)
                        spoke = spoke or bool(reasoning.feed(text).strip())
                        if choice.finish_reason == "length" and not spoke and prompt.max_tokens > 1:
                            raise self._overran()
                        yield Chunk(text, choice.finish_reason)

    async def first_words(self, prompt: Prompt) -> dict[str, float]:
        """The chance of each of the likeliest first tokens. A server that gives no odds is sure of the one it wrote."""
        with self._explained():
            async with (
                await self._open(replace(prompt, max_tokens=_A_WORD, temperature=0), None, odds=True) as reply,
                aclosing(chunks_of(reply)) as chunks,
            ):
                async for chunk in chunks:
                    for choice in chunk.choices or []:
                        if text := text_of(choice).strip():
                            tokens = (choice.logprobs and choice.logprobs.content) or []
                            odds = {it.token: math.exp(it.logprob) for one in tokens[:1] for it in one.top_logprobs}
                            return odds or {text: 1.0}
        return {}

    async def close(self) -> None:
        await self._api.close()

    async def _default_among(self, listed: list[Model]) -> str:
        names, owners = [model.id for model in listed], {model.owned_by for model in listed}
        if self._backend.kind == "lmstudio" or _LM_STUDIO_OWNER in owners:
            found, lack = await listings.loaded_in_lm_studio(names, self._native), "loaded in"
        elif self._backend.kind == "ollama" or _OLLAMA_OWNER in owners:
            found, lack = await listings.local_in_ollama(names, self._native), "listed by"
        else:
            found, lack = listings.first_for_chat(names), "listed by"
        if not found:
            raise LanguageModelUnavailable(
                f"No model is {lack} {self._name}. Load one there, or name one with --model."
            )
        return found

    async def _native(self, path: str) -> dict[str, Any]:
        try:
            found = await self._api.get(f"{self._root}{path}", cast_to=object)
        except openai.APIStatusError:
            return {}
        return found if isinstance(found, dict) else {}

    def _overran(self) -> LanguageModelUnavailable:
        self._reasons = True
        return LanguageModelUnavailable(_OVERRAN)

    async def _open(
        self, prompt: Prompt, schema: dict[str, Any] | None, *, odds: bool = False
    ) -> openai.AsyncStream[ChatCompletionChunk]:
        refused, self.last_asked = self._refused, time.monotonic()
        while True:
            request = self._request(prompt, schema, refused)
            if odds and refused.isdisjoint(_ODDS):
                request |= _ODDS
            try:
                chunks: openai.AsyncStream[ChatCompletionChunk] = await self._completions.create(
                    model=self.model or "", messages=[], stream=True, extra_body=request
                )
            except openai.APIStatusError as error:
                if _OUT_OF_ROOM in error.message:
                    self._refused = refused  # It found no fault with the request.
                    if self._reasons or prompt.max_tokens == 1:
                        raise LanguageModelUnavailable(_OVERRAN) from None
                    self._reasons = True
                elif setting := _blamed(error, request, self._accepted):
                    lower = request.get(setting) == "none" and _ABOUT_EFFORTS.search(error.message)
                    refused |= {_NO_EFFORT if lower else setting}
                else:
                    raise
            else:
                self._refused = refused  # Only now: the complaint may have been about something else.
                self._accepted |= set(request)
                return chunks

    def _request(self, prompt: Prompt, schema: dict[str, Any] | None, refused: frozenset[str]) -> dict[str, Any]:
        user = prompt.user
        # Another server may ignore the schema without a word. Ours doesn't, and reads slowly.
        if schema and (self._backend.kind != "embedded" or "response_format" in refused):
            user += f"\n\nReply with only a JSON object that fits this schema: {json.dumps(schema)}"
        messages = replace(prompt, user=user).messages
        # max_tokens comes first because a server that wants the newer name says so, and not the reverse.
        limit = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        request: dict[str, Any] = {"model": self.model, "messages": messages, limit: prompt.max_tokens}
        request["temperature"] = prompt.temperature
        if prompt.seed is not None:
            request["seed"] = prompt.seed % 2**31
        if prompt.stop:
            request["stop"] = list(prompt.stop[:4])  # OpenAI's limit. The caller enforces them all.
        if schema:
            wanted = {"name": "reply", "strict": True, "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": wanted}
        if self._backend.kind == "embedded":
            request["chat_template_kwargs"] = _NO_THINKING
            if not schema:
                request |= _EMBEDDED_SAMPLING
            if prompt.said:
                messages.append({"role": "assistant", "content": prompt.said})
        else:
            request["stream_options"] = {"include_usage": True}
            must_reason = _NO_EFFORT in refused
            request["reasoning_effort"] = "low" if must_reason else "none"  # Or reasoning may spend the whole budget.
            if (self._reasons or must_reason) and prompt.max_tokens > 1:  # Callers cap what is said.
                request[limit] += _ROOM_TO_REASON
            if self._reasons and self._backend.kind != "openai":
                request["chat_template_kwargs"] = _NO_THINKING
        return {name: value for name, value in request.items() if name not in refused}

    def _check_usage(self, prompt: Prompt, tokens_read: int) -> None:
        """Ollama cuts a prompt to fit its context, and says nothing."""
        if _SMALLEST_CONTEXT <= tokens_read < len(prompt.whole) / _MOST_CHARACTERS_PER_TOKEN:
            self._advise(f"Prompts are being cut short by {self._name}. Give it a context of 4,096 tokens or more.")

    async def _strip_headers(self, request: httpx2.Request) -> None:
        """The library adds account details from OPENAI_* variables, which are for OpenAI alone."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        if self._backend.api_key and str(request.url).startswith(f"{httpx2.URL(self._root)}/"):  # Not after a redirect.
            request.headers["Authorization"] = f"Bearer {self._backend.api_key}"

    def _fit_to_show(self, complaint: str) -> str:
        if key := self._backend.api_key:
            complaint = complaint.replace(key, "[key]")
        line = "".join(filter(str.isprintable, " ".join(complaint.split())))[:200]
        return line if line.endswith((".", "!", "?")) else f"{line}."

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except openai.AuthenticationError:  # Its own message may quote the key.
            if self._backend.kind == "ollama":  # It takes no key, and passes on its cloud's refusal.
                raise LanguageModelUnavailable("Ollama needs an account for that model. Run `ollama signin`.") from None
            variable = "OPENAI_API_KEY" if self._backend.kind == "openai" else "SPARECHAIR_API_KEY"
            raise LanguageModelUnavailable(f"A valid key is needed for {self._name}. Check {variable}.") from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            if isinstance(error.__cause__, httpx2.ReadError | httpx2.RemoteProtocolError):
                raise LanguageModelUnavailable(f"The reply from {self._name} broke off.") from error
            raise LanguageModelUnavailable(f"Can't reach {self._name}. Check that it is running.") from error
        except openai.APIError as error:
            if _OUT_OF_ROOM in error.message:  # It can also come once the stream has begun.
                raise self._overran() from None
            detail = error.body.get("message", error.message) if isinstance(error.body, dict) else error.message
            raise LanguageModelUnavailable(f"Error from {self._name}: {self._fit_to_show(str(detail))}") from None
        except (ValueError, TypeError, AttributeError, KeyError) as error:  # The library validates nothing.
            raise LanguageModelUnavailable(
                f"The answer from {self._name} is not OpenAI's protocol. Check the URL."
            ) from error


def _blamed(error: openai.APIStatusError, request: dict[str, Any], accepted: frozenset[str]) -> str | None:
    """The setting to do without after this refusal. Servers word their refusal of reasoning in many ways."""
    refusal = error.status_code in (400, 422)
    if "response_format" in request and (refusal or error.status_code in (500, 501)):
        complaint = error.body.get("message", "") if isinstance(error.body, dict) else error.body
        if _ABOUT_SCHEMAS.search(f"{error.param} {complaint}"):
            return "response_format"
    if not refusal:
        return None
    sent = [name for name in _NEGOTIABLE if name in request]
    named = (name for name in sent if (name == error.param if error.param else name in error.message))
    suspects = (name for name in _SUSPECTS if name in request.keys() - accepted)
    if "reasoning_effort" in sent and not error.param and re.search("think|reasoning", error.message, re.IGNORECASE):
        return next(named, "reasoning_effort")
    return next(named, None) or next(suspects, None)
