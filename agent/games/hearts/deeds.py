"""Bribes and stunts. They change no number, but they come back. Each lives with its line, and is struck with it."""

from typing import NamedTuple

from agent.games.hearts import field, notes
from agent.language.speech_acts import act_of
from agent.language.topics import mentions
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View

_LATER = 6  # moments of story


class Deed(NamedTuple):
    by: str
    kind: notes.DeedKind
    words: str


def overhear(tx: PublicTransaction, view: View, name: str) -> None:
    """Between Duels, a bargain is only talk."""
    act = act_of(tx.narration, duelling=bool(view.duel))
    if act == "stunt" or (act == "deal" and view.duel):
        notes.DEED.put(tx.gist, (name, "stunt" if act == "stunt" else "deal"))


def due(tx: PublicTransaction, view: View, *, soon: bool) -> Deed | None:
    """The oldest that has yet to come back, which it now has. `soon` takes one that has only just been done."""
    story = tx.story(field.A_DUEL)
    for moment in story if soon else story[:-_LATER]:
        deed = notes.DEED.of(moment.gist)
        if deed and moment.position > tx.recall(notes.DEED_RETURNED) and deed[0] in view.pcs:
            tx.note(notes.DEED_RETURNED, moment.position)
            return None if mentions(moment.text, tx.avoid) else Deed(*deed, moment.text)
    return None
