"""A page's end of the link, with no browser. It trusts only the certificate that the game made."""

import asyncio
import html
import json
import re
import ssl
from contextlib import asynccontextmanager, suppress
from itertools import count

import httpx2

from agent.storage.saves import home


class Ended(Exception):
    """The server closed the stream."""


class Page:
    def __init__(self, client, stream):
        self.client, self.regions, self.received, self.answering = client, {}, "", True
        self._stream, self._events, self._numbers = stream, asyncio.Queue(), count(1)
        self._following = asyncio.create_task(self._follow())

    async def read(self):
        if (text := await asyncio.wait_for(self._events.get(), 20)) is None:
            raise Ended
        self.received += text
        news = json.loads(text)
        self.regions = {} if "page" in news else self.regions
        self.regions |= news.get("regions", {})
        return news

    async def until(self, text, region):
        while text not in html.unescape(self.regions.get(region, "")):
            await self.read()

    async def last_news(self):
        news = None
        with suppress(Ended):
            while True:
                news = await self.read()
        return news

    async def send(self, what, number=None, **details):
        query = {"number": number or next(self._numbers)}
        return (await self.client.post("/message", params=query, json={"do": what, **details})).status_code

    async def do(self, what, **details):
        """What was wrong with it, if anything."""
        assert await self.send(what, **details) == 204
        while "problem" not in (news := await self.read()):
            pass
        return news["problem"]

    async def sound(self, pcm=bytes(3200), **changes):
        query = {"rate": 16_000, "stream": "a", "position": 0, "pushed": False} | changes
        return (await self.client.post("/sound", params=query, content=pcm)).status_code

    def ticket(self, label):
        shown = "".join(self.regions[name] for name in ("safety", "offers", "panel"))
        forms = re.findall(r'data-ticket="(\w+)"[^>]*>(.*?)</form>', shown, re.S)
        return next(ticket for ticket, inside in forms if f">{label}" in html.unescape(inside))

    async def fresh_ticket(self, label):
        """After all that is on its way."""
        await self.send("open", panel="menu")
        await self.until("This game", "panel")
        await self.send("open", panel=None)
        while self.regions["panel"]:
            await self.read()
        return self.ticket(label)

    async def press(self, label, **answers):
        return await self.do("press", ticket=self.ticket(label), answers=answers)

    async def close(self):
        self._following.cancel()
        await asyncio.wait([self._following])
        await self._stream.aclose()

    async def _follow(self):
        async for line in self._stream.aiter_lines():
            news = json.loads(line.removeprefix("data: ") or "{}")
            if "visit" in news:
                self.client.headers["Visit"] = news.pop("visit")
            if news.pop("beat", False) and self.answering:
                await self.client.post("/alive")
            if news:
                self._events.put_nowait(json.dumps(news))
        self._events.put_nowait(None)


def client_for(origin):
    trusted = ssl.create_default_context(cafile=home() / "certificate.pem") if origin.startswith("https") else False
    return httpx2.AsyncClient(base_url=origin, headers={"Origin": origin}, verify=trusted, trust_env=False, timeout=20)


@asynccontextmanager
async def opened(address, replacing="", **hello):
    """Raises HTTPStatusError if its key is refused."""
    origin, key = address.split("/#")
    async with (
        client_for(origin) as client,
        client.stream("POST", "/live", json={"key": key, **hello}, headers={"Visit": replacing}) as stream,
    ):
        page = Page(client, stream.raise_for_status())
        try:
            while not page.regions:
                await page.read()
            yield page
        finally:
            await page.close()
