"""The lines that have gone in one pause. They leave the disk at once, and only this can put them back."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agent.games.api import record_of
from agent.language.words import NUMBERS
from agent.session.redaction.erasure import Erasure
from agent.session.redaction.own_words import Piece
from agent.session.safety.entries import games_question
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Entry, Question
from rules.game import listed

if TYPE_CHECKING:
    from agent.session.session import Session


class Strike:
    def __init__(self, session: "Session[Any]", wiped: Mapping[int, Entry]) -> None:
        """`wiped`: entries that change for good along with it."""
        self._session = session
        # The last stands for those to come, which hold nothing but the open question.
        self._entries = [*session.history.entries, Entry(question=games_question(session))]
        for at, entry in wiped.items():
            self._entries[at] = entry
        self.steps: tuple[frozenset[Piece], ...] = ()

    @property
    def pieces(self) -> frozenset[Piece]:
        return frozenset().union(*self.steps)

    @property
    def gone(self) -> frozenset[Piece]:
        """With the lines that had to go because they held the same words."""
        heard = (Piece(at) for at in self._erasure.lines if self._entries[at].heard)
        told = (
            Piece(at if entry.follows is None else entry.follows, ours=True)
            for at, entry in self._changes.items()
            if _story_lines(entry) < _story_lines(self._entries[at])
        )
        return frozenset({*heard, *told})

    def speaker(self, piece: Piece) -> str | None:
        heard = self._entries[piece.position].heard
        return heard.speaker if heard and not piece.ours else None

    def words(self, piece: Piece) -> str:
        entry = self._entries[piece.position]
        return (
            entry.heard.text if entry.heard and not piece.ours else " ".join(it.text for it in entry.said if it.story)
        )

    def adding(self, pieces: Iterable[Piece]) -> "Strike":
        """What has been journalled since it began is only our labels, so there is nothing there to take."""
        earlier = frozenset(piece for piece in pieces if piece.position < len(self._entries) - 1)
        return self._with((*self.steps, earlier - self.pieces))

    def without(self, pieces: Collection[Piece]) -> "Strike":
        return self._with(step.difference(pieces) for step in self.steps)

    def rewriting(self) -> tuple[dict[int, Entry], Question | None]:
        """The entries that have to change in the journal as it is now, and the question that is then open."""
        changes, end = self._changes, len(self._entries) - 1
        question, now = changes.get(end, self._entries[end]).question, self._session.history.entries
        wanted = [changes.get(at, self._entries[at]) for at in range(end)]
        wanted += [entry.but(question=question) for entry in now[end:]]
        return {at: entry for at, entry in enumerate(wanted) if entry is not now[at] and entry != now[at]}, question

    @cached_property
    def _erasure(self) -> Erasure:
        return Erasure(record_of(self._session.game, self._session.history, self._entries), self.pieces)

    @cached_property
    def _changes(self) -> dict[int, Entry]:
        return self._erasure.changes()

    def _with(self, steps: Iterable[frozenset[Piece]]) -> "Strike":
        other = copy(self)
        for cached in ("_erasure", "_changes"):
            vars(other).pop(cached, None)
        other.steps = tuple(filter(None, steps))
        return other


def _story_lines(entry: Entry) -> int:
    return sum(line.story for line in (*entry.said, *entry.owed))


def amount(tx: PublicTransaction, pieces: Collection[Piece]) -> str:
    """How much, without a word of what."""
    ours = sum(piece.ours for piece in pieces)
    counts = {"amount.yours": len(pieces) - ours, "amount.mine": ours}
    return listed(
        [
            tx.part(f"{whose}{'_one' * (count == 1)}", count=NUMBERS[count] if count < len(NUMBERS) else count)
            for whose, count in counts.items()
            if count
        ]
    )
