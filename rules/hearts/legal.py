"""Who may do what now. It reads the public view only, so neither help nor a refusal can give the plan away."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from rules.game import Form, Refused, listed
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.moves import (
    AIMED_MOVES,
    AIMED_OPTIONS,
    FINISHING_MOVES,
    SIDELINE_MOVES,
    SPECIAL_COST,
    SPECIAL_MOVES,
    TRAP_COST,
    Option,
    Stat,
)
from rules.hearts.reasons import Reason
from rules.hearts.state import Duel, State, View

Slots = Mapping[str, Sequence[JsonValue]]

FACES = range(1, 7)
PERSONAL = (*MOVE_OF_KIND, "special", "finish", "dice", "spend", "give", "pass_turn", "swap", "change_move")
ANYONES = ("call_duel", "end_duel", "next_duel", "rematch")
_GROWTH, _BETWEEN_DUELS, _AWAITED = ("swap", "change_move"), ("next_duel", "rematch"), ("dice", "spend", "give")
_SIDELINE = tuple(kind for kind, move in MOVE_OF_KIND.items() if move in SIDELINE_MOVES)
_DUELLING = (*(kind for kind in MOVE_OF_KIND if kind not in _SIDELINE), "finish", "pass_turn")


def legal(state: State) -> list[Form]:
    return forms(state.view)


def forms(view: View) -> list[Form]:
    found = []
    for kind, names in _worth_checking(view):
        for by in names:
            try:
                found.append(Form(kind, by, _slots(view, kind, by)))
            except Refused:
                continue
    return found


def _worth_checking(view: View) -> list[tuple[str, Sequence[str | None]]]:
    """Each kind that someone might give, and who. Wording a refusal is slow, and most would be refused."""
    if view.phase == "setup":
        return []
    duel, present = view.duel, [sheet.name for sheet in view.present]
    who: dict[str, Sequence[str | None]] = dict.fromkeys(_GROWTH if view.growth else (), present)
    if not duel:
        who |= dict.fromkeys(_BETWEEN_DUELS, (None,))
    elif awaited := duel.awaited:
        who |= dict.fromkeys(_AWAITED, tuple(name for name in present if name == awaited.by))
    else:
        who |= dict.fromkeys(_DUELLING, tuple(name for name in present if name in duel.between))
        who |= dict.fromkeys(_SIDELINE, tuple(name for name in present if name not in duel.between))
        who |= {"special": present, "call_duel": (None,), "end_duel": (None,)}
    return [(kind, who[kind]) for kind in PERSONAL + ANYONES if kind in who]


def check(view: View, kind: str, by: str | None) -> Slots:
    """The ranges of a command's slots, or Refused if `by` can't give it at all."""
    if view.phase == "setup":
        raise Refused("We're still setting up.", Reason.SETTING_UP)
    if kind in PERSONAL and by in view.npcs:
        raise Refused(f"{by} is played by me, and makes no moves.", Reason.NPC)
    if kind in PERSONAL and by not in view.pcs:
        raise Refused(f"{by} isn't in this game.", Reason.UNKNOWN)
    if by in view.away:
        raise Refused(f'{by} has left the table. To come back, say "{view.pcs[by].player} joins".', Reason.AWAY)
    return _slots(view, kind, by)


def _slots(view: View, kind: str, by: str | None) -> Slots:
    if kind in _GROWTH:
        return _growth(view, kind, str(by))
    if kind in _BETWEEN_DUELS:
        return _another_duel(view, kind)
    duel = view.duel
    if view.phase == "over":
        raise Refused("The game is over.", Reason.GAME_OVER)
    if not duel:
        raise Refused('No moves between Duels. Say "next duel".', Reason.NO_DUEL)
    if kind in _AWAITED:
        return _awaited(view, duel, kind, str(by))
    if waiting := _waiting_for(duel):
        raise Refused(f"One thing at a time: {waiting}", Reason.WAITING)
    if duel.locked and kind != "finish":
        raise Refused(f"The result is final. Only {duel.announced}'s Finishing Move is left.", Reason.LOCKED)
    if by is None:
        return _ending(view, duel, kind)
    if kind == "special":
        return _special(view, duel, by)
    if kind in _SIDELINE:
        return _sideline(view, duel, kind, by)
    return _duelling(view, duel, kind, by)


def special_options(view: View, by: str) -> list[Option]:
    """What this character's Special Move could buy now."""
    assert view.duel
    watching = by not in view.duel.between
    opponents = [name for name in view.duel.between if name != by]
    closed = {Option.WIN: watching, Option.STEAL: not any(map(view.holds_favourite, opponents))}
    return [option for option in SPECIAL_MOVES[view.pcs[by].special] if not closed.get(option)]


