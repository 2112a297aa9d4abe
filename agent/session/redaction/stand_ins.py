"""What takes the place of struck words in events and notes that have to stay, because later ones build on them."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from agent.language.words import plain
from agent.session.redaction.own_words import Leaf, Record, holds

_SOMEONE = "Stranger"
_SNAPSHOT = "set_up"  # the event that holds every sheet whole
# Values from the rules' own lists, which a name may happen to equal.
_FIXED = frozenset({"kind", "cards", "card", "give", "take", "removed", "mix", "stat", "move", "special", "finisher"})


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

    def add(self, at: int, found: Iterable[Leaf]) -> None:
        own = self._record.own
        for leaf in found:
            if leaf.field in own.names:
                self._names.setdefault(leaf.text, self._unused_name())
            else:
                self._texts[plain(leaf.text)] = (
                    self._texts.get(plain(leaf.text)) or self._before(at, leaf) or own.texts.get(leaf.field, "")
                )

    def within(self, value: Any, field: str = "", *, blanking: Iterable[str] = ()) -> Any:
        """Some JSON, with the stand-ins. The words in `blanking` are left blank too."""
        if isinstance(value, dict):
            named = field not in _FIXED
            return {
                self._names.get(key, key) if named else key: self.within(item, key, blanking=blanking)
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return type(value)(self.within(item, field, blanking=blanking) for item in value)
        if not isinstance(value, str):
            return value
        if field in self._record.own.texts:
            if plain(value) in self._texts or value in blanking:
                return self._texts.get(plain(value), "")
        elif field in _FIXED:
            return value
        return self.renamed(value)

    def renamed(self, text: str) -> str:
        for name, other in self._names.items():
            if name in text and self._record.is_new(text, self._first):
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", other, text)
        return text

    def _unused_name(self) -> str:
        names = (f"{_SOMEONE} {number}" if number > 1 else _SOMEONE for number in count(1))
        end = len(self._record.entries)
        return next(name for name in names if self._record.is_new(name, end) and name not in self._names.values())

    def _before(self, at: int, leaf: Leaf) -> str:
        """What stood in that place on the sheet, unless that is struck too."""
        entries = self._record.entries
        if leaf.path[0] != "events" or entries[at].events[int(leaf.path[1])]["kind"] != _SNAPSHOT:
            return ""
        standing = (entries[each] for each in reversed(range(at)) if not self._record.is_undone(each))
        for event in (event for entry in standing for event in entry.events if event["kind"] == _SNAPSHOT):
            was: Any = event
            try:
                for step in leaf.path[2:]:
                    was = was[step]
            except LookupError:
                return ""
            if not holds(was, self.phrases):
                return str(was)
        return ""
