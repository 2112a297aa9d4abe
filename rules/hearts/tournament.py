"""Around the Duels: who may meet whom, opening the next one, and what a finisher lets you change."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.game import Refused, listed
from rules.hearts import commands as c
from rules.hearts import events as e
from rules.hearts.moves import SPECIAL_MOVES, Growth
from rules.hearts.reasons import Reason
from rules.hearts.ruling import Ruling
from rules.hearts.sheet import PlannedDuel, Setup

OPENING_DRIVE = 1


def begin(ruling: Ruling, command: c.Begin) -> None:
    if ruling.view.phase != "setup":
        raise Refused("The game has already begun.", Reason.BEGUN)
    if not command.plan:
        raise Refused("A game needs at least one Duel.", Reason.BAD_PLAN)
    check_setup(command.setup)
    for duel in command.plan:
        check_duel(command.setup, duel)
    ruling.emit(e.SetUp(setup=command.setup))
    ruling.set_fate(plan=command.plan)
    open_duel(ruling)


def check_setup(setup: Setup) -> None:
    check_names([character.name for character in (*setup.characters, *setup.npcs)])
    players = {sheet.name: sheet.player for sheet in setup.characters}
    for sheet in setup.characters:
        check_ties(sheet.name, sheet.friends, sheet.rivals, players)


def check_ties(name: str, friends: Sequence[str], rivals: Sequence[str], players: Mapping[str, str]) -> None:
    """`players` gives each player character's player (T7, T8)."""
    if name in (*friends, *rivals):
        raise Refused(f"{name} can't be their own friend or rival.", Reason.BAD_TIE)
    for rival in rivals:
        if rival in friends:
            raise Refused(f"{rival} can't be both {name}'s friend and rival.", Reason.BAD_TIE)
        if players.get(rival) == players[name]:
            raise Refused(
                f"{name} and {rival} have the same player, so they can be friends but not rivals.", Reason.BAD_TIE
            )


def check_link(name: str, ties: Sequence[str], players: Mapping[str, str]) -> None:
    """One friend or rival is another player's character, unless there is no other player (TR30, TR33)."""
    others = [other for other, player in players.items() if player != players[name]]
    if others and not set(others) & set(ties):
        raise Refused(
            f"{name} needs a friend or rival who is another player's character: {listed(others, 'or')}.", Reason.BAD_TIE
        )


def check_names(names: list[str]) -> None:
    counts = Counter(name.casefold() for name in names)
    if twice := [name for name in names if counts[name.casefold()] > 1]:
        raise Refused(f"Two characters are called {twice[0]}.", Reason.SAME_NAME)


def check_duel(setup: Setup, duel: PlannedDuel) -> None:
    players = {sheet.name: sheet.player for sheet in setup.characters}
    first, second = duel.between
    for name in duel.between:
        if name not in players and name not in [npc.name for npc in setup.npcs]:
            raise Refused(f"{name} isn't a character in this game.", Reason.UNKNOWN)
    if first not in players and second not in players:
        raise Refused("A Duel needs at least one player character.", Reason.NPC)
    if players.get(first) == players.get(second):
        raise Refused(f"{first} and {second} have the same player, so they can't duel.", Reason.BAD_PLAN)
    if duel.winner not in duel.between or duel.control not in duel.between:
        raise Refused(
            f"The winner, and whoever starts in control, must be {listed(duel.between, 'or')}.", Reason.BAD_PLAN
        )


def replan(ruling: Ruling, plan: tuple[PlannedDuel, ...]) -> None:
    """Replaces the Duels that have not begun (TR29)."""
    if ruling.view.phase not in ("duel", "between"):
        raise Refused("There is no tournament under way to plan.", Reason.BAD_PLAN)
    for duel in plan:
        check_duel(ruling.view.setup, duel)
        if gone := [name for name in duel.between if name in ruling.view.away]:
            raise Refused(f"{gone[0]} has left the table.", Reason.AWAY)
    ruling.set_fate(plan=plan)
    if not plan and not ruling.view.duel:
        ruling.emit(e.GameEnded())


def open_duel(ruling: Ruling) -> None:
    duel, *rest = ruling.state.fate.plan
    ruling.set_fate(plan=tuple(rest), original=duel.winner, fated=duel.winner)
    ruling.emit(e.DuelOpened(between=duel.between, control=duel.control, final=not rest, bought=duel.bought))
    watching = ruling.view.spectators if ruling.view.setup.house_rules.spectators_gain_drive else []
    for name in (*duel.between, *watching):
        ruling.change_drive(name, OPENING_DRIVE)


def rematch(ruling: Ruling, command: c.Rematch) -> None:
    duel = PlannedDuel(between=ruling.view.finished[-1].between, winner=command.winner, control=command.control)
    check_duel(ruling.view.setup, duel)
    ruling.set_fate(plan=(duel,))
    open_duel(ruling)


def swap_stats(ruling: Ruling, command: c.SwapStats) -> None:
    if command.stat == command.other_stat:
        raise Refused("Name two different stats.", Reason.BAD_CHOICE)
    sheet = ruling.view.pcs[command.by]
    stats = sheet.stats.swapped(command.stat, command.other_stat)
    ruling.emit(e.SheetChanged(sheet=sheet.but(stats=stats), growth="swap"))
    ruling.note("swap", command.by, command.by, f"{command.stat} and {command.other_stat}")


def change_move(ruling: Ruling, command: c.ChangeMove, allowed: list[str]) -> None:
    if command.move not in allowed:
        raise Refused(f"{command.by} may change to {listed(allowed, 'or')}.", Reason.BAD_CHOICE)
    growth: Growth = "special" if command.move in SPECIAL_MOVES else "finisher"
    ruling.emit(e.SheetChanged(sheet=ruling.view.pcs[command.by].but(**{growth: command.move}), growth=growth))
    ruling.note("change", command.by, command.by, command.move)


def describe(ruling: Ruling, command: c.Describe | c.Waive) -> None:
    if command.consequence not in range(len(ruling.view.consequences)):
        raise Refused("Nothing like that has happened.", Reason.UNKNOWN)
    noted = ruling.view.consequences[command.consequence]
    consequence = noted.but(what=command.what) if isinstance(command, c.Describe) else noted.but(what="", mended=True)
    ruling.emit(e.ConsequenceNoted(number=command.consequence, consequence=consequence))
