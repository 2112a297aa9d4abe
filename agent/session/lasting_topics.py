"""A topic that was ruled out stays so when play goes back to before it: by undoing, a repair or a backup."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from agent.dialogue.common_intents import Avoid
from agent.games.api import Game
from agent.session.history import History
from agent.session.memory import TOPICS
from agent.session.transaction import Transaction
from rules.game import Refused, State

if TYPE_CHECKING:
    from agent.session.session import Session


def keep_through_undo(game: Game[State], history: History[State], tx: Transaction[State], undoes: int) -> None:
    named = {topic for entry in history.entries[undoes + 1 :] for topic in TOPICS.of(entry.gist)}
    _add(game, tx, [topic for topic in history.rules.avoid(history.state) if topic in named])


def carry_over(session: "Session[Any]", topics: Sequence[str]) -> None:
    """Into a game that has just been taken back. It is nobody's move, so "undo" passes it by."""
    tx = session.transaction()
    tx.question = session.history.question
    if added := _add(session.game, tx, topics):
        tx.note_topics(added)
        session.pause.keep_topics(tx)
        session.commit(tx, undoable=False)


def _add(game: Game[State], tx: Transaction[State], topics: Iterable[str]) -> list[str]:
    """Those that it lacked. Nothing is said of them, and the open question stays open."""
    lacking = [topic for topic in topics if topic not in tx.avoid]
    before = list(tx.reply), tx.question, tx.topics_added
    for topic in lacking:
        with suppress(Refused):  # The game may be over.
            game.perform(tx, Avoid(text=topic))
    tx.reply, tx.question, tx.topics_added = before
    return lacking
