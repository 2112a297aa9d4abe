"""What the X-card takes from Decade beside the players' words."""

from collections.abc import Collection, Sequence

from agent.session.redaction.own_words import Event, Piece, Redaction
from agent.storage.entries import Entry

_UNNUMBERED = (
    *("set_up", "seated", "character_named", "fact_recorded", "fact_struck", "npc_met", "cast_changed"),
    *("motion_changed", "kiss_changed", "toasted", "resolution_changed", "downside_worded", "reworded"),
)
_BUILT_ON_A_KISS = ("challenge_made", "swap_changed", "resolutions_began")


def _is_a_kiss(event: Event) -> bool:
    kiss = event.get("kiss") if event["kind"] == "kiss_changed" else None
    return bool(kiss and (kiss["partner"] or kiss["npc"]) and not (kiss["challenged"] or kiss["closed"]))


def _retire(entries: Sequence[Entry], pieces: Collection[Piece]) -> dict[int, Entry]:
    """A struck name was never given. Nor was a kiss, unless play has since been built on the kisses."""
    changed = {}
    for at in (piece.position for piece in pieces if not piece.ours):
        settled = any(event["kind"] in _BUILT_ON_A_KISS for entry in entries[at:] for event in entry.events)
        events = (event for event in entries[at].events if event["kind"] != "character_named")
        changed[at] = entries[at].but(events=tuple(event for event in events if settled or not _is_a_kiss(event)))
    return changed


REDACTION = Redaction(unnumbered=frozenset(_UNNUMBERED), is_fiction=_is_a_kiss, retire=_retire, snapshot="set_up")
