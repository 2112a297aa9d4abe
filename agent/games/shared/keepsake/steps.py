"""The journal, retraced as the table saw it. The secret half of the state goes no further than this file."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import JsonValue

from agent.session.history import History
from agent.session.memory import Held
from agent.storage.entries import Heard, Line

View = TypeVar("View")


@dataclass(frozen=True)
class Step(Generic[View]):
    position: int
    heard: Heard | None
    said: tuple[Line, ...]
    stands: bool  # it was not undone
    narration: str  # a player's, if it is still part of the story
    gist: Held
    notes: Held  # what the facilitator remembered as the line was heard
    chapters: int  # how many had ended before it
    before: View
    events: tuple[tuple[Any, View], ...]  # each with the view after it

    @property
    def view(self) -> View:
        return self.events[-1][1] if self.events else self.before

    @property
    def speaker(self) -> str | None:
        return self.heard.speaker if self.heard else None


def retrace(history: History[Any], unprinted: Collection[str] = ()) -> list[Step[Any]]:
    """Lines are left out if their occasion is `unprinted`."""
    rules = history.rules
    narration = {each.position: each.text for each in history.story if not (each.ours or each.given or each.undone)}
    state, time, steps = rules.start, 0, []
    notes: dict[str, JsonValue] = {}
    for position, entry in enumerate(history.entries):
        if rules.elapse and entry.time > time:
            state, time = rules.elapse(state, entry.time - time), entry.time
        stands, before, events = not history.is_undone(position), state.view, []
        chapters = rules.chapters(state)
        for event in map(rules.events.validate_python, entry.events if stands else ()):
            state = rules.apply(state, event)
            events.append((event, state.view))
        if not (told := history.as_told(position)):
            continue
        step = Step(
            position=position,
            heard=told.heard,
            said=tuple(line for line in told.said if line.key.partition("/")[0] not in unprinted),
            stands=stands,
            narration=narration.get(position, ""),
            gist=told.gist,
            notes=notes,
            chapters=chapters,
            before=before,
            events=tuple(events),
        )
        steps.append(step)
        notes = notes | entry.notes if stands and entry.notes else notes
    return steps
