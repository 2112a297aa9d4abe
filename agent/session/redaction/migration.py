"""Older saves only marked what was struck, and kept each safety sentence with its speaker. This erases both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agent.dialogue.safety_requests import LABELS, label
from agent.games.api import Game, record_of
from agent.language.words import plain
from agent.session.history import History
from agent.session.memory import REPLACES
from agent.session.redaction.erasure import Erasure
from agent.session.redaction.own_words import Piece, Redaction
from agent.storage.entries import Entry
from rules.game import State
from rules.words import marked


def upgraded(game: Game[State], entries: list[Entry]) -> tuple[History[State], dict[int, Entry]]:
    """The game as it is to be played, and the entries that had to change. Its state is the same."""
    history = History(game.rules, entries)
    safety = [
        at for at, entry in enumerate(entries) if entry.listening or (entry.strikes and not REPLACES.is_in(entry.gist))
    ]
    new = list(entries)
    for at in safety:
        if new[at].strikes:
            for position, entry in _erased(game, history, new, at).items():
                new[position] = entry
        new[at] = _unnamed(new[at])
    changed = {at: entry for at, entry in enumerate(new) if entry is not entries[at] and entry != entries[at]}
    return History(game.rules, new) if changed else history, changed


def _erased(game: Game[Any], history: History[Any], entries: Sequence[Entry], at: int) -> dict[int, Entry]:
    struck = [each for each in entries[at].strikes if each < at]
    heard = [Piece(each) for each in struck if entries[each].story or history.is_undone(each)]
    told = [Piece(follows if (follows := entries[each].follows) is not None else each, ours=True) for each in struck]
    # Whatever the table went on playing with was never struck.
    schema, state = game.schema, history.state
    played = [*marked(type(state), state.model_dump(mode="json")), *schema.in_notes(history.notes)]
    for entry in entries[at + 1 :]:
        played += [*schema.in_events(entry), *schema.in_notes(entry.notes), *schema.in_gist(entry.gist)]
    spared = {plain(leaf.text) for leaf in played}
    as_played = Redaction(is_fiction=game.redaction.is_fiction, snapshot=game.redaction.snapshot)
    record = replace(record_of(game, history, entries[: at + 1]), redaction=as_played)
    return Erasure(record, heard + told, spared=spared).changes()


def _unnamed(entry: Entry) -> Entry:
    if entry.redacts or not (entry.heard or entry.strikes):
        return entry
    request = entry.said[0].key.partition("/")[0] if entry.said else ""
    return entry.but(heard=label(request) if entry.heard and request in LABELS else None, strikes=(), redacts=True)