def special_targets(view: View, by: str, option: Option) -> list[str]:
    """Whom this option needs named; empty if nobody."""
    assert view.duel
    if option is Option.DUEL:
        own = view.pcs[by].player
        return [*(sheet.name for sheet in view.present if sheet.player != own), *view.npcs]  # TR31
    if option not in AIMED_OPTIONS or by in view.duel.between:
        return []
    return [name for name in view.duel.between if option is not Option.STEAL or view.holds_favourite(name)]


def _waiting_for(duel: Duel) -> str | None:
    if duel.roll and not duel.roll.faces:
        return f"I need {duel.roll.by}'s two dice first."
    if duel.roll:
        return f'{duel.roll.by} first spends Drive, or says "no Drive".'
    if duel.gift:
        return f"{duel.gift.by} first gives {duel.gift.drive} Drive to {listed(duel.gift.among, 'or')}."
    return None


def _awaited(view: View, duel: Duel, kind: str, by: str) -> Slots:
    roll, gift = duel.roll, duel.gift
    if kind == "dice" and roll and not roll.faces and roll.by == by:
        return {"first": FACES, "second": FACES}
    if kind == "spend" and roll and roll.faces and roll.by == by:
        return {"amount": range(view.drive[by] + 1)}
    if kind == "give" and gift and gift.by == by:
        return {"target": gift.among, "amount": range(1, gift.drive + 1)}
    unasked = {
        "dice": "No roll is open. Name a move first.",
        "spend": "Drive is spent just after a roll, when it can improve the result. No roll is open.",
        "give": "Drive can't be given away, except through So That's Your Plan.",
    }
    misread = ' If the dice were misread, say "undo".' * bool(kind == "dice" and (roll.faces if roll else duel.rolls))
    raise Refused((_waiting_for(duel) or unasked[kind]) + misread, Reason.WAITING if duel.awaited else Reason.UNASKED)


def _duelling(view: View, duel: Duel, kind: str, by: str) -> Slots:
    if by not in duel.between:
        raise Refused(f"{by} is watching this Duel, and has the Sideline Moves instead.", Reason.WATCHING)
    if kind == "time_to_duel":
        if duel.control != by:
            way_back = "A Trap Card takes it back" if view.drive[by] >= TRAP_COST else "Play the underdog for now"
            raise Refused(f"Time to Duel needs control, and {duel.control} has it. {way_back}.", Reason.NO_CONTROL)
        return {"stat": list(Stat)}
    if kind == "trap_card":
        if duel.control == by:
            raise Refused(
                f"{by} already has control, so save the Trap Card. Time to Duel is open to you.", Reason.IN_CONTROL
            )
        _afford(view, by, TRAP_COST, "A Trap Card")
    if kind == "finish" and duel.announced != by:
        if duel.announced:
            raise Refused(f"{duel.announced} is the one set to win, so the finish is theirs.", Reason.NOT_WINNER)
        raise Refused(
            'A Finishing Move waits until I name the winner. Play on, or say "call the duel".', Reason.UNCALLED
        )
    if kind == "pass_turn" and not view.npc_duellist:
        raise Refused("You pass the turn between yourselves: just keep talking.", Reason.NO_NPC)
    return {}


