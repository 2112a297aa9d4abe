"""The files that a page can take away: a keepsake, or what a game has to print."""

from datetime import date

from agent.storage.errors import BadInput
from agent.ui.keepsake.exports import exports
from agent.ui.web.home import File
from agent.ui.web.messages import Download
from agent.ui.web.site import Site
from agent.ui.web.visitor import BOARD, Visitor


async def file_for(site: Site, visitor: Visitor, wanted: Download) -> File:
    """Anyone with a seat may have the keepsake of their own game. Raises BadInput."""
    if site.game and wanted.what == "keepsake" and not wanted.save and (visitor.player or visitor.viewer == BOARD):
        session = site.game.session
        name = session.journal.path.stem if session.journal.path else session.game.title
        html = exports(session.game.name, session.history, name, date.today(), ["html"])["html"]
        return File(f"{name}.html", html.encode())
    if visitor.viewer != BOARD:
        raise BadInput("That can be downloaded only on the computer that runs the game.")
    if wanted.what == "keepsake":
        return await site.home.keepsake(wanted.save)
    return await site.home.printable(wanted.game, wanted.save, wanted.players)
