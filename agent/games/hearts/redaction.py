"""What the X-card takes from Hearts beside the players' words."""

from collections.abc import Collection, Sequence

from pydantic import JsonValue

from agent.games.hearts.notes import FIELD, CardChange, Change
from agent.session.redaction.own_words import Piece, Redaction
from agent.storage.entries import Entry
from rules.hearts import RULES
from rules.hearts.events import ConsequenceNoted


def _retire(entries: Sequence[Entry], pieces: Collection[Piece]) -> dict[int, Entry]:
    """A struck consequence never comes back, and a card that we played in a struck turn leaves the field."""
    ours, changed = {piece.position for piece in pieces if piece.ours}, {}
    for at in range(min((piece.position for piece in pieces), default=len(entries)), len(entries)):
        entry = entries[at]
        told = bool(entry.story) and Piece(at) in pieces
        if told or at in ours:
            entry = entry.but(events=tuple(_retired(event, told=told) for event in entry.events))
        if field := FIELD.of(entry.notes):
            cleared = tuple((when, _cleared(noted) if when in ours else noted) for when, noted in field)
            entry = entry.but(notes=entry.notes | {FIELD.name: FIELD.dump(cleared)})
        changed[at] = entry
    return changed


def _retired(saved: dict[str, JsonValue], *, told: bool) -> dict[str, JsonValue]:
    event = RULES.events.validate_python(saved)
    if (
        isinstance(event, ConsequenceNoted)
        and (noted := event.consequence).what
        and (told or noted.mark == "complication")
    ):
        return event.but(consequence=noted.but(what="", mended=True)).model_dump(mode="json")
    return saved


def _cleared(noted: tuple[Change, ...]) -> tuple[Change, ...]:
    """It still counts as played, or it would be the next one drawn."""
    return (*noted, *(change.but(on=False) for change in noted if isinstance(change, CardChange) and change.on))


REDACTION = Redaction(
    unnumbered=frozenset({"set_up", "consequence_noted"}),
    is_fiction=lambda event: event["kind"] == "consequence_noted",
    retire=_retire,
    snapshot="set_up",
)
