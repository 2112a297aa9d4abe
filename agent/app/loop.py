"""The one loop. Microphone, keyboard and files all feed it, and it alone touches the session."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from agent.app.guesser import Guesser
from agent.app.prefetch import Prefetcher, likely_starts
from agent.audio.audio import Audio
from agent.llm.guessing import Guess
from agent.llm.improviser import Improviser
from agent.session.better_words import is_plain_talk, reword
from agent.session.players.support import PlayerSupport
from agent.session.session import Session, written
from agent.session.speech_hints import names_hint
from agent.session.transaction import Improvisation, Reply, with_address_word
from agent.storage.entries import Entry, Heard, Line
from agent.storage.errors import BadInput
from agent.ui.inputs import Closed, Enter, HeardSoFar, Input, Interrupted, Left, Reheard, Reserve, Spoken, Tapped
from agent.ui.terminal.screen import Screen

if TYPE_CHECKING:
    from agent.audio.devices import Samples

_TICK = 0.1  # seconds between looks at the silence
_IDLE = 20.0  # seconds of quiet, after which a model may sit its exam
_REDRAWN = 60  # entries
_ASLEEP = 5.0  # seconds: a longer gap between looks means that the lid was closed
_DECODING = 3.0  # seconds for which the clock waits on words that were spoken before now


@dataclass(frozen=True)
class _Narrated:
    position: int
    part: Line


@dataclass(frozen=True)
class _Guessed:
    puzzle: Reply
    meant: Guess


@dataclass
class _Narration:
    """The rest of a reply, being performed while play goes on."""

    position: int
    task: asyncio.Task[None]
    muted: bool = False


class Loop:
    def __init__(
        self,
        session: Session[Any],
        screen: Screen,
        audio: Audio,
        improviser: Improviser | None,
        inbox: "asyncio.Queue[Input | _Narrated | _Guessed]",
        long_silence: float,
        *,
        scripted: bool,
        support: PlayerSupport | None = None,
    ) -> None:
        """`scripted`: input is scripted, so each reply is finished before the next line is read."""
        self.session, self._screen, self._audio, self._improviser = session, screen, audio, improviser
        self._long_silence, self._scripted = long_silence, scripted
        self.inbox = inbox
        self._narration: _Narration | None = None
        self._support = support or PlayerSupport(session)
        self._prefetcher = Prefetcher(session, improviser, self._spawn, scripted=scripted)
        self._guesser = Guesser(session, improviser.llm, self._spawn, scripted=scripted) if improviser else None
        self._interrupted = False  # since the last line
        self._resumed = 0.0  # when talk last went back on the record, in seconds since listening began
        self._reheard: list[Reheard] = []
        self._prepared_for = 0  # entries
        self._tasks: set[asyncio.Task[None]] = set()
        self._over = False
        self.quit_by: Heard | None = None

    async def run(self, on_fault: Callable[[Exception], None] | None = None) -> None:
        """Plays until the input closes or someone quits. With `on_fault`, a bug is told to it and play goes on."""
        clock = asyncio.get_running_loop().time
        quiet_since = looked = taken = clock()
        unspent = 0.0
        while not self._over:
            gap, looked = clock() - looked, clock()
            unspent += gap if gap < _ASLEEP else 0.0
            if unspent >= (_DECODING if self._audio.hearing_someone or not self.inbox.empty() else 1.0):
                with self._surviving(on_fault):
                    await self.elapse(unspent)
                unspent = 0.0
            try:
                async with asyncio.timeout(_TICK):  # Not wait_for, which on 3.11 can swallow a cancellation.
                    item = await self.inbox.get()
            except TimeoutError:
                with self._surviving(on_fault):
                    while self._reheard and self.session.history.listening == "on":
                        reword(self.session, self._reheard.pop(0).lines)
                    self._prefetcher.look()
                    self._prepare_replies()
                    if self._guesser and not (self._scripted or self._narrating) and clock() - taken >= _IDLE:
                        self._guesser.examine()
                    if not self._narrating and (offer := self._support.idle()):
                        self._put_out(offer)
                    if self._audio.busy or not self._audio.listening or self._narrating:
                        quiet_since = clock()
                    if await self.silence(clock() - quiet_since):
                        quiet_since = clock()
                continue
            if isinstance(item, Reheard):  # It is no sign of life at the table.
                self._reheard.append(item)
                continue
            quiet_since = taken = clock()
            with self._surviving(on_fault, item):
                await self._take(item)

    async def hear(self, line: Heard | Spoken) -> None:
        await self._prefetcher.ready()
        heard, sample, span = (line, None, None) if isinstance(line, Heard) else (line.heard, line.sample, line.span)
        interrupting, self._interrupted = self._interrupted, False
        if span and span[0] < self._resumed and not self._support.is_urgent(heard.text):
            reply = self.session.pause.discard_late(heard)
        else:
            reply = self._support.hear(heard, sample, interrupting=interrupting)
        reply.entry = reply.entry.but(span=span)
        await self.deliver(reply)
        self._audio.mark(reply.entry)
        if isinstance(line, Spoken) and line.sound is not None:
            self._hear_again(reply, line.sound)
        if reply.puzzle and self.session.improvising:
            puzzling = self._spawn(self._puzzle_out(reply))
            if self._scripted:
                await puzzling
        await self.elapse(0)  # Something may have been waiting for this moment.

    async def elapse(self, seconds: float) -> None:
        for reply in self.session.elapse(seconds):
            if reply.entry.said or reply.entry.events:
                await self.deliver(reply)
        self._screen.update(self.session.game.status(self.session.transaction()))

    async def silence(self, seconds: float) -> bool:
        """Whether it was long enough for us to speak."""
        patience = self.session.lull_after() if seconds and self._support.allows_lulls else None
        if due := patience is not None and seconds >= patience * self._long_silence:
            await self.deliver(self.session.lull())
        return due

    async def finish(self) -> None:
        """The input has ended, so whoever was narrating has finished."""
        self._over = True
        await self.silence(self._long_silence)

    async def deliver(self, reply: Reply) -> None:
        if reply.entry.listening == "on":
            self._resumed = reply.entry.span[0] if reply.entry.span else self._audio.seconds
        if reply.redraw:
            self._audio.hear_again_only(partial(is_plain_talk, self.session))
        if reply.hush:
            self._audio.hush()
            self._screen.hide()
        if reply.hush and reply.position is None and self._narration:
            self._narration.muted = True
        if reply.hush or reply.rest or reply.entry.outcome == "applied":
            # After a pause or a quit, they are said on resuming.
            self._cut_short(say_rulings=self.session.history.listening == "on" and not reply.quit)
        if reply.quit:
            self._over, self.quit_by = True, reply.entry.heard
        entry = reply.entry
        if reply.rest and reply.position is not None:
            if self._scripted:
                rest = [line async for line in self._perform(reply.rest)]
                entry = entry.but(said=(*entry.said, *self.session.follow(reply.position, rest).entry.said))
            else:
                task = self._spawn(self._narrate(reply.position, reply.rest))
                self._narration = _Narration(reply.position, task)
        if reply.redraw:
            self._redraw(reply.position)
        self._put_out(Reply(entry))
        for private in reply.private:
            if not private.shown:
                self._screen.hide()
            elif not (private.spoken and self._audio.whisper(private.spoken)):
                self._screen.peek(private.to, private.shown)

    async def close(self) -> None:
        self.session.keep_time()
        if self._improviser:
            self._improviser.foresee(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def _narrating(self) -> bool:
        return self._narration is not None and not self._narration.task.done()

    @contextmanager
    def _surviving(self, on_fault: Callable[[Exception], None] | None, item: object = None) -> Iterator[None]:
        entries = len(self.session.history.entries)
        try:
            yield
        except Exception as error:
            if not on_fault or isinstance(error, BrokenPipeError | BadInput):
                raise
            on_fault(error)
            if isinstance(heard := item.heard if isinstance(item, Spoken) else item, Heard):
                sorry = Entry(said=(self.session.transaction().line("mishap"),))
                lost = len(self.session.history.entries) == entries
                with self._surviving(on_fault):
                    self._put_out(Reply(sorry.but(outcome="refused", heard=heard) if lost else sorry))

    async def _take(self, item: Input | _Narrated | _Guessed) -> None:
        narration = self._narration
        if isinstance(item, Closed):
            if not self._audio.listening:
                await self.finish()
        elif isinstance(item, Left):
            self._over = True
        elif isinstance(item, _Narrated):
            if narration and narration.position == item.position:  # Otherwise play has moved on.
                self._put_out(self.session.follow(item.position, [item.part]), muted=narration.muted)
        elif isinstance(item, _Guessed):
            if asking := self.session.guess(item.puzzle, item.meant):
                self._put_out(asking)
        elif isinstance(item, Spoken):
            await self.hear(item)
        elif isinstance(item, HeardSoFar):
            if not self._narrating:
                self._prefetcher.foresee(item.heard)
        elif isinstance(item, Enter):
            patient = self._support.patience.anyone and not self._audio.speaking
            self._hush()  # First, or it would silence the blip.
            self._audio.tap(patient=patient)
        elif isinstance(item, Interrupted):
            self._interrupted = True
            self._hush()
        elif isinstance(item, Reserve):
            self._hush()
            for reply in self._support.reserve():
                await self.deliver(reply)
        elif isinstance(item, Tapped):
            await self._take_tap(item.take())
        elif isinstance(item, Heard):
            # Whoever types on a phone may not know that we are talking.
            if item.source == "keyboard" and not item.page:
                self._hush()
            await self.hear(item)

    async def _take_tap(self, taken: Heard | Reply | None) -> None:
        if isinstance(taken, Heard):
            await self.hear(taken)
        elif taken:
            if taken.entry.outcome in ("applied", "asked"):  # Otherwise the voice falls ever further behind the taps.
                self._hush()
            await self.deliver(taken)
            await self.elapse(0)

    def _hear_again(self, reply: Reply, sound: "Samples") -> None:
        session, text = self.session, reply.entry.story
        if reply.position is not None and is_plain_talk(session, reply.position, text):
            self._audio.hear_again(reply.position, text, sound, names_hint(session))

    def _redraw(self, before: int | None) -> None:
        history = self.session.history
        positions = range(len(history.entries) if before is None else before)[-_REDRAWN:]
        self._screen.redraw([entry for at in positions if (entry := history.as_told(at))])

    def _prepare_replies(self) -> None:
        entries, opening = len(self.session.history.entries), self._prefetcher.opening
        idle = not (self._narrating or self._audio.hearing_someone)
        if self._audio.has_voice and idle and entries != self._prepared_for:
            self._prepared_for = entries
            for line in likely_starts(self.session):
                self._audio.prepare(line)
        if opening:
            self._prefetcher.opening = None
            self._audio.prepare(opening)

    def _hush(self) -> None:
        """What is left of a narration is still shown."""
        self._audio.hush()
        if self._narration:
            self._narration.muted = True

    def _cut_short(self, *, say_rulings: bool) -> None:
        narration, self._narration = self._narration, None
        if narration:
            narration.task.cancel()
            if say_rulings and (rulings := self.session.settle_up(narration.position)):
                self._put_out(rulings, muted=narration.muted)

    def _put_out(self, reply: Reply, *, muted: bool = False) -> None:
        reply.entry = with_address_word(reply.entry)  # Not every reply is journalled.
        session, dictating = self.session, self._support.dictating
        likely = self._support.hint if self._audio.listening else ""
        self._audio.expect(likely, session.game.voices(session.state), dictating=dictating)
        for line in () if muted else reply.entry.said:
            self._audio.say(line)
        self._screen.show(reply.entry, session.public(), session.game.status(session.transaction()))

    async def _puzzle_out(self, reply: Reply) -> None:
        if self._guesser and (meant := await self._guesser.guess(reply)):
            guess = _Guessed(reply, meant)
            await (self._take(guess) if self._scripted else self.inbox.put(guess))

    async def _narrate(self, position: int, parts: list[Line | Improvisation]) -> None:
        async for line in self._perform(parts):
            self.inbox.put_nowait(_Narrated(position, line))

    async def _perform(self, parts: list[Line | Improvisation]) -> AsyncIterator[Line]:
        for part in parts:
            if isinstance(part, Line) or not self._improviser:
                for line in written(part):
                    yield line
                continue
            said = []
            async with aclosing(self._improviser.sentences(part.speech)) as sentences:
                async for sentence in sentences:
                    said.append(sentence)
                    yield part.line(sentence)
            for line in part.after(said):
                yield line

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
