"""A live game: joins a session and a model to the peripherals."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agent.app.error_reports import report
from agent.app.loop import Loop
from agent.app.models import (
    WAIT_ALOUD,
    WAIT_SCRIPTED,
    WAIT_TYPED,
    allow_fetching,
    destination,
    improviser_for,
    must_download,
    running_llm,
    start_meaning,
)
from agent.app.peripherals import Peripherals
from agent.app.sessions import new_session, prepare_game, readable, saved_session
from agent.app.table_voices import table_voices
from agent.dialogue.player_requests import EVERYONE, line
from agent.games.registry import FIRST_COMMAND
from agent.llm.backend import Backend
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.session.transaction import Reply
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, new_save, program, saves
from agent.ui.terminal.screen import Screen

if TYPE_CHECKING:
    from agent.ui.web.site import Site


@dataclass(frozen=True)
class Begun:
    session: Session[Any]
    opening: Callable[[], Reply]


@contextmanager
def begun(
    name: str, mode: str, table: Path | None, save: str | None, seed: int | None, **settings: object
) -> Iterator[Begun]:
    game, prepared = prepare_game(name, mode, table, **settings)
    voices = table_voices(game, prepared, table)
    with new_session(game, new_save(save, mode), seed, voices) as session:
        yield Begun(session, partial(session.open, prepared))


@contextmanager
def resumed(name: str | None) -> Iterator[Begun]:
    if not (name := name or next(iter(saves()), None)):
        raise BadInput(f"There is no saved game yet. Start one with: {program()} {FIRST_COMMAND}")
    path = find_save(name)
    with saved_session(path) as session:

        def opening() -> Reply:
            with readable(path):
                return session.resume()

        yield Begun(session, opening)


async def play(
    game: Begun, backend: Backend | None, peripherals: Peripherals, site: "Site | None" = None
) -> Heard | None:
    """Returns the line that quit, if one did."""
    session, options, audio = game.session, peripherals.options, peripherals.audio
    await peripherals.opened
    support = PlayerSupport(
        session,
        peripherals.controls,
        microphone=audio.has_microphone,
        has_a_phone=(lambda player: audio.phones.state(player) == "open") if options.phones else None,
    )
    if options.patient:
        support.patience.grant(EVERYONE)
    session.adjust(aloud=audio.listening, server=destination(backend))
    scripted = not (peripherals.at_keyboard or audio.listening or options.has_board)
    allow_fetching(session)
    spotting = asyncio.create_task(start_meaning(session)) if options.offers else None
    if spotting and scripted:
        await spotting
    wait = scripted and backend is not None and not must_download(backend)
    async with (
        running_llm(backend, peripherals.show_progress, wait=wait, on_settled=peripherals.clear_progress) as llm,
        _screens(session, peripherals, site) as screen,
    ):
        silence = WAIT_SCRIPTED if scripted else WAIT_ALOUD if audio.has_voice else WAIT_TYPED
        improviser = improviser_for(llm, silence, lambda: audio.busy)
        table = Loop(
            session, screen, audio, improviser, peripherals.inbox, options.silence, scripted=scripted, support=support
        )
        try:
            audio.attend(support)
            await table.deliver(game.opening())
            if options.phones and not session.setting.phones:
                audio.say(line("phones_can_join"))
            await table.run(on_fault=report)
        finally:
            await table.close()
    return table.quit_by


@asynccontextmanager
async def _screens(session: Session[Any], peripherals: Peripherals, site: "Site | None") -> AsyncIterator[Screen]:
    if not site:
        yield peripherals.screen
        return
    from agent.ui.web.mirror import Mirrored

    with site.showing(session) as pages:
        yield Mirrored(peripherals.screen, pages)
