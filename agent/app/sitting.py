"""One run of the program at a table: a game, or with a board as many as are chosen on its home page."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from agent.app.live_game import Begun, play
from agent.app.menu import Asking, choices
from agent.app.options import MenuEntry, Options
from agent.app.peripherals import Peripherals, sit
from agent.app.preferences import settled_backend
from agent.app.sessions import backend_for
from agent.llm.backend import Backend
from agent.storage.errors import BadInput
from agent.storage.saves import program, quoted
from agent.ui.terminal.screen import aside
from prompts import load

Beginning = Callable[[], AbstractContextManager[Begun]]


def sit_down(
    options: Options, entries: Sequence[MenuEntry], first: Beginning | None = None, seed: int | None = None
) -> None:
    """Without a `first` game, one is asked for."""
    backend = backend_for(options)
    with ExitStack() as open_game:
        sitting = _Sitting(options, entries, seed, open_game)
        game = first and sitting.begin(first)  # Bad input is refused before anything is opened.
        sit(options, partial(sitting.with_a_board if options.has_board else sitting.one_game, game, backend))


class _Sitting:
    def __init__(self, options: Options, entries: Sequence[MenuEntry], seed: int | None, open_game: ExitStack) -> None:
        self._options, self._entries, self._seed, self._open_game = options, entries, seed, open_game

    def begin(self, beginning: Beginning) -> Begun:
        game = self._open_game.enter_context(beginning())
        self._open_game.callback(self._say_saved, game, len(game.session.history.entries))
        return game

    async def one_game(self, game: Begun | None, backend: Backend | None, peripherals: Peripherals) -> None:
        if game := game or await self._chosen(Asking(choices(self._entries, self._seed), peripherals), peripherals):
            await play(game, settled_backend(self._options, backend), peripherals)

    async def with_a_board(self, game: Begun | None, backend: Backend | None, peripherals: Peripherals) -> None:
        from agent.app.board import pages
        from agent.app.home_page import HomePage

        commanded = game is not None
        home = HomePage(peripherals, self._entries, self._seed, settled_backend(self._options, backend))
        home.starting = commanded
        async with pages(peripherals, home) as site:
            while True:
                if not game:
                    home.open()
                    asking = Asking(choices(self._entries, self._seed), peripherals, overheard=home.sound.take)
                    game = await self._chosen(asking, peripherals, on_fault=home.open)
                if not game:
                    return
                home.leave_for(game.session.journal.path)
                quit_by = await play(game, home.backend, peripherals, site)
                # A command that named its game ends with it, unless the game was left from a page.
                if not quit_by or (not quit_by.page and (commanded or quit_by.source == "keyboard")):
                    return
                game, commanded = None, False
                self._open_game.close()

    async def _chosen(
        self, asking: Asking, peripherals: Peripherals, on_fault: Callable[[], None] = lambda: None
    ) -> Begun | None:
        while choice := await asking.choice():
            try:
                return self.begin(choice.begin)
            except BadInput as fault:
                await peripherals.opened
                if not (peripherals.at_keyboard or peripherals.audio.listening or self._options.has_board):
                    raise
                peripherals.audio.trouble(str(fault))
                on_fault()
        if not self._options.has_board:
            print(load("menu")["lines"]["nothing"])
        return None

    def _say_saved(self, game: Begun, opened_with: int) -> None:
        session, options = game.session, self._options
        if session.journal.path and len(session.history.entries) > opened_with:
            flags = [
                "--phones" if options.phones else "--web" * options.web,
                options.address and f"--address {options.address}",
                options.port and f"--port {options.port}",
            ]
            command = [program(), "resume", quoted(session.journal.path.stem), *map(str, filter(None, flags))]
            aside(f"Saved. To go on: {' '.join(command)}")
