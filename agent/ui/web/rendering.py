"""Fills the templates. Each block is one region of the page, and every value is escaped."""

from functools import cache, lru_cache, partial
from typing import Any

import segno
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from agent.games.decade.kit import artwork
from agent.language.topics import mentions
from rules.decade.cards import Emotion, counted, named
from rules.game import listed

REGIONS = ("title", "waiting", "microphone", "safety", "clock", "stage", "mine", "offers", "captions", "more", "seats")
TICKING = ("microphone", "clock")
# Macros that draw the same thing for page after page, and tap after tap, with how many drawings to keep.
_REMEMBERED = {"card": 64, "chip": 64, "caption": 90, "sheet": 16, "senses": 1}


def region(game: str, name: str, values: dict[str, Any]) -> str:
    own, shared = (_environment().get_template(f"{each}.html") for each in (game, "shared"))
    template = own if name in own.blocks else shared
    return "".join(template.blocks[name](template.new_context(values))).strip()


@cache
def shell() -> str:
    return _environment().get_template("page.html").render(artwork=artwork)


def card_colours() -> str:
    """The paper deck's inks, as a style sheet."""
    return "\n".join(f".{name} {{ --fill: {ink.fill}; --ink: {ink.lettering} }}" for name, ink in artwork.INKS.items())


@cache
def _qr_code(address: str) -> Markup:
    return Markup(segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("agent.ui.web"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"listed": listed, "named": named, "counted": counted, "qr_code": _qr_code}
    environment.tests["avoided"] = lambda text, topics: mentions(text, topics)
    environment.globals["emotions"] = list(Emotion)
    environment.globals["parts"] = parts = environment.get_template("parts.html").module
    for name, kept in _REMEMBERED.items():
        # Jinja hands a bare macro its context too, which is new each time.
        setattr(parts, name, lru_cache(kept)(partial(getattr(parts, name))))
    return environment
