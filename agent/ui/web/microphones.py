"""Hands the phones' sound to the hearing, from one page for each seat. None of it is kept here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

from agent.audio.audio import Audio
from agent.session.players.comforts import ComfortControls
from agent.ui.web.guards import Allowance
from agent.ui.web.messages import LONGEST_SOUND, Sound
from agent.ui.web.visitor import Visitor

# In seconds of sound. Each request counts for at least _LEAST, which limits their number too.
_BURST, _PER_SECOND, _LEAST = 10.0, 2.0, 0.05


class Microphones:
    def __init__(self, audio: Audio, controls: ComfortControls) -> None:
        self._audio, self._controls = audio, controls
        self._allowances: defaultdict[str, Allowance] = defaultdict(partial(Allowance, _BURST, _PER_SECOND))
        self._senders: dict[str, Visitor] = {}
        self._holding: set[Visitor] = set()
        self._replaced: set[Visitor] = set()  # and yet to be told

    def add(self, visitor: Visitor, sound: Sound, pcm: bytes) -> HTTPStatus:
        if not (player := visitor.player) or not self._audio.listening:
            return HTTPStatus.FORBIDDEN
        if len(pcm) % 2 or (seconds := len(pcm) / 2 / sound.rate) > LONGEST_SOUND:
            return HTTPStatus.BAD_REQUEST
        if not self._allowances[player].spend(max(seconds, _LEAST)):
            return HTTPStatus.TOO_MANY_REQUESTS
        if visitor in self._replaced:
            self._replaced.remove(visitor)
            return HTTPStatus.CONFLICT
        if self._controls.now.muted:  # The page has yet to hear of it.
            return HTTPStatus.NO_CONTENT
        if (sender := self._senders.get(player, visitor)) is not visitor:
            self._replaced.add(sender)
            self._holding.discard(sender)
        self._senders[player] = visitor
        (self._holding.add if sound.pushed else self._holding.discard)(visitor)
        self._audio.phones.add(
            player, pcm, rate=sound.rate, stream=sound.stream, position=sound.position, pushed=sound.pushed
        )
        return HTTPStatus.NO_CONTENT

    def stop(self, visitor: Visitor) -> None:
        """It was turned off or let go, which ends nothing if another page has taken over."""
        self._replaced.discard(visitor)
        if visitor.player and self._senders.get(visitor.player, visitor) is visitor:
            self.withdraw(visitor.player)

    def lose(self, visitor: Visitor) -> None:
        """Its page has gone. A hold is let go, but an open microphone is left to show as dropped."""
        self._replaced.discard(visitor)
        if visitor in self._holding:
            self.stop(visitor)
        elif visitor.player and self._senders.get(visitor.player) is visitor:
            del self._senders[visitor.player]

    def withdraw(self, player: str) -> None:
        if sender := self._senders.pop(player, None):
            self._holding.discard(sender)
        self._audio.phones.leave(player)

    def signs(self, players: Sequence[str]) -> dict[str, Any]:
        """What the pages say of who is being heard."""
        audio, comforts = self._audio, self._controls.now
        hears_phones = audio.listening and audio.takes_phones
        states = {
            "No microphone": not audio.listening,
            "Muted": comforts.muted,
            f"Listening to {audio.holder}": audio.holder,
            "Hearing someone": audio.hearing_someone,
            "Speaking": audio.speaking,
            "Push to talk": comforts.push_to_talk,
            "Listening to phones": not audio.has_microphone,
        }
        return {
            "microphone": next((state for state, holds in states.items() if holds), "Listening"),
            "has_microphone": audio.has_microphone,
            "hears_phones": hears_phones,
            "phone_states": {name: audio.phones.state(name) for name in players} if hears_phones else {},
            "muted": comforts.muted,
            "push_to_talk": comforts.push_to_talk,
        }
