"""Where a game's journal holds the players' own words, and which entry brought each of them in."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from agent.language.cues import cue_words
from agent.language.words import plain, texts
from agent.session.history import takes_any_words
from agent.session.memory import DICTATED, DraftGist, Gist, is_digest
from agent.session.redaction.schema import Schema
from agent.storage.entries import Entry
from rules.game import OwnWords, Text
from rules.words import Marked

Event = Mapping[str, Any]

_STEM = 4  # letters, so that "I swim" is the source of "swims"


class Piece(NamedTuple):
    """What can be struck by itself: the line heard in an entry, or the story that we told in reply."""

    position: int
    ours: bool = False


@dataclass(frozen=True)
class Redaction:
    """What a game may add to its types' markers. With none of it, events stay, and only their words are replaced."""

    unnumbered: frozenset[str] = frozenset()  # the kinds of event that settle no number, and so can go whole
    is_fiction: Callable[[Event], bool] = lambda event: False  # a moment of the story, though it may hold no new word
    retire: Callable[[Sequence[Entry], Collection[Piece]], dict[int, Entry]] = lambda entries, pieces: {}
    """The entries, without such moments."""
    snapshot: str = ""  # the kind of event that holds every sheet whole, so that a sheet can get its old words back


def telling(text: str) -> set[str]:
    return set(texts(text)) - cue_words("words", "leaning") - {"i", "me", "you", "it", "and"}


def holds(text: str, phrases: Collection[str]) -> bool:
    """`phrases` are plain."""
    text = plain(text) if phrases else ""
    return any(phrase in text and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text) for phrase in phrases)


def _worded(found: list[Marked]) -> list[Marked]:
    return [leaf for leaf in found if leaf.text and (isinstance(leaf.marker, OwnWords) or leaf.marker is Text.OWN_NAME)]


@dataclass
class Record:
    """A journal, read for whose words are where."""

    schema: Schema
    redaction: Redaction
    stand_ins: Mapping[str, str]
    entries: Sequence[Entry]
    is_undone: Callable[[int], bool]
    game_words: frozenset[str]  # those of its phrases and its lists
    players: Collection[str]

    def own_words(self, text: str) -> set[str]:
        return {word for word in telling(text) - self.game_words if word.isalpha()}

    def in_game(self, at: int) -> list[Marked]:
        """The words that this entry's events and notes hold."""
        notes = {name: it for name, it in self.entries[at].notes.items() if not is_digest(name)}
        return _worded([*self.schema.in_events(self.entries[at]), *self.schema.in_notes(notes)])

    def picked_out(self, at: int) -> list[Marked]:
        """What was noted from its narration, such as a card."""
        return _worded(self.schema.in_gist(self.entries[at].gist, Gist))

    def drafts(self, at: int) -> list[Marked]:
        """Words that are not in the game yet."""
        entry = self.entries[at]
        asked = self._asked(at) if entry.outcome in ("asked", "refused") else []
        return [*(leaf for leaf in self.schema.in_gist(entry.gist, DraftGist) if leaf.text), *asked]

    def is_new(self, text: str, at: int) -> bool:
        """Whether the game had no such words before this entry."""
        return self._first_held.get(plain(text), at) >= at

    def brought_in(self, at: int, found: list[Marked]) -> list[Marked]:
        """Those that are new, and came from the player's line as opposed to being dealt."""
        entry = self.entries[at]
        given = [*DICTATED.of(entry.gist), *(leaf.text for leaf in (self._asked(at - 1) if at else ()))]
        # Without spaces, since a name may have been spelled.
        letters = "".join(texts(" ".join([entry.heard.text if entry.heard else "", *given])))
        return [
            leaf
            for leaf in found
            if (leaf.text in given or any(word[:_STEM] in letters for word in telling(leaf.text)))
            and self.is_new(leaf.text, at)
            and not (leaf.text in self.players and self._play_went_on(at))  # They would lose their seat.
        ]

    def gives_words(self, at: int) -> bool:
        """Whether the line was dictated into the game, or made a moment of it."""
        entry = self.entries[at]
        interviewed = at > 0 and takes_any_words(self.entries[at - 1].question) and entry.undoable and not entry.events
        wordless = self.settles_nothing(at) and any(map(self.redaction.is_fiction, entry.events))
        return bool(interviewed or wordless or DICTATED.of(entry.gist) or self.brought_in(at, self.in_game(at)))

    def settles_nothing(self, at: int) -> bool:
        return all(event["kind"] in self.redaction.unnumbered for event in self.entries[at].events)

    def root(self, at: int) -> int:
        """The entry that this one continues the reply to, if any."""
        follows = self.entries[at].follows
        return at if follows is None else follows

    def _play_went_on(self, at: int) -> bool:
        later = range(at + 1, len(self.entries))
        return not self.settles_nothing(at) or any(self.entries[it].events and not self.is_undone(it) for it in later)

    def _asked(self, at: int) -> list[Marked]:
        """The words in the question that is open after this entry."""
        question = self.entries[at].question
        return _worded(self.schema.in_slots(question)) if question else []

    @cached_property
    def _first_held(self) -> dict[str, int]:
        first: dict[str, int] = {}
        for at, entry in enumerate(self.entries):
            standing = self.in_game(at) if (entry.events or entry.notes) and not self.is_undone(at) else []
            for leaf in (*standing, *(self.picked_out(at) if entry.gist else ())):
                first.setdefault(leaf.text, at)
        return {plain(text): at for text, at in reversed(first.items())}
