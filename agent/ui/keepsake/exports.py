"""A game's history in each of the formats that it can be taken home in."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from agent.games.registry import GAMES
from agent.games.shared.keepsake.book import Book
from agent.games.shared.keepsake.plain_book import plain_book
from agent.games.shared.keepsake.steps import Step, retrace
from agent.session.history import History
from agent.storage.text import tidy
from agent.ui.keepsake.rendering import as_html, as_markdown

ENDINGS = {"html": ".html", "markdown": ".md", "text": "-transcript.txt"}
_UNKNOWN = "A player"


def exports(game: str, history: History[Any], name: str, played: date, formats: Sequence[str]) -> dict[str, str]:
    """`name` is the title of a game that has none of its own yet."""
    own = GAMES[game]
    steps = retrace(history, own.unprinted_lines)
    book = own.book(steps, name, history.past) or plain_book(own, history, steps, name)
    writers = {
        "html": lambda: as_html(game, book, played),
        "markdown": lambda: as_markdown(game, book, played),
        "text": lambda: as_text(book, steps),
    }
    return {kind: writers[kind]() for kind in formats}


def as_text(book: Book, steps: list[Step[Any]]) -> str:
    """What was heard is at the margin, and what Spare Chair said is indented."""
    headings = {chapter.start: tidy(f"{chapter.title} ({chapter.label})") for chapter in book.chapters}
    lines = [tidy(f"# {book.title}: the transcript"), ""]
    speaking = None
    for step in steps:
        if step.heard:
            lines.append(tidy(f"{step.speaker or _UNKNOWN}: {step.heard.text}"))
            speaking = None
        if step.position in headings:
            lines += [""] * bool(lines[-1]) + [f"# {headings[step.position]}", ""]
            speaking = None
        for line in step.said:
            if line.speaker == speaking:
                lines[-1] += f" {tidy(line.text)}"
            else:
                lines.append(f"    {tidy(f'{line.speaker}: {line.text}')}")
            speaking = line.speaker
    return "\n".join(lines) + "\n"
