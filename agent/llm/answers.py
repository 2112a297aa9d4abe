"""A reply without its reasoning, even where the chat template opened that, so that only its end is marked."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Literal

from agent.llm.backend import LanguageModelUnavailable
from agent.llm.chatter import kind_of
from agent.llm.content import Chunk
from agent.llm.filters import ReasoningFilter
from agent.llm.sentences import SentenceSplitter

_HOLD, _LULL = 1.0, 0.25  # seconds: in all, and with nothing more arriving
_LONG = 100  # characters
_TELLING = 3  # first sentences


@dataclass
class Answers:
    """Learns one server's habit. Until it is known, the start of a reply is held back for a closing tag."""

    habit: Literal["unknown", "answers", "reasons first"]
    overran: Callable[[], LanguageModelUnavailable]  # called when reasoning has spent a whole reply

    async def of(self, pieces: AsyncGenerator[Chunk], *, typical: bool) -> AsyncGenerator[Chunk]:
        """A reply that a schema may have shaped is not `typical`, and proves nothing."""
        clock, reasoning = asyncio.get_running_loop().time, ReasoningFilter()
        holding, held, finish = self.habit != "answers", "", None
        usable_since: float | None = None
        async with aclosing(_with_lulls(pieces) if holding else pieces) as coming:
            async for piece in coming:
                if piece:
                    finish, unopened = piece.finish_reason or finish, reasoning.unopened
                    text = reasoning.feed(piece.text)
                    if reasoning.unopened and not unopened:
                        self.habit, held = "reasons first", ""
                    held += text
                # An object that comes first is no draft.
                if reasoning.marked or held.lstrip().startswith(("{", "```")):
                    holding = False
                elif holding and usable_since is None:
                    usable_since = clock() if _is_usable(held) else None
                elif holding and usable_since and (not piece or clock() - usable_since > _HOLD):
                    holding, usable_since = self._is_reasoning(held), clock()
                if not holding:
                    yield Chunk(held, None)
                    held = ""
        if holding and finish == "length" and self._is_reasoning(held):
            raise self.overran()
        if typical and finish == "stop" and not reasoning.unopened:
            self.habit = "answers"
        yield Chunk(held + reasoning.flush(), finish)

    def _is_reasoning(self, text: str) -> bool:
        splitter = SentenceSplitter()
        sentences = splitter.feed(text) or splitter.finish(cut_short=False)
        return self.habit == "reasons first" or "thought" in map(kind_of, sentences[:_TELLING])


def _is_usable(text: str) -> bool:
    """Until a caller could act on it, holding it back costs nothing."""
    return len(text) > _LONG or "}" in text or bool(SentenceSplitter().feed(text))


async def _with_lulls(pieces: AsyncGenerator[Chunk]) -> AsyncGenerator[Chunk | None]:
    """None stands for each lull."""
    async with aclosing(pieces):
        while True:
            coming = asyncio.ensure_future(anext(pieces, None))
            try:
                while not (await asyncio.wait([coming], timeout=_LULL))[0]:
                    yield None
            finally:
                coming.cancel()
                await asyncio.gather(coming, return_exceptions=True)
            if (piece := coming.result()) is None:
                return
            yield piece
