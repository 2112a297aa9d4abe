"""Once a player's character has been introduced, we call them by their first name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from agent.games.hearts.vocabulary import given_name
from agent.language.morphology import parts_of_speech
from agent.session.transaction import Transaction, Unclear
from agent.storage.entries import Line
from rules.hearts.state import State, View

_FITS_A_BUTTON = 16  # characters
# Occasions that introduce someone, or that say the table's own words back.
_IN_FULL = re.compile(r"(?:(?:numbered|final|bought|duel|practice)_opens\w*|cast|sheet|detail|corrected|read_back)/")


def first_name(name: str, everyone: Iterable[str]) -> str:
    """The whole name if its first is someone else's too, or is an ordinary word.

    >>> [first_name(name, ()) for name in ("Captain Marigold Finch", "Captain Finch", "Old Man Winter", "Ada Quill")]
    ['Marigold', 'Captain Finch', 'Old Man Winter', 'Ada']
    """
    first = given_name(name)
    if not (found := re.fullmatch(rf"(.+ )?{re.escape(first)} [A-Z][\w'’-]{{2,}}", name)):
        return name
    shared = Counter(word for each in {name, *everyone} for word in each.split())[first] > 1
    # Between a title and a surname, a noun such as Marigold is a name.
    ordinary = parts_of_speech(first.lower()) - ({"NOUN"} if found[1] and found[1] != "The " else set())
    return name if shared or ordinary or not re.fullmatch(r"\w{3,}", first) else first


@contextmanager
def on_first_name_terms(tx: Transaction[State]) -> Iterator[None]:
    """For all that is said or asked meanwhile, except what is retold and a Duel's billing."""
    since = len(tx.reply)
    try:
        yield
    except Unclear as unclear:
        unclear.question = shortened(unclear.question, tx.state.view)
        raise
    view = tx.state.view

    def short(line: Line) -> Line:
        retold = line.retells or (line.quotes and not line.key.startswith("narration."))
        ours = not (retold or _IN_FULL.match(line.key)) and (line.key or not line.story)
        return line.but(text=shortened(line.text, view)) if ours else line

    for at, part in enumerate(tx.reply[since:], since):
        tx.reply[at] = short(part) if isinstance(part, Line) else replace(part, written=tuple(map(short, part.written)))
    if tx.question:
        tx.question = tx.question.but(text=shortened(tx.question.text, view))


def on_a_button(name: str, view: View) -> str:
    """A page has less room than speech, so there a long name of any shape gives way to a given name of its own."""
    first, everyone = given_name(name), {*view.cast, *view.seats} - {name}
    own = len(first) > 2 and not parts_of_speech(first.lower()) and not any(first in each.split() for each in everyone)
    return first if own and len(name) > _FITS_A_BUTTON else shortened(name, view)


def shortened(text: str, view: View) -> str:
    """A card, a song or a place that is named after someone keeps its name."""
    for name in (name for name in view.pcs if " " in name and name in text):
        entries = (value for each in (view.setup.world, *view.cast.values()) for _, value in each)
        titles = [each for value in entries for each in (value if isinstance(value, tuple) else (value,))]
        kept = [re.escape(each) for each in titles if isinstance(each, str) and name in each and name != each]
        first = first_name(name, (*view.cast, *view.seats))
        pieces = re.split(f"({'|'.join(kept)})", text) if kept else [text]
        pieces[::2] = (re.sub(rf"\b{re.escape(name)}\b", first, piece) for piece in pieces[::2])
        text = "".join(pieces)
    return text
