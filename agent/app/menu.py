"""What `sparechair` does with no command: asks what to play, on the screen and aloud."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from agent.app.live_game import Begun, begun, resumed
from agent.app.options import MenuEntry
from agent.app.peripherals import Peripherals
from agent.app.repair import repair
from agent.app.saves import look_at
from agent.app.sessions import DamagedSave
from agent.dialogue.common_intents import Help, No, Quit, Repeat, Where, Yes
from agent.dialogue.intent import Intent
from agent.dialogue.phrases import Phrase, phrases
from agent.dialogue.player_requests import Control, Stop, reply_in, request_in
from agent.dialogue.reading import understand
from agent.games.api import GAME_OVER
from agent.language.grammar import parse
from agent.session.players.support import SafetyWatch
from agent.storage.entries import Heard, Line
from agent.storage.errors import BadInput
from agent.storage.saves import saves
from agent.storage.text import harmless
from agent.ui.inputs import Closed, Enter, Input, Left, Spoken
from agent.ui.terminal.screen import aside, notice
from prompts import fill, load

_OFFERED = 3  # saves
_A_TRY = 3  # words: anything longer is the table talking it over


@dataclass(frozen=True)
class MenuItem:
    kind: str
    title: str
    begin: Callable[[], AbstractContextManager[Begun]]
    entry: MenuEntry | None = None  # None for a save
    question: str = ""  # which needs a yes first


class MenuPick(Intent):
    kind: str = ""
    number: int | None = None


def choices(entries: Sequence[MenuEntry], seed: int | None = None) -> list[MenuItem]:
    found = []
    for name, path in list(saves().items())[:_OFFERED]:
        try:
            _, history, status = look_at(path)
        except BadInput as fault:
            if isinstance(fault, DamagedSave) and fault.point:
                found.append(_repair_of(path, fault.point.summary))
            else:
                aside(harmless(str(fault)))
            continue
        if history.entries and status != GAME_OVER:
            title = fill(load("menu")["lines"]["resume"], {"name": name, "status": status})
            found.append(MenuItem("resume", title, partial(resumed, name)))
    return [*found, *new_games(entries, seed)]


def _repair_of(path: Path, summary: str) -> MenuItem:
    @contextmanager
    def repaired() -> Iterator[Begun]:
        notice(harmless(repair(path)[1]))
        with resumed(path.stem) as game:
            yield game

    lines = load("menu")["repair"]
    question = f"{summary} {lines['question']} {lines['yes_or_no']}"
    return MenuItem("resume", fill(lines["title"], {"name": path.stem}), repaired, question=harmless(question))


def new_games(entries: Sequence[MenuEntry], seed: int | None) -> list[MenuItem]:
    return [
        MenuItem(each.mode, each.title, partial(begun, each.game, each.mode, None, None, seed, **each.settings), each)
        for each in entries
    ]


def chosen(text: str, offered: list[MenuItem]) -> MenuItem | None:
    shared, macros = phrases("menu", [MenuPick]), load("menu")["macros"]
    named = (
        Phrase(MenuPick, "awaited", parse(f"[<want>] ({choice.entry.phrase})", macros), {"number": number})
        for number, choice in enumerate(offered, 1)
        if choice.entry
    )
    for reading in understand(text, (*shared, *named), {}, expected=True).readings:
        for number, choice in enumerate(offered, 1):
            if reading.sure and reading.intent in (MenuPick(kind=choice.kind), MenuPick(number=number)):
                return choice
    return None


class Asking(SafetyWatch):
    def __init__(
        self, offered: list[MenuItem], peripherals: Peripherals, overheard: Callable[[str], bool] = lambda words: False
    ) -> None:
        """`overheard` may take spoken words for itself."""
        self._offered, self._peripherals, self._lines = offered, peripherals, load("menu")["lines"]
        self._overheard = overheard
        self._awaiting_yes: MenuItem | None = None
        self._on_a_page = peripherals.options.has_board  # So the list needn't be read out, and talk is only talk.

    def is_command(self, text: str) -> bool:
        answers = self._awaiting_yes is not None and isinstance(reply_in(text)[0], Yes | No)
        return answers or chosen(text, self._offered) is not None

    async def choice(self) -> MenuItem | None:
        """The keyboard is heeded at once, while the microphone and the voice are still being got ready."""
        self._show()
        reading = asyncio.create_task(self._read_out(aloud=not self._on_a_page))
        try:
            while True:
                if (answer := await self._take(await self._peripherals.inbox.get())) is not False:
                    self._peripherals.audio.hush()
                    return answer or None
        finally:
            reading.cancel()

    async def _take(self, item: Input | MenuItem) -> MenuItem | Literal[False] | None:
        """False: still asking."""
        audio = self._peripherals.audio
        if isinstance(item, MenuItem | Left):
            return item if isinstance(item, MenuItem) else None
        if isinstance(item, Closed):
            await self._peripherals.opened
            return False if audio.listening and not self._peripherals.at_keyboard else None
        if isinstance(item, Enter) and not self._peripherals.controls.now.push_to_talk:
            return self._picked(self._awaiting_yes or self._offered[0])
        if isinstance(item, Enter):
            audio.tap(patient=False)
        if not isinstance(heard := item.heard if isinstance(item, Spoken) else item, Heard):
            return False
        if heard.source != "keyboard" and self._overheard(heard.text):
            return False
        reply, addressed = reply_in(heard.text)
        if self._on_a_page and heard.source != "keyboard" and not addressed:
            return False
        if self._awaiting_yes and isinstance(reply, Yes | No):
            return await self._answered(self._awaiting_yes, isinstance(reply, Yes))
        if (choice := chosen(heard.text, self._offered)) or isinstance(reply, Quit):
            return choice and self._picked(choice)
        request = request_in(heard.text, {}, bare=(Control, Stop))
        if said := request and self._peripherals.controls.change(request):
            self._say(said.text)
        elif isinstance(reply, Repeat | Help | Where):
            await self._read_out()
        elif not request and (addressed or heard.source == "keyboard" or len(heard.text.split()) <= _A_TRY):
            again = fill(self._lines["again"], {"count": len(self._offered)})
            self._say(self._awaiting_yes.question if self._awaiting_yes else again)
        return False

    def _picked(self, item: MenuItem) -> MenuItem | Literal[False]:
        if not item.question:
            return item
        self._awaiting_yes = item
        self._peripherals.audio.hush()
        self._say(item.question)
        return False

    async def _answered(self, item: MenuItem, yes: bool) -> MenuItem | Literal[False]:
        self._awaiting_yes = None
        if not yes:
            self._show()
            await self._read_out(aloud=not self._on_a_page)
        return item if yes else False

    def _show(self) -> None:
        titles = (f"  {number}. {each.title}" for number, each in enumerate(self._offered, 1))
        print(self._lines["question"], *titles, self._lines["type"], sep="\n", flush=True)

    async def _read_out(self, *, aloud: bool = True) -> None:
        await asyncio.shield(self._peripherals.opened)
        audio = self._peripherals.audio
        audio.attend(self)
        games = ". ".join(each.entry.hint for each in self._offered if each.entry)
        audio.expect(fill(self._lines["hint"], {"games": games}), {}, dictating=False)
        titles = (f"Number {number}. {each.title.replace(' |', ',')}." for number, each in enumerate(self._offered, 1))
        for text in (self._lines["question"], *titles, *[self._lines["say"]] * audio.listening) if aloud else ():
            audio.say(Line(text=text))

    def _say(self, text: str) -> None:
        print(text, flush=True)
        self._peripherals.audio.say(Line(text=text))
