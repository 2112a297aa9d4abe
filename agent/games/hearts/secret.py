"""The tournament's secret: clues that grow plainer, its revelation before the final, and what becomes of it.

A ready-made secret has lines of its own. The table's own gets lines that are built on the things that it names.
"""

import re
from typing import Literal

from agent.games.hearts import field
from agent.games.hearts.narrator import narrator_of
from agent.language.cues import common_words
from agent.language.details import telling
from agent.language.morphology import singular
from agent.language.noun_phrases import could_be_a_noun, is_small, things
from agent.language.topics import mentions, plainly_mentions
from agent.language.words import NUMBERS, texts
from agent.session.transaction import PublicTransaction, Ruled
from agent.storage.entries import Line
from prompts import load
from rules.hearts.state import View

Outcome = Literal["won", "lost", "shared"]

_BOOK = "hearts/secrets"
_STAGES = ("faint", "plainer", "plain")
_SHORTEST_SCRAP, _LONGEST_SCRAP = 3, 14  # words


def tell_clue(tx: PublicTransaction, view: View) -> None:
    """A small model would give the secret away, or miss it."""
    for written in next_clue(tx, view):
        if tx.setting.profile.capable:
            plainness = "faint" if len(view.finished) == 1 else "plain"
            narrator_of(tx, view).clue(view.setup.world.secret.rstrip(".!"), plainness, written)
        else:
            tx.reply.append(written)


def next_clue(tx: PublicTransaction, view: View) -> list[Line]:
    """What comes to light after the latest Duel. Nothing once the secret is out, or if it touches a topic to avoid.

    It goes by the Duels played, since how many are left is not for the table to know.
    """
    secret, played = view.setup.world.secret, len(view.finished)
    if tx.has_happened("secret") or not texts(secret) or plainly_mentions(secret, view.setup.avoid):
        return []
    finders = [sheet.name for sheet in view.present if sheet.name not in view.finished[-1].between]
    values = _values(view) | {"name": tx.wording.choice(finders or [sheet.name for sheet in view.present])}
    if played > len(_STAGES):
        line = tx.line("clue.closer", **values)
    elif ready_made := _ready_made(secret):
        line = tx.line(f"{ready_made}.{_STAGES[played - 1]}", **values)
    else:
        line = tx.line(f"clue.{_own_clue(played, values)}", **values)
    return [] if mentions(line.text, view.setup.avoid) else [line.but(story=True)]


def revelation(tx: PublicTransaction, view: View) -> list[Line]:
    """The secret itself, in the table's words, once."""
    if not tx.first_time("secret"):
        return []
    line = tx.line("secret_revealed", secret=view.setup.world.secret.rstrip(".!"))
    return [] if mentions(line.text, view.setup.avoid) else [line.but(story=True)]


def resolution(tx: PublicTransaction, view: View) -> list[Line]:
    """What the final has done to the secret."""
    final, secret, avoid = view.title_duel, view.setup.world.secret, view.setup.avoid
    values = _values(view) | {"card": field.in_play(tx, view, final.winner or final.between[0])}
    ready_made, result = _ready_made(secret), outcome(view)
    line = tx.line(f"{ready_made or 'ending'}.{result}", **values)
    if not (ready_made or values["thing"]) or plainly_mentions(secret, avoid) or mentions(line.text, avoid):
        line = tx.line(f"secret_{result}", **values)
    return [Ruled(**dict(line))]


def outcome(view: View) -> Outcome:
    winner = view.title_duel.winner
    return "shared" if not winner else "won" if winner in view.pcs else "lost"


def _ready_made(secret: str) -> str:
    return next((key for key, text in load(_BOOK)["ready_made"].items() if texts(text) == texts(secret)), "")


def _own_clue(played: int, values: dict[str, str]) -> str:
    """The plainest that there are the words for, at this stage."""
    if played >= len(_STAGES) and values["scrap"]:
        return "plain"
    if played > 1 and values["other_word"]:
        return "plainer" if values["thing"] else "plainer_words"
    if values["thing"]:
        return "faint" if played == 1 else "closer"
    return "faint_word" if values["word"] else "wordless"


def _values(view: View) -> dict[str, str]:
    """A `thing` can follow "about" or "for". Words and scraps are only ever quoted, so any will do."""
    secret = view.setup.world.secret
    host = next((npc.name for npc in view.setup.npcs if npc.role == "organiser"), "")
    named = _things(secret, view)
    words = key_words(secret)
    first = telling(named[0]) if named else telling(" ".join(words[:1]))
    others = [word for word in words if not telling(word) & first]
    return {
        "host": host,
        "thing": named[0] if named else "",
        "word": words[0] if words else "",
        "other_word": max(others, key=lambda word: (could_be_a_noun(word), word not in common_words()), default=""),
        "scrap": _scrap(secret, words),
    }


def _things(secret: str, view: View) -> list[str]:
    """The things in a secret that any tournament wouldn't have. "It" is the prize, which was asked for with it."""
    found = [f"the {' '.join(words)}" for words in things(secret) if _is_particular(words[-1])]
    about_the_prize = re.match(r"(?i)it\b|the prize\b", secret) and view.setup.world.prize
    return found or (["the prize"] if about_the_prize else [])


def key_words(secret: str) -> list[str]:
    """In the order said, with any nouns first.

    >>> key_words("the losers are secretly turned into garden gnomes")
    ['garden', 'gnomes', 'turned']
    """
    found = re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*(?![\w'’])", secret)
    words = dict.fromkeys(word for word in found if telling(word) and _is_particular(word))
    return sorted(words, key=lambda word: not could_be_a_noun(word))


def _is_particular(word: str) -> bool:
    plain = word.lower()
    return not (singular(plain) in load(_BOOK)["in_any_tournament"].split() or plain in NUMBERS or is_small(plain))


def _scrap(secret: str, words: list[str]) -> str:
    """The secret as far as its last noun, which is torn off.

    >>> _scrap("the losers are turned into gnomes", ["gnomes", "turned"])
    'the losers are turned into'
    """
    nouns = list(filter(could_be_a_noun, words)) or words
    places = (found.start() for word in nouns for found in re.finditer(rf"\b{re.escape(word)}\b", secret))
    kept = re.sub(r"[\"“”]", "", secret[: max(places, default=0)]).split()[:_LONGEST_SCRAP]
    return " ".join(kept).rstrip(",;:.!?") if len(kept) >= _SHORTEST_SCRAP else ""
