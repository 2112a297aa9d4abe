"""A Duel's opening, the naming of its winner, and its close."""

from agent.games.hearts import (
    as_told,
    coaching,
    duel_plan,
    field,
    notes,
    npc_speech,
    owners,
    past_consequences,
    scenes,
    tournament_flow,
    wording,
)
from agent.games.hearts import intents as i
from agent.games.hearts.page_wording import has_buttons
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts import events as e
from rules.hearts.legal import forms
from rules.hearts.moves import FINISHING_MOVES, Move
from rules.hearts.state import Duel, View


def open_duel(tx: PublicTransaction, view: View) -> None:
    duel = view.duel
    assert duel
    tx.note(notes.FIELD, None)
    tx.note(notes.TRAP_SPRUNG, None)
    scenes.close(tx)
    tx.note(notes.TELLING, None)
    tx.note(notes.EPILOGUE, None)
    tx.note(notes.KEPT, None)
    tx.note(notes.PUT_OFF, None)
    tx.note(notes.DUEL_OPENED, tx.position)
    again = any(set(earlier.between) == set(duel.between) for earlier in view.finished)
    rematch = again and set(view.finished[-1].between) == set(duel.between)
    if view.setup.practice or (rematch and (not duel.final or tx.has_happened("secret"))):
        _bill_friendly(tx, view, duel, again=again)
        past_consequences.bring_back(tx, view, duel.between)
    else:
        if not view.finished:
            tournament_flow.open_tournament(tx, view)
        tournament_flow.bill(tx, view, duel)
    boss = view.npc_duellist and view.npc_duellist.role == "organiser"
    npc_speech.npc_says(tx, view, duel, "entrance_again" if again else "entrance_boss" if boss else "entrance")
    _opening_numbers(tx, view, duel)
    _opening_coaching(tx, view, duel)
    for each in () if view.setup.practice else duel.between:
        if tournament_flow.ask_flavour(tx, view, each, ("look",)):
            break


def _bill_friendly(tx: PublicTransaction, view: View, duel: Duel, *, again: bool) -> None:
    """A practice Duel, or a rematch."""
    npc = view.npc_duellist
    first, second = (duel.opponent(npc.name), npc.name) if npc else duel.between
    if view.finished:
        tx.say("rematch_opens" if again else "duel_opens", first=first, second=second)
        return
    occasion = "practice_opens" if npc else "practice_opens_pair"
    venue, deck = map(wording.said_back, (view.setup.world.venue, view.cast[second].deck))
    tx.say(occasion, venue=venue, first=first, second=second, second_deck=deck)


def _opening_numbers(tx: PublicTransaction, view: View, duel: Duel) -> None:
    underdog = duel.opponent(duel.control)
    shaken = any(
        noted.to == underdog and noted.mark in duel_plan.SETBACKS for _, noted in past_consequences.standing(view)
    )
    if shaken or view.setup.talk == "chatty":
        reason = tx.part("control_reason_shaken" if shaken else "control_reason", other=underdog)
        tx.say("opening_control_reason", who=duel.control, reason=reason)
    else:
        tx.say("opening_control", who=duel.control)
    if view.drive[duel.control] == view.drive[underdog]:
        tx.say("drive_each", amount=view.drive[underdog])
    else:
        tx.say("tally", drive=wording.tally(view, duel.between))


def _opening_coaching(tx: PublicTransaction, view: View, duel: Duel) -> None:
    typed = "" if tx.aloud else "_typed"
    if not (tx.has_said("safety_talk") or tx.has_said("safety_talk_typed")):
        tx.say_once(f"coach_safety{typed}")
    paired = tx.has_said("coach_narrate_pair") or tx.has_said("coach_narrate_explained")
    if npc := view.npc_duellist:
        name = duel.opponent(npc.name)
        if paired:
            coached = tx.aloud and tx.say_once("coach_pass", name=name)
        else:
            coached = tx.say_once(f"coach_narrate{typed}", name=name, card=field.ace(view, name))
        if duel.control != name and not coached:
            coached = coaching.trap_card(tx, view, name)
    else:
        name, explained = duel.control, tx.has_said("explanation") or bool(view.finished)
        occasion = "coach_narrate_explained" if explained else "coach_narrate_pair"
        coached = not paired and tx.say_once(occasion, name=name, other=duel.opponent(name))
    if not coached:
        tx.say("lead", name=name)


