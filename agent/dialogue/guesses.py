"""The questions that we ask when a line's meaning is in doubt, or a part of it is missing."""

from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import GUESS_LAPSE, Interpreter, Response
from agent.session.transaction import Transaction
from rules.game import State


def guess(interpreter: Interpreter[State], intent: Intent, otherwise: Intent | None = None) -> Response[State]:
    """`otherwise` is put next, if the answer is no."""
    tx, details = _asking(interpreter), interpreter.lapsing(GUESS_LAPSE + interpreter.understood.addressed)
    for each in filter(None, (otherwise, intent)):
        tx.reply.clear()
        tx.ask(tx.line("guess", command=each.paraphrase(tx)), each, **details)
        details["behind"] = tx.question
    return Response(tx, intent, guessed=True)


def ask_for(interpreter: Interpreter[State], intent: Intent, slot: str, values: str) -> Response[State]:
    tx, what = _asking(interpreter), values.rstrip("+")
    people = {*interpreter.seats, *interpreter.seats.values()}
    kind = what if what in ("text", "number") else "other"
    kind = "name" if not people.isdisjoint(interpreter.vocabulary.get(what, {}).values()) else kind
    tx.ask(tx.line(f"lacks.{kind}", what=what), intent, slot=slot, values=values, **interpreter.lapsing(GUESS_LAPSE))
    return Response(tx, intent)


def _asking(interpreter: Interpreter[State]) -> Transaction[State]:
    """A line that wasn't said to us is story until we know better."""
    understood = interpreter.understood
    tx = interpreter.transaction(understood.story if understood.addressed else interpreter.heard.text)
    tx.outcome = "asked"
    return tx
