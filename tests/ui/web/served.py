"""A real game, loop and server on loopback, in this process."""

import asyncio
import secrets
from contextlib import AsyncExitStack, asynccontextmanager
from functools import wraps
from types import SimpleNamespace

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.audio.equipment import Equipment
from agent.audio.phones.inbox import Phones
from agent.audio.stt.talk_buttons import Holders
from agent.session.players.support import PlayerSupport
from agent.ui.web.home import Status
from agent.ui.web.mirror import Mirrored
from agent.ui.web.network import open_door
from agent.ui.web.server import serving
from agent.ui.web.site import Site
from tests.ui.web.page import opened

NO_HOME = SimpleNamespace(status=Status, contents=lambda: None)


def running(test):
    return wraps(test)(lambda *given, **named: asyncio.run(asyncio.wait_for(test(*given, **named), 30)))


def hearing(clock=None):
    """Phones' sound waits in its inbox, whose clock by default is its `now`."""
    audio = Audio(print, Equipment(phones=True))
    recogniser = SimpleNamespace(busy=False)
    audio._ears = SimpleNamespace(recogniser=recogniser, has_microphone=True, holders=Holders(), seconds=0.0)
    audio._ears.second_hearing = SimpleNamespace(keep_only=lambda _stands: None)
    audio.now, audio.phones = 0.0, Phones(clock or (lambda: audio.now))
    return audio


@asynccontextmanager
async def served(game, audio=None, *, phones=True):
    audio, inbox, support = audio or Audio(print), asyncio.Queue(), PlayerSupport(game.session)
    endpoint = open_door(phones=phones, address="127.0.0.1" if phones else None, port=0)
    faults, peeks, keys = [], [], {}
    site = Site(audio, support.controls, endpoint, NO_HOME, on_fault=faults.append)
    terminal = SimpleNamespace(
        show=lambda *_: None, update=len, hide=list, redraw=len, peek=lambda *look: peeks.append(look)
    )

    def key_of(player):
        """As if their phone had joined."""
        if player not in keys:
            pages.seats.give(player, keys.setdefault(player, secrets.token_hex(16)))
            pages.note_screens()
            site.changed()
        return keys[player]

    async def visit(player=None, *, key=None, replacing="", **hello):
        key = key or (key_of(player) if player else secrets.token_hex(16) if hello else None)
        address = f"{endpoint.network.origin}/#{key}" if key else site.board_address
        return await stack.enter_async_context(opened(address, replacing, **hello))

    with site.showing(game.session) as pages:
        table = Loop(game.session, Mirrored(terminal, pages), audio, None, inbox, 60, scripted=False, support=support)
        async with serving(site, inbox.put_nowait), AsyncExitStack() as stack:
            playing = asyncio.create_task(table.run())
            try:
                yield SimpleNamespace(
                    site=site, pages=pages, table=table, visit=visit, key_of=key_of, peeks=peeks, faults=faults
                )
                if faults:
                    raise faults[0]
            finally:
                playing.cancel()
                await table.close()
