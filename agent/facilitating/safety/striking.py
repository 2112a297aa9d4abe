"""The lines that have gone in one pause. They leave the disk at once, and only this can put them back."""

from collections.abc import Collection, Iterable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agent.facilitating.game import record_of
from agent.facilitating.redaction.erasure import Erasure
from agent.facilitating.redaction.own_words import Piece
from agent.facilitating.safety.requests import OFFERS
from agent.facilitating.stage import Stage
from agent.storage.entries import Entry, Question
from agent.understanding.words import NUMBERS
from rules.game import listed

if TYPE_CHECKING:
    from agent.facilitating.session import Session


class Strike:
    def __init__(self, session: "Session[Any]") -> None:
        self._session, question = session, session.past.question
        if question and question.means in OFFERS:
            question = question.behind
        # The last stands for those to come, which hold nothing but the open question.
        self._entries = [*session.past.entries, Entry(question=question)]
        self.steps: tuple[frozenset[Piece], ...] = ()

    @property
    def pieces(self) -> frozenset[Piece]:
        return frozenset().union(*self.steps)

    @property
    def gone(self) -> frozenset[Piece]:
        """With the lines that had to go because they held the same words."""
        heard = (Piece(at) for at in self._erasure.lines if self._entries[at].heard)
        return frozenset({*heard, *(piece for piece in self.pieces if piece.ours)})

    def speaker(self, piece: Piece) -> str | None:
        heard = self._entries[piece.position].heard
        return heard.speaker if heard and not piece.ours else None

    def adding(self, pieces: Iterable[Piece]) -> "Strike":
        return self._with((*self.steps, frozenset(pieces) - self.pieces))

    def without(self, pieces: Collection[Piece]) -> "Strike":
        return self._with(step.difference(pieces) for step in self.steps)

    def rewriting(self) -> tuple[dict[int, Entry], Question | None]:
        """The entries that have to change in the journal as it is now, and the question that is then open."""
        changes, end = self._erasure.changes(), len(self._entries) - 1
        question, now = changes.get(end, self._entries[end]).question, self._session.past.entries
        wanted = [changes.get(at, self._entries[at]) for at in range(end)]
        wanted += [entry.but(question=question) for entry in now[end:]]
        return {at: entry for at, entry in enumerate(wanted) if entry is not now[at] and entry != now[at]}, question

    @cached_property
    def _erasure(self) -> Erasure:
        return Erasure(record_of(self._session.game, self._session.past, self._entries), self.pieces)

    def _with(self, steps: Iterable[frozenset[Piece]]) -> "Strike":
        other = copy(self)
        vars(other).pop("_erasure", None)
        other.steps = tuple(filter(None, steps))
        return other


def amount(stage: Stage, pieces: Collection[Piece]) -> str:
    """How much, without a word of what."""
    ours = sum(piece.ours for piece in pieces)
    counts = {"amount.yours": len(pieces) - ours, "amount.mine": ours}
    return listed(
        [
            stage.part(f"{whose}{'_one' * (count == 1)}", count=NUMBERS[count] if count < len(NUMBERS) else count)
            for whose, count in counts.items()
            if count
        ]
    )
