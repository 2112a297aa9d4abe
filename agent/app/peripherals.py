"""The screen, keyboard, microphone and voice of one sitting. The menu has them first, and then the game."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent import event_loop
from agent.app.awake import kept_awake
from agent.app.device_choice import chosen_devices
from agent.app.options import Options
from agent.app.preferences import offer_screen_reader, recalled_comforts, remember_comforts
from agent.app.signals import outliving_the_terminal, told_to_end
from agent.audio.audio import Audio
from agent.audio.equipment import Equipment
from agent.dialogue.player_requests import line
from agent.language.address import answer_to
from agent.models.store import ModelProgress, prepare
from agent.session.players.comforts import ComfortControls
from agent.storage.entries import Heard
from agent.storage.settings import Comforts
from agent.storage.text import LONGEST_LINE, tidy
from agent.threads import in_daemon_thread
from agent.ui.inputs import Closed, Enter, HeardSoFar, Input, Interrupted, Reheard, Reserve, Spoken
from agent.ui.terminal.keyboard import at_keyboard, can_redraw, read_lines
from agent.ui.terminal.look import look_at_keyboard
from agent.ui.terminal.progress import ProgressLines, describe
from agent.ui.terminal.screen import JsonScreen, PlainScreen, notice

if TYPE_CHECKING:
    from agent.ui.terminal.terminal import Terminal

RESERVE = "!"


def sit(options: Options, main: Callable[["Peripherals"], Coroutine[Any, Any, None]]) -> None:
    """Runs `main` until it returns or the keyboard or the system ends the sitting."""
    peripherals = Peripherals(options)
    with suppress(KeyboardInterrupt), outliving_the_terminal():
        event_loop.run(peripherals.run(main))


class Peripherals:
    def __init__(self, options: Options) -> None:
        self.options, self.at_keyboard = options, at_keyboard()
        self.inbox: asyncio.Queue[Any] = asyncio.Queue()
        self.address_shown = asyncio.Event()
        self._outlasting = False
        self._downloads: dict[str, ModelProgress] = {}
        microphone, speaker = None, None
        if not options.typed:
            microphone, speaker = chosen_devices(options.microphone, options.speaker, remember=not options.json)
        equipment = Equipment(
            microphone, speaker, options.headphones, options.whisper.value, options.interrupting, options.phones
        )
        self.audio = Audio(notice, equipment)
        self.controls = ComfortControls(recalled_comforts(options), self._adjust)
        answer_to(self.controls.now.address_word)
        self._terminal: Terminal | None = None
        plain = options.json or options.plain or self.controls.now.screen_reader or not can_redraw()
        if self.at_keyboard and sys.stdout.isatty() and not plain:
            from agent.ui.terminal import terminal

            self._terminal = terminal.Terminal(self.audio.status)
        self.screen: JsonScreen | PlainScreen = self._terminal or (
            JsonScreen(look_at_keyboard)
            if options.json
            else PlainScreen(echo_typed=not self.at_keyboard, find_look=look_at_keyboard)
        )
        self.screen.on_trouble = self.audio.trouble
        self._progress_lines = ProgressLines(redraw=False)

    async def run(self, main: Callable[["Peripherals"], Coroutine[Any, Any, None]]) -> None:
        self._loop, gently = asyncio.get_running_loop(), False
        if self.controls.now.screen_reader:
            notice(line("screen_reader_on" if self.controls.now.push_to_talk else "screen_reader_open").text)
        elif self.controls.now.push_to_talk:
            notice(line("push_to_talk_on").text)
        offer_screen_reader(self.options)
        with ExitStack() as stack:
            if not self.options.typed:
                stack.enter_context(kept_awake())
            ending = asyncio.create_task(stack.enter_context(told_to_end()).wait())
            self.opened = asyncio.create_task(self._open_senses())
            typing, playing = asyncio.create_task(self._read_keyboard()), asyncio.create_task(main(self))
            try:
                await asyncio.wait([typing, playing, ending], return_when=asyncio.FIRST_COMPLETED)
                gently = playing.done()
            finally:
                tasks = typing, playing, ending, self.opened
                for task in tasks:
                    task.cancel()
                results = await asyncio.gather(*tasks, return_exceptions=True)
                with suppress(OSError):  # The terminal may have gone.
                    self.screen.hide()
                self.audio.close(gently=gently)
                for result in results:
                    if isinstance(result, Exception):
                        raise result

    def post(self, item: Input) -> None:
        """Safe from any thread."""
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._arrive, item)

    def outlast_keyboard(self) -> None:
        """For a game with a board, which goes on when standard input closes, or has closed."""
        self._outlasting = True
        for item in [self.inbox.get_nowait() for _ in range(self.inbox.qsize())]:
            self._arrive(item)

    def reopen(self, equipment: Equipment) -> None:
        self.audio.equip(equipment)
        self.opened = asyncio.create_task(self._open_senses())

    @property
    def downloads(self) -> tuple[ModelProgress, ...]:
        return tuple(each for each in list(self._downloads.values()) if each.done < each.total)

    def show_progress(self, progress: ModelProgress) -> None:
        self._downloads[progress.title] = progress
        if self._terminal and not self._terminal.plain:
            self._terminal.progress = describe(progress, cells=6)
        else:
            self._progress_lines(progress)

    def clear_progress(self) -> None:
        self._downloads.clear()
        if self._terminal:
            self._terminal.progress = ""

    def _arrive(self, item: Input) -> None:
        if not (self._outlasting and isinstance(item, Closed)):
            self.inbox.put_nowait(item)

    async def _open_senses(self) -> None:
        if self.options.typed:
            return
        if self.options.has_board:  # While PortAudio starts, whatever is written to standard error is lost.
            await self.address_shown.wait()
        self.audio.adjust(self.controls.now)
        await in_daemon_thread(self._open_audio)
        if self.audio.has_microphone:
            notice("The microphone is on. Speech is written down on this computer, and no audio is kept.")

    def _open_audio(self) -> None:
        from agent.audio.ears import Listeners

        listeners = Listeners(
            lambda *line: self.post(Spoken(*line)),
            lambda lines: self.post(Reheard(lines)),
            lambda: self.post(Interrupted()),
            lambda heard: self.post(HeardSoFar(heard)),
        )
        self.audio.open(self._fetch, listeners)

    def _fetch(self, name: str) -> Path:
        try:
            return prepare(name, self.show_progress)
        finally:
            self.clear_progress()

    def _adjust(self, comforts: Comforts) -> None:
        self.audio.adjust(comforts)
        if comforts.screen_reader and self._terminal:
            self._terminal.go_plain()
        remember_comforts(self.options, comforts)

    async def _read_keyboard(self) -> None:
        """Returns only if the player leaves by the interactive prompt."""
        if self._terminal:
            muting = {"tab": lambda: f"Facilitator, {'unmute' if self.controls.now.muted else 'mute'}"}
            await self._terminal.read(self._typed, {RESERVE: lambda: RESERVE} | ({} if self.options.typed else muting))
            if not self._terminal.plain:
                return
        read_lines(self._typed, self._keyboard_closed)
        await asyncio.Event().wait()

    def _keyboard_closed(self) -> None:
        if self.at_keyboard:
            self.screen.lose_keyboard()
        self.post(Closed())

    def _typed(self, typed: str) -> None:
        if self.screen.takes(typed):
            return
        if len(typed) > LONGEST_LINE:
            notice(f"That line was not taken: it is longer than the limit of {LONGEST_LINE:,} characters.")
        elif (text := tidy(typed)) == RESERVE and not self.options.json:
            self.post(Reserve())
        elif not text and self.controls.now.muted:
            self.post(Heard(text="Facilitator, unmute", source="keyboard"))
        elif not text.startswith("#"):
            self.post(Heard(text=text, source="keyboard") if text else Enter())
