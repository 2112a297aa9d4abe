"""Binds the pages into one PDF: the crib, the character sheets, then the cards."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.character_sheet import draw_character_sheet
from agent.games.decade.kit.crib import draw_crib
from agent.games.decade.kit.deck_pages import draw_deck
from agent.games.decade.kit.lettering import load_fonts, printable
from agent.games.decade.kit.paper import Paper
from agent.ui.artwork import REGULAR
from rules.decade.cards import Cards


class Kit(NamedTuple):
    pdf: bytes
    pages: int
    left_blank: list[str]
    """What was given for the sheets, but has letters that the typeface lacks."""


def make_kit(cards: Cards, names: Sequence[str], premise: str, paper: Paper, save_ink: bool) -> Kit:
    """There is a sheet for each name, and a name may be empty."""
    load_fonts()
    file = BytesIO()
    # `invariant` leaves out the time, so the same input gives the same bytes. The stubs mistype the font name.
    canvas = Canvas(file, (paper.width, paper.height), invariant=True, lang="en", initialFontName=REGULAR)  # type: ignore[arg-type]
    canvas.setTitle("Decade: crib, character sheets and cards")
    canvas.setSubject("For the game by Jessica Hammer")
    canvas.setAuthor("Spare Chair")
    canvas.setCreator("Spare Chair")
    canvas.setViewerPreference("PrintScaling", "None")  # Cards printed later must match the first batch.

    _bookmark(canvas, "Crib")
    draw_crib(canvas, paper, save_ink)
    _bookmark(canvas, "Character sheets")
    for name in names:
        draw_character_sheet(canvas, paper, printable(name) or "", printable(premise) or "", save_ink)
    _bookmark(canvas, "Cards")
    draw_deck(canvas, paper, cards, save_ink)
    pages = canvas.getPageNumber() - 1
    canvas.save()
    return Kit(file.getvalue(), pages, [text for text in (*names, premise) if printable(text) is None])


def _bookmark(canvas: Canvas, title: str) -> None:
    canvas.bookmarkPage(title)
    canvas.addOutlineEntry(title, title)
