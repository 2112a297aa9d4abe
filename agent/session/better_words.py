"""Puts a second hearing's words in place of the first. They are never read for a command."""

from collections.abc import Sequence
from typing import Any

from agent.session.caption_corrections import retold
from agent.session.history import History
from agent.session.session import Session
from agent.storage.entries import Entry


def is_plain_talk(session: Session[Any], position: int, text: str) -> bool:
    """Whether the journal still has these words there, as story and nothing else."""
    history, entry = session.history, session.history.entries[position]
    only_story = entry.outcome == "talk" and not (entry.events or entry.commands or entry.redacts)
    return (
        only_story and entry.heard is not None and entry.heard.text == entry.story == text and history.stands(position)
    )


def reword(session: Session[Any], lines: Sequence[tuple[int, str, str]]) -> None:
    """Given each line's position, its first words and its better ones. They were heard together."""
    history = session.history
    # A word may have strayed into the next line, so nothing is kept of a window from which anything was struck.
    if history.listening != "on" or not all(is_plain_talk(session, position, first) for position, first, _ in lines):
        return
    if not (changed := {position: better for position, first, better in lines if better != first}):
        return
    rewritten: dict[int, Entry] = {}
    then = History(session.game.rules, history.entries[: min(changed)])
    for position in range(min(changed), max(changed) + 1):
        entry = history.entries[position]
        if (better := changed.get(position)) and entry.heard:
            heard = entry.heard.but(text=better)
            # What was picked out of it stays as it is once we have replied, since the table may have heard that.
            used = any(later.said for later in history.entries[position:])
            entry = entry.but(heard=heard, story=better) if used else retold(session, then, entry, heard, better)
            rewritten[position] = entry
        then.add(entry)
    tx = session.transaction()
    tx.question = history.question
    session.commit(tx, rewritten)
