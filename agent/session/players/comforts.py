"""Changes how the table is heard and spoken to."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from agent.dialogue.reading import Intent
from agent.session.players.requests import line
from agent.storage.entries import Line
from agent.storage.settings import Comforts

PACES = (0.6, 0.7, 0.85, 1.0, 1.15, 1.3, 1.5)
CONTROLS = ("pace", "sounds", "muted", "push_to_talk", "screen_reader")


@dataclass
class ComfortControls:
    """The comforts in force. They belong to no game, so they are in no journal and "undo" leaves them alone."""

    now: Comforts = field(default_factory=Comforts)
    on_change: Callable[[Comforts], None] = lambda _comforts: None

    def turn(self, intent: Intent) -> Line | None:
        """None if it is some other request."""
        if intent.means == "pace":
            return self._pace(int(str(intent.slots["by"])))
        if intent.means not in CONTROLS:
            return None
        on = bool(intent.slots["to"])
        # A screen reader that says "Iris yields" into an open microphone has given a command.
        changes = dict.fromkeys(("push_to_talk", "sounds"), on) if intent.means == "screen_reader" else {}
        self._set(replace(self.now, **changes, **{intent.means: on}))
        return line(f"{intent.means}_{'on' if on else 'off'}")

    def _pace(self, step: int) -> Line:
        at = min(range(len(PACES)), key=lambda each: abs(PACES[each] - self.now.pace)) + step
        if not 0 <= at < len(PACES):
            return line("slowest" if step < 0 else "fastest")
        self._set(replace(self.now, pace=PACES[at] if step else 1.0))
        return line(("normal_pace", "faster", "slower")[step])

    def _set(self, comforts: Comforts) -> None:
        self.now = comforts
        self.on_change(comforts)
