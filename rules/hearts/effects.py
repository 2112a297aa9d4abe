"""Carries out the results that the table of moves lists."""

from rules.hearts import events as e
from rules.hearts import moves as m
from rules.hearts.moves import Twist, Who
from rules.hearts.ruling import Ruling
from rules.hearts.sheet import PlannedDuel
from rules.hearts.state import Consequence, Gift


def carry_out(ruling: Ruling, effect: m.Effect, mover: str, target: str | None) -> None:
    def name(who: Who) -> str:
        if who is Who.MOVER:
            return mover
        if who is Who.UNDERDOG:
            return ruling.duel.opponent(ruling.duel.control)
        assert target
        return target if who is Who.TARGET else ruling.duel.opponent(target)

    match effect:
        case m.Gains():
            ruling.change_drive(name(effect.who), effect.drive)
        case m.Takes():
            ruling.change_drive(name(effect.who), -ruling.change_drive(name(effect.off), -effect.drive))
        case m.Controls():
            ruling.emit(e.ControlTaken(who=name(effect.who)))
        case m.Wins():
            ruling.set_fate(fated=name(effect.who))
            locked = ruling.view.setup.house_rules.wins_are_final
            ruling.emit(e.Announced(winner=name(effect.who), why="move", locked=locked))
        case m.Stumbles() if name(effect.who) in ruling.view.pcs:
            against = name(effect.against) if effect.against else None
            ruling.emit(e.ForwardChanged(who=name(effect.who), against=against, used=False))
        case m.Shares():
            ruling.emit(e.GiftChanged(gift=Gift(by=mover, drive=effect.drive, among=ruling.duel.between)))
        case m.MayChange() if name(effect.who) in ruling.view.pcs:
            ruling.emit(e.GrowthOffered(who=name(effect.who), what=effect.what))
        case m.Story():
            ruling.note(effect.mark, name(effect.by), name(effect.to))
        case Twist():
            _twist(ruling, effect, mover, target)


def _twist(ruling: Ruling, twist: Twist, mover: str, target: str | None) -> None:
    fate = ruling.state.fate
    match twist:
        case Twist.DEPARTS:
            ruling.emit(e.Departed(who=mover))
        case Twist.FLIPS_FATE:
            _turn_fate(ruling, ruling.duel.opponent(fate.fated))
        case Twist.RESETS_FATE:
            _turn_fate(ruling, fate.original)
        case Twist.DRAWS:
            ruling.end_duel(None)
        case Twist.PAYS_LEAST_RESPECTED:
            _pay_least_respected(ruling, mover)
        case Twist.BUYS_DUEL:
            assert target
            queued = sum(duel.bought for duel in fate.plan)
            bought = PlannedDuel(between=(mover, target), winner=mover, control=mover, bought=True)
            ruling.set_fate(plan=(*fate.plan[:queued], bought, *fate.plan[queued:]))
        case Twist.STEALS_FAVOURITE:
            assert target
            ruling.note("card", mover, target, ruling.view.cast[target].favourite_card)
        case Twist.RESCUES:
            loss = _mend(ruling, "friend", mover, target)
            ruling.note("rescue", mover, mover, (loss and loss.what) or target or "")
        case Twist.RECOVERS:
            loss = _mend(ruling, "card", mover, None)
            ruling.note("recovery", mover, loss.to if loss else mover, loss.what if loss else "")


def _turn_fate(ruling: Ruling, winner: str) -> None:
    """Names nobody until the winner has been announced once (TR13)."""
    ruling.set_fate(fated=winner)
    if ruling.duel.announced:
        ruling.emit(e.Announced(winner=winner, why="move"))


def _pay_least_respected(ruling: Ruling, mover: str) -> None:
    others = tuple(sheet.name for sheet in ruling.view.present if sheet.name != mover)
    if others and ruling.view.drive[mover]:
        ruling.emit(e.GiftChanged(gift=Gift(by=mover, drive=1, among=others, own=True)))


def _mend(ruling: Ruling, mark: m.Mark, mover: str, what: str | None) -> Consequence | None:
    """Reverses the latest such loss, the mover's own before anyone else's (TR27)."""
    losses = [
        (loss.to == mover, number, loss)
        for number, loss in enumerate(ruling.view.consequences)
        if loss.mark == mark and not loss.mended and loss.by != mover and what in (None, loss.what)
    ]
    if not losses:
        return None
    _, number, loss = max(losses)
    ruling.emit(e.ConsequenceNoted(number=number, consequence=loss.but(mended=True)))
    return loss
