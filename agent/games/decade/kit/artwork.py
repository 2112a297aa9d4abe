"""The paper deck's typeface, inks and symbols, and the dice, in the forms that the board and the keepsake take."""

from base64 import b64encode
from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

from agent.games.decade.kit.colours import PALETTES
from agent.games.decade.kit.lettering import BOLD, ITALIC, REGULAR
from agent.games.decade.kit.symbols import SYMBOLS, Stroke
from rules.decade.cards import FACES, Emotion


class Inks(NamedTuple):
    """A `Palette`, as CSS colours."""

    fill: str
    lettering: str
    deep: str


class Font(NamedTuple):
    weight: int
    style: str
    data: str


INKS = {emotion: Inks(*(f"#{ink.hexval()[2:]}" for ink in PALETTES[FACES[emotion].colour])) for emotion in Emotion}

_ON_A_GRID = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))  # of three by three
PIPS = {face: [(7 + at % 3 * 5, 7 + at // 3 * 5) for at in places] for face, places in enumerate(_ON_A_GRID, 1)}
"""The centres of each face's pips, on a die that is 24 wide."""

_SYMBOL = Markup(
    '<symbol id="{}" viewBox="-4 -4 108 108" stroke-width="3.4" stroke-linecap="round" stroke-linejoin="round">'
    "{}</symbol>"
)
_PATH = Markup('<path d="{}" fill="{}" stroke="{}"/>')


def fonts() -> list[Font]:
    folder = files("agent.games.decade.kit") / "fonts"
    return [
        Font(weight, style, b64encode((folder / f"{name}.ttf").read_bytes()).decode())
        for name, weight, style in ((REGULAR, 400, "normal"), (BOLD, 700, "normal"), (ITALIC, 400, "italic"))
    ]


def symbols() -> Markup:
    """For an SVG's `<defs>`. Each has its emotion's name for an id."""
    return Markup("\n").join(map(_symbol, Emotion))


def _symbol(emotion: Emotion) -> Markup:
    inks = INKS[emotion]
    fills = {Stroke.BODY: inks.fill, Stroke.LIGHT: "#fff", Stroke.DARK: inks.deep}
    paths = (
        _PATH.format(path, fills.get(part, "none"), "#fff" if part is Stroke.GLEAM else inks.deep)
        for part, path in SYMBOLS[emotion]
    )
    return _SYMBOL.format(emotion, Markup().join(paths))
