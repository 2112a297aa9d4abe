"""Serves the one page and its files, and a socket over which it is kept up to date. Only the socket needs a key."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from agent.ui.artwork import FONTS
from agent.ui.inputs import Input
from agent.ui.web import messages, rendering
from agent.ui.web.guards import Allowance, OwnPagesOnly, Unknown
from agent.ui.web.site import Site
from agent.ui.web.taps import receive
from agent.ui.web.visitor import Visitor

NO_SEAT = 4401  # why a socket was closed, which the page doesn't retry
_MOST_CONNECTIONS = 200
_TO_SHOW_A_KEY, _PING = 5.0, 5.0  # seconds
# Not the system's own table, which on Windows may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "ttf": "font/ttf"}


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the game's.


@asynccontextmanager
async def serving(site: Site, post: Callable[[Input], None]) -> AsyncIterator[None]:
    config = uvicorn.Config(
        OwnPagesOnly(_application(site, post), site.endpoint.hosts),
        ws="websockets-sansio",
        ws_max_size=messages.LARGEST,
        ws_ping_interval=_PING,
        ws_ping_timeout=_PING,
        ws_per_message_deflate=False,
        limit_concurrency=_MOST_CONNECTIONS,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="critical",
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    running, following = asyncio.create_task(server.serve(site.endpoint.sockets)), asyncio.create_task(site.keep_up())
    try:
        yield
    finally:
        following.cancel()
        server.should_exit = True
        await running


def _application(site: Site, post: Callable[[Input], None]) -> ASGIApp:
    allowances: defaultdict[str | None, Allowance] = defaultdict(Allowance)
    folders = files("agent.ui.web") / "static", FONTS
    assets = {each.name: each.read_bytes() for folder in folders for each in folder.iterdir()}
    assets["game.css"] = rendering.style_sheet(site.session.game.name).encode()

    async def page(_: Request) -> Response:
        return HTMLResponse(rendering.shell(site.session.game.name))

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in assets:
            return Response(status_code=404)
        return Response(assets[name], media_type=_TYPES.get(name.rpartition(".")[2], "text/plain"))

    async def live(socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                async with asyncio.timeout(_TO_SHOW_A_KEY):
                    visitor = site.admit(messages.Hello.model_validate_json(await _text(socket)).key)
            except (Unknown, ValidationError):
                await socket.close(NO_SEAT)
            except TimeoutError:
                await socket.close()
            else:
                await attend(socket, visitor)

    async def attend(socket: WebSocket, visitor: Visitor) -> None:
        sending = asyncio.create_task(_keep_posted(socket, visitor))
        try:
            while not visitor.dismissed:
                text = await _text(socket)
                if not allowances[visitor.player].spend():
                    visitor.tell(problem="That is too fast. Wait a moment.")
                    continue
                try:
                    receive(site, post, visitor, messages.MESSAGES.validate_json(text))
                except ValidationError:
                    visitor.tell(problem="That is too long, or nothing that this page sends.")
        finally:
            sending.cancel()
            site.leave(visitor)

    return Starlette(routes=[Route("/", page), Route("/static/{name}", asset), WebSocketRoute("/live", live)])


async def _text(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return str(message.get("text") or "")


async def _keep_posted(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # It has gone, which its reader will find too.
        while (news := await visitor.news()) is not None:
            await socket.send_json(news)
        await socket.close(NO_SEAT)
