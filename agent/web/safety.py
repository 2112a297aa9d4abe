"""The buttons that are always in reach."""

from typing import Any

from agent.facilitating.pages.buttons import Button
from agent.facilitating.past import Past

X_CARD, PAUSE = "X-card", "Pause"
ANONYMOUS = (X_CARD, PAUSE)
_LATELY = 200  # entries


def buttons(past: Past[Any], *, muted: bool | None) -> list[Button]:
    """`muted` is None where there is no microphone."""
    lately = range(max(0, len(past.entries) - _LATELY), len(past.entries))
    # An X-card is never stale, except that two people reaching for it at once strike one thing.
    paused = max((at for at in lately if past.entries[at].listening == "paused"), default=None)
    found = [
        Button("Undo", "Facilitator, undo.", about=str(past.last_accepted())),
        Button(PAUSE, "Pause the game.") if past.listening == "on" else Button("Resume", "Facilitator, resume."),
        Button(X_CARD, "X-card.", about=str(past.listening == "paused" and paused)),
    ]
    word = "Unmute" if muted else "Mute"
    return found if muted is None else [Button(word, f"Facilitator, {word.lower()}."), *found]
