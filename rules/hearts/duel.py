"""A Duel: moves, rolls, the window for Drive, and when the winner is named."""

from rules.game import Refused, listed
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.effects import carry_out
from rules.hearts.legal import FACES, special_options, special_targets
from rules.hearts.moves import (
    AIMED_MOVES,
    AIMED_OPTIONS,
    FINISHING_MOVES,
    ROLLED_MOVES,
    SPECIAL_COST,
    SPECIAL_MOVES,
    TRAP_COST,
    Move,
    Option,
)
from rules.hearts.reasons import Reason
from rules.hearts.ruling import Ruling
from rules.hearts.state import Duel, Roll

NPC_EXCHANGES = 2  # TR16, TR18
# Time to Duel rolls before the announcement: once both have held control, and at the latest (TR15).
PACE = {"short": (2, 3), "normal": (3, 5), "long": (5, 8)}


def declare(ruling: Ruling, command: c.Declaration) -> None:
    by, duel = command.by, ruling.duel
    move = ruling.view.pcs[by].finisher if isinstance(command, c.Finish) else c.MOVE_OF_KIND[command.kind]
    stat = command.stat if isinstance(command, c.TimeToDuel) else ROLLED_MOVES[move].stat
    assert stat
    target = duel.opponent(by) if by in duel.between else None
    if move in AIMED_MOVES:
        target = dict(command)["target"]
        if target not in duel.between:
            raise Refused(f"{target} isn't duelling. Choose {listed(duel.between, 'or')}.", Reason.BAD_TARGET)
    ruling.emit(e.MoveMade(by=by, move=move, target=target, roll=Roll(by=by, move=move, stat=stat, target=target)))


def spring_trap(ruling: Ruling, by: str) -> None:
    ruling.emit(e.MoveMade(by=by, move=Move.TRAP_CARD, target=ruling.duel.opponent(by)))
    ruling.change_drive(by, -TRAP_COST, paid=True)
    ruling.emit(e.ControlTaken(who=by))
    _after_move(ruling)


def use_special(ruling: Ruling, command: c.Special) -> None:
    by, option, target, duel = command.by, command.option, command.target, ruling.duel
    move = ruling.view.pcs[by].special
    if option not in SPECIAL_MOVES[move]:
        raise Refused(f"{by}'s Special Move is {move}, which can't do that.", Reason.BAD_CHOICE)
    if option not in special_options(ruling.view, by):
        if option is Option.WIN:
            raise Refused(f"{by} can't win a Duel from the sideline.", Reason.WATCHING)
        raise Refused("There's no favourite card to steal: it has been lost already.", Reason.BAD_CHOICE)
    if targets := special_targets(ruling.view, by, option):
        if target not in targets:
            raise Refused(f"Choose {listed(targets, 'or')}.", Reason.BAD_TARGET)
    elif option in AIMED_OPTIONS:
        target = duel.opponent(by)
    ruling.emit(e.MoveMade(by=by, move=move, option=option, target=target))
    ruling.change_drive(by, -SPECIAL_COST, paid=True)
    carry_out(ruling, SPECIAL_MOVES[move][option], by, target)
    _after_move(ruling)


def opposed(duel: Duel, move: Move, target: str | None) -> str | None:
    """Whom a roll works against (TR10)."""
    return duel.opponent(target) if target and move is Move.EARTH_TO_JOEY else target


def take_dice(ruling: Ruling, command: c.ReportDice) -> None:
    view, roll = ruling.view, ruling.duel.roll
    assert roll
    if command.first not in FACES or command.second not in FACES:
        raise Refused("Each die shows 1 to 6. What do the two dice say?", Reason.BAD_DICE)
    if view.setup.dice == "virtual" and not command.virtual:
        raise Refused("This game uses my dice, so I do the rolling.", Reason.BAD_DICE)
    against = opposed(ruling.duel, roll.move, roll.target)
    roll = roll.but(
        faces=(command.first, command.second),
        modifier=view.pcs[roll.by].stats.of(roll.stat),
        forward=view.forward(roll.by, against),
    )
    ruling.emit(e.DiceRolled(roll=roll, virtual=command.virtual))
    for who, whom in view.forwards:
        if who == roll.by and whom in (None, against):
            ruling.emit(e.ForwardChanged(who=who, against=whom, used=True))
    _settle_unless_improvable(ruling, roll)


