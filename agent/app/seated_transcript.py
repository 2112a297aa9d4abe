"""Fits a transcript's lines to the game: seats its speakers, and leaves out its title."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from agent.app.speaker_seating import SpeakerSeating
from agent.importers.transcript import Timed, read_transcript
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import harmless

MOST_SPEAKERS = 2_000


class SeatedTranscript:
    def __init__(self, path: Path, notice: Callable[[str], None]) -> None:
        self._path, self._lines = path, read_transcript(path)
        speakers = dict.fromkeys(speaker for each in self._lines if (speaker := each.heard.speaker))
        if len(speakers) > MOST_SPEAKERS:
            raise BadInput(f"{path}: it has {len(speakers):,} speakers, and the limit is {MOST_SPEAKERS:,}.")
        if not self._lines:
            notice(harmless(f"{path}: nothing is said in it."))
        self._seating = SpeakerSeating(speakers, notice)

    def lines(self, session: Session[Any]) -> Generator[Timed, None, None]:
        for each in self._lines:
            if each.heading and not _is_meant(session, each.heard.text):
                continue
            if speaker := each.heard.speaker:
                name = self._seating.name_of(speaker, session, f"{self._path}, line {each.line}")
                each = each._replace(heard=each.heard.but(speaker=name))
            yield each


def _is_meant(session: Session[Any], text: str) -> bool:
    understood = session.interpreter(Heard(text=text)).understood
    return understood.addressed or bool(understood.sure and understood.sure.plain)
