"""Tells the table what the rules just did: the numbers first, then the story, then what comes next."""

from typing import TypeVar

from agent.games.hearts import coaching, consequences, duel_announcements, notes, npc_speech, tournament_flow, wording
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts import events as e
from rules.hearts.moves import AIMED_MOVES, FINISHING_MOVES, SPECIAL_MOVES, Move, Option
from rules.hearts.state import Duel, Roll, View

Kind = TypeVar("Kind")


def tell(tx: PublicTransaction, view: View, events: list[e.Event], *, narrated: bool = False) -> None:
    """`narrated`: the player has already described the move, so needn't be asked to."""
    if _one(events, e.DuelOpened):
        duel_announcements.open_duel(tx, view)
        return
    if not view.duel and not view.finished:
        return
    duel = view.duel or view.finished[-1]
    made, settled = _one(events, e.MoveMade), _one(events, e.RollSettled)
    if made:
        _move(tx, view, made, narrated)
    if rolled := _one(events, e.DiceRolled):
        tx.say("rolled", sum=wording.dice_sum(rolled.roll))
    if settled:
        _result(tx, settled.roll)
    _changes(tx, view, duel, events)
    _story(tx, view, duel, events, narrated)
    consequences.tell(tx, view, events)
    if announced := _one(events, e.Announced):
        duel_announcements.announce(tx, view, duel, announced)
    if _one(events, e.DuelEnded):
        duel_announcements.close_duel(tx, view, duel)
    elif _one(events, e.GameEnded):
        duel_announcements.move_on(tx, view)
    elif view.duel and not tx.question and not ask_what_is_awaited(tx, view, duel):
        _prompt(tx, view, duel, events, narrated)
        coaching.coach(tx, view, duel, events)


def ask_what_is_awaited(tx: PublicTransaction, view: View, duel: Duel) -> bool:
    if (roll := duel.roll) and roll.faces:
        costs = [cost for cost in roll.shortfalls if cost <= view.drive[roll.by]]
        tx.say_once("coach_drive")
        if len(costs) > 1:
            tx.say("window_two", cost=costs[0], more=costs[1])
        else:
            tx.say("window", cost=costs[0], result=wording.RESULTS[roll.but(spent=costs[0]).tier])
    elif roll and roll.move in FINISHING_MOVES:
        tx.say("floor_then_roll", stat=roll.stat)
    elif roll:
        tx.say("roll_them")
    elif gift := duel.gift:
        occasion = "ask_least_respected" if gift.own else "ask_share" if gift.drive > 1 else "ask_gift"
        tx.say(occasion, name=gift.by, amount=gift.drive, names=listed(gift.among, "and" if gift.drive > 1 else "or"))
    return duel.awaited is not None


def invite(tx: PublicTransaction, view: View, made: e.MoveMade) -> None:
    """Gives a Special or Finishing Move the floor."""
    tx.say("floor", move=made.move)
    _cue_music(tx, view, made)
    tx.say("floor_invitation", name=made.by, invitation=tx.part(f"invitations.{made.move}"))


def _cue_music(tx: PublicTransaction, view: View, made: e.MoveMade) -> None:
    sheet = view.pcs[made.by]
    if made.move in FINISHING_MOVES and sheet.song:
        tx.reply.append(tx.line("song", song=sheet.song).but(sound=sheet.song_file))


def _one(events: list[e.Event], kind: type[Kind]) -> Kind | None:
    return next((event for event in reversed(events) if isinstance(event, kind)), None)


def _move(tx: PublicTransaction, view: View, made: e.MoveMade, narrated: bool) -> None:
    move = wording.spoken(made.move)
    if made.move is Move.TRAP_CARD:
        tx.say("trap_card", name=made.by)
    elif made.move in SPECIAL_MOVES:
        tx.say("special", name=made.by, move=move)
        if made.option is Option.RESET:
            tx.say("fate_resets")
        if made.option is Option.DUEL:
            tx.say("duel_bought", name=made.by, target=made.target)
    elif made.move in FINISHING_MOVES and not narrated:
        invite(tx, view, made)
    elif made.roll and (preposition := AIMED_MOVES.get(made.move)):
        tx.say("declared_at", name=made.by, move=move, preposition=preposition, target=made.target, stat=made.roll.stat)
    elif made.roll:
        tx.say("declared", name=made.by, move=move, stat=made.roll.stat)
        _cue_music(tx, view, made)
    if made.roll and made.move not in FINISHING_MOVES:
        tx.say_once("coach_results")


def _result(tx: PublicTransaction, roll: Roll) -> None:
    if roll.spent:
        tx.say("spent", name=roll.by, amount=roll.spent, total=roll.total)
    tx.say(roll.tier)
    if roll.move is Move.WORST and roll.tier == "full":
        tx.say("fate_flips")


