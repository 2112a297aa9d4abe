"""Whether a line describes a move, or only calls for it."""

import re
from functools import cache

from agent.language.details import telling
from prompts import load
from rules.hearts.moves import Move, Stat

_BESIDE_A_MOVE, _AROUND_A_MOVE = 3, 5  # words of the player's own
_TRAP_NAMED = re.compile(r"(?i:\btrap(?: card)?)[!.:,]+ +((?:[A-Z][\w'’-]* ?(?:of |the )*){2,})")


def describes(narration: str) -> bool:
    """For what was said before or after the move's name.

    >>> describes("Right then, here we go."), describes("The syrup was a fuse all along!")
    (False, True)
    """
    return _own_words(narration) >= _BESIDE_A_MOVE


def is_told_in(line: str) -> bool:
    """For a whole line that was taken for a move. Some of its words will be how the move was asked for.

    >>> is_told_in("I spend two on Shadow Game again and this time I take his favourite card")
    False
    >>> is_told_in("With Nan's ghost at the wheel, I'm finishing this. Full cream ahead!")
    True
    """
    return _own_words(line) >= _AROUND_A_MOVE and not line.endswith("?")


def shows_the_trap(line: str) -> bool:
    """A card's name is all that a Trap Card needs, however short.

    >>> shows_the_trap("You activated my trap card! Mirror Force!"), shows_the_trap("Trap card! Take that, Kai.")
    (True, False)
    """
    return bool((found := _TRAP_NAMED.search(line)) and _own_words(found[1]) > 1)


def _own_words(text: str) -> int:
    return len(telling(text) - _game_words())


@cache
def _game_words() -> set[str]:
    lines = load("hearts/lines")
    options = (ways[0] for ways in lines["options"].values())
    asking = load("hearts/phrases")["table_talk"]["words"], lines["asking_for_a_move"]
    return telling(" ".join((*Move, *Stat, *options, *asking)))
