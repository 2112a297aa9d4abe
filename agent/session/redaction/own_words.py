"""Where a game's journal holds the players' own words, and which entry brought each of them in."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from agent.language.cues import cue_words
from agent.language.words import plain, texts
from agent.session.history import DICTATED, takes_any_words
from agent.storage.entries import Entry

Event = Mapping[str, Any]
Path = tuple[str | int, ...]

_DRAFTS = (DICTATED, "facts", "batch", "text")  # in a gist or a question: words that are not in the game yet
_STEM = 4  # letters, so that "I swim" is the source of "swims"


class Piece(NamedTuple):
    """What can be struck by itself: the line heard in an entry, or the story that we told in reply."""

    position: int
    ours: bool = False


@dataclass(frozen=True)
class OwnWords:
    """A game's account of its events and notes."""

    texts: Mapping[str, str]  # each field of free words, with what stands there once they are struck
    names: frozenset[str]  # the fields that name someone, whom later events refer to
    unnumbered: frozenset[str]  # the kinds of event that settle no number
    is_fiction: Callable[[Event], bool]  # whether it is a moment of the story, though it may hold no new word
    retire: Callable[[Sequence[Entry], Collection[Piece]], dict[int, Entry]]  # entries without such moments


class Leaf(NamedTuple):
    path: Path
    field: str
    text: str


def leaves(value: Any, path: Path = (), field: str = "") -> Iterator[Leaf]:
    if isinstance(value, str):
        yield Leaf(path, field, value)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, (*path, key), key)
    elif isinstance(value, list | tuple):
        for place, item in enumerate(value):
            yield from leaves(item, (*path, place), field)


def telling(text: str) -> set[str]:
    return set(texts(text)) - cue_words("words", "leaning") - {"i", "me", "you", "it", "and"}


def holds(text: str, phrases: Collection[str]) -> bool:
    """`phrases` are plain."""
    text = plain(text) if phrases else ""
    return any(phrase in text and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text) for phrase in phrases)


@dataclass
class Record:
    """A journal, read for whose words are where."""

    own: OwnWords
    entries: Sequence[Entry]
    is_undone: Callable[[int], bool]
    game_words: frozenset[str]  # those of its phrases and its lists
    players: Collection[str]

    def own_words(self, text: str) -> set[str]:
        return {word for word in telling(text) - self.game_words if word.isalpha()}

    def in_game(self, at: int) -> list[Leaf]:
        """The words that this entry's events and notes hold."""
        return self._worded({"events": self.entries[at].events, "notes": self.entries[at].notes})

    def picked_out(self, at: int) -> list[Leaf]:
        """What was noted from its narration, such as a card."""
        return self._worded({key: value for key, value in self.entries[at].gist.items() if key not in _DRAFTS})

    def drafts(self, at: int) -> list[Leaf]:
        entry = self.entries[at]
        asked = entry.question.slots if entry.question and entry.outcome in ("asked", "refused") else {}
        return [leaf for leaf in leaves([entry.gist, asked]) if leaf.field in _DRAFTS and leaf.text]

    def is_new(self, text: str, at: int) -> bool:
        """Whether the game had no such words before this entry."""
        return self._first_held.get(plain(text), at) >= at

    def brought_in(self, at: int, found: list[Leaf]) -> list[Leaf]:
        """Those that are new, and came from the player's line as opposed to being dealt."""
        entry, answered = self.entries[at], self.entries[at - 1].question if at else None
        given = [leaf.text for leaf in leaves([entry.gist.get(DICTATED), answered and answered.slots.get("text")])]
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
        wordless = self.settles_nothing(at) and any(map(self.own.is_fiction, entry.events))
        return bool(interviewed or wordless or entry.gist.get(DICTATED) or self.brought_in(at, self.in_game(at)))

    def settles_nothing(self, at: int) -> bool:
        return all(event["kind"] in self.own.unnumbered for event in self.entries[at].events)

    def root(self, at: int) -> int:
        """The entry that this one continues the reply to, if any."""
        follows = self.entries[at].follows
        return at if follows is None else follows

    def _play_went_on(self, at: int) -> bool:
        later = range(at + 1, len(self.entries))
        return not self.settles_nothing(at) or any(self.entries[it].events and not self.is_undone(it) for it in later)

    def _worded(self, value: Any) -> list[Leaf]:
        return [
            leaf
            for leaf in leaves(value)
            if leaf.text and (leaf.field in self.own.texts or leaf.field in self.own.names)
        ]

    @cached_property
    def _first_held(self) -> dict[str, int]:
        first: dict[str, int] = {}
        for at, entry in enumerate(self.entries):
            standing = self.in_game(at) if (entry.events or entry.notes) and not self.is_undone(at) else []
            for leaf in (*standing, *(self.picked_out(at) if entry.gist else ())):
                first.setdefault(leaf.text, at)
        return {plain(text): at for text, at in reversed(first.items())}
