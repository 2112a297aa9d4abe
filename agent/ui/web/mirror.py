"""A screen that also has the pages follow it."""

from collections.abc import Sequence

from pydantic import JsonValue

from agent.storage.entries import Entry
from agent.ui.terminal.screen import Screen
from agent.ui.web.site import Site


class Mirrored:
    def __init__(self, screen: Screen, site: Site) -> None:
        self._screen, self._site = screen, site
        self._phone: str | None = None  # whose phone the latest line came from

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        self._screen.show(entry, state, status)
        self._site.note(entry)
        self._phone = entry.heard.seat if entry.heard else None

    def update(self, status: str) -> None:
        self._screen.update(status)

    def redraw(self, entries: Sequence[Entry]) -> None:
        self._screen.redraw(entries)
        self._site.wipe()

    def peek(self, name: str, text: str) -> None:
        if name == self._phone:
            self._site.tell(name, text)
        else:
            self._screen.peek(name, text)

    def hide(self) -> None:
        self._screen.hide()
