"""What the table says that a player's character is also called."""

import re
from collections.abc import Sequence

from agent.games.hearts.setup.draft import Progress
from agent.games.shared.roster import renamed
from agent.language.short_names import nicknames_in
from agent.language.words import contains
from agent.session.transaction import PublicTransaction
from rules.hearts.tournament import check_ties

_IS = r"(?:['’]s| is| means| was)(?: just| only)?(?: short for| a nickname for| another name for| the same as)?"


def given(now: Progress, seat: int, line: str, answers: Sequence[str]) -> Progress:
    """Beside their name, as in "Barty to his mates". One within the line's `answers` is someone else's, or a card's."""
    taken = (*answers, *now.draft.cast, *now.people)
    return _adding(now, seat, [each for each in nicknames_in(line) if not any(contains(it, each) for it in taken)])


def mistaken_in(now: Progress, line: str) -> tuple[str, str] | None:
    """Someone whom we took to be new, and the player's character that the line says they are."""
    for new in (name for name in now.draft.cast if name not in now.draft.names):
        for way, name in now.vocabulary["pc"].items():
            if re.search(rf"(?i)\b{re.escape(new)}{_IS} {re.escape(way)}(?:[,.!;]|$)", line):
                return new, name
    return None


def merged(tx: PublicTransaction, now: Progress, line: str) -> Progress:
    """For a line that `mistaken_in` has found something in."""
    mistaken = mistaken_in(now, line)
    assert mistaken
    nickname, name = mistaken
    for seat, each in enumerate(now.draft.characters):
        friends, rivals = (
            ties and tuple(dict.fromkeys(renamed(ties, nickname, name))) for ties in (each.friends, each.rivals)
        )
        if (friends, rivals) != (each.friends, each.rivals):
            check_ties(str(each.name), friends or (), rivals or (), now.players)
        now = now.character(seat, friends=friends, rivals=rivals)
        now = _adding(now, seat, [nickname] * (each.name == name))
    tx.say("same_person", nickname=nickname, name=name)
    return now


def _adding(now: Progress, seat: int, new: Sequence[str]) -> Progress:
    old = now.draft.characters[seat].nicknames or ()
    return now.character(seat, nicknames=tuple(dict.fromkeys((*old, *new)))) if new else now
