"""Fits a transcript's lines to the game: seats its speakers, and leaves out its title."""

from collections.abc import Callable, Generator, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from agent.app.speaker_seating import NothingToPlay, SpeakerSeating
from agent.dialogue.common_intents import No, Yes
from agent.importers.display_names import is_numbered
from agent.importers.lines import place
from agent.importers.transcript import Timed, read_transcript
from agent.session.players.support import only_one_who_could
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import harmless

MOST_SPEAKERS = 2_000
_MOST_CUES, _NO_PAUSE = 3, 0.5  # that one phrase is cut into; seconds between them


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
        talkers = {each.heard.speaker for each in self._lines if not each.heading} - {None}
        for each in _rejoined(self._lines, session) if self._captions else self._lines:
            if each.heading and each.heard.speaker not in talkers and not _is_meant(session, each.heard.text):
                continue
            if speaker := each.heard.speaker:
                name = seating.name_of(speaker, session, place(self._path, each.line))
                numbered = is_numbered(speaker) and name != speaker and not seating.seat_of(speaker, session)
                each = each._replace(heard=each.heard.but(speaker=name), label=speaker if numbered else None)
                ignored = ignored or bool(name and not seating.has_a_player and _is_meant(session, each.heard.text))
            if not each.label or each.heard.speaker:
                yield each
                continue
            legal, before = session.game.rules.legal(session.state), len(session.history.entries)
            yield each
            for entry in session.history.entries[before : before + 1]:
                if player := session.game.seats(session.transaction()).get(only_one_who_could(entry, legal)):
                    seating.learn(each.label, player)
        if seating.has_a_player or any(each.heard and each.outcome != "talk" for each in session.history.entries):
            return
        if not seating.strangers:
            self._notice(harmless(f"{self._path}: it names no player and has no move in it, so it is all talk."))
        elif self._captions and not ignored:  # Such a file is still the story of an evening.
            self._notice(seating.no_player(self._path, session))
        else:
            raise NothingToPlay(seating.no_player(self._path, session))


def _rejoined(lines: list[Timed], session: Session[Any]) -> Iterator[Timed]:
    """Without full stops, only the game's phrases show that a sentence goes on in the next cue."""
    at = 0
    while at < len(lines):
        run = lines[at : at + 1]
        for each in lines[at + 1 : at + _MOST_CUES]:
            last = run[-1]
            gap = (each.started or 0.0) - (last.ended or 0.0)
            if gap > _NO_PAUSE or each.heard.speaker != last.heard.speaker or not last.heard.text[-1].isalnum():
                break
            apart = each.heard.text.split()[0] not in ("and", "with")
            if apart and _is_a_phrase(session, last.heard.text) and _is_a_phrase(session, each.heard.text):
                break
            run.append(each)
        texts = list(accumulate((each.heard.text for each in run), "{} {}".format))
        count = max((more for more, text in enumerate(texts) if more and _is_a_phrase(session, text)), default=0)
        yield run[0]._replace(heard=run[0].heard.but(text=texts[count]), ended=run[count].ended)
        at += count + 1


def _is_a_phrase(session: Session[Any], text: str) -> bool:
    sure = session.interpreter(Heard(text=text)).understood.sure
    return bool(sure and sure.plain and not isinstance(sure.intent, Yes | No))  # Those are in any conversation.


def _is_meant(session: Session[Any], text: str) -> bool:
    return session.interpreter(Heard(text=text)).understood.addressed or _is_a_phrase(session, text)
