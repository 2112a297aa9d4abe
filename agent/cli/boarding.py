"""Puts a live game on the board, if that was asked for."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from agent.cli.desk import Desk
from agent.cli.mishaps import report
from agent.facilitating.session import Session
from agent.screens.screen import Screen, notice
from agent.threads import started


@asynccontextmanager
async def screens(session: Session[Any], desk: Desk) -> AsyncIterator[Screen]:
    if not (options := desk.options).has_board:
        yield desk.screen
        return
    from agent.web.mirror import Mirrored
    from agent.web.network import open_door
    from agent.web.server import serving
    from agent.web.site import Site

    desk.outlast_keyboard()
    door = open_door(phones=options.phones, address=options.address, port=options.port)
    site = Site(session, desk.senses, desk.dials, door, phones=options.phones, on_fault=report)
    async with serving(site, desk.post):
        notice(f"The board is at {site.board_address}")
        if options.phones:
            notice(
                f"Phones on this network join by its QR codes. Another screen can use {door.address} in that address."
            )
        if _has_a_desktop():
            started(lambda: webbrowser.open(site.board_address))
        yield Mirrored(desk.screen, site)


def _has_a_desktop() -> bool:
    """Without one, a text browser would be opened over the game."""
    return sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
