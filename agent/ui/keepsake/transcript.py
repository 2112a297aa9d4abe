"""Everything that was said and not struck, as plain text."""

from typing import Any

from agent.storage.text import tidy
from agent.ui.keepsake.book import Book
from agent.ui.keepsake.steps import Step

_UNKNOWN = "A player"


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
