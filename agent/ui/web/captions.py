"""The latest lines. They are read from the journal each time, so whatever is struck there goes here too."""

from collections import deque
from typing import Any, NamedTuple

from agent.dialogue.safety_requests import LABELS
from agent.session.history import History
from agent.session.memory import REPLACES
from agent.session.redaction.own_words import Piece
from agent.session.redaction.selection import is_a_players
from agent.session.safety.strike import Strike
from agent.storage.entries import FACILITATOR, Entry
from agent.ui.terminal.screen import paragraphs

THE_TABLE = "The table"
_SHOWN, _LOOKED_AT = 60, 300  # captions, and entries


class Caption(NamedTuple):
    id: str
    speaker: str | None  # None for a voice that we don't know
    text: str
    kind: str  # heard, story, ruling, refusal or gone
    position: int | None = None  # of a heard line that is in the journal
    undone: bool = False
    piece: Piece | None = None  # what picking it during a pause takes out, or puts back


class Captions:
    def __init__(self) -> None:
        self._passing: deque[tuple[int, int, Entry]] = deque(maxlen=_SHOWN)  # lines that are in no journal
        self._count = self._journalled = 0

    def note(self, history: History[Any], entry: Entry) -> None:
        if entry.strikes or entry.listening == "on":
            self.clear()
        fresh, self._journalled = history.entries[self._journalled :], len(history.entries)
        if entry.heard and entry.heard.text == LABELS["unkept"] and not entry.said:
            return
        if not any(each.heard == entry.heard and each.said == entry.said[: len(each.said)] for each in fresh):
            self._count += 1
            self._passing.append((len(history.entries) - 1, self._count, entry))

    def clear(self) -> None:
        self._passing.clear()

    def latest(self, history: History[Any], strike: Strike | None) -> list[Caption]:
        positions = range(max(0, len(history.entries) - _LOOKED_AT), len(history.entries))
        replaced = {REPLACES.of(history.entries[at].gist) for at in positions if history.entries[at].strikes}
        told = [(at, 0, entry) for at in positions if at not in replaced and (entry := history.as_told(at))]
        gone = {piece: strike.speaker(piece) for piece in strike.pieces} if strike else {}
        found: list[Caption] = []
        for at, passing, entry in sorted([*told, *self._passing], key=lambda each: each[:2])[-2 * _SHOWN :]:
            undone = not passing and entry.undoable and history.is_undone(at)
            picking = history.listening == "paused" and not passing
            for piece in (Piece(at), Piece(at, ours=True)) if picking else ():
                if piece in gone:
                    speaker = FACILITATOR if piece.ours else gone[piece]
                    found.append(Caption(f"c{at}-gone-{piece.ours}", speaker, "Taken out.", "gone", piece=piece))
            if heard := entry.heard:
                speaker = heard.speaker or (
                    THE_TABLE if entry.redacts or (heard.page and heard.source == "keyboard") else None
                )
                theirs = Piece(at) if picking and is_a_players(entry) else None
                found.append(
                    Caption(f"c{at}-{passing}", speaker, heard.text, "heard", None if passing else at, undone, theirs)
                )
            for number, line in enumerate(paragraphs(entry.said)):
                kind = "story" if line.story else "refusal" if entry.outcome == "refused" else "ruling"
                ours = (
                    Piece(at if entry.follows is None else entry.follows, ours=True) if picking and line.story else None
                )
                found.append(Caption(f"c{at}-{passing}-{number}", line.speaker, line.text, kind, None, undone, ours))
        return found[-_SHOWN:]
