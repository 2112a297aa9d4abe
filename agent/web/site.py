"""Keeps every open page showing the game as its holder may see it."""

import asyncio
from collections import defaultdict
from typing import Any

from agent.facilitating.attending.comforts import Dials
from agent.facilitating.pages.amending import can_amend
from agent.facilitating.pages.offering import offered
from agent.facilitating.session import Session
from agent.senses import Senses
from agent.storage.entries import Entry
from agent.web import rendering, safety
from agent.web.captions import Captions
from agent.web.keys import Keys, Unknown
from agent.web.network import LOOPBACK, Door
from agent.web.tickets import Offer, Tickets
from agent.web.visitor import Visitor

_GLANCE = 0.1  # seconds between looks at the clock and the microphone


class Site:
    def __init__(self, session: Session[Any], senses: Senses, dials: Dials, door: Door, *, phones: bool) -> None:
        self.session, self.senses, self.dials, self.door, self.phones = session, senses, dials, door, phones
        self.keys = Keys(session.journal, phones=phones)
        self.tickets: defaultdict[str | None, Tickets] = defaultdict(Tickets)
        self._visitors: list[Visitor] = []
        self._captions = Captions()
        self._stale = False

    @property
    def board_address(self) -> str:
        return f"http://{LOOPBACK}:{self.door.port}/#{self.keys.board}"

    @property
    def players(self) -> dict[str, str]:
        return dict(self.session.game.players(self.session.state))

    def admit(self, key: str) -> Visitor:
        """Raises Unknown."""
        if (player := self.keys.holder(key)) and player not in self.session.game.seats(self.session.turn()):
            raise Unknown
        self._visitors.append(visitor := Visitor(player))
        visitor.tell(page="phone" if player else "board", game=self.session.game.name)
        self._show(rendering.REGIONS)
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self._visitors.remove(visitor)
        if visitor.player:
            self.senses.hold(visitor.player, down=False)
        self.changed()

    def reissue(self, player: str) -> None:
        self.keys.reissue(player)
        for visitor in self._visitors:
            if visitor.player == player:
                visitor.dismiss()
        self.changed()

    def note(self, entry: Entry) -> None:
        self._captions.note(self.session.past, entry)
        self.changed()

    def changed(self) -> None:
        """The pages follow once the loop has finished what it is doing."""
        if not self._stale:
            self._stale = True
            asyncio.get_running_loop().call_soon(self._refresh)

    async def keep_up(self) -> None:
        """With what changes though nothing is said."""
        seen = None
        while True:
            await asyncio.sleep(_GLANCE)
            now = len(self.session.past.entries), self.session.past.time, self._microphone()
            if seen and now[0] != seen[0]:
                self.changed()
            elif now != seen:
                self._show(rendering.TICKING)
            seen = now

    def offers(self, player: str | None) -> tuple[list[Offer], list[Offer]]:
        """The safety buttons, and the game's. Any that are gone lose their tickets."""
        muted = self.dials.now.muted if self.senses.listening and not player else None
        standing = safety.buttons(self.session.past, muted=muted)
        issued = self.tickets[player].issue([*standing, *offered(self.session, player)])
        return issued[: len(standing)], issued[len(standing) :]

    def _refresh(self) -> None:
        self._stale = False
        self._show(rendering.REGIONS)

    def _show(self, regions: tuple[str, ...]) -> None:
        session, watching = self.session, {visitor.player for visitor in self._visitors}
        whole = regions is rendering.REGIONS
        captions = self._captions.latest(session.past) if whole and watching else []
        for player in watching:
            values = session.game.pages.display(session.turn(), player) | {
                "player": player,
                "microphone": self._microphone(),
                "can_talk": self.senses.listening,
            }
            if whole:
                values["safety"], values["offers"] = self.offers(player)
                heard = (each.position for each in captions if each.position is not None)
                values |= {
                    "captions": captions,
                    "amendable": {position for position in heard if can_amend(session, position, player)},
                    "speakers": [player] if player else list(self.players),
                    "listening": session.past.listening,
                    "question": session.past.question,
                    "seats": {} if player or not self.phones else self._seats(),
                }
            shown = rendering.regions(session.game.name, regions, values)
            for visitor in self._visitors:
                if visitor.player == player:
                    visitor.show(shown)

    def _seats(self) -> dict[str, str | None]:
        """The address of each seat. Once a phone has it, it leaves the board."""
        taken = {visitor.player for visitor in self._visitors if not visitor.dismissed}
        place = f"http://{self.door.address}:{self.door.port}/"
        return {name: None if name in taken else f"{place}#{self.keys.of(name)}" for name in self.players}

    def _microphone(self) -> str:
        senses, comforts = self.senses, self.dials.now
        states = {
            "No microphone": not senses.listening,
            "Muted": comforts.muted,
            f"Listening to {senses.holder}": senses.holder,
            "Hearing someone": senses.hearing_someone,
            "Speaking": senses.speaking,
            "Push to talk": comforts.push_to_talk,
        }
        return next((state for state, holds in states.items() if holds), "Listening")
