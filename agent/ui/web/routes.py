"""What each address answers. News goes down one stream of server-sent events, and all else comes up in POSTs."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import quote

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from agent.games.registry import GAMES
from agent.storage.errors import BadInput
from agent.ui.artwork import FONTS
from agent.ui.inputs import Input
from agent.ui.web import messages, rendering, taps
from agent.ui.web.downloads import file_for
from agent.ui.web.guards import Allowance
from agent.ui.web.keys import TooManyGuesses, Unknown
from agent.ui.web.site import Site
from agent.ui.web.visitor import BOARD, Viewer, Visitor
from agent.ui.web.visits import Visits

_TO_SEND_A_BODY = 5.0  # seconds
_A_FILE = 5  # messages, in what it costs to make
_NOT_OURS = "That is too long, or nothing that this page sends."
# Not the system's own table, which on Windows may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "ttf": "font/ttf"}


def application(site: Site, visits: Visits, post: Callable[[Input], None]) -> ASGIApp:
    live = _Live(site, visits, post)
    posted = {
        "/live": live.open,
        "/alive": live.answer_beat,
        "/message": live.take_message,
        "/download": live.send_file,
        "/sound": live.take_sound,
        "/sound/end": live.end_sound,
    }
    routes = [Route(path, handler, methods=["POST"]) for path, handler in posted.items()]
    return Starlette(routes=[*routes, *_files()])


def _files() -> list[Route]:
    """These hold nothing of a game, and need no key."""
    folders = files("agent.ui.web") / "static", FONTS
    assets = {each.name: each.read_bytes() for folder in folders for each in folder.iterdir()}

    async def page(_: Request) -> Response:
        return HTMLResponse(rendering.shell())

    async def asset(request: Request) -> Response:
        name = request.path_params["name"]
        stem, _, kind = name.rpartition(".")
        if kind == "css" and stem in GAMES:
            return Response(rendering.style_sheet(stem), media_type=_TYPES[kind])
        if name not in assets:
            return Response(status_code=HTTPStatus.NOT_FOUND)
        return Response(assets[name], media_type=_TYPES.get(kind, "text/plain"))

    return [Route("/", page), Route("/static/{name}", asset)]


class _Live:
    """A key or the code opens a visit, and the visit's id goes in a header of every later request."""

    def __init__(self, site: Site, visits: Visits, post: Callable[[Input], None]) -> None:
        self._site, self._visits, self._post = site, visits, post
        self._allowances: defaultdict[Viewer, Allowance] = defaultdict(Allowance)

    async def open(self, request: Request) -> Response:
        try:
            hello = messages.Hello.model_validate_json(await _body(request, messages.LARGEST))
            visit, visitor = self._visits.begin(hello, replacing=request.headers.get("visit", ""))
        except (Unknown, ValidationError):
            return Response(status_code=HTTPStatus.UNAUTHORIZED)
        except TooManyGuesses:
            return Response(status_code=HTTPStatus.TOO_MANY_REQUESTS)
        return StreamingResponse(self._events(visit, visitor), media_type="text/event-stream")

    async def answer_beat(self, request: Request) -> Response:
        self._visitor(request)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def take_message(self, request: Request) -> Response:
        visitor, body = await self._with_body(request, messages.LARGEST)
        try:
            # A request whose answer was lost is sent again, by the page or by its browser.
            if visitor.is_new(messages.Numbered.model_validate(dict(request.query_params)).number):
                if self._allowances[visitor.viewer].spend():
                    await self._receive(visitor, messages.MESSAGES.validate_json(body))
                else:
                    visitor.answer("That is too fast. Wait a moment.")
        except ValidationError:
            visitor.answer(_NOT_OURS)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _receive(self, visitor: Visitor, message: messages.Message) -> None:
        site, on_board = self._site, visitor.viewer == BOARD
        if isinstance(message, messages.NewCode) and on_board:
            site.keys.change_code()
            site.changed()
        elif site.game:
            taps.receive(site.game, self._post, visitor, message)
        elif isinstance(message, messages.Order) and on_board:
            try:
                await site.home.do(message)
                visitor.answer(form=message.form)
            except BadInput as fault:
                visitor.answer(str(fault), form=message.form, faults={"value": str(fault)})
            site.changed()

    async def send_file(self, request: Request) -> Response:
        visitor, body = await self._with_body(request, messages.LARGEST)
        if not self._allowances[visitor.viewer].spend(_A_FILE):
            return PlainTextResponse("That is too fast. Wait a moment.", HTTPStatus.TOO_MANY_REQUESTS)
        try:
            file = await file_for(self._site, visitor, messages.Download.model_validate_json(body))
        except (BadInput, ValidationError) as fault:
            return PlainTextResponse(str(fault) if isinstance(fault, BadInput) else _NOT_OURS, HTTPStatus.BAD_REQUEST)
        return Response(file.contents, media_type="application/octet-stream", headers={"File-Name": quote(file.name)})

    async def take_sound(self, request: Request) -> Response:
        visitor, pcm = await self._with_body(request, messages.LARGEST_SOUND)
        try:
            sound = messages.Sound.model_validate(dict(request.query_params))
        except ValidationError:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        game = self._site.game
        return Response(status_code=game.microphones.add(visitor, sound, pcm) if game else HTTPStatus.FORBIDDEN)

    async def end_sound(self, request: Request) -> Response:
        visitor = self._visitor(request)
        if self._site.game:
            self._site.game.microphones.stop(visitor)
        return Response(status_code=HTTPStatus.NO_CONTENT)

    async def _events(self, visit: str, visitor: Visitor) -> AsyncIterator[str]:
        try:
            while (news := await visitor.news()) is not None:
                yield f"data: {json.dumps(news)}\n\n"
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
