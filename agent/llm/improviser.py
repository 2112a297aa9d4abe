"""Gets guarded sentences from a model in time, and starts on a likely speech before it is asked for."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace

from agent.language.words import texts
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.llm.prompt import Prompt
from agent.llm.speech import Speech

_LONGEST_WAIT = 120.0  # seconds, however much of it is covered by our own voice
_TRIES = 3
_LOOSENING = 0.2  # of temperature with each try, or it makes the same mistake again
_POLL = 0.05


class _Draft:
    """A speech that is being written, whether or not anyone is waiting for it yet."""

    def __init__(self, speech: Speech, source: AsyncGenerator[str]) -> None:
        self.asked = _asked(speech)
        self.sentences: asyncio.Queue[str | None] = asyncio.Queue()
        self.task = asyncio.create_task(self._write(source))
        self.task.add_done_callback(lambda _: self.sentences.put_nowait(None))

    async def _write(self, source: AsyncGenerator[str]) -> None:
        with suppress(LanguageModelUnavailable):  # The model reports its own troubles.
            async with aclosing(source):
                async for sentence in source:
                    self.sentences.put_nowait(sentence)


@dataclass
class Improviser:
    llm: LanguageModel
    silence: float  # seconds for which the table may be kept waiting for a sentence
    covered: Callable[[], bool]  # whether something else is being said meanwhile
    _ahead: _Draft | None = field(default=None, init=False)
    _opening: tuple[object, str] = field(default=(None, ""), init=False)  # with its occasion

    async def open(self, speech: Speech) -> None:
        """Writes a speech's first sentence before the player has said what the rest will answer."""
        for attempt in range(_TRIES):
            if self.opening(speech):
                return
            self._opening = _occasion(speech), await self.llm.first_sentence(_retried(speech.prompt, attempt))

    def opening(self, speech: Speech) -> str:
        """The first sentence that was written ahead for it, if there is one and it still passes the guard."""
        occasion, sentence = self._opening
        own = speech.opening_in(sentence) if occasion == _occasion(speech) else ""
        return (own and speech.guard.passed(own)) or ""

    def foresee(self, speech: Speech | None) -> None:
        """Starts on what would be asked for if the player stopped now. None drops whatever was begun."""
        if self._ahead and not (speech and _asked(speech) == self._ahead.asked):
            self._ahead.task.cancel()
            self._ahead = None
        if speech and not self._ahead and (self.opening(speech) or not speech.opens_alone):  # The opening comes first.
            self._ahead = _Draft(speech, self._written(speech, awaited=False))

    async def sentences(self, speech: Speech) -> AsyncGenerator[str]:
        """As many as come in time and pass the guard, which may be none."""
        foreseen = self._ahead if self._ahead and self._ahead.asked == _asked(speech) else None
        if not foreseen:
            self.foresee(None)
        draft, self._ahead = foreseen or _Draft(speech, self._written(speech, awaited=True)), None
        try:
            while sentence := await self._in_time(draft):
                yield sentence
        finally:
            draft.task.cancel()
            [ending] = await asyncio.gather(draft.task, return_exceptions=True)
        if isinstance(ending, Exception):
            raise ending

    async def _in_time(self, draft: _Draft) -> str | None:
        clock, waited = asyncio.get_running_loop().time, 0.0
        while waited <= self.silence:
            began = clock()
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL):
                    return await draft.sentences.get()
            waited += 0 if self.covered() else clock() - began
        return None

    async def _written(self, speech: Speech, *, awaited: bool) -> AsyncGenerator[str]:
        """The embedded server is asked again from its last good sentence, which costs it no reading."""
        said = list(filter(None, [self.opening(speech)]))
        if said:
            yield said[0]
        for attempt in range(_TRIES if self.llm.backend.kind == "embedded" else 1):
            again = _retried(speech.prompt, attempt)
            try:
                async with aclosing(self._try(replace(speech, prompt=again), said, awaited)) as sentences:
                    async for sentence in sentences:
                        said.append(sentence)
                        yield sentence
            except LanguageModelUnavailable:
                if not self.llm.ready:  # Otherwise it only rambled past its cap.
                    raise
            if speech.is_whole(said):
                return

    async def _try(self, speech: Speech, said: list[str], awaited: bool) -> AsyncGenerator[str]:
        """`said` grows as the caller takes each sentence."""
        prompt = replace(speech.prompt, said=speech.so_far(said))
        coming = self.llm.sentences(prompt, first_within=_LONGEST_WAIT, within=_LONGEST_WAIT, awaited=awaited)
        async with aclosing(coming) as reply:
            async for heard in reply:
                guard = replace(speech.guard, recent=(*speech.guard.recent, *said))
                # A stage direction leaves no words, and ends nothing. A refusal in brackets does.
                words = guard.cleaned(heard)
                kind = guard.kind_of(words or heard)
                # What follows explains the refusal, or goes on with the note. Only a preamble has a line after it.
                if kind == "refusal" or (words and (kind == "thought" or (kind == "chatter" and said))):
                    return
                if not words or kind == "chatter":
                    continue
                # What follows a sentence that was stopped would lean on it.
                if not (sentence := guard.passed(heard)) or speech.is_overrun([*said, sentence]):
                    return
                yield sentence
                if speech.is_enough(said):
                    return


def _retried(prompt: Prompt, attempt: int) -> Prompt:
    seed = None if prompt.seed is None else prompt.seed + attempt
    return replace(prompt, seed=seed, temperature=prompt.temperature + _LOOSENING * attempt)


def _occasion(speech: Speech) -> object:
    return speech.prompt.system, speech.prompt.exchanges, speech.needed


def _asked(speech: Speech) -> object:
    """Two hearings of the same words may be punctuated differently."""
    return _occasion(speech), texts(speech.prompt.user)