def _changes(tx: PublicTransaction, view: View, duel: Duel, events: list[e.Event]) -> None:
    made, settled = _one(events, e.MoveMade), _one(events, e.RollSettled)
    drive = [event for event in events if isinstance(event, e.DriveChanged)]
    moved = [event for event in drive if not event.paid]
    if len(moved) == 2 and moved[0].change == -moved[1].change:
        parts = [tx.part("parts.takes", who=moved[1].who, amount=moved[1].change, other=moved[0].who)]
    else:
        parts = [
            tx.part(f"parts.{'gains' if m.change > 0 else 'loses'}", who=m.who, amount=abs(m.change)) for m in moved
        ]
    for event in events:
        if isinstance(event, e.ForwardChanged) and not event.used:
            parts.append(
                tx.part(f"parts.forward{'_against' * bool(event.against)}", who=event.who, other=event.against)
            )
        elif isinstance(event, e.ControlTaken) and settled:
            parts.append(tx.part("parts.control", who=event.who))
    if settled and (settled.roll.move, settled.roll.tier) == (Move.TIME_TO_DUEL, "full"):
        parts.append(tx.part("parts.keeps_control", who=settled.roll.by))
    if parts:
        tx.say("changes", changes=_joined(parts, list(view.cast)))
    if departed := _one(events, e.Departed):
        tx.say("departed", name=departed.who)
    if drive and not (made and made.roll and not settled):
        tx.say("tally", drive=wording.tally(view, dict.fromkeys([*duel.between, *(event.who for event in drive)])))


def _joined(parts: list[str], names: list[str]) -> str:
    """
    >>> _joined(["Kai gains 2 Drive", "Kai keeps control"], ["Kai", "Mira"])
    'Kai gains 2 Drive and keeps control'
    """
    subjects = [max((name for name in names if part.startswith(f"{name} ")), key=len) for part in parts]
    said = [
        part.removeprefix(f"{who} ") if who == last else part
        for part, who, last in zip(parts, subjects, ["", *subjects], strict=False)
    ]
    return listed(said) if len(set(subjects)) == 1 else ", and ".join(said)


def _story(tx: PublicTransaction, view: View, duel: Duel, events: list[e.Event], narrated: bool) -> None:
    made, settled, ended = _one(events, e.MoveMade), _one(events, e.RollSettled), _one(events, e.DuelEnded)
    if _one(events, e.TurnPassed) and not ended:
        slips = bool(_one(events, e.ControlTaken))
        npc_speech.npc_plays(tx, view, duel, slips=slips, trapped=tx.recall(notes.TRAP_SPRUNG))
        tx.note(notes.TRAP_SPRUNG, None)
    elif settled and settled.roll.tier != "full":
        # Between players, a partial Time to Duel is the opponent's to narrate (T29).
        if (settled.roll.move, settled.roll.tier) != (Move.TIME_TO_DUEL, "partial") or settled.roll.target in view.npcs:
            npc_speech.narrate_result(tx, view, duel, settled.roll)
    elif settled and settled.roll.move is Move.TIME_TO_DUEL:
        npc_speech.npc_reacts(tx, view, duel, "reel")
        commentator = tournament_flow.with_role(view, "commentator")
        if commentator and not view.npc_duellist and view.setup.talk == "chatty":
            npc_speech.commentate(tx, view, duel, commentator.name, settled.roll.by)
    elif made and made.move in SPECIAL_MOVES and made.by in duel.between:
        npc_speech.npc_reacts(tx, view, duel, "shaken")
    elif made and made.move is Move.TRAP_CARD and view.npc_duellist:
        if narrated:
            npc_speech.npc_reacts(tx, view, duel, "trapped")
        tx.note(notes.TRAP_SPRUNG, None if narrated else True)


def _prompt(tx: PublicTransaction, view: View, duel: Duel, events: list[e.Event], narrated: bool) -> None:
    """Whoever gains control is asked how (T18)."""
    made, settled, taken = _one(events, e.MoveMade), _one(events, e.RollSettled), _one(events, e.ControlTaken)
    if not taken or taken.who not in view.pcs or any(isinstance(event, e.Announced) for event in events):
        return
    if made and made.move is Move.TRAP_CARD:
        if not narrated:
            tx.say("ask_trap", name=taken.who)
    elif settled and settled.roll.move is Move.TIME_TO_DUEL:
        tx.say(
            "ask_defence" if settled.roll.tier == "partial" else "ask_counter", name=taken.who, other=settled.roll.by
        )
    else:
        if not settled:
            tx.rule("control_returns", name=taken.who)
        tx.say("ask_turnaround", name=taken.who)
