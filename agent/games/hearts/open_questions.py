"""A question that was put to one player outlasts whatever another does on a page meanwhile."""

from agent.games.hearts import intents as i
from agent.games.hearts import notes, owners
from agent.games.hearts.intents import Play
from agent.storage.entries import Question
from rules.hearts.state import View


def keep(tx: Play, was: View) -> None:
    """After a command. One from the sheet gives way to the rules' own questions, and comes back after them."""
    view, question = tx.state.view, tx.pending
    if not (question and (player := _player(tx, view))):
        return
    about = i.Describe.asked(tx) or i.AgreePrice.asked(tx)
    still_open = about and about.consequence == owners.open_consequence(tx, view) and not notes.floor_holder(tx)
    if still_open and not (tx.question or tx.closes_question) and view.seats.get(question.to or "") != player:
        tx.question = question
    elif (was.phase, len(was.finished)) == (view.phase, len(view.finished)):  # Otherwise its moment has passed.
        _keep_flavour(tx, view, player)


def keep_through_talk(tx: Play, was: View) -> None:
    """In a Duel, ordinary talk wears one from the sheet out, since its owner's next line is probably a play."""
    asked, player = tx.pending, _player(tx, was)
    if asked and player and not tx.commands and (not was.duel or tx.question or tx.notes.keys() & {notes.FLOOR.name}):
        if not (asks := tx.question) and asked.means != i.Flavour.means:
            return
        _keep_flavour(tx, was, player)
        tx.outcome = tx.outcome or ("asked" if asks else "talk")


def _player(tx: Play, view: View) -> str | None:
    return view.seats.get(tx.heard.speaker or "") if tx.heard and tx.heard.page else None


def _keep_flavour(tx: Play, view: View, player: str) -> None:
    waiting: list[Question | None] = [tx.pending, tx.pending and tx.pending.behind]
    question = next((each for each in waiting if each and each.means == i.Flavour.means), None)
    let_go = tx.closes_question and question is tx.pending
    if not question or let_go or question.to in (*view.played_by(player), *view.away):
        return
    if tx.question and tx.question.means != i.Flavour.means:
        tx.question = tx.question.but(behind=question)
    elif not tx.question and (question is tx.pending or not tx.aside):
        tx.question = question
