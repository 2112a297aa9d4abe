"""Whose moment it is: who has still to bid, vote, second, swap or pledge. It sees the public view only."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from agent.games.decade import notes
from agent.refusals import Cause, FinalRefusal
from agent.session.transaction import PublicTransaction
from rules.decade import claims, midnight, resolutions
from rules.decade import commands as c
from rules.decade.decide import ASIDES
from rules.decade.state import Objection, View
from rules.game import Frozen, listed


class Hold(NamedTuple):
    """Play waits for these people, and no other player's tap moves it on."""

    kind: Literal["call", "vote", "objection", "swap", "pledges", "catch"]
    owners: list[str]


def call(tx: PublicTransaction) -> notes.Call | None:
    """A Challenge that has no bid yet: `by` has called it against `target`, who is None until they say."""
    return tx.recall(notes.CALL)


def objection(view: View) -> Objection | None:
    """One that awaits its answer. `view.objection` may be one that play has moved on from."""
    return view.objection if to_second(view) else None


def to_second(view: View) -> list[str]:
    """Those who have yet to say whether they second it."""
    return claims.seconders(view, view.objection) if view.objection and not view.objection.lapsed else []


def to_swap(tx: PublicTransaction, view: View) -> list[str]:
    """Those who have earned a swap, and have neither made it nor turned it down."""
    pairs = [(name, midnight.partner_of(view, name)) for name in view.people if view.phase == "midnight"]
    enough = any if view.setup.house_rules.uneven_swaps else all
    return [
        name
        for name, partner in pairs
        if partner and enough(view.players[each].kept for each in (name, partner))
        if {name, partner}.isdisjoint(tx.recall(notes.NO_SWAP))
    ]


def to_pledge(view: View) -> list[str]:
    """Those who have yet to answer the open Resolution. The rest are in its `pledges` or `passed`, or have no cards."""
    if not (made := view.resolution) or sum(made.pledges.values()) >= 2 * made.strength:
        return []
    able = (name for name in view.going_left(made.player) if name in view.people and view.players[name].hand)
    return [name for name in able if name not in (made.player, *made.pledges, *made.passed)]


def to_word(view: View) -> list[str]:
    """Those who owe a catch."""
    worders = {view.resolutions[at].worder for at in resolutions.unworded(view)}
    return [name for name in view.people if name in worders]


def catch_awaited(tx: PublicTransaction, view: View) -> list[str]:
    """The latest catch holds up the next Resolution, and any holds up the end of the year."""
    if view.phase != "resolutions" or view.resolution:
        return []
    if not view.turn:
        return to_word(view)
    made = len(view.resolutions)
    fresh = made - 1 in resolutions.unworded(view) and tx.recall(notes.CATCH_PUT_OFF) != made
    return [name for name in to_word(view) if fresh and name == view.resolutions[-1].worder]


def hold(tx: PublicTransaction, view: View) -> Hold | None:
    if view.challenge:  # The rules themselves wait for its answer.
        return None
    if called := call(tx):
        return Hold("call", [called.by])
    if view.motion:
        return Hold("vote", view.motion.silent)
    if names := to_second(view):
        return Hold("objection", names)
    if view.swap:
        return Hold("swap", [view.swap.partner])
    if view.toasted and not midnight.undeclared(view) and (names := to_swap(tx, view)):
        return Hold("swap", names)
    if view.resolution and not view.resolution.consents and (names := to_pledge(view)):
        return Hold("pledges", names)
    if names := catch_awaited(tx, view):
        return Hold("catch", names)
    return None


def tapper(tx: PublicTransaction) -> str | None:
    """Whoever tapped or typed this at their own seat. Unlike a voice, the others had no warning of it."""
    return tx.heard.seat if tx.heard and tx.heard.page else None


def check_not_cutting(tx: PublicTransaction, view: View, held: Hold, commands: Sequence[Frozen]) -> None:
    """`view` is from before the commands."""
    others = [name for name in held.owners if name != tapper(tx)]
    if tapper(tx) and others and commands and _cuts(view, held, commands):
        raise FinalRefusal(f"{reminder(tx, view, held._replace(owners=others))} {tx.part('or_go_on')}", Cause.NOT_YOURS)


def reminder(tx: PublicTransaction, view: View, held: Hold) -> str:
    card = view.objection and view.objection.card
    return tx.line(f"held.{held.kind}", names=listed(held.owners), card=card).text


def _cuts(view: View, held: Hold, commands: Sequence[Frozen]) -> bool:
    if held.kind == "swap":
        return any(isinstance(each, c.StartResolutions) for each in commands)
    first = commands[0]  # The rest follow from it.
    if held.kind in ("pledges", "catch"):
        return isinstance(first, c.Settle | c.Resolve | c.NextYear)
    if isinstance(first, (*ASIDES, c.Leave, c.MoveOn)) or (isinstance(first, c.Decline) and first.for_safety):
        return False
    if held.kind != "objection" or not (made := view.objection):
        return True
    if isinstance(first, c.Object | c.Discard):
        return (first.claimant if isinstance(first, c.Object) else first.by, first.card) != (made.claimant, made.card)
    return not isinstance(first, c.Second | c.LetStand | c.PickUp)
