"""Where the session has to mind a game's secrets: in an undo, and in a line that came from a phone."""

from typing import Any

from agent.facilitating.game import Game
from agent.facilitating.past import Past
from agent.facilitating.stage import Turn
from agent.storage.entries import Heard, Line
from rules.game import State


def mind_secrets(game: Game[State], past: Past[State], turn: Turn[State], undoes: int) -> None:
    """For any turn that takes play back: an undo, a correction or a mended caption. What was seen can't be unseen."""
    entries = (past.entries[at] for at in range(undoes, len(past.entries)) if not past.is_undone(at))
    events = [game.rules.events.validate_python(event) for entry in entries for event in entry.events]
    after = int(bool(turn.reply) and isinstance(turn.reply[0], Line))  # The first line says what was done.
    turn.reply[after:after] = game.taken_back(turn, past.state, events)


def as_shown(turn: Turn[Any]) -> Heard | None:
    """Nobody else saw what was typed on a phone, and beside its refusal it would tell what the hand lacks."""
    return turn.heard.but(text="…") if turn.heard and turn.heard.seat and turn.private else turn.heard
