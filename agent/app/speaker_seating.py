"""Seats the speakers of a transcript or of a folder of tracks, and tells of those who have no seat."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from agent.importers.display_names import SpeakerSeats, is_numbered, seating
from agent.session.session import Session
from agent.storage.entries import FACILITATOR
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import harmless
from rules.game import listed

_MOST_NOTICES = 10
_NAME_THEM = "Replace each with its player's name, or a move that several players could make must name one."


class NothingToPlay(BadInput):
    """No speaker in the file is a player."""


class SpeakerSeating:
    def __init__(self, speakers: Iterable[str], notice: Callable[[str], None]) -> None:
        self._speakers, self._notice = dict.fromkeys(speakers), notice
        self._seats: list[str] = []
        self._seated = SpeakerSeats({}, {})
        self._told_of_numbers = False
        self._learnt: dict[str, str] = {}  # the player behind each numbered voice
        self.strangers: list[str] = []
        """The first few."""
        self.has_a_player = False

    def seat_of(self, speaker: str, session: Session[Any]) -> str | None:
        """Ask for each line, since people may sit down as the game goes on."""
        if (seats := list(session.game.seats(session.transaction()))) != self._seats:
            self._seats, self._seated = seats, seating(self._speakers, seats)
        return self._seated.seats.get(speaker)

    def name_of(self, speaker: str, session: Session[Any], place: str) -> str | None:
        """Their seat's, or else their own. None for a numbered voice that may be any player's."""
        if seat := self.seat_of(speaker, session):
            self.has_a_player = True
            return seat
        players = session.game.players(session.state)
        if is_numbered(speaker) and (not players or self._has_an_unnamed_player(session)):
            if len(players) > 1 and not self._told_of_numbers:
                self._told_of_numbers = True
                self._notice(harmless(f'{place}: "{speaker}" and the like are unknown voices. {_NAME_THEM}'))
            return self._learnt.get(speaker)
        if speaker not in (FACILITATOR, *self.strangers) and players:
            self._tell_of(speaker, place)
        return speaker

    def learn(self, speaker: str, player: str) -> None:
        """A file with only one number has not told its voices apart."""
        if sum(map(is_numbered, self._speakers)) > 1:
            self._learnt.setdefault(speaker, player)

    def no_player(self, path: Path, session: Session[Any]) -> str:
        found = listed(
            [*(f'"{name}"' for name in self.strangers), *["others"] * (len(self.strangers) == _MOST_NOTICES)]
        )
        players = listed(list(session.game.players(session.state)))
        return harmless(
            f"{path}: no player speaks in it, so nothing was played. It has {found}, and the table file has {players}."
            " Use the same names in both."
        )

    def _has_an_unnamed_player(self, session: Session[Any]) -> bool:
        names = session.game.names(session.state)
        return bool(set(names.values()) - {names.get(seat) for seat in self._seated.seats.values()})

    def _tell_of(self, speaker: str, place: str) -> None:
        if len(self.strangers) >= _MOST_NOTICES:
            return
        self.strangers.append(speaker)
        if doubts := self._seated.doubts.get(speaker):
            others = listed([f'"{name}"' for name in doubts[:3]])
            cause = f"could be either of {others}" if doubts[0] in self._seats else f"fits the same player as {others}"
            advice = " Use the same full name here and in the table file."
        else:
            cause, advice = "is not a player", did_you_mean(speaker, self._seats)
        self._notice(harmless(f'{place}: "{speaker}" {cause}, so their lines are talk.{advice}'))
