"""The heading that the character sheet and the crib share."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.colours import INK, PALETTES, SOFT
from agent.games.decade.kit.lettering import write
from agent.games.decade.kit.paper import MARGIN, Paper
from agent.games.decade.kit.symbols import draw_symbol
from agent.ui.artwork import BOLD, ITALIC
from rules.decade.cards import FACES, Emotion


def draw_masthead(canvas: Canvas, paper: Paper, subtitle: str, save_ink: bool) -> float:
    """Returns the height at which it ends."""
    base, right = paper.height - MARGIN - 7 * mm, paper.width - MARGIN
    write(canvas, MARGIN, base, "Decade", BOLD, 28)
    write(canvas, MARGIN + canvas.stringWidth("Decade ", BOLD, 28), base, subtitle, ITALIC, 13, SOFT)
    if not canvas.hasForm("symbols"):
        canvas.beginForm("symbols")
        for place, emotion in enumerate(reversed(Emotion)):
            x, palette = right - (3 + 8 * place) * mm, PALETTES[FACES[emotion].colour]
            draw_symbol(canvas, emotion, x, base + 3 * mm, 6.4 * mm, palette, hollow=save_ink)
        canvas.endForm()
    canvas.doForm("symbols")
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(1)
    canvas.line(MARGIN, base - 3 * mm, right, base - 3 * mm)
    return base - 3 * mm
