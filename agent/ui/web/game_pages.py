"""One game as the board, a TV and each phone show it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from agent.dialogue.buttons import Button
from agent.games.api import is_setting_up
from agent.session.caption_corrections import amendments
from agent.session.menu_buttons import listed
from agent.session.offered_buttons import offered
from agent.session.session import Session
from agent.storage.entries import Entry
from agent.ui.web import rendering
from agent.ui.web.board_seat import BoardSeat
from agent.ui.web.captions import Caption, Captions
from agent.ui.web.keys import Seats
from agent.ui.web.microphones import Microphones
from agent.ui.web.offers import Offer, Tickets, safety_buttons
from agent.ui.web.visitor import BOARD, GUEST, TV, Viewer, Visitor

if TYPE_CHECKING:
    from agent.ui.web.site import Site

_PLAYERS_OWN = ("focus", "mine")  # regions


class GamePages:
    def __init__(self, session: Session[Any], site: "Site") -> None:
        self.session, self.site, self._surviving = session, site, site.faults.surviving
        self.seats, self.board_seat = Seats(session.journal), BoardSeat()
        self.microphones = Microphones(site.audio, site.controls)
        self.tickets: defaultdict[Viewer, Tickets] = defaultdict(Tickets)
        self.paused_at = -math.inf  # by the monotonic clock: when a page last stopped play
        self._captions, self._known = Captions(), self.people
        self.note_screens()

    @property
    def people(self) -> list[str]:
        return self.session.game.people(self.session.transaction())

    @property
    def phoneless(self) -> list[str]:
        return [name for name in self.people if name not in self.session.setting.phones]

    @property
    def awaited(self) -> Sequence[str]:
        session, tx = self.session, self.session.transaction()
        if is_setting_up(session.state):
            return ()
        asked = session.game.seats(tx).get(tx.pending.to or "") if tx.pending else None
        return [*filter(None, [asked]), *session.game.awaited(tx)]

    @property
    def asking(self) -> dict[str, Visitor]:
        """The seats that wait for the board's answer, and who asked for each."""
        guests = (each for each in self.site.visitors if each.viewer == GUEST and not each.dismissed)
        return {each.wants: each for each in guests if each.wants and each.wants in self.phoneless}

    def give_seat(self, player: str, visitor: Visitor) -> None:
        visitor.wants = None
        self.seats.give(player, visitor.hello.key)
        self.note_screens()

    def seat_of(self, key: str) -> str | None:
        """A vote can take a seat away, and so can an undo."""
        if not (player := self.seats.holder(key)) or player not in self.people:
            return None
        if player not in self.session.setting.phones:
            self.note_screens()
        return player

    def acting_for(self, viewer: Viewer) -> str | None:
        if viewer != BOARD:
            return viewer.player
        phoneless = self.phoneless
        alone = phoneless if len(phoneless) == 1 and not is_setting_up(self.session.state) else []
        return self.board_seat.shown(phoneless, [*self.awaited, *alone])

    def note_screens(self) -> None:
        """So that what we say fits the screens in use."""
        served = self.site.endpoint.network is not None
        self.session.adjust(board=True, phones=frozenset(name for name in self.people if served and name in self.seats))

    def door(self) -> dict[str, Any]:
        """For whoever has the code and no seat."""
        return {
            "title": self.session.game.title,
            "free": self.phoneless,
            "asked": list(self.asking),
            "begun": not is_setting_up(self.session.state),
        }

    def note(self, entry: Entry) -> None:
        self._captions.note(self.session.history, entry)
        before, self._known = self._known, self.people
        changes = [pair for pair in zip(before, self._known, strict=False) if pair[0] != pair[1]]
        if len(before) == len(self._known) and len(changes) == 1:
            self.seats.rename(*changes[0])
        self.note_screens()
        self.site.changed()

    def wipe(self) -> None:
        """Whatever the pages show that is not drawn from the journal."""
        self._captions.clear()
        for visitor in self.site.visitors:
            visitor.tell(wiped=True)

    def lose(self, visitor: Visitor, *, for_good: bool = False) -> None:
        self.microphones.lose(visitor)
        visitor.wants = None
        if visitor.player:
            self.site.audio.hold(visitor.player, down=False)
        if visitor.player and for_good:
            self.microphones.withdraw(visitor.player)

    def glance(self) -> tuple[object, object]:
        """What changes the whole page, and what only its ticking regions."""
        history = self.session.history
        return (len(history.entries), self.site.audio.listening), (history.time, self.microphones.signs(self.people))

    def offers(self, viewer: Viewer) -> tuple[list[Offer], list[Offer]]:
        """The safety buttons, and the game's. Any that are gone lose their tickets."""
        muted = self.site.controls.now.muted if self.site.audio.listening and viewer == BOARD else None
        standing = safety_buttons(self.session.history, muted=muted, undo=viewer != TV)
        own: list[tuple[str | None, Button]] = []
        with self._surviving():
            own = self._buttons(viewer)
        issued = self.tickets[viewer].issue([*((viewer.player, each) for each in standing), *own])
        return issued[: len(standing)], issued[len(standing) :]

    def panel(self, visitor: Visitor) -> list[Offer]:
        """The buttons of its menu, or the one that rewords an earlier line."""
        session, player, found = self.session, self.acting_for(visitor.viewer), []
        if visitor.panel == "menu" and visitor.viewer != TV:
            found = listed(session, player)
        elif isinstance(visitor.panel, int) and (button := self._rewording(visitor.panel, visitor.viewer)):
            player, found = visitor.player, [button]
        return visitor.tickets.issue((player, each) for each in found)

    def draw(self, visitors: list[Visitor], *, ticking: bool) -> None:
        """All of them have one viewer."""
        viewer, session = visitors[0].viewer, self.session
        values: dict[str, Any] = {"player": viewer.player, "role": viewer.role, "status": self.site.home.status()}
        values["setting_up"], values["listening"] = is_setting_up(session.state), session.history.listening
        with self._surviving():
            values |= self.microphones.signs(self.people)
        with self._surviving():
            values |= session.game.display(session.transaction(), viewer.player)
        values |= {} if ticking else self._other_values(viewer)
        regions = rendering.TICKING if ticking else rendering.REGIONS
        shown = {name: self._region(name, values) for name in regions if viewer.player or name not in _PLAYERS_OWN}
        if not ticking and not viewer.player:
            shown |= {"focus": "", "mine": self._hand_on_the_board(values) if viewer == BOARD else ""}
        for visitor in visitors:
            visitor.turn_to(kind=viewer.role, game=session.game.name, save=str(session.setting.seed))
            visitor.show(shown if ticking else shown | {"panel": self._panel_region(visitor, values)})

    def _region(self, name: str, values: dict[str, Any]) -> str:
        with self._surviving():
            return rendering.region(self.session.game.name, name, values)
        return ""  # Empty is better than stale, which could hold struck words.

    def _panel_region(self, visitor: Visitor, values: dict[str, Any]) -> str:
        with self._surviving():
            entries = self.panel(visitor)
            if visitor.panel is not None:
                return self._region("panel", values | {"entries": entries, "is_menu": visitor.panel == "menu"})
        return ""

    def _hand_on_the_board(self, values: dict[str, Any]) -> str:
        with self._surviving():
            if self.board_seat.looking and (player := self.board_seat.picked):
                own = self.session.game.display(self.session.transaction(), player)
                return self._region("mine", values | own | {"player": player})
        return ""

    def _buttons(self, viewer: Viewer) -> list[tuple[str | None, Button]]:
        if viewer == TV:
            return []
        player = self.acting_for(viewer)
        own = offered(self.session, player) if player else []
        if viewer != BOARD:
            return [(player, each) for each in own]
        own = [each for each in own if self.board_seat.looking or not each.secret]
        if any(each.look == "form" for each in own):
            return [(player, each) for each in own]
        table, alone = offered(self.session, None), self.phoneless == [player]
        anyones = {each.label for each in table if any(field.slot == "by" for field in each.fields)}
        own = [each for each in own if alone or each.label not in anyones]
        shown = {(each.label, each.says) for each in own}
        table = [each for each in table if (each.label, each.says) not in shown]
        # Whatever is pressed here is then their doing, so it must be open to them.
        if alone and not is_setting_up(self.session.state):
            table = [each for each in table if not each.intent or each.intent.seats_needed is None]
        return [*((player, each) for each in own), *((None, each) for each in table)]

    def _rewording(self, position: int, viewer: Viewer) -> Button | None:
        history = self.session.history
        if viewer == TV or history.listening != "on" or not 0 <= position < len(history.entries):
            return None
        if not (entry := history.entries[position]).events or not history.stands(position):
            return None
        button = self.session.game.rewording(self.session.transaction(), entry, viewer.player)
        return button and replace(button, look="plain")

    def _other_values(self, viewer: Viewer) -> dict[str, Any]:
        session, history, game = self.session, self.session.history, self.session.game
        captions: list[Caption] = []
        with self._surviving():
            captions = self._captions.latest(history, session.pause.taken.strike)
        values: dict[str, Any] = {"captions": captions, "question": history.question, "public_state": session.public}
        values |= {"player_of": {}, "awaited": ()}  # A fault below must not cost the line that says what is awaited.
        values["safety"], values["offers"] = self.offers(viewer)
        values |= {"invitation": self.site.invitation, "save": session.journal.path and session.journal.path.stem}
        with self._surviving():
            heard = [each.position for each in captions if each.position is not None and viewer != TV]
            values["fixes"] = {
                at: amendments(session, at, viewer.player) or ("reword" if self._rewording(at, viewer) else "")
                for at in heard
            }
            values |= {"people": self.people, "phoneless": self.phoneless, "awaited": self.awaited}
            values |= {"acting_for": self.acting_for(viewer), "looking": viewer == BOARD and self.board_seat.looking}
            values |= {"player_of": game.seats(session.transaction()), "hidden_hands": game.hides_hands(session.state)}
            values["lobby"] = game.interview.lobby(session.transaction())
            values["asked_seats"] = list(self.asking)
            values["awake"] = {visitor.player for visitor in self.site.visitors}
        return values
