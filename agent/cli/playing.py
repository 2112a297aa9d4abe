"""A live game: joins a session and a model to the desk."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from agent.cli.boarding import screens
from agent.cli.desk import Desk, sit
from agent.cli.mishaps import report
from agent.cli.options import Options
from agent.cli.remembering import settled_backend
from agent.cli.starting import backend_for, new_session, prepare_game, readable, saved_session
from agent.cli.thinking import (
    WAIT_ALOUD,
    WAIT_SCRIPTED,
    WAIT_TYPED,
    destination,
    improviser_for,
    must_download,
    running_mind,
    start_meaning,
)
from agent.facilitating.attending.attendant import Attendant
from agent.facilitating.attending.requests import EVERYONE
from agent.facilitating.session import Reply, Session
from agent.llm.backend import Backend
from agent.screens.screen import notice
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, new_save, quoted, saves
from agent.table import Table


@dataclass(frozen=True)
class Begun:
    session: Session[Any]
    opening: Callable[[], Reply]


def new_game(
    name: str, mode: str, table: Path | None, save: str | None, seed: int | None, options: Options, **settings: object
) -> None:
    backend = backend_for(options)
    with begun(name, mode, table, save, seed, **settings) as game:
        sit(options, partial(play, game, backend))


def resume_game(name: str | None, options: Options) -> None:
    backend = backend_for(options)
    with resumed(name) as game:
        sit(options, partial(play, game, backend))


@contextmanager
def begun(
    name: str, mode: str, table: Path | None, save: str | None, seed: int | None, **settings: object
) -> Iterator[Begun]:
    game, prepared = prepare_game(name, mode, table, **settings)
    with new_session(game, new_save(save, mode), seed) as session, _farewell(session):
        yield Begun(session, partial(session.open, prepared))


@contextmanager
def resumed(name: str | None) -> Iterator[Begun]:
    if not (name := name or next(iter(saves()), None)):
        raise BadInput("There is no saved game yet. Start one with: sparechair duel")
    path = find_save(name)
    with saved_session(path) as session, _farewell(session):

        def opening() -> Reply:
            with readable(path):
                return session.resume()

        yield Begun(session, opening)


@contextmanager
def _farewell(session: Session[Any]) -> Iterator[None]:
    opened_with = len(session.past.entries)
    try:
        yield
    finally:
        if session.journal.path and len(session.past.entries) > opened_with:
            notice(f"Saved. To go on: sparechair resume {quoted(session.journal.path.stem)}")


async def play(game: Begun, backend: Backend | None, desk: Desk) -> None:
    session, options, senses = game.session, desk.options, desk.senses
    backend = settled_backend(options, backend)
    await desk.opened
    attendant = Attendant(session, desk.dials, microphone=senses.listening)
    if options.patient:
        attendant.patience.grant(EVERYONE)
    session.adjust(aloud=senses.listening, server=destination(backend))
    scripted = not (desk.at_keyboard or senses.listening or options.has_board)
    spotting = asyncio.create_task(start_meaning(session)) if options.offers else None
    if spotting and scripted:
        await spotting
    wait = scripted and backend is not None and not must_download(backend)
    async with (
        screens(session, desk) as screen,
        running_mind(backend, desk.show_progress, wait=wait, on_settled=desk.clear_progress) as mind,
    ):
        silence = WAIT_SCRIPTED if scripted else WAIT_ALOUD if senses.has_voice else WAIT_TYPED
        improviser = improviser_for(mind, silence, lambda: senses.busy)
        table = Table(
            session, screen, senses, improviser, desk.inbox, options.silence, patient=scripted, attendant=attendant
        )
        try:
            senses.attend(attendant)
            await table.deliver(game.opening())
            await table.run(on_fault=report)
        finally:
            await table.close()
