"""How the reply to each command that is legal now would start, so that the voice can have it ready."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agent.facilitating.candidates import candidates
from agent.facilitating.session import Session
from agent.facilitating.stage import Unclear
from agent.storage.entries import Line
from agent.understanding.reading import Intent
from rules.game import Refused


def likely_starts(session: Session[Any]) -> Iterator[Line]:
    """Each command is tried on a turn that is then thrown away."""
    intents = [each.intent for each in candidates(session.game, session.turn, "")]
    for intent in (*intents, Intent(means="where", slots={})):
        turn = session.turn()
        with suppress(Refused, Unclear):
            session.game.perform(turn, intent)
            yield from (first for first in turn.reply[:1] if isinstance(first, Line) and not first.sound)
