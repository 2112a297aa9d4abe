"""What is checked before a request reaches a page, how much a page may send, and what a bug may cost it."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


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

    def has_room(self, amount: float = 1) -> bool:
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._per_second), now
        return self._left >= amount

    def spend(self, amount: float = 1) -> bool:
        if allowed := self.has_room(amount):
            self._left -= amount
        return allowed


class Faults:
    """A bug costs only the parts of a page that it reaches, and so never the X-card."""

    def __init__(self, report: Callable[[Exception], None]) -> None:
        self._report, self._reported = report, False

    @contextmanager
    def surviving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._reported:  # The rest in one drawing are likely to follow from the first.
                self._reported = True
                self._report(error)

    def forget(self) -> None:
        self._reported = False
