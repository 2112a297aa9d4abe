"""Players who come and go on the pages while others' characters are under way."""

from collections.abc import Sequence

from agent.games.hearts.setup.draft import TIES, DraftCharacter, Progress
from agent.language.names import bare
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused, listed


def of(now: Progress, player: str | None) -> list[int]:
    return [seat for seat, each in enumerate(now.draft.characters) if each.player == player]


def is_a_pair(now: Progress) -> bool:
    """Two players have two characters each (T7), unless a table file has said who plays whom."""
    return len(now.people) == 2 and now.guided and not now.practice


def with_players(tx: PublicTransaction, now: Progress, names: Sequence[str]) -> Progress:
    old = now.draft.characters
    if now.draft.duels and set(now.people) - set(names):
        raise Refused("The table file fixes the Duels, so change its players there.", Cause.UNAVAILABLE)
    seats: list[tuple[int | None, DraftCharacter]] = []
    unclaimed = of(now, None)
    for name in names:
        own = of(now, name) or [seat for seat in unclaimed if _may_claim(now, old[seat], name)][:1]
        unclaimed = [seat for seat in unclaimed if seat not in own]
        mine: list[tuple[int | None, DraftCharacter]] = [(seat, old[seat].but(player=name)) for seat in own]
        fewest, most = _characters_each(now, len(names), had=len(own))
        seats += (mine + [(None, DraftCharacter(player=name))] * (fewest - len(mine)))[:most]
    seats += [(seat, old[seat]) for seat in unclaimed]
    if now.practice and not seats:  # The interview asks about this one.
        seats = [(None, DraftCharacter())]
    kept = [was for was, _ in seats]
    if seconds := [each.name for at, each in enumerate(old) if at not in kept and each.name and each.player in names]:
        tx.say("seconds_dropped", names=listed(seconds))
    return rearranged(now.but(roster=()), seats)


def for_everyone(tx: PublicTransaction, now: Progress) -> Progress:
    """Those who are being named aloud, one at a time, have no seats yet."""
    return with_players(tx, now, now.people).but(more_coming=True) if now.roster else now


def _may_claim(now: Progress, character: DraftCharacter, player: str) -> bool:
    """In a table file, a character with no player is played by someone of that name."""
    return now.guided or not character.name or bare(character.name) == bare(player)


def _characters_each(now: Progress, players: int, had: int) -> tuple[int, int]:
    if not now.guided or now.practice:
        return 1, max(1, had)
    if players == 1:  # TR33. A second that came only of being a pair goes with it.
        return 1, 1 if is_a_pair(now) else 2
    return (2, 2) if players == 2 else (1, 1)


def rearranged(now: Progress, seats: Sequence[tuple[int | None, DraftCharacter]]) -> Progress:
    """Each with the seat that it had. Whoever is left out is nobody's friend or rival."""
    moved = {was: seat for seat, (was, _) in enumerate(seats) if was is not None}
    gone = [each.name for seat, each in enumerate(now.draft.characters) if seat not in moved]
    characters = tuple(_without_ties_to(each, gone) for _, each in seats)
    people = [each.player for each in characters]
    links = (each.but(seat=moved[each.seat]) for each in now.links if each.seat in moved and each.player in people)
    now = now.but(own=tuple(moved[seat] for seat in now.own if seat in moved), links=tuple(links), last_asked=None)
    return now.drafting(characters=characters)


def _without_ties_to(character: DraftCharacter, gone: Sequence[str | None]) -> DraftCharacter:
    for kind in TIES:
        if not set(ties := getattr(character, kind) or ()).isdisjoint(gone):
            character = character.but(**{kind: tuple(name for name in ties if name not in gone) or None})
    return character
