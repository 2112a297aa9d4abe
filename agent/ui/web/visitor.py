"""One open page, and what it has yet to be sent."""

import asyncio
from typing import Any


class Visitor:
    def __init__(self, player: str | None) -> None:
        self.player = player
        self.dismissed = False
        self.unanswered = 0  # heartbeats
        self._ended = False
        self._latest_number = 0
        self._has: dict[str, str] = {}
        self._due: dict[str, Any] = {}  # merged, so that a slow phone holds up nobody and misses nothing
        self._changed = asyncio.Event()

    def show(self, regions: dict[str, str]) -> None:
        if changed := {name: html for name, html in regions.items() if self._has.get(name) != html}:
            self._has |= changed
            self.tell(regions=self._due.get("regions", {}) | changed)

    def tell(self, **news: Any) -> None:
        self._due |= news
        self._changed.set()

    def dismiss(self) -> None:
        self.dismissed, self._due = True, {}
        self._changed.set()

    def end(self) -> None:
        self._ended = True
        self._changed.set()

    def is_new(self, number: int) -> bool:
        """A page numbers its messages from 1."""
        new, self._latest_number = number > self._latest_number, max(number, self._latest_number)
        return new

    async def news(self) -> dict[str, Any] | None:
        """None once its visit has ended, or its key is no longer good."""
        await self._changed.wait()
        self._changed.clear()
        due, self._due = self._due, {}
        return None if self.dismissed or self._ended else due
