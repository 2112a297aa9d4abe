"""Fits a transcript's lines to the game: seats its speakers, and leaves out its title."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from agent.app.speaker_seating import NothingToPlay, SpeakerSeating
from agent.importers.lines import place
from agent.importers.transcript import Timed, read_transcript
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import harmless

MOST_SPEAKERS = 2_000


class SeatedTranscript:
    def __init__(self, path: Path, notice: Callable[[str], None]) -> None:
        self._path, self._notice = path, notice
        self._lines, self._captions, doubt = read_transcript(path)
        speakers = dict.fromkeys(speaker for each in self._lines if (speaker := each.heard.speaker))
        if len(speakers) > MOST_SPEAKERS:
            raise BadInput(f"{path}: it has {len(speakers):,} speakers, and the limit is {MOST_SPEAKERS:,}.")
        if doubt:
            notice(harmless(f"{path}: {doubt}"))
        self._seating = SpeakerSeating(speakers, notice)

    def lines(self, session: Session[Any]) -> Generator[Timed, None, None]:
        """Raises `NothingToPlay` only after the last, since any line may give its speaker a seat."""
        seating, ignored = self._seating, False
        for each in self._lines:
            if each.heading and not _is_meant(session, each.heard.text):
                continue
            if speaker := each.heard.speaker:
                name = seating.name_of(speaker, session, place(self._path, each.line))
                each = each._replace(heard=each.heard.but(speaker=name), label=None if name else speaker)
                ignored = ignored or bool(name and not seating.has_a_player and _is_meant(session, each.heard.text))
            yield each
        if seating.has_a_player or any(each.heard and each.outcome != "talk" for each in session.history.entries):
            return
        if not seating.strangers:
            self._notice(harmless(f"{self._path}: it names no player and has no move in it, so it is all talk."))
        elif self._captions and not ignored:  # Such a file is still the story of an evening.
            self._notice(seating.no_player(self._path, session))
        else:
            raise NothingToPlay(seating.no_player(self._path, session))


def _is_meant(session: Session[Any], text: str) -> bool:
    understood = session.interpreter(Heard(text=text)).understood
    return understood.addressed or bool(understood.sure and understood.sure.plain)
