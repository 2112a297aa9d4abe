"""A real game, loop and server on loopback, in this process, and a page's end of the socket."""

import asyncio
import html
import json
import re
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

from websockets.asyncio.client import connect

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.session.players.support import PlayerSupport
from agent.ui.web.network import open_door
from agent.ui.web.server import serving
from agent.ui.web.site import Mirrored, Site


class Page:
    def __init__(self, socket):
        self.socket, self.regions, self.received = socket, {}, ""

    async def read(self):
        self.received += (text := await asyncio.wait_for(self.socket.recv(), 20))
        news = json.loads(text)
        self.regions |= news.get("regions", {})
        return news

    async def until(self, text, region):
        while text not in html.unescape(self.regions.get(region, "")):
            await self.read()

    async def do(self, what, **details):
        """What was wrong with it, if anything."""
        await self.socket.send(json.dumps({"do": what, **details}))
        while "problem" not in (news := await self.read()):
            pass
        return news["problem"]

    def ticket(self, label):
        forms = re.findall(r'data-ticket="(\w+)">(.*?)</form>', self.regions["safety"] + self.regions["offers"], re.S)
        return next(ticket for ticket, inside in forms if f">{label}" in html.unescape(inside))

    async def press(self, label, **answers):
        return await self.do("press", ticket=self.ticket(label), answers=answers)


@asynccontextmanager
async def served(game, audio=None):
    audio, inbox, support = audio or Audio(print), asyncio.Queue(), PlayerSupport(game.session)
    endpoint = open_door(phones=True, address="127.0.0.1", port=0)
    faults, peeks = [], []
    site = Site(game.session, audio, support.controls, endpoint, phones=True, on_fault=faults.append)
    terminal = SimpleNamespace(
        show=lambda *_: None, update=len, hide=list, redraw=len, peek=lambda *look: peeks.append(look)
    )
    table = Loop(game.session, Mirrored(terminal, site), audio, None, inbox, 60, scripted=False, support=support)
    host = f"127.0.0.1:{endpoint.port}"

    async with serving(site, inbox.put_nowait), AsyncExitStack() as stack:

        async def socket(origin=f"http://{host}"):
            return await stack.enter_async_context(connect(f"ws://{host}/live", origin=origin, proxy=None))

        async def visit(player=None, *, key=None):
            page = Page(await socket())
            key = key or (site.keys.of(player) if player else site.keys.board)
            await page.socket.send(json.dumps({"key": key}))
            while not page.regions:
                await page.read()
            return page

        running = asyncio.create_task(table.run())
        try:
            yield SimpleNamespace(
                site=site, table=table, host=host, socket=socket, visit=visit, peeks=peeks, faults=faults
            )
            assert faults == []
        finally:
            running.cancel()
            await table.close()
