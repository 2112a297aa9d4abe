"""Fills the templates. Each block is one region of the page, and every value is escaped."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any

import segno
from jinja2 import Environment, Template
from markupsafe import Markup

from agent.games.registry import GAMES
from agent.language.topics import mentions
from agent.ui.templates import environment_for

TICKING = ("microphone", "phone_states", "clock", "timer", "status")
REGIONS = (
    *("symbols", "title", "waiting", "safety", *TICKING, "focus", "stage", "mine"),
    *("chairs", "offers", "captions", "more", "invitation", "seats"),
)
_CAPTIONS_KEPT = 240


def region(game: str, name: str, values: dict[str, Any]) -> str:
    if name == "symbols":
        return _symbols(game)
    environment = _environment(game)
    own = environment.get_template("lobby.html") if values.get("setting_up") else _own(game, "board.html")
    template = own if name in own.blocks else environment.get_template("shared.html")
    return "".join(template.blocks[name](template.new_context(values))).strip()


def outside(page: str, values: dict[str, Any]) -> str:
    """A page that shows no game."""
    return _environment(None).get_template(f"{page}.html").render(values).strip()


@cache
def shell() -> str:
    return _environment(None).get_template("page.html").render()


@cache
def style_sheet(game: str) -> str:
    return _own(game, "board.css").render()


@cache
def _symbols(game: str) -> str:
    return _environment(game).get_template("symbols.html").render()


@cache
def _own(game: str, name: str) -> Template:
    return _or_empty(_environment(game), name)


def _or_empty(environment: Environment, name: str) -> Template:
    return environment.select_template([f"game/{name}", environment.from_string("")])


@cache
def _qr_code(address: str) -> Markup:
    return Markup(segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


@cache
def _environment(name: str | None) -> Environment:
    game = GAMES[name] if name else None
    environment = environment_for(game, "agent.ui.web")
    environment.filters["qr_code"] = _qr_code
    environment.tests["avoided"] = lambda text, topics: mentions(text, topics)
    environment.globals["own"] = _macros(_or_empty(environment, "parts.html"), game.theme().remembered if game else {})
    environment.globals["parts"] = _macros(environment.get_template("parts.html"), {"caption": _CAPTIONS_KEPT})
    environment.globals["forms"] = environment.get_template("form.html").module
    return environment


def _macros(template: Template, remembered: Mapping[str, int]) -> object:
    macros = template.module
    for name, kept in remembered.items():
        # Jinja hands a bare macro its context too, which is new each time.
        setattr(macros, name, lru_cache(kept)(partial(getattr(macros, name))))
    return macros
