"""Seats the speakers of a transcript or of a folder of tracks, and tells of those who have no seat."""

from collections.abc import Callable, Iterable
from typing import Any

from agent.importers.display_names import SpeakerSeats, seating
from agent.session.session import Session
from agent.storage.entries import FACILITATOR
from agent.storage.errors import did_you_mean
from agent.storage.text import harmless
from rules.game import listed

_MOST_NOTICES = 10


class SpeakerSeating:
    def __init__(self, speakers: Iterable[str], notice: Callable[[str], None]) -> None:
        self._speakers, self._notice = dict.fromkeys(speakers), notice
        self._seats: list[str] = []
        self._seated = SpeakerSeats({}, {})
        self._strangers: set[str] = set()

    def name_of(self, speaker: str, session: Session[Any], place: str) -> str:
        """Their seat's, or else their own. Ask for each line, since people may sit down as the game goes on."""
        if (seats := list(session.game.seats(session.transaction()))) != self._seats:
            self._seats, self._seated = seats, seating(self._speakers, seats)
        if seat := self._seated.seats.get(speaker):
            return seat
        if speaker not in (FACILITATOR, *self._strangers) and session.game.players(session.state):
            self._tell_of(speaker, place)
        return speaker

    def _tell_of(self, speaker: str, place: str) -> None:
        if len(self._strangers) >= _MOST_NOTICES:
            return
        self._strangers.add(speaker)
        if doubts := self._seated.doubts.get(speaker):
            others = listed([f'"{name}"' for name in doubts[:3]])
            cause = f"could be either of {others}" if doubts[0] in self._seats else f"fits the same player as {others}"
            advice = " Use the same full name here and in the table file."
        else:
            cause, advice = "is not a player", did_you_mean(speaker, self._seats)
        self._notice(harmless(f'{place}: "{speaker}" {cause}, so their lines are talk.{advice}'))
