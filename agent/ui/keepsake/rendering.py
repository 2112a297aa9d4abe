"""Sets a book as HTML or as Markdown. Every value passes through `finalize`, so words stay words."""

import html
import re
from collections.abc import Callable
from datetime import date
from functools import cache

from jinja2 import Environment, Undefined
from markupsafe import Markup

from agent.games.registry import GAMES
from agent.games.shared.keepsake.book import Book
from agent.storage.text import tidy
from agent.ui.templates import environment_for

# Markup anywhere, the start of a list or a rule, and what some viewers would make a link of.
_MARKDOWN = re.compile(r"[\\`*_\[\]{}|~#$@^]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def as_html(game: str, book: Book, played: date) -> str:
    return _render(game, "html", _in_html, book, played)


def as_markdown(game: str, book: Book, played: date) -> str:
    return re.sub(r"\n{3,}", "\n\n", _render(game, "md", _in_markdown, book, played))


def _render(game: str, suffix: str, escape: Callable[[str], str], book: Book, played: date) -> str:
    template = _environment(game, escape).select_template([f"game/keepsake.{suffix}", f"page.{suffix}"])
    return template.render(book=book, game=game, author=GAMES[game].author, day=f"{played.day} {played:%B %Y}")


@cache
def _environment(game: str, escape: Callable[[str], str]) -> Environment:
    def finalize(value: object) -> object:
        return value if isinstance(value, Markup | Undefined) else Markup(escape(tidy(str(value))))

    return environment_for(GAMES[game], "agent.ui.keepsake", finalize=finalize, keep_trailing_newline=True)


def _in_html(text: str) -> str:
    """With a printer's quotation marks."""
    text = re.sub(r'(?<![^\s(\[])"', "“", text).replace('"', "”")
    return html.escape(re.sub(r"(?<![^\s(\[“])'(?=[^\W\d])", "‘", text).replace("'", "’"))


def _in_markdown(text: str) -> str:
    r"""
    >>> print(_in_markdown("1. *Dot* <b> [x](http://y) in 1968."))
    1\. \*Dot\* &lt;b&gt; \[x\](http\://y) in 1968.
    """
    text = _MARKDOWN.sub(r"\\\g<0>", html.escape(text, quote=False))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)
