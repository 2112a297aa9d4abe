"""Changes how the table is heard and spoken to."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from agent.dialogue import player_requests as i
from agent.dialogue.player_requests import line
from agent.language import address
from agent.storage.entries import Line
from agent.storage.settings import Comforts

PACES = (0.6, 0.7, 0.85, 1.0, 1.15, 1.3, 1.5)


@dataclass
class ComfortControls:
    """The comforts in force. They belong to no game, so they are in no journal and "undo" leaves them alone."""

    now: Comforts = field(default_factory=Comforts)
    on_change: Callable[[Comforts], None] = lambda _comforts: None

    def change(self, intent: i.PlayerRequest) -> Line | None:
        """None if it is some other request."""
        if isinstance(intent, i.Pace):
            return self._pace(intent.step)
        if not isinstance(intent, i.Switch):
            return None
        on = intent.to
        # A screen reader that says "Iris yields" into an open microphone has given a command.
        others = ("push_to_talk", "sounds") if isinstance(intent, i.ScreenReader) else ()
        changes: dict[str, Any] = dict.fromkeys((*others, intent.means), on)
        self._set(replace(self.now, **changes))
        return line(f"{intent.means}_{'on' if on else 'off'}")

    def answer_to(self, word: str) -> None:
        address.answer_to(word)
        self._set(replace(self.now, address_word=word))

    def _pace(self, step: int) -> Line:
        at = min(range(len(PACES)), key=lambda each: abs(PACES[each] - self.now.pace)) + step
        if not 0 <= at < len(PACES):
            return line("slowest" if step < 0 else "fastest")
        self._set(replace(self.now, pace=PACES[at] if step else 1.0))
        return line(("normal_pace", "faster", "slower")[step])

    def _set(self, comforts: Comforts) -> None:
        self.now = comforts
        self.on_change(comforts)
