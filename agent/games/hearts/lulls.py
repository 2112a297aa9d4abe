"""Keeps everyone in the game: an invitation to a quiet spectator, a question, or commentary."""

from agent.games.hearts import field, notes, npc_speech, past_consequences, tournament_flow
from agent.session.transaction import PublicTransaction
from rules.hearts.state import Duel, View

LULL = {"quiet": None, "normal": 4.0, "chatty": 2.0}  # long silences


def invite_spectator(tx: PublicTransaction, view: View, duel: Duel) -> bool:
    """Once a Duel each, for anyone who has neither spoken nor moved."""
    if tx.recall(notes.TELLING):  # Their moves are waiting for it.
        return False
    since = tx.recall(notes.DUEL_OPENED)
    active = {moment.speaker for moment in tx.story(field.A_DUEL) if moment.position >= since}
    active |= {by for by, _ in duel.moves}
    duelling = {view.pcs[name].player for name in duel.between if name in view.pcs}
    for name in sorted(view.spectators, key=lambda name: view.pcs[name].player in duelling):
        sheet = view.pcs[name]
        if not active & {name, sheet.player} and tx.first_time(f"invited/{len(view.finished)}/{name}"):
            friend, rival = (
                next((each for each in duel.between if each in ties), "") for ties in (sheet.friends, sheet.rivals)
            )
            values = {"name": name, "friend": friend, "rival": rival, "leader": duel.control}
            tx.say(
                "invite_friend" if friend and friend != duel.control else "invite_rival" if rival else "invite",
                **values,
            )
            tx.say_once("coach_sidelines")
            return True
    return False


def fill_lull(tx: PublicTransaction, view: View) -> None:
    duel = view.duel
    if not duel:
        tx.say("lull_between")
    elif duel.announced in view.pcs:
        tx.say("coach_finish", winner=duel.announced)
    elif not invite_spectator(tx, view, duel):
        leader = duel.control if duel.control in view.pcs else duel.opponent(duel.control)
        commentator = tournament_flow.with_role(view, "commentator")
        if not past_consequences.bring_back(tx, view, duel.between) and commentator and tx.wording.random() < 0.5:
            npc_speech.commentate(tx, view, duel, commentator.name, leader)
        else:
            other = duel.opponent(leader)
            tx.say(
                "lull_question",
                name=leader,
                other=other,
                card=field.in_play(tx, view, other),
                ace=field.ace(view, leader),
            )
