"""The paper deck's typeface, colours and symbols, in the forms that a web page takes."""

from base64 import b64encode
from importlib.resources import files
from typing import NamedTuple

from reportlab.lib.colors import Color

from agent.printing.colours import PALETTES
from agent.printing.lettering import BOLD, ITALIC, REGULAR
from agent.printing.symbols import SYMBOLS, Part
from rules.decade.cards import FACES, Emotion

# Where each face of a die has its pips, on a grid of three by three.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


class Font(NamedTuple):
    weight: int
    style: str
    data: str


class Stroke(NamedTuple):
    path: str
    fill: str
    outline: str


class Symbol(NamedTuple):
    fill: str
    deep: str
    strokes: list[Stroke]


def fonts() -> list[Font]:
    folder = files("agent.printing") / "fonts"
    return [
        Font(weight, style, b64encode((folder / f"{name}.ttf").read_bytes()).decode())
        for name, weight, style in ((REGULAR, 400, "normal"), (BOLD, 700, "normal"), (ITALIC, 400, "italic"))
    ]


def symbol(emotion: Emotion) -> Symbol:
    palette = PALETTES[FACES[emotion].colour]
    fill, deep = _css(palette.fill), _css(palette.deep)
    fills = {Part.BODY: fill, Part.LIGHT: "#fff", Part.DARK: deep}
    strokes = [
        Stroke(path, fills.get(part, "none"), "#fff" if part is Part.GLEAM else deep) for part, path in SYMBOLS[emotion]
    ]
    return Symbol(fill, deep, strokes)


def _css(colour: Color) -> str:
    return f"#{colour.hexval()[2:]}"
