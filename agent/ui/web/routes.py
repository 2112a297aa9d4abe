"""What each address answers. News goes down one stream of server-sent events, and all else comes up in POSTs."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from importlib.resources import files

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from agent.ui.artwork import FONTS
from agent.ui.inputs import Input
from agent.ui.web import messages, rendering, taps
from agent.ui.web.guards import Allowance, Unknown
from agent.ui.web.site import Site
from agent.ui.web.visitor import Visitor
from agent.ui.web.visits import Visits

_TO_SEND_A_BODY = 5.0  # seconds
_NOT_OURS = "That is too long, or nothing that this page sends."
# Not the system's own table, which on Windows may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "ttf": "font/ttf"}


def application(site: Site, visits: Visits, post: Callable[[Input], None]) -> ASGIApp:
    live = _Live(site, visits, post)
    posted = {
        "/live": live.open,
        "/alive": live.answer_beat,
        "/message": live.take_message,
        "/sound": live.take_sound,
        "/sound/end": live.end_sound,
    }
    routes = [Route(path, handler, methods=["POST"]) for path, handler in posted.items()]
    return Starlette(routes=[*routes, *_files(site.session.game.name)])


def _files(game: str) -> list[Route]:
    """These hold nothing of the game, and need no key."""
    folders = files("agent.ui.web") / "static", FONTS
    assets = {each.name: each.read_bytes() for folder in folders for each in folder.iterdir()}
    assets["game.css"] = rendering.style_sheet(game).encode()

    async def page(_: Request) -> Response:
        return HTMLResponse(rendering.shell(game))

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in assets:
            return Response(status_code=HTTPStatus.NOT_FOUND)
        return Response(assets[name], media_type=_TYPES.get(name.rpartition(".")[2], "text/plain"))

    return [Route("/", page), Route("/static/{name}", asset)]


class _Live:
    """A key opens a visit, and the visit's id goes in a header of every later request."""

    def __init__(self, site: Site, visits: Visits, post: Callable[[Input], None]) -> None:
        self._site, self._visits, self._post = site, visits, post
        self._allowances: defaultdict[str | None, Allowance] = defaultdict(Allowance)

    async def open(self, request: Request) -> Response:
        try:
            key = messages.Hello.model_validate_json(await _body(request, messages.LARGEST)).key
            visit, visitor = self._visits.begin(key, replacing=request.headers.get("visit", ""))
        except (Unknown, ValidationError):
            return Response(status_code=HTTPStatus.UNAUTHORIZED)
        return StreamingResponse(self._events(visit, visitor), media_type="text/event-stream")

    async def answer_beat(self, request: Request) -> Response:
        self._visitor(request)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def take_message(self, request: Request) -> Response:
        visitor, body = await self._with_body(request, messages.LARGEST)
        try:
            # A request whose answer was lost is sent again, by the page or by its browser.
            if visitor.is_new(messages.Numbered.model_validate(dict(request.query_params)).number):
                if self._allowances[visitor.player].spend():
                    taps.receive(self._site, self._post, visitor, messages.MESSAGES.validate_json(body))
                else:
                    visitor.tell(problem="That is too fast. Wait a moment.")
        except ValidationError:
            visitor.tell(problem=_NOT_OURS)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def take_sound(self, request: Request) -> Response:
        visitor, pcm = await self._with_body(request, messages.LARGEST_SOUND)
        try:
            sound = messages.Sound.model_validate(dict(request.query_params))
        except ValidationError:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        return Response(status_code=self._site.microphones.add(visitor, sound, pcm))

    async def end_sound(self, request: Request) -> Response:
        self._site.microphones.stop(self._visitor(request))
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _events(self, visit: str, visitor: Visitor) -> AsyncIterator[str]:
        try:
            while (news := await visitor.news()) is not None:
                yield f"data: {json.dumps(news)}\n\n"
            if visitor.dismissed:
                yield 'data: {"dismissed": true}\n\n'
        finally:
            self._visits.end(visit)

    def _visitor(self, request: Request) -> Visitor:
        if not (visitor := self._visits.find(request.headers.get("visit", ""))):
            raise HTTPException(HTTPStatus.GONE)
        return visitor

    async def _with_body(self, request: Request, largest: int) -> tuple[Visitor, bytes]:
        """Nothing is read from a stranger, and a key may be withdrawn while a body is on its way."""
        self._visitor(request)
        body = await _body(request, largest)
        return self._visitor(request), body


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_TO_SEND_A_BODY):
            async for part in request.stream():
                body += part
                if len(body) > largest:
                    raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, headers={"Connection": "close"}) from None
    return bytes(body)
