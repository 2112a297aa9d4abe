"""Tells the table once that the model is in trouble, and once that it is back."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

_QUIET = 600.0  # seconds before a cause is mentioned again, so that a model which comes and goes doesn't nag


@dataclass
class Health:
    tell: Callable[[str], None] = lambda _: None
    timeout: float | None = None
    """Seconds. A reply that is given up after this long without a sentence was late, and not just unwanted."""
    clock: Callable[[], float] = time.monotonic
    late_in_a_row: int = 0
    _told: bool = False
    _mentioned: dict[str, float] = field(default_factory=dict)

    @property
    def said(self) -> tuple[str, ...]:
        return tuple(self._mentioned)

    def failed(self, cause: str) -> None:
        if not self._told and self.clock() - self._mentioned.get(cause, -math.inf) > _QUIET:
            self._told, self._mentioned[cause] = True, self.clock()
            self.tell(f"{cause} Written lines stand in until it is back.")

    def answered(self) -> None:
        self.late_in_a_row = 0
        if self._told:
            self._told = False
            self.tell("The language model is back.")

    def late(self) -> None:
        self.late_in_a_row += 1
        self.failed("The language model is taking too long.")

    def given_up(self, *, quiet_for: float, said: bool) -> None:
        # The caller's clock started a moment before ours.
        if self.timeout is not None and quiet_for >= 0.8 * self.timeout:
            self.late()
        elif said:
            self.answered()

    def advise(self, advice: str) -> None:
        """Something that doesn't stop the model from answering."""
        if advice not in self._mentioned:
            self._mentioned[advice] = self.clock()
            self.tell(advice)
