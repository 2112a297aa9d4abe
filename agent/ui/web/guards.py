"""Who may open which page, what is checked before a request reaches one, and how much a page may send."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent.storage.journal import Journal, NotSaved

_KIND = "seat"
_BYTES = 16
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Unknown(Exception):
    """It is nobody's key."""


class Keys:
    """The seats' keys are kept in the save, so that a phone carries on next evening."""

    def __init__(self, journal: Journal, *, phones: bool) -> None:
        self._journal = journal
        self.board = secrets.token_urlsafe(_BYTES)
        self._seats = {name: key.decode() for name, key in journal.kept(_KIND).items()} if phones else {}

    def of(self, player: str) -> str:
        return self._seats.get(player) or self.reissue(player)

    def reissue(self, player: str) -> str:
        key = self._seats[player] = secrets.token_urlsafe(_BYTES)
        with suppress(NotSaved):  # It still serves for this evening.
            self._journal.keep(_KIND, player, key.encode())
        return key

    def holder(self, key: str) -> str | None:
        """The player, or None for the board. Raises Unknown."""
        for name, known in ((None, self.board), *self._seats.items()):
            if secrets.compare_digest(known.encode(), key.encode(errors="replace")):
                return name
        raise Unknown


class OwnPagesOnly:
    """Another site can have a browser call us, but can't choose the Host or the Origin that it gives."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, only_reads = Headers(scope=scope), scope["method"] in ("GET", "HEAD")
        host, origin = headers.get("host"), headers.get("origin")
        if host not in self._hosts or (origin != f"{scope['scheme']}://{host}" and (origin or not only_reads)):
            await PlainTextResponse("Not from here.", 403)(scope, receive, send)
            return

        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_POLICY)
            await send(message)

        await self._app(scope, receive, with_policy)


class Allowance:
    """By default it counts messages, and allows far more than fingers can send."""

    def __init__(self, burst: float = 40, per_second: float = 5, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._per_second = burst, per_second
        self._clock, self._left, self._at = clock, burst, clock()

    def spend(self, amount: float = 1) -> bool:
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        if self._left < amount:
            return False
        self._left -= amount
        return True
