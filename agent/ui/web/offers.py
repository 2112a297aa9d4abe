"""The buttons on a page: those that are always in reach, and the ticket that each holds."""

import secrets
from collections.abc import Iterable
from hashlib import blake2s
from typing import Any, NamedTuple

from agent.dialogue.buttons import Button
from agent.session.history import History

X_CARD, PAUSE, RESUME, UNDO = "X-card", "Pause", "Resume", "Undo"


def safety_buttons(history: History[Any], *, muted: bool | None, undo: bool) -> list[Button]:
    """`muted` is None where there is no microphone."""
    found = [
        *[Button(UNDO, "Facilitator, undo.", about=str(history.last_accepted()))] * undo,
        Button(PAUSE, "Pause the game.") if history.listening == "on" else Button(RESUME, "Facilitator, resume."),
        Button(X_CARD, "X-card."),
    ]
    word = "Unmute" if muted else "Mute"
    return found if muted is None else [Button(word, f"Facilitator, {word.lower()}."), *found]


class Offer(NamedTuple):
    id: str  # by which a page keeps a half-filled form
    ticket: str
    button: Button
    player: str | None  # for whom it acts


class Tickets:
    """Each is good for one press, and only for as long as its button stays on offer."""

    def __init__(self) -> None:
        self._offers: dict[str, Offer] = {}

    def issue(self, buttons: Iterable[tuple[str | None, Button]]) -> list[Offer]:
        held, self._offers = self._offers, {}
        for player, button in buttons:
            name = "b" + blake2s(f"{player} {button.identity}".encode(), digest_size=6).hexdigest()
            while name in self._offers:
                name += "-"
            unchanged = name in held and held[name].button == button
            self._offers[name] = held[name] if unchanged else Offer(name, secrets.token_hex(6), button, player)
        return list(self._offers.values())

    def redeem(self, ticket: str) -> Offer | None:
        offer = next((offer for offer in self._offers.values() if offer.ticket == ticket), None)
        return offer and self._offers.pop(offer.id)
