"""Keeps every open page showing the game as its holder may see it."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import JsonValue

from agent.audio.audio import Audio
from agent.audio.phones.inbox import PhoneState
from agent.dialogue.buttons import Button
from agent.session.caption_corrections import can_amend
from agent.session.offered_buttons import offered
from agent.session.players.comforts import ComfortControls
from agent.session.session import Session
from agent.storage.entries import Entry
from agent.storage.saves import quoted
from agent.ui.terminal.screen import Screen
from agent.ui.web import rendering
from agent.ui.web.captions import Caption, Captions
from agent.ui.web.guards import Keys, Unknown
from agent.ui.web.microphones import Microphones
from agent.ui.web.network import Endpoint
from agent.ui.web.offers import Offer, Tickets, safety_buttons
from agent.ui.web.visitor import Visitor

_GLANCE = 0.1  # seconds between looks at the clock and the microphone


class Site:
    def __init__(
        self,
        session: Session[Any],
        audio: Audio,
        controls: ComfortControls,
        endpoint: Endpoint,
        *,
        on_fault: Callable[[Exception], None],
    ) -> None:
        self.session, self.audio, self.controls, self.endpoint = session, audio, controls, endpoint
        self.phones = endpoint.network is not None
        self.keys = Keys(session.journal, phones=self.phones)
        self.microphones = Microphones(audio, controls)
        self.tickets: defaultdict[str | None, Tickets] = defaultdict(Tickets)
        self.paused_at = -math.inf  # by the monotonic clock: when a page last stopped play
        self._visitors: list[Visitor] = []
        self._captions = Captions()
        self._on_fault = on_fault
        self._behind: list[str | None] = []  # whose pages have yet to be drawn
        self._faulted = False

    @property
    def board_address(self) -> str:
        return f"{self.endpoint.local.origin}/#{self.keys.board}"

    @property
    def players(self) -> dict[str, str]:
        return dict(self.session.game.players(self.session.state))

    def admit(self, key: str) -> Visitor:
        """Raises Unknown."""
        if (player := self.keys.holder(key)) and not self._has_a_seat(player):
            raise Unknown
        self._visitors.append(visitor := Visitor(player))
        visitor.tell(page="phone" if player else "board", game=self.session.game.name)
        self._show(player, rendering.REGIONS)
        self.changed()
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self._visitors.remove(visitor)
        visitor.end()
        self.microphones.lose(visitor)
        if visitor.player:
            self.audio.hold(visitor.player, down=False)
        self.changed()

    def reissue(self, player: str) -> None:
        self.keys.reissue(player)
        self._dismiss(player)
        self.changed()

    def tell(self, player: str, problem: str) -> None:
        for visitor in self._visitors:
            if visitor.player == player:
                visitor.tell(problem=problem)

    def note(self, entry: Entry) -> None:
        self._captions.note(self.session.history, entry)
        self.changed()

    def wipe(self) -> None:
        """Whatever the pages show that is not drawn from the journal."""
        self._captions.clear()
        for visitor in self._visitors:
            visitor.tell(wiped=True)

    def changed(self) -> None:
        """The pages follow once the loop has finished what it is doing."""
        if self._visitors and not self._behind:
            asyncio.get_running_loop().call_soon(self._catch_up)
        self._behind += [player for player in self._holders() if player not in self._behind]
        self._faulted = False

    async def keep_up(self) -> None:
        """With what changes though nothing is said."""
        seen = None
        while True:
            await asyncio.sleep(_GLANCE)
            now = len(self.session.history.entries), self.session.history.time, self._hearing()
            if seen and now[0] != seen[0]:
                self.changed()
            elif now != seen:
                self._faulted = False
                for player in self._holders():
                    self._show(player, rendering.TICKING)
            seen = now

    def offers(self, player: str | None) -> tuple[list[Offer], list[Offer]]:
        """The safety buttons, and the game's. Any that are gone lose their tickets."""
        muted = self.controls.now.muted if self.audio.listening and not player else None
        standing = safety_buttons(self.session.history, muted=muted)
        own: list[Button] = []
        with self._surviving():
            own = offered(self.session, player)
        issued = self.tickets[player].issue([*standing, *own])
        return issued[: len(standing)], issued[len(standing) :]

    def _dismiss(self, player: str) -> None:
        self.microphones.withdraw(player)
        for visitor in self._visitors:
            if visitor.player == player:
                visitor.dismiss()

    def _holders(self) -> list[str | None]:
        return list(dict.fromkeys(visitor.player for visitor in self._visitors))

    def _catch_up(self) -> None:
        """One page at a time, so that each is on its way while the next is drawn."""
        try:
            self._show(self._behind.pop(0), rendering.REGIONS)
        finally:
            if self._behind:
                asyncio.get_running_loop().call_soon(self._catch_up)

    def _show(self, player: str | None, regions: tuple[str, ...]) -> None:
        visitors = [visitor for visitor in self._visitors if visitor.player == player and not visitor.dismissed]
        if player and not self._has_a_seat(player):
            self._dismiss(player)
        elif visitors:
            values = self._ticking_values(player) | (self._other_values(player) if regions is rendering.REGIONS else {})
            shown = dict.fromkeys(regions, "")  # Empty is better than stale, which could hold struck words.
            for name in regions:
                with self._surviving():
                    shown[name] = rendering.region(self.session.game.name, name, values)
            for visitor in visitors:
                visitor.show(shown)

    def _ticking_values(self, player: str | None) -> dict[str, Any]:
        values = {"player": player, **self._hearing()}
        with self._surviving():
            values |= self.session.game.display(self.session.transaction(), player)
        return values

    def _other_values(self, player: str | None) -> dict[str, Any]:
        session, history = self.session, self.session.history
        captions: list[Caption] = []
        with self._surviving():
            captions = self._captions.latest(history, session.pause.taken.strike)
        values: dict[str, Any] = {"captions": captions, "question": history.question}
        values["save"] = session.journal.path and quoted(session.journal.path.stem)
        values["safety"], values["offers"] = self.offers(player)
        values["public_state"] = session.public
        with self._surviving():
            heard = (each.position for each in captions if each.position is not None)
            values["amendable"] = {position for position in heard if can_amend(session, position, player)}
            values["speakers"] = [player] if player else list(self.players)
            values["player_of"] = session.game.seats(session.transaction())
            values["seats"] = {} if player or not self.phones else self._seats()
        return values

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A bug costs only the parts of a page that it reaches, and so never the X-card."""
        try:
            yield
        except Exception as error:
            if not self._faulted:  # The rest in one drawing are likely to follow from the first.
                self._faulted = True
                self._on_fault(error)

    def _has_a_seat(self, player: str) -> bool:
        """A vote can take it away, and so can undoing the set-up."""
        return bool(self.players) and player in self.session.game.seats(self.session.transaction())

    def _seats(self) -> dict[str, str | None]:
        """The address of each seat. Once a phone has it, it leaves the board."""
        taken = {visitor.player for visitor in self._visitors if not visitor.dismissed}
        assert self.endpoint.network
        place = f"{self.endpoint.network.origin}/"
        return {name: None if name in taken else f"{place}#{self.keys.of(name)}" for name in self.players}

    def _hearing(self) -> dict[str, Any]:
        hears_phones = self.phones and self.audio.listening
        phone_states: dict[str, PhoneState] = {}
        with self._surviving():
            phone_states = {name: self.audio.phones.state(name) for name in self.players} if hears_phones else {}
        return {
            "microphone": self._microphone(),
            "has_microphone": self.audio.has_microphone,
            "hears_phones": hears_phones,
            "phone_states": phone_states,
            "muted": self.controls.now.muted,
            "listening": self.session.history.listening,
        }

    def _microphone(self) -> str:
        audio, comforts = self.audio, self.controls.now
        states = {
            "No microphone": not audio.listening,
            "Muted": comforts.muted,
            f"Listening to {audio.holder}": audio.holder,
            "Hearing someone": audio.hearing_someone,
            "Speaking": audio.speaking,
            "Push to talk": comforts.push_to_talk,
            "Listening to phones": not audio.has_microphone,
        }
        return next((state for state, holds in states.items() if holds), "Listening")


class Mirrored:
    """A screen that also has the pages follow it."""

    def __init__(self, screen: Screen, site: Site) -> None:
        self._screen, self._site = screen, site
        self._phone: str | None = None  # whose phone the latest line came from

    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None:
        self._screen.show(entry, state, status)
        self._site.note(entry)
        self._phone = entry.heard.seat if entry.heard else None

    def update(self, status: str) -> None:
        self._screen.update(status)

    def redraw(self, entries: Sequence[Entry]) -> None:
        self._screen.redraw(entries)
        self._site.wipe()

    def peek(self, name: str, text: str) -> None:
        if name == self._phone:
            self._site.tell(name, text)
        else:
            self._screen.peek(name, text)

    def hide(self) -> None:
        self._screen.hide()
