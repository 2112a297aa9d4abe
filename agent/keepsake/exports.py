"""A game's history in each of the formats that it can be taken home in."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from agent.facilitating.past import Past
from agent.keepsake.book import Book
from agent.keepsake.chronicle import chronicle
from agent.keepsake.episode_guide import episode_guide
from agent.keepsake.rendering import as_html, as_markdown
from agent.keepsake.steps import Step, retrace
from agent.keepsake.transcript import as_text

ENDINGS = {"html": ".html", "markdown": ".md", "text": "-transcript.txt"}
_BOOKS: dict[str, Callable[[list[Step[Any]], str], Book]] = {"decade": chronicle, "hearts": episode_guide}


def exports(game: str, past: Past[Any], name: str, played: date, formats: Sequence[str]) -> dict[str, str]:
    """`name` is the title of a game that has none of its own yet."""
    steps = retrace(past)
    book = _BOOKS[game](steps, name)
    writers = {
        "html": lambda: as_html(book, played),
        "markdown": lambda: as_markdown(book, played),
        "text": lambda: as_text(book, steps),
    }
    return {kind: writers[kind]() for kind in formats}
