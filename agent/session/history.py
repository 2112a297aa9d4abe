"""The journal, folded into what a game needs to go on."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import takewhile
from operator import attrgetter, itemgetter
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Self, cast

from pydantic import JsonValue

from agent.session.memory import ALIAS, DICTATED, REPLACES, TO, TOPICS, Held, is_digest
from agent.storage.entries import Entry, Line, Listening, Question
from rules.game import Rules, State

_LONG_AFTER, _JUST_NOW = 60, 30  # seconds
_STRIDE, _BOOKMARKS = 32, 64  # entries between bookmarks, and how many are kept


class Moment(NamedTuple):
    """A piece of the story: a player's narration, or ours."""

    position: int
    speaker: str | None
    text: str
    ours: bool
    gist: Held = MappingProxyType({})
    given: bool = False  # it is words for the game, such as a fact or an answer, and is told where they belong
    undone: bool = False  # Talk outlasts an undo, but not the narration in the very line that was taken back.


Views = Sequence[tuple[int, Any]]
"""The public view after each entry that had events, with its position."""


class Memo(dict[tuple[str, int], Any]):
    """Whatever is worked out from the past, by a name and the last position that it depends on."""

    revision = 0
    stale = False  # The history has been rewritten, and has another.


class Past(NamedTuple):
    """All that the table has seen of the story."""

    story: Sequence[Moment]
    views: Views
    notes: Held
    recalled: tuple[int, tuple[Line, ...]]  # what we last retold, and where
    memo: Memo


def takes_any_words(question: Question | None) -> bool:
    """As in an interview, where whatever is said next is the answer. A question of flavour lapses instead."""
    return question is not None and question.values == "text" and not question.patience


def count_before(moments: Sequence[Moment], position: int) -> int:
    """How many of them came earlier than this entry."""
    return bisect_left(moments, position, key=attrgetter("position"))


