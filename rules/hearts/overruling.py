"""The table outranks the program: corrections, and players who come and go."""

from rules.game import Refused, listed
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.duel import reconsider
from rules.hearts.reasons import Reason
from rules.hearts.ruling import Ruling
from rules.hearts.sheet import PlannedDuel
from rules.hearts.state import View
from rules.hearts.tournament import check_setup, replan

MOST_PLAYERS = 4  # TR32
MOST_DRIVE_SET = 99


def overrule(ruling: Ruling, command: c.Amend | c.Seat | c.SetDrive | c.SetControl) -> None:
    view = ruling.view
    if view.phase == "setup":
        raise Refused("We're still setting up.", Reason.SETTING_UP)
    match command:
        case c.Amend():
            _amend(ruling, command)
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


def has_a_past(view: View, name: str) -> bool:
    """Whether anything public but their own sheet names them."""
    named = {*view.away, *(who for forward in view.forwards for who in forward)}
    named.update(who for sheet in view.setup.characters for who in (*sheet.friends, *sheet.rivals))
    named.update(who for noted in view.consequences for who in (noted.by, noted.to, noted.what))
    for duel in filter(None, (*view.finished, view.duel)):
        named.update(duel.between, (by for by, _ in duel.moves), duel.gift.among if duel.gift else ())
    return name in named or bool(view.drive[name])


def _amend(ruling: Ruling, command: c.Amend) -> None:
    view, setup = ruling.view, command.setup
    check_setup(setup)
    names = dict([command.renamed] if command.renamed else [])
    unknown = all(old in view.pcs and new not in view.cast and not has_a_past(view, old) for old, new in names.items())
    kept = {sheet.name for sheet in setup.characters} >= {names.get(name, name) for name in view.pcs}
    if not (unknown and kept and {npc.name for npc in setup.npcs} >= view.npcs.keys()):
        raise Refused("Nobody can be renamed or removed once the game has begun.", Reason.BEGUN)
    ruling.emit(e.SetUp(setup=setup))
    if names:  # Whether or not the plan has them, since that is secret.
        ruling.set_fate(plan=tuple(_with_names(duel, names) for duel in ruling.state.fate.plan))


def _with_names(duel: PlannedDuel, names: dict[str, str]) -> PlannedDuel:
    first, second, winner, control = (names.get(name, name) for name in (*duel.between, duel.winner, duel.control))
    return duel.but(between=(first, second), winner=winner, control=control)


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
