"""Where the session has to mind a game's secrets: in an undo, and in a line that came from a phone."""

from typing import Any

from agent.games.api import Game
from agent.session.history import History
from agent.session.transaction import Transaction
from agent.storage.entries import Heard, Line
from rules.game import State


def note_seen_secrets(game: Game[State], history: History[State], tx: Transaction[State], undoes: int) -> None:
    """For any turn that takes play back: an undo, a correction or a mended caption. What was seen can't be unseen."""
    entries = (history.entries[at] for at in range(undoes, len(history.entries)) if not history.is_undone(at))
    events = [game.rules.events.validate_python(event) for entry in entries for event in entry.events]
    after = int(bool(tx.reply) and isinstance(tx.reply[0], Line))  # The first line says what was done.
    tx.reply[after:after] = game.taken_back(tx, history.state, events)


def as_shown(tx: Transaction[Any]) -> Heard | None:
    """Nobody else saw what was typed on a phone, and beside its refusal it would tell what the hand lacks."""
    return tx.heard.but(text="…") if tx.heard and tx.heard.seat and tx.private else tx.heard
