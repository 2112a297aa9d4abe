"""The paper deck's inks and symbols, in the forms that the board and the keepsake take."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from agent.games.decade.board_notes import MOST_LINES
from agent.games.decade.kit.colours import PALETTES
from agent.games.decade.kit.symbols import SYMBOLS, Stroke
from agent.games.extras import Theme
from rules.decade.cards import FACES, Emotion, counted, named


class Inks(NamedTuple):
    """A `Palette`, as CSS colours."""

    fill: str
    lettering: str
    deep: str


INKS = {emotion: Inks(*(f"#{ink.hexval()[2:]}" for ink in PALETTES[FACES[emotion].colour])) for emotion in Emotion}

_SYMBOL = Markup(
    '<symbol id="{}" viewBox="-4 -4 108 108" stroke-width="3.4" stroke-linecap="round" stroke-linejoin="round">'
    "{}</symbol>"
)
_PATH = Markup('<path d="{}" fill="{}" stroke="{}"/>')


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


THEME = Theme(
    templates=Path(__file__).with_name("templates"),
    values={"emotions": list(Emotion), "inks": INKS, "symbols": symbols, "most_lines": MOST_LINES},
    filters={"named": named, "counted": counted},
    remembered={"card": 64, "chip": 64, "pip": 64, "sheet": 16, "senses": 1},
)
