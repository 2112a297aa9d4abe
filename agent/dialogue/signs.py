"""A number that was said with a minus is refused, and never taken without it."""

from agent.dialogue.reading import Intent
from agent.session.transaction import FinalRefusal

_SIGNED = ("step", "ignored")  # our own, and one that changes nothing
_WHAT = {
    "amount": "Drive",
    "other_amount": "Drive",
    "first": "A die",
    "second": "A die",
    "total": "A die",
    "bid": "A bid",
    "count": "A number of cards",
    "strength": "A Resolution's points",
    "minutes": "The minutes",
}


def refuse_negatives(intent: Intent) -> None:
    for slot, said in intent.slots.items():
        values = said if isinstance(said, list) else [said]
        if slot not in _SIGNED and any(isinstance(value, int) and value < 0 for value in values):
            raise FinalRefusal(f"{_WHAT.get(slot, 'That number')} can't be negative.")
