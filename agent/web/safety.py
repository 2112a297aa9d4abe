"""The buttons that are always in reach."""

from typing import Any

from agent.facilitating.pages.buttons import Button
from agent.facilitating.past import Past

X_CARD, PAUSE, RESUME = "X-card", "Pause", "Resume"


def buttons(past: Past[Any], *, muted: bool | None) -> list[Button]:
    """`muted` is None where there is no microphone."""
    found = [
        Button("Undo", "Facilitator, undo.", about=str(past.last_accepted())),
        Button(PAUSE, "Pause the game.") if past.listening == "on" else Button(RESUME, "Facilitator, resume."),
        Button(X_CARD, "X-card."),
    ]
    word = "Unmute" if muted else "Mute"
    return found if muted is None else [Button(word, f"Facilitator, {word.lower()}."), *found]
