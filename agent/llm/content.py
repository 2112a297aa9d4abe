"""The text in each shape of reply that servers send."""

import json
from collections.abc import AsyncGenerator
from dataclasses import dataclass

import openai
from openai.types.chat import ChatCompletionChunk
from openai.types.chat.chat_completion_chunk import Choice

from agent.llm.backend import LanguageModelUnavailable

_DECLINED = "The language model declined to answer."


@dataclass(frozen=True)
class Chunk:
    text: str
    finish_reason: str | None


async def chunks_of(stream: openai.AsyncStream[ChatCompletionChunk]) -> AsyncGenerator[ChatCompletionChunk]:
    """A server that can't stream sends the whole reply as one object."""
    if stream.response.headers.get("content-type", "").startswith("application/json"):
        body = await stream.response.aread()
        if body.lstrip().startswith(b"{"):
            whole = json.loads(body)
            choices = [{**choice, "delta": choice.get("message")} for choice in whole.get("choices") or []]
            yield ChatCompletionChunk.model_construct(**whole | {"choices": choices})
            return
    while chunk := await anext(stream, None):
        yield chunk


def text_of(choice: Choice) -> str:
    """Raises `LanguageModelUnavailable` if the server says that the reply was refused."""
    if choice.finish_reason == "content_filter" or (choice.delta and choice.delta.refusal):
        raise LanguageModelUnavailable(_DECLINED)
    return _text(choice.delta and choice.delta.content)


def _text(content: object) -> str:
    """Parts of any other type, such as Mistral's "thinking", are not for the table."""
    match content:
        case None | str():
            return content or ""
        case list():
            return "".join(map(_text, content))
        case {"type": "refusal"}:
            raise LanguageModelUnavailable(_DECLINED)
        case dict():
            spoken = content.get("type", "text") in ("text", "output_text") and not content.get("thought")
            return _text(content.get("text")) if spoken else ""
    raise TypeError("The content is neither text nor parts.")
