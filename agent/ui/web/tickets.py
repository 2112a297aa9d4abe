"""Each button on a page holds a ticket, good for one press and only for as long as that button stays on offer."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2s
from typing import NamedTuple

from agent.dialogue.buttons import Button


class Offer(NamedTuple):
    id: str  # the same for as long as it looks the same, so that a page can keep a half-filled form
    ticket: str
    button: Button


class Tickets:
    def __init__(self) -> None:
        self._offers: dict[str, Offer] = {}

    def issue(self, buttons: Iterable[Button]) -> list[Offer]:
        held, self._offers = self._offers, {}
        for button in buttons:
            name = "b" + blake2s(repr(replace(button, about="")).encode(), digest_size=6).hexdigest()
            unchanged = name in held and held[name].button == button
            self._offers[name] = held[name] if unchanged else Offer(name, secrets.token_hex(6), button)
        return list(self._offers.values())

    def redeem(self, ticket: str) -> Button | None:
        offer = next((offer for offer in self._offers.values() if offer.ticket == ticket), None)
        return offer and self._offers.pop(offer.id).button
