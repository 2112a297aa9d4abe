"""Where Hearts' events and notes hold the players' words, and what else is story."""

from collections.abc import Collection, Sequence
from typing import Any

from agent.session.redaction.own_words import OwnWords, Piece
from agent.storage.entries import Entry
from prompts import load


def _retire(entries: Sequence[Entry], pieces: Collection[Piece]) -> dict[int, Entry]:
    """A struck consequence never comes back, and a card that we played in a struck turn leaves the field."""
    ours, changed = {piece.position for piece in pieces if piece.ours}, {}
    for at in range(min((piece.position for piece in pieces), default=len(entries)), len(entries)):
        entry = entries[at]
        told = bool(entry.story) and Piece(at) in pieces
        if told or at in ours:
            entry = entry.but(events=tuple(_retired(event, told=told) for event in entry.events))
        if field := entry.notes.get("field"):
            entry = entry.but(notes=entry.notes | {"field": _cleared(field, ours)})
        changed[at] = entry
    return changed


def _retired(event: Any, *, told: bool) -> Any:
    noted = event.get("consequence")
    if not (noted and noted["what"] and (told or noted["mark"] == "complication")):
        return event
    return event | {"consequence": noted | {"what": "", "mended": True}}


def _cleared(field: Any, ours: Collection[int]) -> Any:
    """It still counts as played, or it would be the next one drawn."""
    return [
        [at, [*noted, *(change | {"on": False} for change in noted if change.get("on") and at in ours)]]
        for at, noted in field
    ]


OWN_WORDS = OwnWords(
    texts=load("safety/stand_ins")["hearts"],
    names=frozenset({"name", "player", "friends", "rivals", "roster", "last_named"}),
    unnumbered=frozenset({"set_up", "consequence_noted"}),
    is_fiction=lambda event: event["kind"] == "consequence_noted",
    retire=_retire,
)