class History(Generic[State]):
    def __init__(self, rules: Rules[State], entries: list[Entry]) -> None:
        self.rules = rules
        self.entries = entries
        self.state: State = rules.start
        self.time = 0  # seconds of play
        self.notes: dict[str, JsonValue] = {}
        self.question: Question | None = None
        self.listening: Listening = "on"
        self.story: list[Moment] = []  # in order of position
        self.addressed: dict[str, list[Moment]] = {}  # the part of it that was said to each NPC
        self.views: list[tuple[int, Any]] = []
        self.recalled: tuple[int, tuple[Line, ...]] = (0, ())
        self.memo = Memo()
        self.used: dict[str, int] = {}  # where each written line was last said
        self.last_said: list[Line] = []
        self.owed: list[tuple[int, Line]] = []
        self.aliases: dict[str, str] = {}
        self.chapter_end: int | None = None  # the entry that ended the latest year or Duel
        self._undone: set[int] = set()
        self._regretted: set[int] = set()
        self._struck: set[int] = set()
        self._reheard: frozenset[int | None] = frozenset()
        self._bookmarks: tuple[tuple[int, History[State]], ...] = ()  # as it was before each of some recent entries
        for position, entry in enumerate(entries):
            if entry.undoes is not None or entry.strikes:
                self._mark(position, entry)
        self._fold(0)

    def add(self, entry: Entry, *, rewriting: Mapping[int, Entry] | None = None) -> None:
        """`rewriting`: earlier entries that it came with changes to."""
        was = {at: self.entries[at] for at in rewriting or ()}
        for at, changed in (rewriting or {}).items():
            self.entries[at] = changed
        self.entries.append(entry)
        if entry.undoes is None and not entry.strikes and not was:
            self._fold(len(self.entries) - 1)
        else:
            old = self.memo
            vars(self).update(vars(self._refolded(self.entries, was)))
            old.stale, self.memo.revision = True, old.revision + 1

    def snapshot(self) -> Self:
        """A copy that no later entry changes, for another thread to read."""
        then = copy(self)
        then.entries, then.story, then.used = list(self.entries), list(self.story), dict(self.used)
        then.addressed = {name: list(told) for name, told in self.addressed.items()}
        then.views, then.memo = list(self.views), Memo(self.memo)
        return then

    @property
    def past(self) -> Past:
        return Past(self.story, self.views, self.notes, self.recalled, self.memo)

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

    @property
    def is_half_said(self) -> bool:
        """Whether the open question is about a command of which nothing has happened yet.

        Aloud, a guess that waits for a yes doesn't count: it may not have been a command at all.
        """
        if not (question := self.question) or question.patience:
            return False
        *_, asking = None, *takewhile(lambda entry: entry.question == question, reversed(self.entries))
        if not asking or not asking.heard or asking.outcome != "asked" or asking.undoable:
            return False
        return asking.heard.page or question.slot not in ("", *question.slots)

    def last_accepted(self) -> int | None:
        """The position that "undo" would take back. A run of undos passes over a topic that was ruled out in play."""
        in_a_run = False
        for at in reversed(range(len(self.entries))):
            if not (entry := self.entries[at]).undoable:
                continue
            if at not in self._undone and not (in_a_run and entry.events and TOPICS.is_in(entry.gist)):
                return at
            in_a_run |= not TOPICS.is_in(entry.gist)
        return None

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
            if entry.events or not all(map(is_digest, entry.notes)):
                return None
        return None

    def question_before(self, position: int) -> Question | None:
        """What was open when this line was heard, or the first of the lines that it was made of."""
        while (earlier := REPLACES.of(self.entries[position].gist)) is not None:
            position = earlier
        return self.entries[position - 1].question

    def undoing(self, position: int) -> "History[State]":
        """As it would be with one more entry, which undoes this one."""
        undo = Entry(undoes=position, question=self.question_before(position), time=self.time)
        return self._refolded([*self.entries, undo], {})

    def without(self, position: int) -> "History[State]":
        """As it would be if this entry were undone."""
        then = self.undoing(position)
        then.entries.pop()
        return then

    def before(self, position: int) -> "History[State]":
        """As it would be for hearing this line again."""
        entry = self.entries[position]
        return self.without(position) if entry.undoable else self.asking(self.question_before(position))

    def asking(self, question: Question | None) -> Self:
        then = copy(self)
        then.question = question
        return then

    def supposing(self, state: State, notes: Held, question: Question | None, used: Iterable[str]) -> Self:
        """As it would be part of the way through an entry."""
        then = self.asking(question)
        then.state, then.notes = state, {**self.notes, **notes}
        then.used = self.used | dict.fromkeys(used, len(self.entries))
        return then

    def _refolded(self, entries: list[Entry], was: Mapping[int, Entry]) -> "History[State]":
        """Goes back only as far as the last entry reaches. `was` has the old form of those that it rewrote."""
        latest = entries[-1]
        replaced = (REPLACES.of(entry.gist) for entry in was.values())
        since = min(at for at in (latest.undoes, *latest.strikes, *was, *replaced) if isinstance(at, int))
        bookmarks = tuple(each for each in self._bookmarks if each[0] <= since)
        unmarked = any(
            (old.undoes, old.strikes) != (entries[at].undoes, entries[at].strikes) for at, old in was.items()
        )
        if unmarked or not bookmarks:
            return History(self.rules, entries)
        start, then = bookmarks[-1][0], copy(bookmarks[-1][1])
        then.entries, then.used, then._bookmarks = entries, dict(then.used), bookmarks[:-1]
        then.story = self.story[: count_before(self.story, start)]
        then.addressed = {name: told[: count_before(told, start)] for name, told in self.addressed.items()}
        then.views = self.views[: bisect_left(self.views, start, key=itemgetter(0))]
        then.memo = Memo((key, kept) for key, kept in self.memo.items() if key[1] < since)
        then._reheard = self._reheard
        then._undone, then._regretted, then._struck = set(self._undone), set(self._regretted), set(self._struck)
        then._mark(len(entries) - 1, latest)
        then._fold(start)
        return then

    def _mark(self, position: int, entry: Entry) -> None:
        self._struck.update(entry.strikes)
        if entry.undoes is not None:
            # What came after an undone line was built on it, so its effects go too. Talk stays.
            self._undone.update(range(entry.undoes, position))
            # A mishearing that was learned outlasts every undo but its own.
            self._regretted.add(entry.undoes)
            self._reheard |= {REPLACES.of(entry.gist)}

    def _fold(self, start: int) -> None:
        recent = len(self.entries) - _STRIDE * _BOOKMARKS
        for position in range(start, len(self.entries)):
            if position >= recent and not position % _STRIDE:
                self._bookmarks = (*self._bookmarks, (position, self._bookmark()))[-_BOOKMARKS:]
            self._take_in(position, self.entries[position])

    def _bookmark(self) -> "History[State]":
        """Without whatever grows with the history, which `_refolded` takes from the present."""
        then = copy(self)
        then.used, then.entries, then.story, then.addressed, then._bookmarks = dict(self.used), [], [], {}, ()
        then.views, then.memo = [], Memo()
        then._undone = then._regretted = then._struck = set()
        return then

    def _take_in(self, position: int, entry: Entry) -> None:
        self.elapse(entry.time)
        asked, self.question = self.question, entry.question
        self.listening = entry.listening or self.listening
        told = position not in self._struck
        if (at := REPLACES.of(entry.gist)) is not None and self.entries[at].outcome in ("talk", "cue"):
            for moments in (self.story, *self.addressed.values()):  # It was no story after all.
                del moments[count_before(moments, at) : count_before(moments, at + 1)]
        if (alias := ALIAS.of(entry.gist)) and told and position not in self._regretted:
            self.aliases = self.aliases | dict([alias])
        if entry.story and told:
            speaker = entry.heard.speaker if entry.heard else None
            whole = entry.heard and entry.story == entry.heard.text
            answer = bool(whole and entry.outcome == "applied" and asked and asked.values == "text")
            undone = entry.undoable and position in self._undone and position not in self._reheard
            given = answer or DICTATED.is_in(entry.gist)
            self.story.append(Moment(position, speaker, entry.story, False, entry.gist, given, undone))
            if (name := TO.of(entry.gist)) is not None:
                self.addressed.setdefault(name, []).append(self.story[-1])
        if entry.said:
            said = [line for line in entry.said if told or not line.story]
            self.last_said = said if entry.follows is None else self.last_said + said
            if retold := tuple(line for line in said if line.retells):
                self.recalled = position, retold
        if entry.said or entry.parts:
            self.used.update((key, position) for key in (*entry.parts, *(line.key for line in entry.said)))
        if self.owed:
            self.owed = [(at, line) for at, line in self.owed if all(line.text != said.text for said in entry.said)]
        if position in self._undone:
            return
        if entry.owed:
            self.owed = self.owed + [(position, line) for line in entry.owed if told or not line.story]
        if entry.said and told:
            self.story += [Moment(position, line.speaker, line.text, True) for line in entry.said if line.story]
        if entry.events:
            ended = self.rules.chapters(self.state)
            for event in entry.events:
                self.state = self.rules.apply(self.state, self.rules.events.validate_python(event))
            self.views.append((position, cast(Any, self.state).view))
            if self.rules.chapters(self.state) > ended:
                self.chapter_end = position
        if entry.notes:
            self.notes = {key: value for key, value in (self.notes | entry.notes).items() if value is not None}