def announce(tx: PublicTransaction, view: View, duel: Duel, announced: e.Announced) -> None:
    winner = announced.winner
    earlier = as_told.before_the_move(tx, view).duel
    unchanged = announced.why == "move" and earlier and earlier.announced == winner
    tx.rule("announced_again" if unchanged else f"announced_{announced.why}", winner=winner)
    if not view.duel:
        return
    if has_buttons(tx) and announced.why != "move" and not announced.locked:
        tx.say_once("coach_fate")
    if winner in view.npcs:
        npc_speech.npc_says(tx, view, duel, "gloat")
        tx.say("npc_closing_in")
    else:
        if announced.why != "move":
            npc_speech.npc_says(tx, view, duel, "defiant")
        others = view.spectators or not view.npc_duellist
        if announced.locked:
            tx.say("finish_now", winner=winner)
        elif not coaching.has_seen(view, *FINISHING_MOVES) and tx.first_time(f"finish/{len(view.finished)}/{winner}"):
            tx.say("last_responses" if others else "coach_finish", winner=winner)
    loser = view.pcs.get(duel.opponent(winner))
    could_reset = loser and any(form.kind == "special" and form.by == loser.name for form in forms(view))
    if loser and could_reset and loser.special is Move.STOP_AT_NOTHING and announced.why == "move":
        tx.say_once("coach_reset", name=loser.name)
    if not (view.setup.practice or tx.question):
        tournament_flow.ask_flavour(tx, view, winner, ("song",))


def close_duel(tx: PublicTransaction, view: View, duel: Duel) -> None:
    if duel.winner in view.npcs:
        npc_speech.npc_reacts(tx, view, duel, "victorious")
    tx.rule("won" if duel.winner else "drawn", winner=duel.winner)
    if duel.winner in view.pcs:
        npc_speech.npc_reacts(tx, view, duel, "defeated")
        if not set(duel.between) & view.npcs.keys() and view.setup.talk == "chatty":
            tournament_flow.comment(
                tx, view, "comment_result", winner=duel.winner, loser=duel.opponent(str(duel.winner))
            )
    if view.setup.practice or view.phase == "over":  # There may be no other chance.
        npc_speech.bring_back_deed(tx, view, duel)
    last = tournament_flow.finale_is_due(tx, view) and not any(form.kind == "rematch" for form in forms(view))
    for occasion, growth, how in (("may_swap", "swap", "coach_swap"), ("may_change", "special", "coach_change")):
        if names := [who for who, what in view.growth if what == growth and not last]:
            tx.rule(occasion, names=listed(names))
            if not view.setup.practice:
                tx.say_once(how)
    if price := tx.question:
        # It was asked before the win was told; it is answered first, and `move_on` follows.
        tx.reply.sort(key=lambda part: getattr(part, "text", None) == price.text)
    else:
        move_on(tx, view)


def move_on(tx: PublicTransaction, view: View) -> None:
    """What follows a Duel, once its loose ends are tied."""
    choosing = any(owner.kind == "growth" for owner in owners.owners(tx, view)) and has_buttons(tx)
    tx.note(notes.PUT_OFF, choosing or None)
    if view.duel or choosing:
        return
    if view.setup.practice:
        if view.setup.talk == "chatty":
            _recap(tx, view, view.finished[-1])
        _tip(tx, view, view.finished[-1])
    if any(form.kind == "rematch" for form in forms(view)):
        tx.ask(tx.line("offer_rematch" if view.setup.practice else "offer_replay"), i.Rematch())
    elif tournament_flow.finale_is_due(tx, view):
        tournament_flow.finale(tx, view)
    elif view.phase == "between" and not view.setup.practice:
        tournament_flow.interlude(tx, view)
    elif view.phase == "between":
        tx.say("between_duels")


def _recap(tx: PublicTransaction, view: View, duel: Duel) -> None:
    changes = len(duel.controllers) - 1
    swings = {0: "control_held", 1: "control_once", 2: "control_twice"}.get(changes, "control_changed")
    points = [tx.part(f"parts.{swings}", who=duel.control, times=changes)]
    if best := max(duel.rolls, key=lambda roll: roll.total, default=None):
        move = "the finisher" if best.move in FINISHING_MOVES else wording.spoken(best.move)
        points.append(tx.part("parts.best_roll", who=best.by, total=best.total, move=move))
    if duel.winner:
        points.append(tx.part("parts.star_card", card=field.in_play(tx, view, duel.winner)))
    tx.say("recap", points="; ".join(points))


def _tip(tx: PublicTransaction, view: View, duel: Duel) -> None:
    tried = {move for finished in view.finished for _, move in finished.moves}
    special = next(view.pcs[name].special for name in duel.between if name in view.pcs)
    for move in (Move.TIME_TO_DUEL, Move.TRAP_CARD, special, Move.EXODIA):
        if move not in tried and tx.say_once(f"tips.{'special' if move is special else move}", special=special):
            break
