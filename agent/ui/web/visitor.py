"""One open page, and what it has yet to be sent."""

import asyncio
from typing import Any, Literal, NamedTuple

from agent.ui.web.messages import Hello, Panel
from agent.ui.web.offers import Tickets


class Viewer(NamedTuple):
    """Pages that show the same thing. A TV only watches, and a guest has the code but no seat."""

    role: Literal["board", "tv", "phone", "guest"]
    player: str | None = None


BOARD, TV, GUEST = Viewer("board"), Viewer("tv"), Viewer("guest")


class Visitor:
    def __init__(self, hello: Hello, viewer: Viewer) -> None:
        self.hello, self.viewer = hello, viewer
        self.panel: Panel = None  # It is slow to draw, so it is drawn only while it is open.
        self.tickets = Tickets()  # of the panel's buttons
        self.undoing: tuple[int | None, float] = None, 0.0  # the entry that it was warned about, and when
        self.wants: str | None = None  # a seat that only the board can give it
        self.dismissed = False
        self.unanswered = 0  # heartbeats
        self._ended = False
        self._latest_number = 0
        self._page: dict[str, str] = {}
        self._has: dict[str, str] = {}
        self._due: dict[str, Any] = {}  # merged, so that a slow phone holds up nobody and misses nothing
        self._changed = asyncio.Event()

    @property
    def player(self) -> str | None:
        return self.viewer.player

    def turn_to(self, **page: str) -> None:
        """The browser empties every region when its page changes."""
        if page != self._page:
            self._page, self._has, self.panel = page, {}, None
            self.tell(page=page, regions={})

    def show(self, regions: dict[str, str]) -> None:
        if changed := {name: html for name, html in regions.items() if self._has.get(name) != html}:
            self._has |= changed
            self.tell(regions=self._due.get("regions", {}) | changed)

    def tell(self, **news: Any) -> None:
        self._due |= news
        self._changed.set()

    def answer(self, problem: str = "", *, form: str = "", faults: dict[str, str] | None = None) -> None:
        """To something that it sent. Without a problem, that was accepted."""
        self.tell(problem=problem, form=form, faults=faults or {})

    def dismiss(self) -> None:
        self.dismissed, self._due = True, {}
        self.end(dismissed=True)

    def end(self, **last_news: Any) -> None:
        self._ended = True
        self.tell(**last_news)

    def is_new(self, number: int) -> bool:
        """A page numbers its messages from 1."""
        new, self._latest_number = number > self._latest_number, max(number, self._latest_number)
        return new

    async def news(self) -> dict[str, Any] | None:
        """None once its visit has ended, and all has been told."""
        if not self._ended:
            await self._changed.wait()
        self._changed.clear()
        due, self._due = self._due, {}
        return None if self._ended and not due else due
