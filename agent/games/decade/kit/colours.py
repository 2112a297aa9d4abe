"""The inks: the rulebook's twelve colours, and what can be read on each."""

from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor

INK, SOFT, FAINT, WHITE = map(HexColor, ("#1c1a1f", "#55525a", "#b9b7bd", "#ffffff"))


class Palette(NamedTuple):
    fill: Color
    lettering: Color
    """Stands out from the fill, in greyscale too."""
    deep: Color
    """Stands out from white paper."""


PALETTES = {
    name: Palette(HexColor(fill), lettering, HexColor(deep))
    for name, (fill, lettering, deep) in {
        "red": ("#cf2a27", WHITE, "#701010"),
        "white": ("#ffffff", INK, "#45434a"),
        "pink": ("#f7a3c3", INK, "#96204f"),
        "black": ("#1c1a1f", WHITE, "#1c1a1f"),
        "yellow": ("#fbd935", INK, "#5e4a00"),
        "purple": ("#7440a8", WHITE, "#38185a"),
        "grey": ("#717174", WHITE, "#303033"),
        "silver": ("#c9d1da", INK, "#3d4856"),
        "brown": ("#82522d", WHITE, "#40240e"),
        "green": ("#27843f", WHITE, "#0e411d"),
        "orange": ("#f7921e", INK, "#733800"),
        "blue": ("#246fc2", WHITE, "#0e3463"),
    }.items()
}
