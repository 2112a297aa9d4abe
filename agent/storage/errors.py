"""The error for anything wrong with what a user gave us, and a hint for a mistyped name."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(Exception):
    """The message names the file, the place and the cause. The program exits with status 2."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """
    >>> did_you_mean("favorite_card", ["deck", "favourite_card"])
    ' Did you mean "favourite_card"?'
    """
    names = {name.casefold(): name for name in known}
    return "".join(
        f' Did you mean "{names[close]}"?' for close in get_close_matches(typed[:200].casefold(), names, n=1)
    )
