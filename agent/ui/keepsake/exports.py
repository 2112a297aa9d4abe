"""A game's history in each of the formats that it can be taken home in."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from agent.games.decade.keepsake.chronicle import chronicle
from agent.games.hearts.keepsake.episode_guide import episode_guide
from agent.session.history import History
from agent.ui.keepsake.book import Book
from agent.ui.keepsake.rendering import as_html, as_markdown
from agent.ui.keepsake.steps import Step, retrace
from agent.ui.keepsake.transcript import as_text

ENDINGS = {"html": ".html", "markdown": ".md", "text": "-transcript.txt"}
_BOOKS: dict[str, Callable[[list[Step[Any]], str], Book]] = {"decade": chronicle, "hearts": episode_guide}


def exports(game: str, history: History[Any], name: str, played: date, formats: Sequence[str]) -> dict[str, str]:
    """`name` is the title of a game that has none of its own yet."""
    steps = retrace(history)
    book = _BOOKS[game](steps, name)
    writers = {
        "html": lambda: as_html(book, played),
        "markdown": lambda: as_markdown(book, played),
        "text": lambda: as_text(book, steps),
    }
    return {kind: writers[kind]() for kind in formats}
