"""The rules on one page, with what to say beside each step."""

import re
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from agent.games.decade.kit.colours import FAINT, INK, PALETTES, SOFT
from agent.games.decade.kit.lettering import write
from agent.games.decade.kit.masthead import draw_masthead
from agent.games.decade.kit.paper import MARGIN, Paper
from agent.language.address import taught
from agent.ui.artwork import BOLD, ITALIC, REGULAR
from prompts import load

SIZE, LEADING = 9.8, 12
RULES = ParagraphStyle("rules", fontName=REGULAR, fontSize=SIZE, leading=LEADING, textColor=INK)
PHRASES = ParagraphStyle("phrases", RULES, fontName=ITALIC, textColor=PALETTES["blue"].deep)
HEADING = ParagraphStyle("heading", RULES, fontName=BOLD, fontSize=10.5, splitLongWords=False)


def draw_crib(canvas: Canvas, paper: Paper, save_ink: bool) -> None:
    words = load("decade/crib")["crib"]
    right = paper.width - MARGIN
    edges = (MARGIN, MARGIN + 25 * mm, right - 67 * mm, right + 4 * mm)
    y = draw_masthead(canvas, paper, words["subtitle"], save_ink) - 5 * mm
    for x, heading in zip(edges[1:3], words["columns"], strict=True):
        write(canvas, x, y, taught(heading), BOLD, 9, SOFT)
    y -= 2 * mm

    rows = [_cells(step) for step in words["steps"]]
    widths = [end - start - 4 * mm for start, end in pairwise(edges)]
    heights = [max(cell.wrap(width, y)[1] for cell, width in zip(row, widths, strict=True)) for row in rows]
    spare = (y - MARGIN - 4 * mm - sum(heights)) / len(rows)
    if spare < 2 * mm:
        raise ValueError(f"The crib's text no longer fits on one {paper.title} page.")
    canvas.setStrokeColor(FAINT)
    canvas.setLineWidth(0.4)
    for row, height in zip(rows, heights, strict=True):
        canvas.line(MARGIN, y, right, y)
        for x, cell in zip(edges[:-1], row, strict=True):
            cell.drawOn(canvas, x, y - spare / 2 - cell.height + 1)
        y -= height + spare
    canvas.line(MARGIN, y, right, y)
    write(canvas, MARGIN, MARGIN, words["credit"], ITALIC, 8, SOFT)
    canvas.showPage()


def _cells(step: dict[str, Any]) -> list[Paragraph]:
    rules = re.sub(r"\*(.+?)\*", rf'<font name="{BOLD}">\1</font>', escape(taught(step["rules"])))
    return [
        Paragraph(escape(step["title"]), HEADING),
        Paragraph(rules, RULES),
        Paragraph("<br/>".join(escape(taught(phrase)) for phrase in step["say"]), PHRASES),
    ]
