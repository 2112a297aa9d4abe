"""The game as far as the table has heard it: during a speech, as it was before the move."""

from agent.games.hearts import notes
from agent.session.history import Past
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View


def view(tx: PublicTransaction, now: View) -> View:
    if not notes.floor_holder(tx):
        return now
    earlier = before_the_move(tx, now)
    return earlier.but(setup=now.setup, away=now.away, drive=now.drive | earlier.drive)


def past(tx: PublicTransaction) -> Past:
    if not notes.floor_holder(tx):
        return tx.past
    made = _moves(tx.past.views[-1][1])
    return tx.past._replace(views=[each for each in tx.past.views if _moves(each[1]) < made])


def before_the_move(tx: PublicTransaction, now: View) -> View:
    return next((then for _, then in reversed(tx.past.views) if _moves(then) < _moves(now)), now)


def _moves(view: View) -> int:
    return sum(len(duel.moves) for duel in (*view.finished, view.duel) if duel)
