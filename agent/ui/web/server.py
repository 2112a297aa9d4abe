"""Runs a web server on each of the endpoint's ports, for as long as the sitting lasts."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from agent.ui.inputs import Input
from agent.ui.web.guards import OwnPagesOnly
from agent.ui.web.network import Port
from agent.ui.web.routes import application
from agent.ui.web.site import Site
from agent.ui.web.visits import Visits

_MOST_CONNECTIONS = 200
_KEEP_ALIVE = 20  # seconds; a tap shouldn't have to wait for a new TLS handshake


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the game's.


@asynccontextmanager
async def serving(site: Site, post: Callable[[Input], None]) -> AsyncIterator[None]:
    visits = Visits(site)
    app = application(site, visits, post)
    servers = {_server(app, port): port for port in site.endpoint.ports}
    if site.endpoint.network and (signpost := site.endpoint.signpost):
        servers[_server(_redirect(site.endpoint.network.origin), signpost)] = signpost
    running = [asyncio.create_task(server.serve([port.socket])) for server, port in servers.items()]
    following = asyncio.create_task(site.keep_up()), asyncio.create_task(visits.keep_beating())
    try:
        yield
    finally:
        for task in following:
            task.cancel()
        visits.end_all()
        for server in servers:
            server.should_exit = True
        await asyncio.gather(*running)


def _redirect(origin: str) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await RedirectResponse(origin)(scope, receive, send)

    return answer


def _server(app: ASGIApp, port: Port) -> _Server:
    config = uvicorn.Config(
        OwnPagesOnly(app, port.hosts),
        ssl_certfile=port.certificate,
        ws="none",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_keep_alive=_KEEP_ALIVE,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="critical",
        timeout_graceful_shutdown=1,
    )
    return _Server(config)
