"""How the reply to each command that is legal now would start, so that the voice can have it ready."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agent.dialogue.candidates import candidates
from agent.dialogue.reading import Intent
from agent.session.session import Session
from agent.session.transaction import Unclear
from agent.storage.entries import Line
from rules.game import Refused


def likely_starts(session: Session[Any]) -> Iterator[Line]:
    """Each command is tried on a turn that is then thrown away."""
    intents = [each.intent for each in candidates(session.game, session.transaction, "")]
    for intent in (*intents, Intent(means="where", slots={})):
        tx = session.transaction()
        with suppress(Refused, Unclear):
            session.game.perform(tx, intent)
            yield from (first for first in tx.reply[:1] if isinstance(first, Line) and not first.sound)
