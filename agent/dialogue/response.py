"""What a line would come to, if it were journalled."""

from dataclasses import dataclass
from typing import Generic

from agent.dialogue.intent import Intent
from agent.dialogue.reading import Reading
from agent.session.transaction import Transaction
from rules.game import State


@dataclass
class Response(Generic[State]):
    tx: Transaction[State]
    intent: Intent | None = None
    reading: Reading | None = None  # an answer to our question has none
    guessed: bool = False
    puzzled: bool = False  # it was said to us, and we made nothing of it
    undoes: int | None = None  # the entry whose effects this replaces

    @property
    def refused(self) -> bool:
        return self.tx.outcome == "refused"

    @property
    def accepted(self) -> bool:
        return not (self.refused or self.guessed)

    @property
    def clear(self) -> bool:
        """Whether it was one phrase, heard exactly and carried out."""
        return self.accepted and self.reading is not None and self.reading.plain
