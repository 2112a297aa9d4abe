"""Keeps every open page showing what its holder may see: a game, or between games the home page."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from agent.audio.audio import Audio
from agent.session.players.comforts import ComfortControls
from agent.session.session import Session
from agent.ui.web import rendering
from agent.ui.web.game_pages import GamePages
from agent.ui.web.guards import Allowance, Faults
from agent.ui.web.home import Home
from agent.ui.web.keys import Keys, TooManyGuesses, Unknown, same
from agent.ui.web.messages import Hello
from agent.ui.web.network import Endpoint
from agent.ui.web.visitor import BOARD, GUEST, TV, Viewer, Visitor

_GLANCE = 0.1  # seconds between looks at the clock and the microphone
_GUESSES, _GUESSES_A_SECOND = 20, 0.2  # at the code, by everyone together


class Site:
    def __init__(
        self,
        audio: Audio,
        controls: ComfortControls,
        endpoint: Endpoint,
        home: Home,
        *,
        on_fault: Callable[[Exception], None],
    ) -> None:
        self.audio, self.controls, self.endpoint, self.home = audio, controls, endpoint, home
        self.keys = Keys.recalled()
        self.game: GamePages | None = None
        self._played = False
        self.visitors: list[Visitor] = []
        self.faults = Faults(on_fault)
        self._guesses = Allowance(_GUESSES, _GUESSES_A_SECOND)
        self._behind: list[Visitor] = []  # whose pages have yet to be drawn

    @property
    def board_address(self) -> str:
        return f"{self.endpoint.local.origin}/#{self.keys.board}"

    @property
    def invitation(self) -> dict[str, str]:
        """What to scan, and what to type. Empty if nothing but this computer is served."""
        if not (network := self.endpoint.network):
            return {}
        typed = self.endpoint.signpost.host if self.endpoint.signpost else network.origin
        return {"link": f"{network.origin}/#{self.keys.code}", "address": typed, "code": self.keys.code}

    @contextmanager
    def showing(self, session: Session[Any]) -> Iterator[GamePages]:
        self.game = game = GamePages(session, self)
        self._played = True
        try:
            yield game
        finally:
            for visitor in self.visitors:
                game.lose(visitor)
            self.game = None
        self.changed()

    def admit(self, hello: Hello) -> Visitor:
        """Raises Unknown or TooManyGuesses."""
        if hello.code and not self._guesses.has_room():
            if not self._viewer(hello := hello.but(code="")):
                raise TooManyGuesses
        elif hello.code and not same(self.keys.code, hello.code):
            self._guesses.spend()
        if not (viewer := self._viewer(hello)):
            raise Unknown
        self.visitors.append(visitor := Visitor(hello, viewer))
        self._draw([visitor])
        self.changed()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        visitor.end()
        if self.game:
            self.game.lose(visitor)
        self.changed()

    def close(self, farewell: str) -> None:
        for visitor in self.visitors:
            visitor.end(closed=farewell)

    def changed(self) -> None:
        """The pages follow once the loop has finished what it is doing, but a seat is lost at once."""
        self.faults.forget()
        with self.faults.surviving():
            for visitor in self.visitors:
                self._reconsider(visitor)
        if self.visitors and not self._behind:
            asyncio.get_running_loop().call_soon(self._catch_up)
        self._behind += [visitor for visitor in self.visitors if visitor not in self._behind]

    async def keep_up(self) -> None:
        """With what changes though nothing is said."""
        seen = None
        while True:
            await asyncio.sleep(_GLANCE)
            with self.faults.surviving():
                now = self.game.glance() if self.game else (self.home.contents(), None), self.home.status()
                if not seen or now[0][0] != seen[0][0]:
                    self.changed()
                elif now != seen:
                    self.faults.forget()
                    for viewer in dict.fromkeys(visitor.viewer for visitor in self.visitors):
                        self._draw([each for each in self.visitors if each.viewer == viewer], ticking=True)
                seen = now

    def _viewer(self, hello: Hello) -> Viewer | None:
        if same(self.keys.board, hello.key):
            return BOARD
        if not self.endpoint.network:
            return None
        if self.game and (player := self.game.seat_of(hello.key)):
            return Viewer("phone", player)
        return (TV if hello.watching else GUEST) if same(self.keys.code, hello.code) else None

    def _reconsider(self, visitor: Visitor) -> None:
        if visitor.dismissed or (viewer := self._viewer(visitor.hello)) == visitor.viewer:
            return
        if self.game:
            self.game.lose(visitor, for_good=True)
        if viewer:
            visitor.viewer = viewer
        else:
            visitor.dismiss()

    def _catch_up(self) -> None:
        """One viewer at a time, so that each page is on its way while the next is drawn."""
        alike = [visitor for visitor in self._behind if visitor.viewer == self._behind[0].viewer]
        self._behind = [visitor for visitor in self._behind if visitor not in alike]
        try:
            self._draw([visitor for visitor in alike if visitor in self.visitors])
        finally:
            if self._behind:
                asyncio.get_running_loop().call_soon(self._catch_up)

    def _draw(self, visitors: list[Visitor], *, ticking: bool = False) -> None:
        if not (visitors := [visitor for visitor in visitors if not visitor.dismissed]):
            return
        viewer = visitors[0].viewer
        if self.game and viewer != GUEST:
            self.game.draw(visitors, ticking=ticking)
            return
        page = {BOARD: "home", TV: "interval"}.get(viewer, "join")
        values: dict[str, Any] = {"invitation": self.invitation, "status": self.home.status()}
        html = ""
        with self.faults.surviving():
            values |= {"home": self.home.contents()} if viewer == BOARD else {"table": self.game and self.game.door()}
            values["played"] = self._played
            html = rendering.outside(page, values)
        for visitor in visitors:
            visitor.turn_to(kind=page)
            visitor.show({"outside": html})
