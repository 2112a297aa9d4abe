"""Gets guarded sentences from a model in time, and written lines in their place when it can't."""

import asyncio
import re
import statistics
from collections import deque
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace

from agent.language.details import spelled_out, telling
from agent.llm.chatter import kind_of
from agent.llm.first_clause import delay_for, followed_by, lead_of
from agent.llm.guard import Guard
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.llm.prompt import Prompt
from agent.llm.quotation import quoted

_LONGEST_WAIT = 120.0  # seconds, however much of it is covered by our own voice
_TRIES = 3
_LOOSENING = 0.15  # of temperature with each try, or it makes the same mistake again
_TIME_TO_BE_CHOOSY = 0.8  # of the silence allowed
_A_RETRY = 1 / 3  # of the time of a first try, which also has to read the prompt
# Left alone, it starts a second turn. What follows "or" or "but" can reverse the first, so that is never cut.
_TRAILING_OFF = re.compile(r"(?<=\w{2})(?:\.{3}|…)(?: ?[A-Z]| and ).*")
_OPENING_ROOM = 100  # tokens
_POLL = 0.05


@dataclass
class Improviser:
    llm: LanguageModel
    silence: float  # seconds for which the table may be kept waiting for a sentence
    covered: Callable[[], bool]  # whether something else is being said meanwhile
    begin: Callable[[str, str], bool] | None = None
    """Says a sentence's first clause ahead of the rest, given the words and the speaker. False if it didn't."""
    _took: deque[float] = field(default_factory=lambda: deque(maxlen=5))  # seconds, for the latest first sentences

    async def sentences(
        self, prompt: Prompt, guard: Guard, openings: Sequence[str], written: Sequence[str], unsteered: str
    ) -> AsyncGenerator[tuple[int, str | None]]:
        """Each sentence with the number of its beat. None means that the beat's written line is to be said."""
        clock, leading = asyncio.get_running_loop().time, None
        began = clock()
        if self.llm.backend.kind == "embedded":
            source = self._steered(prompt, guard, openings, written)
            if openings and openings[0] != written[0]:
                leading = asyncio.create_task(self._lead(lead_of(openings[0], guard), guard.speaker))
        else:
            source = self._free(replace(prompt, user=prompt.user + unsteered), guard, len(written))
        try:
            async with aclosing(self._or_written(source, len(written))) as beats:
                async for beat, sentence in beats:
                    if leading:
                        self._took.append(clock() - began)
                        if not (leading.cancel() or sentence) and (lead := leading.result()):
                            sentence = followed_by(lead, written[0])
                        leading = None
                    yield beat, sentence
        finally:
            if leading:
                leading.cancel()

    async def _lead(self, lead: str, speaker: str) -> str:
        """The words that were said ahead, which is only done to break a silence."""
        if not (lead and self.begin):
            return ""
        await asyncio.sleep(max(_POLL, delay_for(lead, statistics.median(self._took or [0.0]))))
        while self.covered():
            await asyncio.sleep(_POLL)
        return lead if self.begin(lead, speaker) else ""

    async def _or_written(
        self, source: AsyncGenerator[tuple[int, str | None]], beats: int
    ) -> AsyncGenerator[tuple[int, str | None]]:
        beat = 0
        async with aclosing(source):
            try:
                while (found := await self._in_time(source)) is not None:
                    beat = found[0] + 1
                    yield found
            except (LanguageModelUnavailable, TimeoutError):
                pass  # The model reports its own troubles.
        for unsaid in range(beat, beats):
            yield unsaid, None

    async def _in_time(self, source: AsyncGenerator[tuple[int, str | None]]) -> tuple[int, str | None] | None:
        coming = asyncio.ensure_future(anext(source, None))
        clock, waited = asyncio.get_running_loop().time, 0.0
        try:
            while not coming.done():
                if waited > self.silence:
                    raise TimeoutError
                began = clock()
                await asyncio.wait([coming], timeout=_POLL)
                waited += 0 if self.covered() else clock() - began
            return coming.result()
        finally:
            coming.cancel()
            await asyncio.gather(coming, return_exceptions=True)

    async def _steered(
        self, prompt: Prompt, guard: Guard, openings: Sequence[str], written: Sequence[str]
    ) -> AsyncGenerator[tuple[int, str | None]]:
        """A small model finishes one begun sentence at a time. What it has read so far is cached."""
        said = ""
        for beat, opening in enumerate(openings):
            whole = opening == written[beat]  # Nothing is left to finish.
            sentence = None if whole else await self._best(prompt, guard, said, quoted(opening, _OPENING_ROOM))
            yield beat, sentence
            said += f"{quoted(sentence or written[beat], _OPENING_ROOM * 2)} "
            guard = replace(guard, recent=(*guard.recent, sentence or written[beat]), cues=frozenset())

    async def _best(self, prompt: Prompt, guard: Guard, said: str, opening: str) -> str | None:
        """A sentence that fails is tried again. So is one that takes up nothing, but only while there is time."""
        clock, cues = asyncio.get_running_loop().time, guard.cues - telling(opening)
        began, bland = clock(), None
        deadline = began + self.silence * _TIME_TO_BE_CHOOSY
        prompt = replace(prompt, echoing=bool(cues))
        with suppress(TimeoutError):
            for attempt in range(_TRIES):
                seed = None if prompt.seed is None else prompt.seed + attempt
                begun = spelled_out(opening, guard.detail) if attempt and cues else opening
                again = replace(prompt, seed=seed, temperature=prompt.temperature + _LOOSENING * attempt)
                async with asyncio.timeout_at(deadline if bland else None):
                    sentence = guard.passed(await self._finish(again, said, begun))
                if sentence and (not cues or cues & telling(sentence)):
                    return sentence
                bland = bland or sentence
                if bland and not attempt and deadline - clock() < (clock() - began) * _A_RETRY:
                    break  # It would keep the table waiting, and then be too late.
        return bland

    async def _finish(self, prompt: Prompt, said: str, opening: str) -> str:
        before, words = len(said.split()), []
        begun = replace(prompt, opening=said + opening)
        try:
            async with aclosing(self.llm.sentences(begun, first_within=_LONGEST_WAIT, within=_LONGEST_WAIT)) as reply:
                async for sentence in reply:
                    words += sentence.split()
                    if len(words) > before + len(opening.split()):
                        added = _TRAILING_OFF.sub("...", " ".join(words[before:])[len(opening) :])
                        return opening + added
        except LanguageModelUnavailable:
            if not self.llm.ready:  # Otherwise it only rambled past its cap.
                raise
        return ""

    async def _free(self, prompt: Prompt, guard: Guard, beats: int) -> AsyncGenerator[tuple[int, str | None]]:
        """A larger model needs no steering, and gets one sentence of slack."""
        prompt, passed = replace(prompt, max_tokens=prompt.max_tokens * (beats + 1)), 0
        async with aclosing(self.llm.sentences(prompt, first_within=_LONGEST_WAIT, within=_LONGEST_WAIT)) as reply:
            async for heard in reply:
                # A stage direction leaves no words, and ends nothing. A refusal in brackets does.
                words = guard.cleaned(heard)
                kind = kind_of(words or heard)
                # What follows explains the refusal, or goes on with the note. Only a preamble has a line after it.
                if kind == "refusal" or (words and (kind == "thought" or (kind == "chatter" and passed))):
                    return
                if sentence := guard.passed(heard):
                    yield min(passed, beats - 1), sentence
                    passed, guard = passed + 1, replace(guard, recent=(*guard.recent, sentence))
                if passed > beats:
                    return
