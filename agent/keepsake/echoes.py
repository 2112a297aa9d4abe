"""Struck words that outlive their own entry: in a line of ours that repeated them, or on a character's sheet."""

import re
from typing import Any

from agent.storage.entries import Entry
from rules.hearts.state import View


class Echoes:
    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._struck_at = {struck: at for at, entry in enumerate(entries) for struck in entry.strikes}
        self._until: dict[str, int] = {}
        self.on_sheets: frozenset[str] = frozenset()

    def note(self, position: int, before: object, after: object) -> None:
        """A struck entry, and the views on either side of it. Decade blanks its own words in the journal."""
        if not (isinstance(before, View) and isinstance(after, View)):
            return
        # The game drops a card or a detail when it is struck, but may have read it back before then.
        changes: Any = self._entries[position].gist.get("field", ())
        named = [change["card"] for change in changes if change.get("on")]
        named += [noted.what for noted in after.consequences if noted not in before.consequences]
        self._until |= dict.fromkeys(filter(None, named), self._struck_at[position])
        self.on_sheets |= _on_sheets(after) - _on_sheets(before)

    def are_in(self, text: str, position: int) -> bool:
        struck = [*self.on_sheets, *(words for words, until in self._until.items() if position <= until)]
        return any(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE) for words in struck)


def _on_sheets(view: View) -> set[str]:
    """The answers that are asked for in the middle of play."""
    answers = ((sheet.look, sheet.song, sheet.why_play, sheet.why_win) for sheet in view.pcs.values())
    return {text for texts in answers for text in texts if text}
