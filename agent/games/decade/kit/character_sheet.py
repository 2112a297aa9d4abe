"""One page that follows a character through all ten years."""

from typing import Any

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.colours import FAINT, INK, SOFT
from agent.games.decade.kit.lettering import shortened, size_to_fit, write
from agent.games.decade.kit.masthead import draw_masthead
from agent.games.decade.kit.paper import MARGIN, Paper
from agent.ui.artwork import BOLD, ITALIC, REGULAR
from prompts import load

LINES_EACH_YEAR = (5, 3, 3, 3, 3, 3, 3, 3, 3, 3)  # A character is made from nothing in the first.
LABEL_WIDTH = 18 * mm


def draw_character_sheet(canvas: Canvas, paper: Paper, name: str, premise: str, save_ink: bool) -> None:
    words = load("decade/crib")["sheet"]
    right, split = paper.width - MARGIN, MARGIN + 78 * mm
    y = draw_masthead(canvas, paper, words["subtitle"], save_ink) - 10 * mm

    write(canvas, MARGIN, y, words["player"], BOLD, 10)
    _rule(canvas, MARGIN + LABEL_WIDTH, split - 5 * mm, y - 1.4 * mm)
    room = split - 6 * mm - MARGIN - LABEL_WIDTH
    size = max(8, size_to_fit(name, REGULAR, 14, room - 1))
    write(canvas, MARGIN + LABEL_WIDTH, y, shortened(name, REGULAR, size, room), REGULAR, size)
    write(canvas, split, y, words["character"], BOLD, 10)
    _rule(canvas, split + 19 * mm, right, y - 1.4 * mm)

    write(canvas, MARGIN, y - 8 * mm, words["premise"], BOLD, 10)
    _premise(canvas, premise, MARGIN + LABEL_WIDTH, right, y - 8 * mm)
    _years(canvas, words, right, y - 25 * mm)
    write(canvas, MARGIN, MARGIN, words["note"], ITALIC, 8, SOFT)
    canvas.showPage()


def _premise(canvas: Canvas, premise: str, left: float, right: float, y: float) -> None:
    if not premise:
        for row in range(2):
            _rule(canvas, left, right, y - (1.4 + 7 * row) * mm)
        return
    for size, most in ((11, 3), (8, 4)):
        lines = simpleSplit(premise, ITALIC, size, right - left)
        if len(lines) <= most:
            break
    for row, line in enumerate([*lines[: most - 1], " ".join(lines[most - 1 :])]):
        write(canvas, left, y - 1.2 * size * row, shortened(line, ITALIC, size, right - left), ITALIC, size)


def _years(canvas: Canvas, words: dict[str, Any], right: float, top: float) -> None:
    facts, resolutions, strength = MARGIN + 14 * mm, right - 76 * mm, right - 15 * mm
    bottom = MARGIN + 5 * mm
    step = (top - 2 * mm - bottom) / sum(LINES_EACH_YEAR)
    write(canvas, MARGIN, top, words["year"], BOLD, 9)
    for x, heading in ((facts, "facts"), (resolutions, "resolutions")):
        write(canvas, x + 1.5 * mm, top, words[heading], BOLD, 9)
    write(canvas, right, top, words["strength"], BOLD, 9, align=1)

    y = top - 2 * mm
    canvas.setStrokeColor(FAINT)
    canvas.setLineWidth(0.4)
    canvas.lines([(x, y, x, bottom) for x in (facts, resolutions, strength)])
    _rule(canvas, MARGIN, right, y, INK, 0.7)
    for year, lines in zip(words["years"], LINES_EACH_YEAR, strict=True):
        write(canvas, MARGIN, y - 5 * mm, year, ITALIC, 13)
        for line in range(1, lines):
            _rule(canvas, facts, right, y - line * step)
        y -= lines * step
        _rule(canvas, MARGIN, right, y, INK, 0.7)


def _rule(canvas: Canvas, left: float, right: float, y: float, colour: Color = FAINT, weight: float = 0.4) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(weight)
    canvas.line(left, y, right, y)
