"""The buttons that are always in reach."""

from typing import Any

from agent.dialogue.buttons import Button
from agent.session.history import History

X_CARD, PAUSE, RESUME = "X-card", "Pause", "Resume"


def buttons(history: History[Any], *, muted: bool | None) -> list[Button]:
    """`muted` is None where there is no microphone."""
    found = [
        Button("Undo", "Facilitator, undo.", about=str(history.last_accepted())),
        Button(PAUSE, "Pause the game.") if history.listening == "on" else Button(RESUME, "Facilitator, resume."),
        Button(X_CARD, "X-card."),
    ]
    word = "Unmute" if muted else "Mute"
    return found if muted is None else [Button(word, f"Facilitator, {word.lower()}."), *found]
