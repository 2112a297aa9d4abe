"""Work done in idle time, so that a later reply is quick."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any

from agent.dialogue.candidates import whole
from agent.dialogue.common_intents import Where
from agent.games.api import BackgroundWork
from agent.language.address import address_word
from agent.language.morphology import load_dictionaries
from agent.language.words import contains, texts
from agent.llm.improviser import Improviser
from agent.llm.prompt import Prompt
from agent.llm.speech import Speech
from agent.session.session import Session
from agent.session.transaction import Improvisation, Unclear
from agent.storage.entries import Heard, Line
from rules.game import Refused

Spawn = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]
_A_START = 4  # words
_AN_ANSWER = 1.0  # long silences. Whatever waits for more only fills a lull, and is seldom said.


class Prefetcher:
    def __init__(self, session: Session[Any], improviser: Improviser | None, spawn: Spawn, *, scripted: bool) -> None:
        self._session, self._improviser, self._spawn, self._scripted = session, improviser, spawn, scripted
        self._llm = improviser.llm if improviser else None
        self._foreseen_at = 0  # entries
        self._seen: object = None
        self._cached: list[Prompt] = []
        self.opening: Line | None = None  # of an NPC's next speech, for the voice to have ready
        self._warming: asyncio.Task[None] | None = None
        self._thought: dict[str, tuple[BackgroundWork, bool]] = {}
        self._thinking: asyncio.Task[None] | None = None
        self._fetching: asyncio.Task[None] | None = None
        self._loading: asyncio.Task[None] | None = None

    async def ready(self) -> None:
        """Only a script waits for it."""
        awaited: tuple[asyncio.Task[None] | None, ...] = ()
        self.look()
        if self._scripted and self._fetching:
            await self._fetching
        while self._scripted and awaited != (self._warming, self._thinking):  # A judge, once loaded, has work to do.
            for task in (awaited := (self._warming, self._thinking)):
                if task:
                    await task
            self.look()

    def look(self) -> None:
        session, was = self._session, self._session.improvising
        session.improvising = bool(self._llm and self._llm.ready)
        if self._llm and session.improvising != was:
            session.adjust(profile=self._llm.profile)
        thinking = self._thinking is not None and not self._thinking.done()
        models = session.setting.models, session.setting.fetch_entailer
        now = len(session.history.entries), session.improvising, models, self._thinking, thinking
        if now == self._seen:  # Both of these read the whole story.
            return
        self._seen = now
        self._load_ahead()
        if not thinking:  # One piece at a time, so that a lively Scene doesn't leave every piece half done.
            self._think_ahead()
        if self._improviser and session.improvising and self._improviser.llm.backend.kind == "embedded":
            self._keep_warm(self._improviser)
        if self._foreseen_at != len(session.history.entries):
            self._foreseen_at = len(session.history.entries)
            self.foresee()

    def foresee(self, so_far: Heard | None = None) -> None:
        """Has an NPC's answer written before its turn comes. Words that may never be kept go to no other server."""
        session, improviser = self._session, self._improviser
        if improviser and session.improvising and improviser.llm.backend.kind == "embedded" and not self._scripted:
            improviser.foresee(likely_speech(session, so_far))

    def _load_ahead(self) -> None:
        if not (self._scripted or self._loading):
            self._loading = self._spawn(_load_dictionaries())
        if (fetch := self._session.setting.fetch_entailer) and not self._fetching and self._session.transaction().avoid:
            self._fetching = self._spawn(fetch())

    def _keep_warm(self, improviser: Improviser) -> None:
        """Has the model read each speaker's standing prompt, and begin the next speech, before they are needed."""
        if (prompts := self._session.game.prompts(self._session.transaction())) and prompts != self._cached:
            read = self._cached if self._warming and self._warming.done() else []
            # Changing speaker makes the server swap its cache. The last is the likeliest, and must stay loaded.
            unread = [*(each for each in prompts[:-1] if each not in read), prompts[-1]]
            if self._warming:
                self._warming.cancel()
            self._cached, self.opening = prompts, None
            coming = self._session.game.next_speech(self._session.transaction())
            self._warming = self._spawn(self._warm(improviser, unread, coming))

    async def _warm(self, improviser: Improviser, prompts: list[Prompt], coming: Improvisation | None) -> None:
        for prompt in prompts:
            await improviser.llm.warm(prompt)
        if coming:
            await improviser.open(coming.speech)
            self.opening = coming.line(text) if (text := improviser.opening(coming.speech)) else None

    def _think_ahead(self) -> None:
        with_model = self._session.improvising
        for ahead in self._session.game.background_work(self._session.transaction()):
            wanted = ahead.needed or not self._scripted  # A script can wait, so it needs no head start.
            if wanted and (ahead, with_model) != self._thought.get(ahead.name):
                self._thought[ahead.name] = ahead, with_model
                self._thinking = self._spawn(self._session.keep(ahead.work(self._llm if with_model else None)))
                return


def likely_speech(session: Session[Any], so_far: Heard | None) -> Speech | None:
    """What a model would be asked for if nobody said another word."""
    if session.history.listening != "on":
        return None
    # Writing takes the cores from Whisper, which a command can't spare.
    if so_far and (len(texts(so_far.text)) < _A_START or contains(so_far.text, address_word())):
        return None
    if so_far and not so_far.speaker:  # Their voice is only known at the end, and is most often the last one.
        last = next((moment.speaker for moment in reversed(session.history.story) if not moment.ours), None)
        so_far = so_far.but(speaker=last)
    game, tx = session.game, session.transaction(so_far, so_far.text if so_far else "")
    with suppress(Refused, Unclear):
        if so_far:
            game.overhear(tx)
        if not tx.reply and (wait := game.lull_after(tx)) is not None and wait <= _AN_ANSWER:
            game.lull(tx)
    return next((part.speech for part in tx.reply if isinstance(part, Improvisation)), None)


def likely_starts(session: Session[Any]) -> Iterator[Line]:
    """How the reply to each command that is legal now would start, so that the voice can have it ready."""
    interpreter = session.wordless(Heard(text=""))
    now = interpreter.transaction()
    foreseen = (each for form in now.legal for kind in session.game.giving(form) for each in kind.foreseen(now, form))
    for intent in (*whole(interpreter), Where(), *foreseen):
        tx, refusal = interpreter.trial(intent)
        lacks_a_slot = tx.outcome == "asked" and tx.question and tx.question.slot not in ("", *tx.question.slots)
        if not (refusal or lacks_a_slot):
            yield from (first for first in tx.reply[:1] if isinstance(first, Line) and not first.sound)


async def _load_dictionaries() -> None:
    await asyncio.to_thread(load_dictionaries)
