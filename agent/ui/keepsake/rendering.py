"""Sets a book as HTML or as Markdown. Every value passes through `finalize`, so words stay words."""

import html
import re
from collections.abc import Callable
from datetime import date
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Undefined
from markupsafe import Markup

from agent.games.decade.kit import artwork
from agent.storage.text import tidy
from agent.ui.keepsake.book import Book
from rules.game import listed

_CREDITS = {
    "decade": ("Decade", "Jessica Hammer"),
    "hearts": ("These Cards Have Hearts", "Rosie Tourmaline"),
}
# Markup anywhere, the start of a list or a rule, and what some viewers would make a link of.
_MARKDOWN = re.compile(r"[\\`*_\[\]{}|~#$@^]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def as_html(book: Book, played: date) -> str:
    return _render("page.html", _in_html, book, played, artwork=artwork)


def as_markdown(book: Book, played: date) -> str:
    return re.sub(r"\n{3,}", "\n\n", _render("page.md", _in_markdown, book, played))


def _render(template: str, escape: Callable[[str], str], book: Book, played: date, **values: object) -> str:
    game, author = _CREDITS[book.game]
    day = f"{played.day} {played:%B %Y}"
    return _environment(escape).get_template(template).render(book=book, game=game, author=author, day=day, **values)


@cache
def _environment(escape: Callable[[str], str]) -> Environment:
    def finalize(value: object) -> object:
        return value if isinstance(value, Markup | Undefined) else Markup(escape(tidy(str(value))))

    environment = Environment(
        loader=PackageLoader("agent.ui.keepsake"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["listed"] = lambda words: listed(list(words))
    return environment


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
