"""A card changes hands only by the rules, so narration that goes after one must leave the field as it was."""

from agent.games.hearts import notes
from agent.games.hearts.card_names import summoned_cards
from agent.games.hearts.notes import CardChange, Change
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View


def leave_to_the_rules(tx: PublicTransaction, view: View) -> None:
    """Of the notes taken from this line, keeps the thief's own plays. The theft may yet be withdrawn, or undone."""
    summoned = summoned_cards(tx.narration)

    def stands(change: Change) -> bool:
        if not isinstance(change, CardChange):
            return True
        own = view.cast[change.who].favourite_card, *view.cast[change.who].cards
        return change.on and change.card in (*own, *summoned)

    if notes.FIELD_TOLD.is_in(tx.gist):
        notes.FIELD_TOLD.put(tx.gist, tuple(filter(stands, notes.FIELD_TOLD.of(tx.gist))))
