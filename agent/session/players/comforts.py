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
VOLUMES = (0.25, 0.4, 0.63, 1.0, 1.6, 2.5, 4.0)  # 4 dB apart


@dataclass
class ComfortControls:
    """The comforts in force. They belong to no game, so they are in no journal and "undo" leaves them alone."""

    now: Comforts = field(default_factory=Comforts)
    on_change: Callable[[Comforts], None] = lambda _comforts: None

    def change(self, intent: i.PlayerRequest) -> Line | None:
        """None if it is some other request."""
        if isinstance(intent, i.Pace):
            return self._pace(intent.step)
        if isinstance(intent, i.Volume):
            return self._volume(intent.step)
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
        if not (pace := _stepped(PACES, self.now.pace, step)):
            return line("slowest" if step < 0 else "fastest")
        self._set(replace(self.now, pace=pace))
        return line(("normal_pace", "faster", "slower")[step])

    def _volume(self, step: int) -> Line:
        if not (volume := _stepped(VOLUMES, self.now.volume, step)):
            return line("softest" if step < 0 else "loudest")
        self._set(replace(self.now, volume=volume))
        return line(("normal_volume", "louder", "softer")[step])

    def _set(self, comforts: Comforts) -> None:
        self.now = comforts
        self.on_change(comforts)


def _stepped(levels: tuple[float, ...], now: float, step: int) -> float | None:
    """No step is back to normal. None if there is no further to go."""
    at = min(range(len(levels)), key=lambda each: abs(levels[each] - now)) + step
    return 1.0 if not step else levels[at] if 0 <= at < len(levels) else None
