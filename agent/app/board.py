"""Serves the pages for a whole sitting, and opens the browser on them."""

import asyncio
import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from agent.app.error_reports import report
from agent.app.home_page import HomePage
from agent.app.peripherals import Peripherals
from agent.threads import started
from agent.ui.terminal.screen import notice
from agent.ui.web.network import open_door
from agent.ui.web.server import serving
from agent.ui.web.site import Site


@asynccontextmanager
async def pages(peripherals: Peripherals, home: HomePage) -> AsyncIterator[Site]:
    options = peripherals.options
    peripherals.outlast_keyboard()
    endpoint = open_door(phones=options.phones, address=options.address, port=options.port)
    site = Site(peripherals.audio, peripherals.controls, endpoint, home, on_fault=report)
    async with serving(site, peripherals.post):
        notice(f"The board is at {site.board_address}")
        if site.invitation:
            notice(f"Phones and TVs on this network join by its QR code, or at {site.invitation['link']}")
        peripherals.address_shown.set()
        if _has_a_desktop():
            started(lambda: webbrowser.open(site.board_address))
        try:
            yield site
        finally:
            site.close(home.farewell)
            await asyncio.sleep(0)  # It is then on its way.
            home.close()


def _has_a_desktop() -> bool:
    """Without one, a text browser would be opened over the game."""
    return sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
