"""Older saves only marked what was struck, and kept each safety sentence with its speaker. This erases both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agent.facilitating.game import Game, record_of
from agent.facilitating.past import REPLACES, Past
from agent.facilitating.redaction.erasure import Erasure
from agent.facilitating.redaction.own_words import Piece, leaves
from agent.facilitating.safety.requests import LABELS, label
from agent.storage.entries import Entry
from agent.understanding.words import plain
from rules.game import State


def upgraded(game: Game[State], entries: list[Entry]) -> tuple[Past[State], dict[int, Entry]]:
    """The game as it is to be played, and the entries that had to change. Its state is the same."""
    past = Past(game.rules, entries)
    marked = [
        at for at, entry in enumerate(entries) if entry.listening or (entry.strikes and REPLACES not in entry.gist)
    ]
    new = list(entries)
    for at in marked:
        if new[at].strikes:
            for position, entry in _erased(game, past, new, at).items():
                new[position] = entry
        new[at] = _unnamed(new[at])
    changed = {at: entry for at, entry in enumerate(new) if entry is not entries[at] and entry != entries[at]}
    return Past(game.rules, new) if changed else past, changed


def _erased(game: Game[Any], past: Past[Any], entries: Sequence[Entry], at: int) -> dict[int, Entry]:
    struck = [each for each in entries[at].strikes if each < at]
    heard = [Piece(each) for each in struck if entries[each].story or past.is_undone(each)]
    told = [Piece(follows if (follows := entries[each].follows) is not None else each, ours=True) for each in struck]
    # Whatever the table went on playing with was never struck.
    later = [(entry.events, entry.notes, entry.gist) for entry in entries[at + 1 :]]
    spared = {plain(leaf.text) for leaf in leaves([past.state.model_dump(mode="json"), past.notes, later])}
    as_played = replace(game.own_words, unnumbered=frozenset(), retire=lambda _entries, _pieces: {})
    record = replace(record_of(game, past, entries[: at + 1]), own=as_played)
    return Erasure(record, heard + told, spared=spared).changes()


def _unnamed(entry: Entry) -> Entry:
    if entry.redacts or not (entry.heard or entry.strikes):
        return entry
    request = entry.said[0].key.partition("/")[0] if entry.said else ""
    return entry.but(heard=label(request) if entry.heard and request in LABELS else None, strikes=(), redacts=True)
