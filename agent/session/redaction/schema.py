"""The types of all that a game's journal holds, by which its strings are found and rewritten."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic import JsonValue

from agent.dialogue.common_intents import Either, SavedIntent
from agent.dialogue.intent import Intent
from agent.session import memory
from agent.session.memory import Gist, Held, Key, Note, family, keys_in
from agent.storage.entries import Entry, Question
from rules.game import Name, Rules
from rules.words import Change, Marked, hints_of, marked, rewritten

Hints = Mapping[str, Any]


class Schema:
    """An old save may have keys and slots that nothing declares now. Their strings come with no marker."""

    def __init__(self, rules: Rules[Any], keys: Iterable[Key[Any]], intents: Iterable[type[Intent]]) -> None:
        self._rules, self._intents = rules, {kind.means: kind for kind in intents}
        self.keys = (*keys_in(memory), *keys)
        self._notes = {key.name: key.hint for key in self.keys if isinstance(key, Note)}
        self._gists = {key.name: key.hint for key in self.keys if isinstance(key, Gist)}

    def in_events(self, entry: Entry) -> list[Marked]:
        events = enumerate(entry.events)
        return [each for at, event in events for each in marked(self._rules.event, event, ("events", at))]

    def in_notes(self, notes: Held) -> list[Marked]:
        return _marked(self._notes, notes, "notes")

    def in_gist(self, gist: Held, kind: type[Gist[Any]] | None = None) -> list[Marked]:
        """Under every key, or those of just this kind."""
        names: Collection[str] = [key.name for key in self.keys if type(key) is kind] if kind else gist
        return _marked(self._gists, {name: value for name, value in gist.items() if name in names}, "gist")

    def in_slots(self, question: Question) -> list[Marked]:
        """With those of both readings, if it asks which was meant."""
        ways = Either.saved(question.slots).ways.values() if question.means == Either.means else ()
        asked: list[Question | SavedIntent] = [question, *ways]
        return [each for way in asked for each in _marked(self._slots(way.means), way.slots, "slots")]

    def rewritten(self, entry: Entry, change: Change) -> Entry:
        """But for its lines and its question."""
        return entry.but(
            commands=tuple(rewritten(self._rules.command, command, change) for command in entry.commands),
            events=tuple(rewritten(self._rules.event, event, change) for event in entry.events),
            notes=_rewritten(self._notes, entry.notes, change),
            gist=_rewritten(self._gists, entry.gist, change),
            parts=rewritten(tuple[Name, ...], entry.parts, change),
        )

    def rewritten_slots(self, question: Question, change: Change) -> dict[str, JsonValue]:
        return _rewritten(self._slots(question.means), question.slots, change)

    def _slots(self, means: str) -> Hints:
        return hints_of(self._intents.get(means, Intent))


def _marked(hints: Hints, held: Held, place: str) -> list[Marked]:
    return [each for key, value in held.items() for each in marked(hints.get(family(key), Any), value, (place, key))]


def _rewritten(hints: Hints, held: Held, change: Change) -> dict[str, JsonValue]:
    return {key: rewritten(hints.get(family(key), Any), value, change) for key, value in held.items()}
