"""Lays cards out edge to edge, so that one straight cut serves two rows."""

from math import ceil

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.card import HEIGHT, WIDTH, draw_card
from agent.games.decade.kit.colours import INK, SOFT
from agent.games.decade.kit.lettering import write
from agent.games.decade.kit.paper import Paper
from agent.ui.artwork import REGULAR
from prompts import fill, load
from rules.decade.cards import Cards

COLUMNS, ROWS = 4, 3
PER_PAGE = COLUMNS * ROWS


def draw_deck(canvas: Canvas, paper: Paper, cards: Cards, save_ink: bool) -> None:
    for emotion in dict.fromkeys(cards):
        canvas.beginForm(emotion, 0, 0, WIDTH, HEIGHT)  # Stored once, however many copies there are.
        draw_card(canvas, emotion, save_ink)
        canvas.endForm()
    left, top = (paper.width - COLUMNS * WIDTH) / 2, (paper.height + ROWS * HEIGHT) / 2
    pages = ceil(len(cards) / PER_PAGE)
    for page in range(pages):
        these = cards[page * PER_PAGE : (page + 1) * PER_PAGE]
        for place, emotion in enumerate(these):
            row, column = divmod(place, COLUMNS)
            canvas.saveState()
            canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
            canvas.doForm(emotion)
            canvas.restoreState()
        _cut_marks(canvas, left, top, ceil(len(these) / COLUMNS))
        caption = fill(load("decade/crib")["deck"]["caption"], {"page": page + 1, "pages": pages})
        write(canvas, paper.width / 2, top + 8 * mm, caption, REGULAR, 8, SOFT, align=0.5)
        canvas.showPage()


def _cut_marks(canvas: Canvas, left: float, top: float, rows: int) -> None:
    """Ticks in the margin, and a cross at each corner for when the margin has been cut away."""
    xs = [left + column * WIDTH for column in range(COLUMNS + 1)]
    ys = [top - row * HEIGHT for row in range(rows + 1)]
    arm, tick = 1 * mm, 5 * mm
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.3)
    for x in xs:
        for y in ys:
            canvas.line(x - (tick if x == xs[0] else arm), y, x + (tick if x == xs[-1] else arm), y)
            canvas.line(x, y + (tick if y == ys[0] else arm), x, y - (tick if y == ys[-1] else arm))
