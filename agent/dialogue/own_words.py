"""Decides what to do about a line that no phrase plainly accounts for, by what it most likely means.

A wrong action costs more than a question, and a question more than silence at chatter.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from agent.dialogue.common_intents import Declined
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.reading import EXACT
from agent.dialogue.weighing import SILENT, Option, options
from agent.language.words import texts
from agent.session.memory import REPLACES
from rules.game import State

# The chance at which each thing is done: overheard, amid the acting, and said to us.
_APPLIED = (0.8, 0.97, 0.75)
_ASKED = (0.45, 0.85, 0.2)
_ANSWERED = (0.85, 0.97, 0.3)
_REQUESTED = (0.95, 0.98, 0.6)
_PLAIN = 0.95  # for what goes against the moment, or against a phrase
_OUTRANKS, _UNPLACED, _RUNNER_UP, _HEDGED = 0.85, 0.35, 0.15, 0.55
_SHORTEST_TERM = 4  # letters
Kind = TypeVar("Kind", bound=Intent)


def understood(interpreter: Interpreter[State], phrased: Response[State] | None) -> Response[State] | None:
    """`phrased` is what the phrases made of the line, which stands unless its meaning is surely something else."""
    if interpreter.interviewing or (phrased and _is_settled(phrased)) or not (found := options(interpreter)):
        return phrased
    best, response = found[0], _decided(interpreter, found)
    if not phrased:
        open_question = interpreter.asked_of_speaker()
        dictating = open_question and open_question.values == "text"
        return response if not dictating or (best.chance >= _PLAIN and response and response.accepted) else None
    reading, same = phrased.reading, bool(phrased.intent and phrased.intent.means == best.means)
    assert reading
    if best.means == "talk" and best.chance >= _PLAIN and not (phrased.accepted or interpreter.understood.addressed):
        return phrased if reading.close and not reading.story else None
    if (
        not response
        or best.chance < _OUTRANKS
        or (same and (reading.tentative or (phrased.accepted and reading.close)))
    ):
        return phrased
    # The reader can't speak for a phrase that it has no examples of.
    unknown = reading.close and not any(label.means == reading.intent.means for label in interpreter.chances)
    if phrased.accepted and unknown and phrased.tx.outcome == "applied":
        return phrased
    return response if response.accepted or (response.guessed and phrased.refused) else phrased


def request(interpreter: Interpreter[Any], kinds: Iterable[type[Kind]]) -> Kind | None:
    """One of these, which are no game's, and so need no trying."""
    said = interpreter.understood.sure
    if (said and said.plain and interpreter.reaches_us(said)) or not interpreter.chances:
        return None
    label = next(iter(interpreter.chances))
    chance = sum(each for other, each in interpreter.chances.items() if other.means == label.means)
    kind = next((kind for kind in kinds if kind.means == label.means), None)
    if not kind or chance < _REQUESTED[_column(interpreter)]:
        return None
    unasked = not interpreter.understood.addressed and not interpreter.just_spoke
    return None if unasked and interpreter.amid_acting else kind.model_validate(label.slots)


def is_sure(interpreter: Interpreter[Any]) -> bool:
    """Whether the line would be acted on, or answered, as it stands."""
    found = options(interpreter)
    return bool(found and (response := _decided(interpreter, found)) and response.accepted and found[0].certain)


def _is_settled(phrased: Response[Any]) -> bool:
    if not (reading := phrased.reading) or phrased.undoes is not None or REPLACES.is_in(phrased.tx.gist):
        return True
    if reading.plain:
        return not reading.tentative or not phrased.guessed
    whole = not (reading.free_words or reading.story or reading.phrase.informs)
    return phrased.accepted and (reading.close if whole else reading.doubt <= EXACT and bool(reading.story))


def _column(interpreter: Interpreter[Any]) -> int:
    return 2 if interpreter.understood.addressed else int(interpreter.amid_acting)


def _decided(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, addressed = found[0], interpreter.understood.addressed
    if best.kind == "question":
        response = _answered(interpreter, best)
    elif best.is_legal:
        response = _carried_out(interpreter, found)
    elif best.chance >= _APPLIED[_column(interpreter)] and best.certain:
        response = best.response if addressed or best.kind == "refused" else None
    else:
        response = None
    legal = [each for each in found if each.is_legal and each.chance >= _ASKED[2]]
    if not response and addressed and legal:
        response = _guess(interpreter, legal)
    if not response and not addressed and interpreter.is_waited_for and _is_unplaced(found):
        response = interpreter.what_we_need()
    return response and replace(response, by_meaning=True)


def _is_unplaced(found: list[Option[Any]]) -> bool:
    return sum(each.chance for each in found if each.means in SILENT or each.kind == "untimely") < _UNPLACED


def _answered(interpreter: Interpreter[State], best: Option[State]) -> Response[State] | None:
    response, column = best.response, _column(interpreter)
    if not response or not response.intent or best.chance < _ANSWERED[column]:
        return None
    if column < 2 and (response.refused or not response.intent.volunteered):
        return None
    # A character may well ask what time it is, or for help.
    if column == 1 and not (interpreter.just_spoke and response.intent.about_us) and not interpreter.has_a_term:
        return None
    if best.means == "rule" and best.chance < _HEDGED:
        return interpreter.respond(response.intent.given({"polarity": "nearest"}))
    return response


def _carried_out(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, column = found[0], 0 if found[0].answers and _column(interpreter) == 1 else _column(interpreter)
    assert best.response
    intent, tx = best.response.intent, best.response.tx
    if best.kind != "awaited" and column < 2:  # It may only have been put to the table.
        return _guess(interpreter, [best]) if best.chance >= _PLAIN and column == 0 else None
    sure = best.certain and best.chance >= (_PLAIN if interpreter.understood.unmeant else _APPLIED[column])
    if sure and (column != 1 or (intent and _is_close_variant(interpreter, intent))):
        return best.response
    if best.chance < _ASKED[column]:
        return None
    if tx.outcome == "asked" and not tx.commands and tx.question and (column != 1 or not tx.question.slot):
        return best.response  # It will ask anyway.
    return _guess(
        interpreter, [each for each in found if each is best or (each.is_legal and each.chance >= _RUNNER_UP)]
    )


def _is_close_variant(interpreter: Interpreter[Any], intent: Intent) -> bool:
    """Amid the acting, only what uses the move's own name, and leaves nothing out, is taken unconfirmed."""
    terms = tuple(word[:-1] for word in intent.means.split("_") if len(word) >= _SHORTEST_TERM)
    whole = not intent.needs or getattr(intent, intent.needs) is not None
    return whole and any(word.startswith(terms) for word in texts(interpreter.line))


def _guess(interpreter: Interpreter[State], likeliest: list[Option[State]]) -> Response[State] | None:
    """The second is put only if the first is turned down."""
    first, *others = (each.response.intent for each in likeliest if each.response)
    if not first or isinstance(first, Declined) or (likeliest[0].answers and first == interpreter.asked):
        return interpreter.what_we_need()
    second = next((each for each in others if each and not isinstance(each, Declined)), None)
    return interpreter.guess(first, otherwise=second if interpreter.understood.addressed else None)
