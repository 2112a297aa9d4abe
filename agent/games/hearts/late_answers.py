"""An answer that comes after its question has closed, such as "No Drive, thanks". It is no part of the story."""

from functools import cache

from agent.games.hearts.intents import Spend
from agent.language.words import FILLERS, NUMBERS, texts
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.hearts.moves import Move, Stat
from rules.hearts.state import View


def is_game_talk(text: str) -> bool:
    """Whether it has nothing but the game's terms and the small words of an answer.

    >>> [is_game_talk(text) for text in ("Yes Please", "Shadow Game", "Skill, I guess", "Dragon Heart")]
    [True, True, True, False]
    """
    said = f" {' '.join(texts(text))} "
    for move in Move:
        said = said.replace(f" {' '.join(texts(move))} ", " ")
    return bool(texts(text)) and _table_words().issuperset(said.split())


def is_late(tx: PublicTransaction, text: str) -> bool:
    """Whether it answers "Spend 1 Drive?" or "Which stat?". A bare "I keep it" could as well be story."""
    said = set(texts(text)) - FILLERS - {"with", "no", "i", "guess", "thank", "you"}
    if "drive" in said:
        return is_game_talk(text) or _is_about_spending(tx, text)
    return any(said == {stat.lower()} for stat in Stat)


def set_aside(tx: PublicTransaction, view: View) -> None:
    tx.narration, text = "", tx.narration
    duel = view.duel or (view.finished[-1] if view.finished else None)
    if duel and duel.rolls and not duel.awaited and _is_about_spending(tx, text):
        by = duel.rolls[-1].by
        if (tx.heard and tx.heard.speaker) in (None, by, view.pcs[by].player):
            tx.say("already_settled")
            tx.outcome = "answered"


def _is_about_spending(tx: PublicTransaction, text: str) -> bool:
    return "drive" in texts(text) and Spend in tx.resembles


@cache
def _table_words() -> frozenset[str]:
    return FILLERS.union(
        NUMBERS, (stat.lower() for stat in Stat), load("hearts/phrases")["table_talk"]["words"].split()
    )
