"""Puts a live game on the board, if that was asked for."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from agent.app.error_reports import report
from agent.app.peripherals import Peripherals
from agent.session.session import Session
from agent.threads import started
from agent.ui.terminal.screen import Screen, notice


@asynccontextmanager
async def screens(session: Session[Any], peripherals: Peripherals) -> AsyncIterator[Screen]:
    if not (options := peripherals.options).has_board:
        yield peripherals.screen
        return
    from agent.ui.web.network import open_door
    from agent.ui.web.server import serving
    from agent.ui.web.site import Mirrored, Site

    peripherals.outlast_keyboard()
    endpoint = open_door(phones=options.phones, address=options.address, port=options.port)
    site = Site(session, peripherals.audio, peripherals.controls, endpoint, on_fault=report)
    async with serving(site, peripherals.post):
        notice(f"The board is at {site.board_address}")
        if endpoint.network:
            notice(
                "Phones on this network join by its QR codes. "
                f"Another screen can use {endpoint.network.origin}/#{site.keys.board}"
            )
        if _has_a_desktop():
            started(lambda: webbrowser.open(site.board_address))
        yield Mirrored(peripherals.screen, site)


def _has_a_desktop() -> bool:
    """Without one, a text browser would be opened over the game."""
    return sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