def _sideline(view: View, duel: Duel, kind: str, by: str) -> Slots:
    move = MOVE_OF_KIND[kind]
    if by in duel.between:
        raise Refused(f"That move is for spectators, and {by} is duelling.", Reason.DUELLING)
    _still_here(duel, by)
    if view.setup.house_rules.sideline_moves_once and (by, move) in duel.moves:
        raise Refused(f"By your house rule, {by} gets that move once a Duel. Try another.", Reason.USED)
    return {"target": duel.between} if move in AIMED_MOVES else {}


def _special(view: View, duel: Duel, by: str) -> Slots:
    if by not in duel.between and not view.setup.house_rules.sideline_specials:
        raise Refused(f"Special Moves are for duellists. {by} has the Sideline Moves instead.", Reason.WATCHING)
    _still_here(duel, by)
    _afford(view, by, SPECIAL_COST, "A Special Move")
    return {"option": special_options(view, by)}


def _ending(view: View, duel: Duel, kind: str) -> Slots:
    if kind == "call_duel" and duel.announced:
        raise Refused(f"It's called already: {duel.announced} is set to win.", Reason.CALLED)
    if kind == "end_duel" and duel.announced not in view.npcs:
        if duel.announced:
            raise Refused(f'{duel.announced} ends this Duel, by saying "finishing move".', Reason.NOT_WINNER)
        raise Refused('No winner has been named yet. Say "call the duel" first.', Reason.UNCALLED)
    return {}


def _growth(view: View, kind: str, by: str) -> Slots:
    earned = [what for who, what in view.growth if who == by]
    if kind == "swap":
        if "swap" not in earned:
            raise Refused(f"{by} has no stat swap to make. Those come from Take a Chance.", Reason.NO_GROWTH)
        return {"stat": list(Stat), "other_stat": list(Stat)}
    moves = [*(SPECIAL_MOVES if "special" in earned else ()), *(FINISHING_MOVES if "finisher" in earned else ())]
    if not moves:
        raise Refused(
            f'{by} has no change of move to make. To overrule that, say "set {by}\'s special move to" one.',
            Reason.NO_GROWTH,
        )
    return {"move": moves}


def _another_duel(view: View, kind: str) -> Slots:
    if view.duel:
        raise Refused(
            f"This Duel isn't over yet. {_waiting_for(view.duel) or _way_to_end(view, view.duel)}", Reason.IN_DUEL
        )
    if kind == "next_duel":
        if view.phase == "over":
            raise Refused("That was the last Duel.", Reason.GAME_OVER)
        return {}
    last = view.finished[-1]
    if view.phase == "between":
        raise Refused('There is another Duel to come first. Say "next duel".', Reason.NO_REMATCH)
    if last.winner and not view.setup.practice:
        raise Refused("The tournament has its winner. Only a drawn final is replayed.", Reason.NO_REMATCH)
    if gone := [name for name in last.between if name in view.away]:
        raise Refused(f"{gone[0]} has left the table.", Reason.AWAY)
    return {"winner": last.between, "control": last.between}


def _way_to_end(view: View, duel: Duel) -> str:
    if not duel.announced:
        return 'To hurry it, say "call the duel".'
    if duel.announced in view.npcs:
        return f'To let {duel.announced} win it, say "end the duel".'
    return f'{duel.announced} ends it, by saying "finishing move".'


def _still_here(duel: Duel, by: str) -> None:
    if by in duel.departed:
        raise Refused(f"{by} was called away, and is back for the next Duel.", Reason.DEPARTED)


def _afford(view: View, by: str, cost: int, what: str) -> None:
    if view.drive[by] < cost:
        raise Refused(f"{what} costs {cost} Drive, and {by} has {view.drive[by] or 'none'}.", Reason.LOW_DRIVE)
