"""The typeface and the dice, which any game may use."""

from base64 import b64encode
from importlib.resources import files
from typing import NamedTuple

FONTS = files("agent.ui") / "fonts"
REGULAR, BOLD, ITALIC = "Vollkorn-Regular", "Vollkorn-Bold", "Vollkorn-Italic"

_ON_A_GRID = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))  # of three by three
PIPS = {face: [(7 + at % 3 * 5, 7 + at // 3 * 5) for at in places] for face, places in enumerate(_ON_A_GRID, 1)}
"""The centres of each face's pips, on a die that is 24 wide."""


class Font(NamedTuple):
    weight: int
    style: str
    data: str


def fonts() -> list[Font]:
    return [
        Font(weight, style, b64encode((FONTS / f"{name}.ttf").read_bytes()).decode())
        for name, weight, style in ((REGULAR, 400, "normal"), (BOLD, 700, "normal"), (ITALIC, 400, "italic"))
    ]
