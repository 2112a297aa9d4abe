"""The typeface, and setting text in it. It is embedded, so that the kit prints alike everywhere."""

import unicodedata
from functools import cache
from io import BytesIO

from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from agent.games.decade.kit.colours import INK
from agent.ui.artwork import BOLD, FONTS, ITALIC, REGULAR


@cache
def load_fonts() -> frozenset[str]:
    """Returns the characters that they all have."""
    fonts = [TTFont(name, BytesIO((FONTS / f"{name}.ttf").read_bytes())) for name in (REGULAR, BOLD, ITALIC)]
    for font in fonts:
        registerFont(font)
    return frozenset(map(chr, set.intersection(*(set(font.face.charToGlyph) for font in fonts))))


def printable(text: str) -> str | None:
    """The text on one line, or None if the typeface lacks any of it: half a name is worse than a blank to fill in.

    >>> printable(" Zoe\\u0308  Дарья "), printable("美咲")
    ('Zoë Дарья', None)
    """
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    return tidy if set(tidy) <= load_fonts() else None


def write(
    canvas: Canvas, x: float, y: float, text: str, font: str, size: float, colour: Color = INK, align: float = 0
) -> None:
    """`align` is the share of the text that lies left of x: 0.5 centres it."""
    canvas.setFillColor(colour)
    canvas.setFont(font, size)
    canvas.drawString(x - align * stringWidth(text, font, size), y, text)


def size_to_fit(text: str, font: str, largest: float, width: float) -> float:
    return min(largest, width / (stringWidth(text, font, 1) or 1))


def shortened(text: str, font: str, size: float, width: float) -> str:
    if stringWidth(text, font, size) <= width:
        return text
    kept = ""
    for letter in text:
        if stringWidth(f"{kept}{letter}…", font, size) > width:
            break
        kept += letter
    return f"{kept.rstrip()}…"
