"""A line from a player's own phone acts for that player alone."""

from collections.abc import Iterable, Mapping

from agent.understanding.reading import Intent
from rules.game import Refused


def check_intent(seat: str, intent: Intent, speaker: str | None, seats: Mapping[str, str]) -> None:
    """Before the rules are asked, since their refusal could tell what is in someone else's hand."""
    if intent.means == "set_hands" or (intent.means == "agree" and intent.slots.get("everyone")):
        raise Refused("That is for the whole table to decide, so say it there.")
    actor = intent.slots.get("who" if intent.means == "leave" else "by")
    check_actors(seat, (actor, speaker), seats)


def check_actors(seat: str, names: Iterable[object], seats: Mapping[str, str]) -> None:
    for name in names:
        if (player := seats.get(str(name), seat)) != seat:
            raise Refused(f"This seat is {seat}'s, and can't act for {player}.")
