"""Nobody in a game may have the address word in their name, since talk of them would be taken as said to us.

A word that the table chose gives way instead. No model validates this, so that an older save with such a name opens.
"""

from agent.language.address import ADDRESS_WORD
from agent.language.names import bare
from agent.language.words import contains
from agent.refusals import Cause
from rules.game import Frozen, Refused, Text
from rules.words import Marked, marked

_TAKEN = f"{ADDRESS_WORD} is my name, so choose another."


def check(name: str) -> None:
    if _is_ours(name):
        raise Refused(_TAKEN, Cause.NAME_TAKEN)


def check_change(new: Frozen, before: Frozen | None) -> None:
    """Every name in `new` that wasn't there before."""
    names = {each.text for each in _uses(new)}
    if names and (before is None or names - {each.text for each in _uses(before)}):
        raise Refused(_TAKEN, Cause.NAME_TAKEN)


def check_table(draft: Frozen) -> None:
    """Raises ValueError, naming the place in the table file."""
    if uses := _uses(draft):
        place = ", ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in uses[0].path)
        raise ValueError(f"{place}: {_TAKEN}")


def _uses(model: Frozen) -> list[Marked]:
    strings = marked(type(model), model.model_dump(mode="json", exclude_none=True))
    return [each for each in strings if each.marker is Text.OWN_NAME and _is_ours(each.text)]


def _is_ours(name: str) -> bool:
    return bare(name) == bare(ADDRESS_WORD) or contains(name, ADDRESS_WORD)
