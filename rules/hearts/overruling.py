"""The table outranks the program: corrections, and players who come and go."""

from rules.game import Refused, listed
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.duel import reconsider
from rules.hearts.reasons import Reason
from rules.hearts.ruling import Ruling
from rules.hearts.sheet import PlannedDuel
from rules.hearts.tournament import check_setup, replan

MOST_PLAYERS = 4  # TR32
MOST_DRIVE_SET = 99


def overrule(ruling: Ruling, command: c.Amend | c.Seat | c.SetDrive | c.SetControl) -> None:
    view = ruling.view
    if view.phase == "setup":
        raise Refused("We're still setting up.", Reason.SETTING_UP)
    match command:
        case c.Amend(setup=setup):
            check_setup(setup)
            kept = {sheet.name for sheet in setup.characters} >= view.pcs.keys()
            if not kept or not {npc.name for npc in setup.npcs} >= view.npcs.keys():
                raise Refused("Nobody can be renamed or removed once the game has begun.", Reason.BEGUN)
            ruling.emit(e.SetUp(setup=setup))
        case c.Seat():
            _seat(ruling, command.player, command.present, command.plan)
        case c.SetDrive(who=who, amount=amount):
            if who not in view.cast or amount not in range(MOST_DRIVE_SET + 1):
                raise Refused(
                    f"Name a character, and an amount of Drive from 0 to {MOST_DRIVE_SET}.", Reason.BAD_AMOUNT
                )
            ruling.change_drive(who, amount - view.drive[who])
            reconsider(ruling)
        case c.SetControl(who=who):
            if not view.duel:
                raise Refused("No Duel is on.", Reason.NO_DUEL)
            if who not in view.duel.between:
                raise Refused(f"Control goes to {listed(view.duel.between, 'or')}.", Reason.BAD_TARGET)
            if view.duel.roll:
                raise Refused("Settle the open roll first, or undo it.", Reason.WAITING)
            if who != view.duel.control:
                ruling.emit(e.ControlTaken(who=who))
    seated = len({sheet.player for sheet in ruling.view.present})
    if seated > max(MOST_PLAYERS, len({sheet.player for sheet in view.present})):
        raise Refused(f"The game has room for {MOST_PLAYERS} players.", Reason.BAD_SEATING)


def _seat(ruling: Ruling, player: str, present: bool, instead: tuple[PlannedDuel, ...] | None) -> None:
    view, duel = ruling.view, ruling.view.duel
    theirs = view.played_by(player)
    if not theirs or present != (theirs[0] in view.away):
        raise Refused(f"{player} is {'already' if theirs and present else 'not'} at the table.", Reason.BAD_SEATING)
    others = tuple(name for name in view.away if name not in theirs)
    if present:
        ruling.emit(e.Seated(away=others))
        return
    if len(others) + len(theirs) == len(view.pcs):
        raise Refused('That would leave nobody. Say "Facilitator, quit", and the game will keep.', Reason.BAD_SEATING)
    duelling = duel and set(theirs) & set(duel.between)
    if duel and not duelling and duel.awaited:
        raise Refused("Settle the open roll first, or undo it.", Reason.WAITING)
    ruling.emit(e.Seated(away=(*others, *theirs)))
    if view.phase != "over":
        plan = ruling.state.fate.plan if instead is None else instead
        replan(ruling, tuple(planned for planned in plan if not set(planned.between) & set(theirs)))
    if duelling:
        ruling.end_duel(None)
