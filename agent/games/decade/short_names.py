"""What a page calls a player whose whole name would crowd out the rest."""

import re
import textwrap
from collections import Counter

from rules.decade.state import View

_LETTERS = 16


def short_names(view: View) -> dict[str, str]:
    """Their first words. Those that would be mistaken for someone else stay whole."""
    short = {
        name: textwrap.wrap(name, _LETTERS, break_long_words=False, break_on_hyphens=False)[0] for name in view.players
    }
    uses = Counter([*short.values(), *view.npcs])
    return {name: brief if uses[brief] == 1 else name for name, brief in short.items()}


def shortened(text: str, short: dict[str, str]) -> str:
    whole = "|".join(map(re.escape, sorted(short, key=len, reverse=True)))
    return re.sub(whole, lambda found: short[found[0]], text) if short else text
