"""What the home page offers, and what comes of its orders."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from agent.app import shelf
from agent.app.live_game import resumed
from agent.app.menu import MenuItem, new_games
from agent.app.models import must_download
from agent.app.options import MenuEntry
from agent.app.peripherals import Peripherals
from agent.app.preferences import as_options, described, keep_backend
from agent.app.repair import repair
from agent.app.sound_check import SoundCheck
from agent.llm.backend import Backend, choose_backend
from agent.models.catalogue import DEFAULT_MEANING, DEFAULT_READER
from agent.models.store import ModelProgress, ModelUnavailable, prepare
from agent.storage import management
from agent.storage.errors import BadInput
from agent.storage.saves import find_save
from agent.storage.text import tidy
from agent.threads import in_daemon_thread
from agent.ui.inputs import Left
from agent.ui.terminal.screen import notice, notices
from agent.ui.web.home import Contents, File, LanguageChoice, NewGame, SavedGame, Status
from agent.ui.web.messages import Order

_NOTICED = 20.0  # seconds for which the board shows a notice


class HomePage:
    def __init__(
        self, peripherals: Peripherals, entries: Sequence[MenuEntry], seed: int | None, backend: Backend | None
    ) -> None:
        self.backend, self.sound, self.starting = backend, SoundCheck(peripherals), False
        self._peripherals, self._new = peripherals, new_games(entries, seed)
        self._games = tuple(NewGame(entry.title, entry.about) for entry in entries)
        self._saves: tuple[SavedGame, ...] | None = None
        self._printables: tuple[tuple[str, str], ...] = ()
        self._news, self._last_played = "", ""
        self._noticed: dict[str, float] = {}  # when each was first seen
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def farewell(self) -> str:
        return f"Your game is saved as “{self._last_played}”." if self._last_played else ""

    def open(self) -> None:
        self.starting, self._news, self._saves = False, self.farewell, None
        self._last_played = ""
        shelf.look_again()
        self._tasks["saves"] = asyncio.create_task(self._read_saves())
        self._tasks["sound"] = asyncio.create_task(self.sound.look())
        self._fetch_models()

    def leave_for(self, save: Path | None) -> None:
        self.starting, self._last_played = True, save.stem if save else ""

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def contents(self) -> Contents:
        where, model = as_options(self.backend)
        language = LanguageChoice(where or "embedded", model or "", described(self.backend))
        sound = self.sound.state()
        return Contents(
            self._games, self._printables, self._saves, sound, language, self._news, self._notices(), self.starting
        )

    def status(self) -> Status:
        now = time.monotonic()
        self._noticed = {text: self._noticed.get(text, now) for text in self._notices()}
        recent = tuple(text for text, since in self._noticed.items() if now - since < _NOTICED)
        return Status(self._peripherals.downloads, recent[-1:])

    async def do(self, order: Order) -> None:
        if self.starting and order.do != "close":
            raise BadInput("A game is already starting.")
        subject, value = order.subject, tidy(order.value)
        match order.do:
            case "start":
                if not (item := next((each for each in self._new if each.title == subject), None)):
                    raise BadInput("There is no such game.")
                self._choose(item)
            case "resume":
                self._choose(MenuItem("resume", subject, partial(resumed, find_save(subject).stem)))
            case "rename" | "restore" | "delete":
                self._news = _manage(order.do, subject, value)
                await self._read_saves()
            case "repair":
                _, self._news = await in_daemon_thread(partial(repair, find_save(subject)))
                await self._read_saves()
            case "device":
                await self.sound.choose(subject, order.value)
            case "test":
                self.sound.test(subject)
            case "language":
                self._choose_language(tidy(subject), value)
            case "close":
                self._peripherals.post(Left())

    async def keepsake(self, save: str) -> File:
        return await in_daemon_thread(lambda: shelf.keepsake(save))

    async def printable(self, game: str, save: str, players: int) -> File:
        return await in_daemon_thread(lambda: shelf.printable(game, save, players))

    def _choose(self, item: MenuItem) -> None:
        self.starting = True
        self._peripherals.inbox.put_nowait(item)

    def _choose_language(self, where: str, model: str) -> None:
        try:
            self.backend = choose_backend(where, model or None)
        except ValueError as fault:
            raise BadInput(str(fault).replace("--llm", "The server").replace("--model", "The model")) from None
        keep_backend(self.backend)
        self._fetch_models()

    def _notices(self) -> tuple[str, ...]:
        return tuple(text for text in list(notices) if "/#" not in text)  # A key is for no screen.

    async def _read_saves(self) -> None:
        self._saves, self._printables = await in_daemon_thread(lambda: (shelf.saved_games(), shelf.printables()))

    def _fetch_models(self) -> None:
        """While the table is choosing."""
        backend = self.backend

        def on_progress(progress: ModelProgress) -> None:
            if self.backend is not backend:
                raise ModelUnavailable("Another was chosen.")
            self._peripherals.show_progress(progress)

        async def fetch() -> None:
            await asyncio.shield(self._peripherals.opened)
            language = [str(backend.model)] if backend and must_download(backend) else []
            for name in (DEFAULT_MEANING, DEFAULT_READER, *language):
                try:
                    await in_daemon_thread(partial(prepare, name, on_progress))
                except ModelUnavailable as trouble:
                    notice(str(trouble))
            self._peripherals.clear_progress()

        if earlier := self._tasks.get("models"):
            earlier.cancel()
            self._peripherals.clear_progress()
        self._tasks["models"] = asyncio.create_task(fetch())


def _manage(what: str, name: str, value: str) -> str:
    path = find_save(name, even_lost=what != "rename")
    if what == "rename":
        return f"“{path.stem}” is now called “{management.rename(path, value).stem}”."
    if what == "restore":
        return f"Restored as a new game, “{shelf.restore(path, value)}”. Nothing else has changed."
    management.delete(path)
    return f"Deleted “{path.stem}”."
