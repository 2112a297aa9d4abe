"""Fits a transcript's lines to the game: seats its speakers, and leaves out its title."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from agent.importers.display_names import SpeakerSeats, seating
from agent.importers.transcript import Timed, read_transcript
from agent.session.session import Session
from agent.storage.entries import FACILITATOR, Heard
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import harmless
from rules.game import listed

MOST_SPEAKERS = 2_000
_MOST_NOTICES = 10


class SeatedTranscript:
    def __init__(self, path: Path, notice: Callable[[str], None]) -> None:
        self._path, self._lines, self._notice = path, read_transcript(path), notice
        self._speakers = dict.fromkeys(speaker for each in self._lines if (speaker := each.heard.speaker))
        self._strangers: set[str] = set()
        if len(self._speakers) > MOST_SPEAKERS:
            raise BadInput(f"{path}: it has {len(self._speakers):,} speakers, and the limit is {MOST_SPEAKERS:,}.")
        if not self._lines:
            notice(harmless(f"{path}: nothing is said in it."))

    def lines(self, session: Session[Any]) -> Generator[Timed, None, None]:
        """One at a time, since people may sit down as the game goes on."""
        seats: list[str] = []
        seated = SpeakerSeats({}, {})
        for each in self._lines:
            if each.heading and not _is_meant(session, each.heard.text):
                continue
            if (now := list(session.game.seats(session.transaction()))) != seats:
                seats, seated = now, seating(self._speakers, now)
            if seat := seated.seats.get(speaker := each.heard.speaker or ""):
                each = each._replace(heard=each.heard.but(speaker=seat))
            elif speaker not in ("", FACILITATOR, *self._strangers) and session.game.players(session.state):
                self._tell_of(speaker, each.line, seats, seated.doubts.get(speaker))
            yield each

    def _tell_of(self, speaker: str, line: int, seats: list[str], doubts: list[str] | None) -> None:
        if len(self._strangers) >= _MOST_NOTICES:
            return
        self._strangers.add(speaker)
        if doubts:
            others = listed([f'"{name}"' for name in doubts[:3]])
            cause = f"could be either of {others}" if doubts[0] in seats else f"fits the same player as {others}"
            advice = " Use the same full name here and in the table file."
        else:
            cause, advice = "is not a player", did_you_mean(speaker, seats)
        self._notice(harmless(f'{self._path}, line {line}: "{speaker}" {cause}, so their lines are talk.{advice}'))


def _is_meant(session: Session[Any], text: str) -> bool:
    understood = session.interpreter(Heard(text=text)).understood
    return understood.addressed or bool(understood.sure and understood.sure.plain)
