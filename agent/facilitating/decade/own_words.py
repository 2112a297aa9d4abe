"""Where Decade's events and notes hold the players' words, and what else is story."""

from collections.abc import Collection, Sequence

from agent.facilitating.redaction.own_words import Event, OwnWords, Piece
from agent.storage.entries import Entry
from prompts import load

_UNNUMBERED = (
    *("set_up", "seated", "character_named", "fact_recorded", "fact_struck", "npc_met", "cast_changed"),
    *("motion_changed", "kiss_changed", "toasted", "resolution_changed", "downside_worded"),
)


def _is_a_kiss(event: Event) -> bool:
    kiss = event.get("kiss") if event["kind"] == "kiss_changed" else None
    return bool(kiss and (kiss["partner"] or kiss["npc"]) and not (kiss["challenged"] or kiss["closed"]))


def _retire(entries: Sequence[Entry], pieces: Collection[Piece]) -> dict[int, Entry]:
    """A struck kiss was never declared, unless a Challenge or a swap has since been built on one."""
    changed = {}
    for at in (piece.position for piece in pieces if not piece.ours):
        later = (event["kind"] for entry in entries[at:] for event in entry.events)
        if any(map(_is_a_kiss, entries[at].events)) and {"challenge_made", "swap_changed"}.isdisjoint(later):
            changed[at] = entries[at].but(events=tuple(event for event in entries[at].events if not _is_a_kiss(event)))
    return changed


OWN_WORDS = OwnWords(
    texts=load("safety/stand_ins")["decade"],
    names=frozenset({"name", "npc", "character"}),
    unnumbered=frozenset(_UNNUMBERED),
    is_fiction=_is_a_kiss,
    retire=_retire,
)
