"""Passes what the terminal is shown on to the pages."""

from collections.abc import Sequence

from pydantic import JsonValue

from agent.storage.entries import Entry, Heard
from agent.ui.terminal.screen import Screen
from agent.ui.web.game_pages import GamePages


class Mirrored:
    """A screen that also has the pages follow it."""

    def __init__(self, screen: Screen, pages: GamePages) -> None:
        self._screen, self._pages = screen, pages
        self._heard: Heard | None = None

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        self._screen.show(entry, state, status)
        self._pages.note(entry)
        self._heard = entry.heard

    def update(self, status: str) -> None:
        self._screen.update(status)

    def redraw(self, entries: Sequence[Entry]) -> None:
        self._screen.redraw(entries)
        self._pages.wipe()

    def peek(self, name: str, text: str) -> None:
        """On their phone if they have one. Otherwise on the board, unless they asked at the terminal."""
        pages, heard = self._pages, self._heard
        if name in pages.session.setting.phones:
            for visitor in pages.site.visitors:
                if visitor.player == name:
                    visitor.tell(private=text)
        elif heard and heard.source == "keyboard" and not heard.page:
            self._screen.peek(name, text)
        else:
            pages.board_seat.pick(name)  # The room can see it, so the hand waits for a press.
            pages.site.changed()

    def hide(self) -> None:
        self._screen.hide()
        if self._pages.board_seat.looking:
            self._pages.board_seat.looking = False
            self._pages.site.changed()
