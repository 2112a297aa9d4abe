"""A line from a player's own phone acts for that player alone."""

from collections.abc import Collection, Iterable, Mapping

from agent.dialogue.intent import Intent
from agent.refusals import Cause
from rules.game import Frozen, Refused


def check_intent(seat: str, intent: Intent, speaker: str | None, seats: Mapping[str, str]) -> None:
    if intent.seats_needed is None:
        raise Refused("That is for the whole table to decide, so say it there.", Cause.NOT_YOURS)
    check_actors(seat, (*intent.seats_needed, speaker), seats)


def check_commands(seat: str, commands: Iterable[Frozen], seats: Mapping[str, str], people: Collection[str]) -> None:
    """`people` leaves out the simulated Guests, who answer in the same transaction."""
    theirs = {name: player for name, player in seats.items() if player in people}
    for command in commands:
        fields = dict(command)
        check_actors(seat, [fields.get("by")], theirs)
        if fields["kind"] == "seat":
            check_actors(seat, [fields["player"]], seats)


def check_actors(seat: str | None, names: Iterable[object], seats: Mapping[str, str]) -> None:
    for name in names if seat else ():
        if (player := seats.get(str(name), seat)) != seat:
            raise Refused(f"This seat is {seat}'s, and can't act for {player}.", Cause.NOT_YOURS)