def spend(ruling: Ruling, by: str, amount: int) -> None:
    roll, drive = ruling.duel.roll, ruling.view.drive[by]
    assert roll
    if not 0 <= amount <= drive:
        raise Refused(f'{by} has {drive} Drive. Spend up to that, or say "no Drive".', Reason.BAD_AMOUNT)
    ruling.change_drive(by, -amount, paid=True)
    _settle(ruling, roll.but(spent=amount))


def give(ruling: Ruling, command: c.GiveDrive) -> None:
    gift = ruling.duel.gift
    assert gift
    if command.target not in gift.among:
        raise Refused(f"That Drive goes to {listed(gift.among, 'or')}.", Reason.BAD_TARGET)
    if not 1 <= command.amount <= gift.drive:
        raise Refused(f"{gift.by} has {gift.drive} Drive to hand out.", Reason.BAD_AMOUNT)
    if gift.own:
        ruling.change_drive(gift.by, -command.amount)
    ruling.change_drive(command.target, command.amount)
    left = gift.drive - command.amount
    ruling.emit(e.GiftChanged(gift=gift.but(drive=left) if left else None))
    _after_move(ruling)


def pass_turn(ruling: Ruling, by: str) -> None:
    ruling.emit(e.TurnPassed(by=by))
    duel, npc = ruling.duel, ruling.duel.opponent(by)
    if duel.announced == npc and duel.exchanges_since_move >= NPC_EXCHANGES:
        ruling.end_duel(npc)
    elif duel.control == npc and duel.exchanges_since_control >= NPC_EXCHANGES:
        ruling.emit(e.ControlTaken(who=by))
        _after_move(ruling)


def reconsider(ruling: Ruling) -> None:
    """After Drive was set by hand: a window may have closed, or the last Drive gone."""
    duel = ruling.view.duel
    if duel and duel.gift and duel.gift.own and not ruling.view.drive[duel.gift.by]:
        ruling.emit(e.GiftChanged(gift=None))
    if duel and duel.roll and duel.roll.faces:
        _settle_unless_improvable(ruling, duel.roll)
    elif duel and not duel.roll:
        _after_move(ruling)


def _settle_unless_improvable(ruling: Ruling, roll: Roll) -> None:
    if not any(cost <= ruling.view.drive[roll.by] for cost in roll.shortfalls):  # TR8
        _settle(ruling, roll)


def _settle(ruling: Ruling, roll: Roll) -> None:
    ruling.emit(e.RollSettled(roll=roll))
    for effect in ROLLED_MOVES[roll.move].effects(roll.tier):
        carry_out(ruling, effect, roll.by, roll.target)
    if roll.move in FINISHING_MOVES:
        ruling.end_duel(roll.by)
    _after_move(ruling)


def _after_move(ruling: Ruling) -> None:
    view, duel, fated = ruling.view, ruling.view.duel, ruling.state.fate.fated
    if not duel or duel.gift:
        return
    if duel.locked and fated in view.npcs:
        ruling.end_duel(fated)
    if duel.announced:
        return
    big_plays = sum(roll.move is Move.TIME_TO_DUEL for roll in duel.rolls)
    soonest, latest = PACE[view.setup.house_rules.duel_length]
    if not any(view.drive[name] for name in duel.between):  # TR7
        ruling.emit(e.Announced(winner=fated, why="no_drive"))
    elif big_plays >= (soonest if len(duel.controllers) > 1 else latest):
        ruling.emit(e.Announced(winner=fated, why="time"))
