"""Tells the table what the rules just did: the numbers first, then the story, then what comes next."""

from collections import Counter
from itertools import groupby
from typing import TypeVar

from agent.games.hearts import coaching, consequences, duel_announcements, notes, npc_speech, tournament_flow, wording
from agent.games.hearts.page_wording import has_buttons
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from rules.game import listed
from rules.hearts import events as e
from rules.hearts.moves import AIMED_MOVES, FINISHING_MOVES, SPECIAL_MOVES, Move, Option
from rules.hearts.state import Duel, Roll, View

Kind = TypeVar("Kind")


def tell(
    tx: PublicTransaction, view: View, events: list[e.Event], *, narrated: bool = False, invited: bool = False
) -> None:
    """`narrated`: the player has described the move, so needn't be asked to. `invited`: we named it, and did ask."""
    if _one(events, e.DuelOpened):
        duel_announcements.open_duel(tx, view)
    elif view.duel or view.finished:
        _tell_of_duel(tx, view, events, narrated, invited)


def _tell_of_duel(tx: PublicTransaction, view: View, events: list[e.Event], narrated: bool, invited: bool) -> None:
    duel = view.duel or view.finished[-1]
    made, settled = _one(events, e.MoveMade), _one(events, e.RollSettled)
    if made:
        _move(tx, view, made, narrated, invited)
    if rolled := _one(events, e.DiceRolled):
        _dice(tx, view, rolled.roll)
    if settled:
        _result(tx, settled.roll)
    _changes(tx, view, events)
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
        if len(costs) > 1:
            tx.say("window_two", cost=costs[0], more=costs[1])
        else:
            tx.say("window", cost=costs[0], result=wording.RESULTS[roll.but(spent=costs[0]).tier])
    elif roll and any(isinstance(line, Line) and line.key.startswith("floor_invitation/") for line in tx.reply):
        tx.say("floor_then_roll", stat=roll.stat)
    elif roll:
        tx.say("roll_again" if tx.has_said("roll_them") else "roll_them", name=roll.by, stat=roll.stat)
    elif gift := duel.gift:
        occasion = "ask_least_respected" if gift.own else "ask_share" if gift.drive > 1 else "ask_gift"
        tx.say(occasion, name=gift.by, amount=gift.drive, names=listed(gift.among, "and" if gift.drive > 1 else "or"))
    return duel.awaited is not None


def invite(tx: PublicTransaction, view: View, made: e.MoveMade) -> None:
    """Gives a Special or Finishing Move the floor."""
    _name(tx, view, made)
    tx.say("floor_invitation", name=made.by, invitation=tx.part(f"invitations.{made.move}"))


def _name(tx: PublicTransaction, view: View, made: e.MoveMade) -> None:
    """Says which move we took it for, unless we have just asked about it by name. A finisher is named once."""
    move, sheet = wording.spoken(made.move), view.pcs[made.by]
    finishing = made.move in FINISHING_MOVES
    news = not finishing or tx.first_time(f"named/{made.by}/{move}")
    if news and not _was_confirmed(tx, move):
        if made.roll and (preposition := AIMED_MOVES.get(made.move)):
            tx.say("declared_at", move=move, preposition=preposition, target=made.target)
        elif made.move is Move.TRAP_CARD:
            tx.say("trap_card")
        elif made.move is not Move.TIME_TO_DUEL:  # Its roll says all that there is to say.
            tx.say("floor", move=move)
    if finishing and sheet.song and (news or sheet.song_file):
        tx.reply.append(tx.line("song", song=sheet.song).but(sound=sheet.song_file))


def _was_confirmed(tx: PublicTransaction, words: str) -> bool:
    return bool(tx.answering and tx.pending and words.removeprefix("Activated My ") in tx.pending.text)


def _one(events: list[e.Event], kind: type[Kind]) -> Kind | None:
    return next((event for event in reversed(events) if isinstance(event, kind)), None)


def _move(tx: PublicTransaction, view: View, made: e.MoveMade, narrated: bool, invited: bool) -> None:
    if made.move in FINISHING_MOVES and not narrated:
        invite(tx, view, made)
    elif not invited:
        _name(tx, view, made)
    if made.option is Option.RESET:
        tx.say("fate_resets")
    if made.option is Option.DUEL:
        tx.say("duel_bought", name=made.by, target=made.target)


def _dice(tx: PublicTransaction, view: View, roll: Roll) -> None:
    """Real dice are said back, since we may have misheard them. Our own are added up aloud once, and for a penalty."""
    if view.setup.dice == "physical":
        tx.say("rolled", sum=wording.dice_sum(roll))
    elif roll.forward or tx.first_time("dice_sum"):
        tx.say("rolled_for", name=roll.by, stat=roll.stat, sum=wording.dice_sum(roll))
    elif roll.move is Move.TIME_TO_DUEL and not _was_confirmed(tx, f"with {roll.stat}"):
        tx.say("rolled_for", name=roll.by, stat=roll.stat, sum=roll.total - roll.spent)
    else:
        tx.say("rolled_total", name=roll.by, total=roll.total - roll.spent)


def _result(tx: PublicTransaction, roll: Roll) -> None:
    if roll.spent:
        tx.say("spent", total=roll.total)
    tx.say(roll.tier)
    if roll.move is Move.WORST and roll.tier == "full":
        tx.say("fate_flips")


def _changes(tx: PublicTransaction, view: View, events: list[e.Event]) -> None:
    """Only what has changed, and each Drive as it now stands."""
    taken = _one(events, e.ControlTaken) if not _one(events, e.TurnPassed) else None
    net = Counter[str]()
    for event in events:
        if isinstance(event, e.DriveChanged):
            net[event.who] += event.change
    parts: list[str] = []
    for who in sorted(net, key=lambda who: bool(taken and who == taken.who)):
        way = "rises" if net[who] > 0 else "drops" if net[who] < 0 else "stays"
        parts.append(tx.part(f"parts.{way}", who=who, amount=f"{view.drive[who]}{' Drive' * (not parts)}"))
    if taken:
        parts.append(tx.part("parts.control", who=taken.who))
    for event in events:
        if isinstance(event, e.ForwardChanged) and not event.used:
            parts.append(
                tx.part(f"parts.forward{'_against' * bool(event.against)}", who=event.who, other=event.against)
            )
    if parts:
        tx.say("changes", changes=_joined(parts, list(view.cast)))
    if departed := _one(events, e.Departed):
        tx.say("departed", name=departed.who)


def _joined(parts: list[str], names: list[str]) -> str:
    """
    >>> _joined(["Kai rises to 2 Drive", "Kai takes control"], ["Kai", "Mira"])
    'Kai rises to 2 Drive and takes control'
    """
    subjects = [max((name for name in names if part.startswith(f"{name} ")), key=len) for part in parts]
    theirs = groupby(zip(subjects, parts, strict=True), key=lambda each: each[0])
    return "; ".join(f"{who} {listed([part.removeprefix(f'{who} ') for _, part in own])}" for who, own in theirs)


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
        if narrated:
            return
        tx.say("ask_trap", name=taken.who)
    elif settled and settled.roll.move is Move.TIME_TO_DUEL:
        tx.say("ask_defence" if settled.roll.tier == "partial" else "ask_counter", name=taken.who)
    else:
        if _one(events, e.TurnPassed):
            tx.rule("control_returns", name=taken.who)
        tx.say("ask_turnaround", name=taken.who)
    if has_buttons(tx) and tx.setting.phones - {view.seats[taken.who]}:  # Someone else could tap first.
        tx.note(notes.TELLING, taken.who)
