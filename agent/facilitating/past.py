"""The journal, folded into what a game needs to go on."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Self

from pydantic import JsonValue

from agent.storage.entries import Entry, Line, Listening, Question
from rules.game import Rules, State

# In an entry's gist, and so part of the save format.
READ_AS = "read_as"  # the words that the line was taken for, together with the one before
REPLACES = "replaces"  # the position of the line that it completes or corrects
ALIAS = "alias"  # some misheard words, and the name that they are from now on

_LONG_AFTER, _JUST_NOW = 60, 30  # seconds


class Moment(NamedTuple):
    """A piece of the story: a player's narration, or ours."""

    position: int
    speaker: str | None
    text: str
    ours: bool
    gist: Mapping[str, Any] = MappingProxyType({})


class Past(Generic[State]):
    def __init__(self, rules: Rules[State], entries: list[Entry]) -> None:
        self.rules = rules
        self.entries = entries
        self.state: State
        self.time: int  # seconds of play
        self._fold()

    def add(self, entry: Entry, *, rewriting: bool = False) -> None:
        """`rewriting`: it came with changes to the story of earlier entries."""
        self.entries.append(entry)
        if entry.undoes is None and not entry.strikes and not rewriting:
            self._take_in(len(self.entries) - 1, entry)
        else:
            # In one step, since the hearing thread may be taking a copy.
            vars(self).update(vars(Past(self.rules, self.entries)))

    def elapse(self, time: int) -> None:
        """Time is never undone, so it is no event: each entry says when it was."""
        if time > self.time and self.rules.elapse:
            self.state, self.time = self.rules.elapse(self.state, time - self.time), time

    def told(self) -> Iterator[Entry]:
        """The transcript, without what was struck."""
        return filter(None, map(self.as_told, range(len(self.entries))))

    def as_told(self, position: int) -> Entry | None:
        entry = self.entries[position]
        if position not in self._struck:
            return entry
        if position in self._undone:
            return None
        said = tuple(line for line in entry.said if not line.story)
        return entry.but(heard=None if entry.story else entry.heard, said=said, story="", gist={})

    def stands(self, position: int) -> bool:
        """Whether it has been neither struck nor taken back. Talk outlasts an undo."""
        return position not in self._struck and not (position in self._undone and self.entries[position].undoable)

    def is_undone(self, position: int) -> bool:
        return position in self._undone

    def is_struck(self, position: int) -> bool:
        return position in self._struck

    def last_accepted(self) -> int | None:
        """The position that "undo" would take back."""
        positions = reversed(range(len(self.entries)))
        return next((at for at in positions if self.entries[at].undoable and at not in self._undone), None)

    def overtaken(self, position: int) -> bool:
        """Whether the clock has since moved the game on, long after this entry."""
        ticks = (entry for entry in self.entries[position:] if entry.events and not (entry.heard or entry.undoable))
        return any(tick.time > self.entries[position].time + _LONG_AFTER for tick in ticks)

    def latest_heard(self, before: int | None = None) -> int | None:
        """The position of the line just heard, unless time or play has moved on since."""
        for at in reversed(range(len(self.entries) if before is None else before)):
            entry = self.entries[at]
            if entry.time < self.time - _JUST_NOW or entry.listening:
                return None
            if entry.heard:
                return at
            if entry.events or entry.notes:
                return None
        return None

    def question_before(self, position: int) -> Question | None:
        """What was open when this line was heard, or the first of the lines that it was made of."""
        while isinstance(earlier := self.entries[position].gist.get(REPLACES), int):
            position = earlier
        return self.entries[position - 1].question

    def without(self, position: int) -> "Past[State]":
        """As it would be if this entry were undone."""
        undo = Entry(undoes=position, question=self.question_before(position), time=self.time)
        then = Past(self.rules, [*self.entries, undo])
        then.entries.pop()
        return then

    def asking(self, question: Question | None) -> Self:
        then = copy(self)
        then.question = question
        return then

    def supposing(
        self, state: State, notes: Mapping[str, JsonValue], question: Question | None, used: Iterable[str]
    ) -> Self:
        """As it would be part of the way through an entry."""
        then = self.asking(question)
        then.state, then.notes = state, {**self.notes, **notes}
        then.used = self.used | dict.fromkeys(used, len(self.entries))
        return then

    def _fold(self) -> None:
        self.state = self.rules.start
        self.time = 0
        self.notes: dict[str, JsonValue] = {}
        self.question: Question | None = None
        self.listening: Listening = "on"
        self.story: list[Moment] = []
        self.used: dict[str, int] = {}  # where each written line was last said
        self.last_said: list[Line] = []
        self.owed: list[tuple[int, Line]] = []
        self.aliases: dict[str, str] = {}
        # What came after an undone line was built on it, so its effects go too. Talk stays.
        self._undone = {
            position
            for at, entry in enumerate(self.entries)
            if entry.undoes is not None
            for position in range(entry.undoes, at)
        }
        # A mishearing that was learned outlasts every undo but its own.
        self._regretted = {entry.undoes for entry in self.entries}
        self._struck = {position for entry in self.entries for position in entry.strikes}
        for position, entry in enumerate(self.entries):
            self._take_in(position, entry)

    def _take_in(self, position: int, entry: Entry) -> None:
        self.elapse(entry.time)
        self.question = entry.question
        self.listening = entry.listening or self.listening
        told = position not in self._struck
        if isinstance(at := entry.gist.get(REPLACES), int) and self.entries[at].outcome in ("talk", "cue"):
            self.story = [moment for moment in self.story if moment.position != at]  # It was no story after all.
        if isinstance(alias := entry.gist.get(ALIAS), list) and told and position not in self._regretted:
            self.aliases = self.aliases | {str(alias[0]): str(alias[1])}
        if entry.story and told:
            speaker = entry.heard.speaker if entry.heard else None
            self.story.append(Moment(position, speaker, entry.story, ours=False, gist=entry.gist))
        if entry.said:
            said = [line for line in entry.said if told or not line.story]
            self.last_said = said if entry.follows is None else self.last_said + said
        self.used.update((key, position) for key in (*entry.parts, *(line.key for line in entry.said)))
        if self.owed:
            self.owed = [(at, line) for at, line in self.owed if all(line.text != said.text for said in entry.said)]
        if position in self._undone:
            return
        self.owed += [(position, line) for line in entry.owed if told or not line.story]
        self.story += [Moment(position, line.speaker, line.text, True) for line in entry.said if line.story and told]
        for event in entry.events:
            self.state = self.rules.apply(self.state, self.rules.events.validate_python(event))
        if entry.notes:
            self.notes = {key: value for key, value in (self.notes | entry.notes).items() if value is not None}
