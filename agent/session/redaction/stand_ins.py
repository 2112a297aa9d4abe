"""What takes the place of struck words in events and notes that have to stay, because later ones build on them."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Any

from agent.language.words import plain
from agent.session.redaction.own_words import Record, holds
from rules.game import OwnWords, Text
from rules.words import Marked

_SOMEONE = "Stranger"


class StandIns:
    def __init__(self, record: Record, first: int) -> None:
        """`first`: the earliest entry that is struck."""
        self._record, self._first = record, first
        self._texts: dict[str, str] = {}
        self._names: dict[str, str] = {}

    @property
    def phrases(self) -> set[str]:
        """All that is struck, in plain letters."""
        return {*self._texts, *map(plain, self._names)}

    def add(self, at: int, found: Iterable[Marked]) -> None:
        for leaf in found:
            if leaf.marker is Text.OWN_NAME:
                self._names.setdefault(leaf.text, self._unused_name())
            elif not self._texts.get(words := plain(leaf.text)):
                written = self._record.stand_ins.get(leaf.marker.stand_in) if isinstance(leaf.marker, OwnWords) else ""
                self._texts[words] = self._before(at, leaf) or written or ""

    def of(self, leaf: Marked, blanking: Collection[str] = ()) -> str:
        """What is to stand in this place. The words in `blanking` are left blank too."""
        if isinstance(leaf.marker, OwnWords) and (plain(leaf.text) in self._texts or leaf.text in blanking):
            return self._texts.get(plain(leaf.text), "")
        return leaf.text if leaf.marker is Text.VERBATIM else self.renamed(leaf.text)

    def renamed(self, text: str) -> str:
        for name, other in self._names.items():
            if name in text and self._record.is_new(text, self._first):
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", other, text)
        return text

    def _unused_name(self) -> str:
        names = (f"{_SOMEONE} {number}" if number > 1 else _SOMEONE for number in count(1))
        end = len(self._record.entries)
        return next(name for name in names if self._record.is_new(name, end) and name not in self._names.values())

    def _before(self, at: int, leaf: Marked) -> str:
        """What stood in that place on the sheet, unless that is struck too."""
        entries, snapshot = self._record.entries, self._record.redaction.snapshot
        if leaf.path[0] != "events" or entries[at].events[int(leaf.path[1])]["kind"] != snapshot:
            return ""
        standing = (entries[each] for each in reversed(range(at)) if not self._record.is_undone(each))
        for event in (event for entry in standing for event in entry.events if event["kind"] == snapshot):
            was: Any = event
            try:
                for step in leaf.path[2:]:
                    was = was[step]
            except LookupError:
                return ""
            if not holds(was, self.phrases):
                return str(was)
        return ""
