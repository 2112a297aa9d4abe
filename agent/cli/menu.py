"""What `sparechair` does with no command: asks what to play, on the screen and aloud."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from agent.cli.browsing import look_at
from agent.cli.desk import Desk, sit
from agent.cli.options import Options
from agent.cli.playing import Begun, begun, play, resumed
from agent.cli.starting import backend_for
from agent.facilitating.attending.comforts import DIALS
from agent.facilitating.attending.requests import Alert, reply_in, request_in
from agent.facilitating.game import GAME_OVER
from agent.llm.backend import Backend
from agent.storage.entries import Heard, Line
from agent.storage.errors import BadInput
from agent.storage.saves import saves
from agent.table import Closed, Enter, Input, Spoken
from agent.understanding.grammar import grammar
from agent.understanding.reading import understand
from prompts import fill, load

_OFFERED = 3  # saves
_A_TRY = 3  # words: anything longer is the table talking it over


@dataclass(frozen=True)
class Choice:
    kind: str
    title: str
    begin: Callable[[], AbstractContextManager[Begun]]


def menu(options: Options) -> None:
    backend = backend_for(options)
    with ExitStack() as stack:
        sit(options, partial(_choose_and_play, choices(), backend, stack))


def choices() -> list[Choice]:
    titles, found = load("menu")["choices"], []
    for name, path in list(saves().items())[:_OFFERED]:
        with suppress(BadInput):
            _, past, status = look_at(path)
            if past.entries and status != GAME_OVER:
                title = fill(titles["resume"], {"name": name, "status": status})
                found.append(Choice("resume", title, partial(resumed, name)))
    for game, mode in (("hearts", "duel"), ("hearts", "hearts"), ("decade", "practice"), ("decade", "decade")):
        begin = partial(begun, game, mode, None, None, None, practice=mode == "practice")
        found.append(Choice(mode, titles[mode], begin))
    return found


def chosen(text: str, offered: list[Choice]) -> Choice | None:
    for reading in understand(text, grammar("menu"), {}, expected=True).readings:
        for number, choice in enumerate(offered, 1):
            if reading.sure and (reading.intent.means == choice.kind or reading.intent.slots.get("number") == number):
                return choice
    return None


async def _choose_and_play(offered: list[Choice], backend: Backend | None, stack: ExitStack, desk: Desk) -> None:
    asking = _Asking(offered, desk)
    while choice := await asking.choice():
        try:
            game = stack.enter_context(choice.begin())
        except BadInput as fault:
            await desk.opened
            if not (desk.at_keyboard or desk.senses.listening):
                raise
            desk.senses.trouble(str(fault))
        else:
            await play(game, backend, desk)
            return
    print(load("menu")["lines"]["nothing"])


class _Asking(Alert):
    def __init__(self, offered: list[Choice], desk: Desk) -> None:
        self._offered, self._desk, self._lines = offered, desk, load("menu")["lines"]

    def is_command(self, text: str) -> bool:
        return chosen(text, self._offered) is not None

    async def choice(self) -> Choice | None:
        """The keyboard is heeded at once, while the microphone and the voice are still being got ready."""
        titles = (f"  {number}. {each.title}" for number, each in enumerate(self._offered, 1))
        print(self._lines["question"], *titles, self._lines["type"], sep="\n", flush=True)
        reading = asyncio.create_task(self._read_out())
        try:
            while True:
                if (answer := await self._take(await self._desk.inbox.get())) is not False:
                    self._desk.senses.hush()
                    return answer or None
        finally:
            reading.cancel()

    async def _take(self, item: Input) -> Choice | Literal[False] | None:
        """False: still asking."""
        senses = self._desk.senses
        if isinstance(item, Closed):
            await self._desk.opened
            return False if senses.listening and not self._desk.at_keyboard else None
        if isinstance(item, Enter) and not self._desk.dials.now.push_to_talk:
            return self._offered[0]
        if isinstance(item, Enter):
            senses.tap(patient=False)
        if not isinstance(heard := item.heard if isinstance(item, Spoken) else item, Heard):
            return False
        means, addressed = reply_in(heard.text)
        if (choice := chosen(heard.text, self._offered)) or means == "quit":
            return choice
        request = request_in(heard.text, {}, bare=(*DIALS, "stop"))
        if said := request and self._desk.dials.turn(request):
            self._say(said.text)
        elif means in ("repeat", "help", "where"):
            await self._read_out()
        elif not request and (addressed or heard.source == "keyboard" or len(heard.text.split()) <= _A_TRY):
            self._say(fill(self._lines["again"], {"count": len(self._offered)}))
        return False

    async def _read_out(self) -> None:
        await asyncio.shield(self._desk.opened)
        senses = self._desk.senses
        senses.attend(self)
        senses.expect(self._lines["hint"], {}, dictating=False)
        titles = (f"Number {number}. {each.title.replace(' |', ',')}." for number, each in enumerate(self._offered, 1))
        for text in (self._lines["question"], *titles, *[self._lines["say"]] * senses.listening):
            senses.say(Line(text=text))

    def _say(self, text: str) -> None:
        print(text, flush=True)
        self._desk.senses.say(Line(text=text))
