"""A real game, loop and server on loopback, in this process."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import wraps
from types import SimpleNamespace

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.audio.phones.inbox import Phones
from agent.audio.stt.talk_buttons import Holders
from agent.session.players.support import PlayerSupport
from agent.ui.web.network import open_door
from agent.ui.web.server import serving
from agent.ui.web.site import Mirrored, Site
from tests.ui.web.page import opened


def running(test):
    return wraps(test)(lambda *given, **named: asyncio.run(asyncio.wait_for(test(*given, **named), 30)))


def hearing(clock=None):
    """Phones' sound waits in its inbox, whose clock by default is its `now`."""
    audio = Audio(print)
    recogniser = SimpleNamespace(busy=False)
    audio._ears = SimpleNamespace(recogniser=recogniser, has_microphone=True, holders=Holders(), seconds=0.0)
    audio._ears.second_hearing = SimpleNamespace(keep_only=lambda _stands: None)
    audio.now, audio.phones = 0.0, Phones(clock or (lambda: audio.now))
    return audio


@asynccontextmanager
async def served(game, audio=None):
    audio, inbox, support = audio or Audio(print), asyncio.Queue(), PlayerSupport(game.session)
    endpoint = open_door(phones=True, address="127.0.0.1", port=0)
    faults, peeks = [], []
    site = Site(game.session, audio, support.controls, endpoint, on_fault=faults.append)
    terminal = SimpleNamespace(
        show=lambda *_: None, update=len, hide=list, redraw=len, peek=lambda *look: peeks.append(look)
    )
    table = Loop(game.session, Mirrored(terminal, site), audio, None, inbox, 60, scripted=False, support=support)

    async with serving(site, inbox.put_nowait), AsyncExitStack() as stack:

        async def visit(player=None, *, key=None, replacing=""):
            seat = key or (player and site.keys.of(player))
            address = f"{endpoint.network.origin}/#{seat}" if seat else site.board_address
            return await stack.enter_async_context(opened(address, replacing))

        playing = asyncio.create_task(table.run())
        try:
            yield SimpleNamespace(site=site, table=table, visit=visit, peeks=peeks, faults=faults)
            assert faults == []
        finally:
            playing.cancel()
            await table.close()
