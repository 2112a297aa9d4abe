"""Whose moment it is: who has still to bid, second, swap or pledge. It sees the public view only."""

from agent.games.decade import notes
from agent.session.transaction import PublicTransaction
from rules.decade import claims
from rules.decade.state import Objection, View


def call(tx: PublicTransaction) -> notes.Call | None:
    """A Challenge that has no bid yet: `by` has called it against `target`, who is None until they say."""
    return tx.recall(notes.CALL)


def objection(view: View) -> Objection | None:
    """One that awaits its answer. `view.objection` may be one that play has moved on from."""
    return view.objection if view.objection and not view.objection.lapsed else None


def to_second(view: View) -> list[str]:
    """Those who have yet to say whether they second it."""
    if not (made := objection(view)):
        return []
    judges = claims.judges(view, but=made.claimant)
    return [name for name in judges if name in view.people and name not in (made.by, *made.passed)]


def to_pledge(view: View) -> list[str]:
    """Those who have yet to answer the open Resolution. The rest are in its `pledges` or `passed`, or have no cards."""
    if not (made := view.resolution) or sum(made.pledges.values()) >= 2 * made.strength:
        return []
    able = (name for name in view.going_left(made.player) if name in view.people and view.players[name].hand)
    return [name for name in able if name not in (made.player, *made.pledges, *made.passed)]
