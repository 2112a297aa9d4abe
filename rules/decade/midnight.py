"""The last minute, the kisses and what they cost (D35 to D40)."""

from rules.decade import commands as c
from rules.decade import events as e
from rules.decade import scene
from rules.decade.cards import holds, named
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.state import LAST_MINUTE, LAST_SCENE, MIDNIGHT, Kiss, Swap, View
from rules.game import Refused, listed

MOST_SWAPPED = 3


def skip(ruling: Ruling, command: c.SkipToMidnight) -> None:
    ruling.host_only(command.by, "move the clock")
    if ruling.view.last_minute:
        raise Refused("It's the last minute already.", Reason.DONE)
    ruling.emit(e.ClockSet(played=max(ruling.view.played, LAST_MINUTE * ruling.view.setup.minutes)))
    keep_time(ruling, c.KeepTime())


def keep_time(ruling: Ruling, _: c.KeepTime) -> None:
    """No Scene starts in the last minutes, and one that is running is cut for the kisses (DR21)."""
    view = ruling.view
    if view.phase == "party" and view.minute >= LAST_SCENE:
        scene.call_off(ruling)
    if view.minute >= LAST_MINUTE and not view.last_minute:
        ruling.emit(e.LastMinute())
        if view.phase == "scene":
            ruling.emit(e.SceneEnded(cut=True))
    if view.minute >= MIDNIGHT and not view.toasted:
        ruling.emit(e.Toasted())


def undeclared(view: View) -> list[str]:
    """Those whom the countdown waits for."""
    unsettled = ("undeclared", "rejected")
    wanted = {kiss.partner for kiss in view.kisses.values()}
    here = [name for name in view.present if view.players[name].arrived or name in (*view.kisses, *wanted)]
    return [name for name in here if view.luck(name) in unsettled]


def lonely(view: View) -> list[str]:
    """Those who still owe a Kept card (D39, DR25)."""
    alone = [name for name in view.present if view.luck(name) == "alone"]
    return [name for name in alone if view.players[name].kept and not view.kisses[name].closed]


def may_declare(view: View, name: str) -> bool:
    if name not in view.kisses:
        return True
    return not view.kisses[name].closed and (not view.toasted or view.luck(name) in ("waiting", "rejected"))


def declare(ruling: Ruling, command: c.DeclareKiss) -> None:
    view, name = ruling.view, ruling.guest(command.by).name
    earlier = view.kisses.get(name, Kiss())
    if not may_declare(view, name):
        raise Refused(f'{name}\'s kiss is settled. If it was misheard, say "Facilitator, undo".', Reason.SETTLED)
    if command.partner and command.npc:  # DR23
        raise Refused("It's one kiss each, so choose.", Reason.BAD_KISS)
    if command.npc and command.npc.casefold() in map(str.casefold, view.seats):
        raise Refused(f"{command.npc} is a Guest, so has a say in it.", Reason.TAKEN)
    if command.partner == name:
        raise Refused('That takes two. Name someone else, or say "I kiss nobody".', Reason.YOUR_OWN)
    if command.partner and not may_declare(view, ruling.guest(command.partner).name):
        theirs = view.kisses[command.partner]
        if theirs.partner != name:
            raise Refused(f"{command.partner}'s midnight is settled already.", Reason.SETTLED)
    if command.npc and earlier.negated:  # DR24
        raise Refused(
            'That kiss was stopped, so only a willing Guest will do now. Or say "I kiss nobody".', Reason.BAD_KISS
        )
    if view.swap and name in (view.swap.by, view.swap.partner):
        ruling.emit(e.SwapChanged(swap=None))
    challenged = earlier.challenged and command.npc == earlier.npc  # Another NPC makes it another statement.
    kiss = earlier.but(partner=command.partner, npc=command.npc, challenged=challenged)
    ruling.emit(e.KissChanged(player=name, kiss=kiss))


def toast(ruling: Ruling, _: c.Toast) -> None:
    if ruling.view.toasted:
        raise Refused("Midnight has struck already.", Reason.DONE)
    if waiting := undeclared(ruling.view):
        raise Refused(f"Midnight waits to hear from {listed(waiting)}.", Reason.WAITING)
    ruling.emit(e.Toasted())


def partner_of(view: View, name: str) -> str | None:
    partner = view.kisses[name].partner if view.luck(name) == "kissed" else None
    return partner if partner in view.present and not view.kisses[name].closed else None


def offer_swap(ruling: Ruling, command: c.OfferSwap) -> None:
    view, player = ruling.view, ruling.guest(command.by)
    if not (partner := partner_of(view, player.name)):
        raise Refused("Two Guests who kiss each other may swap Kept cards, once.", Reason.BAD_SWAP)
    if view.swap and player.name not in (view.swap.by, view.swap.partner):
        raise Refused(f"First {view.swap.partner} has to answer {view.swap.by}'s offer.", Reason.WAITING)
    if max(len(command.give), len(command.take)) > MOST_SWAPPED or not command.give + command.take:
        raise Refused(f"A swap is of up to {MOST_SWAPPED} cards each way.", Reason.BAD_SWAP)
    if len(command.give) != len(command.take) and not view.setup.house_rules.uneven_swaps:  # DR22
        raise Refused("A swap has the same number of cards each way.", Reason.BAD_SWAP)
    for name, cards in ((player.name, command.give), (partner, command.take)):
        if not holds(view.players[name].kept, cards):
            raise Refused(f"{name} has Kept {named(view.players[name].kept)}.", Reason.NOT_HELD)
    ruling.emit(e.SwapChanged(swap=Swap(by=player.name, partner=partner, give=command.give, take=command.take)))


def answer_swap(ruling: Ruling, by: str | None, *, accepted: bool) -> None:
    view, swap = ruling.view, ruling.view.swap
    assert swap
    if by not in (None, swap.partner) and (accepted or by != swap.by):
        raise Refused(f"It's for {swap.partner} to answer.", Reason.NOT_YOURS)
    ruling.emit(e.SwapChanged(swap=None))
    if accepted:
        for giver, taker, cards in ((swap.by, swap.partner, swap.give), (swap.partner, swap.by, swap.take)):
            ruling.move(("kept", giver), ("kept", taker), cards)
            ruling.emit(e.KissChanged(player=giver, kiss=view.kisses[giver].but(closed=True)))


def discard(ruling: Ruling, command: c.Discard) -> None:
    view, player = ruling.view, ruling.guest(command.by)
    luck = view.luck(player.name)
    if luck == "undeclared":
        raise Refused('Say whom you kiss first, or "I kiss nobody".', Reason.EARLY)
    if luck in ("kissed", "waiting") or view.kisses[player.name].closed:
        raise Refused(f"{player.name} owes no card.", Reason.SETTLED)
    if command.card not in player.kept:
        raise Refused(f"{player.name} has Kept {named(player.kept)}.", Reason.NOT_HELD)
    ruling.move(("kept", player.name), e.DISCARD, (command.card,))
    ruling.emit(e.KissChanged(player=player.name, kiss=Kiss(closed=True)))


def pay_only_choice(ruling: Ruling, command: c.PayOnlyChoice) -> None:
    player = ruling.guest(command.player)
    if len(set(player.kept)) != 1:
        raise Refused(f"It's for {player.name} to choose a card.", Reason.NOT_YOURS)
    discard(ruling, c.Discard(by=player.name, card=player.kept[0]))
