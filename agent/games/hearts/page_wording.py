"""Coaching for a table that has buttons: where we would quote a phrase to say, we name what to press."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from agent.games.hearts import owners
from agent.games.hearts.intents import Flavour, Play
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import fill, load
from rules.game import Refused, listed


def has_buttons(tx: PublicTransaction) -> bool:
    """A board that is only watched, by people who play aloud or in the terminal, doesn't count."""
    if tx.heard and (tx.heard.page or tx.heard.source == "keyboard"):
        return tx.heard.page
    return tx.setting.board and (bool(tx.setting.phones) or not tx.aloud)


def from_a_field(tx: PublicTransaction) -> bool:
    """Whether the intent's words were put in a blank of their own, so that all of them are meant."""
    return bool(tx.heard and tx.heard.page and tx.answering and not tx.narration)


@contextmanager
def naming_buttons(tx: Play) -> Iterator[None]:
    """For all that is said, asked or refused meanwhile. Lines keep their keys, so each is still said once."""
    since = len(tx.reply)
    try:
        yield
    except Refused as refusal:
        if has_buttons(tx):
            refusal.args = (pressed(str(refusal)),)
        raise
    if has_buttons(tx):
        for at, part in enumerate(tx.reply[since:], since):
            if isinstance(part, Line) and part.key and not part.story:
                tx.reply[at] = part.but(text=pressed(_unless_held(tx, part)))
        tx.question = tx.question and tx.question.but(text=pressed(tx.question.text))


def _unless_held(tx: Play, line: Line) -> str:
    """Says whom we wait for, if that keeps the button that the line names off anyone's page."""
    occasion, view = line.key.partition("/")[0], tx.state.view
    instead = next((words for words, held in load("hearts/pages")["held"].items() if occasion in held), None)
    if not instead or len({sheet.player for sheet in view.present}) == 1:
        return line.text
    # An earlier question from the sheet is still pending here, though it may just have been answered.
    lull = tx.heard is None
    names = [owner.name for owner in owners.owners(tx, view) if owner.kind != "question" or lull]
    if not view.duel and tx.question and tx.question.means == Flavour.means:
        names.append(str(tx.question.to))
    return fill(instead, {"names": listed(list(dict.fromkeys(names))), "line": line.text}) if names else line.text


def pressed(text: str) -> str:
    """
    >>> pressed('Say "next duel" when you are ready. Or say "next duel".')
    'Press Next Duel when you are ready. Or press Next Duel.'
    """

    def instead(found: re.Match[str]) -> str:
        words = _ways()[found[0].lower()]
        return words[0].upper() + words[1:] if found[0][0].isupper() else words

    return _quoted().sub(instead, text)


@cache
def _ways() -> dict[str, str]:
    return {said.lower(): words for said, words in load("hearts/pages")["pressed"].items()}


@cache
def _quoted() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(_ways(), key=len, reverse=True))), re.IGNORECASE)
