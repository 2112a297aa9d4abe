"""Decides what to do about a line that no phrase plainly accounts for, by what it most likely means.

A wrong action costs more than a question, and a question more than silence at chatter.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from agent.dialogue import guesses
from agent.dialogue.common_intents import Chatter, Declined, OtherRequest
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.reading import EXACT, Reading
from agent.dialogue.weighing import ByManner, Option, options, speakers_forms
from agent.language.hedges import is_retracted
from agent.language.patterns import free_slots
from agent.language.words import contains, texts
from agent.session.memory import REPLACES, REST
from rules.game import State

# The chance at which each thing is done.
_APPLIED = ByManner(0.75, 0.9, 0.7)
_ASKED = ByManner(0.45, 0.8, 0.2)
_REFUSED = ByManner(0.6, 0.97, 0.6)
_ANSWERED = ByManner(0.85, 0.95, 0.2)
_REQUESTED = ByManner(0.95, 0.98, 0.6)
_PLAIN = 0.95  # for what goes against the moment, or against how the line was put
_OUTRANKS, _UNPLACED, _RUNNER_UP, _HEDGED = 0.85, 0.35, 0.15, 0.4
_A_DOUBT = 0.05
_SHORTEST_TERM = 4  # letters
Kind = TypeVar("Kind", bound=Intent)


def understood(interpreter: Interpreter[State], phrased: Response[State] | None) -> Response[State] | None:
    """`phrased` is what the phrases made of the line, which stands unless its meaning is surely something else."""
    answering = interpreter.interviewing and not interpreter.wants_something_else
    if answering or (phrased and _is_settled(phrased)) or not (found := options(interpreter)):
        return phrased
    best, response = found[0], _decided(interpreter, found)
    if not phrased:
        question = interpreter.asked_of_speaker()
        dictating = question and question.values == "text"
        dictating = dictating and not isinstance(interpreter.as_an_answer, Chatter | OtherRequest)
        other = best.chance >= (_ASKED.overheard if question and best.means == question.means else _PLAIN)
        return response if not dictating or (other and response and response.accepted) else None
    assert phrased.reading
    if best.means == "talk" and best.chance >= _PLAIN and not (phrased.accepted or interpreter.understood.addressed):
        return phrased if phrased.reading.close and not phrased.reading.story else None
    if not response or not best.response or not (meant := best.response.intent):
        return phrased
    if phrased.reading.intent.means == meant.means:
        better = _improves(interpreter, meant, response, phrased, phrased.reading)
    else:
        misheard = phrased.refused and phrased.reading.doubt > EXACT and response.accepted
        better = misheard or (best.chance >= _OUTRANKS and _outranks(interpreter, response, phrased, phrased.reading))
    return response if better else phrased


def _improves(
    interpreter: Interpreter[Any], meant: Intent, response: Response[Any], phrased: Response[Any], reading: Reading
) -> bool:
    """They agree on the kind of thing. A phrase may have passed over a value, or taken one that was then corrected."""
    if (reading.tentative and not interpreter.understood.addressed) or response.refused:
        return False
    read, own = reading.intent.slots, {slot: it for slot, it in meant.slots.items() if slot != "by"}
    dictated = free_slots(reading.phrase.pattern)
    if any(slot not in read or (slot not in dictated and value != read[slot]) for slot, value in own.items()):
        return True
    return phrased.refused or (response.accepted and not (phrased.accepted and reading.close))


def _outranks(interpreter: Interpreter[Any], response: Response[Any], phrased: Response[Any], reading: Reading) -> bool:
    answered, asked = (phrased.tx.outcome == each for each in ("answered", "asked"))
    # The reader can't speak against a phrase that it has no examples of.
    if reading.close and phrased.accepted and all(label.means != reading.intent.means for label in interpreter.chances):
        return response.accepted if asked else answered and response.tx.outcome == "answered"
    shaky = answered or asked or (phrased.refused and (phrased.partial or not reading.close))
    return response.accepted or (response.guessed and shaky)


def request(interpreter: Interpreter[Any], kinds: Iterable[type[Kind]]) -> Kind | None:
    """One of these, which are no game's, and so need no trying."""
    said = interpreter.understood.sure
    if said and said.plain and interpreter.reaches_us(said):
        return None
    if (answer := interpreter.as_an_answer) and not isinstance(answer, Chatter | OtherRequest):
        # "Good Night" may be the name of a card.
        return next((answer for kind in kinds if isinstance(answer, kind)), None)
    if not interpreter.chances:
        return None
    label, manner = next(iter(interpreter.chances)), interpreter.manner
    kind = next((kind for kind in kinds if kind.means == label.means), None)
    if not kind or label.game or interpreter.chances[label] < _REQUESTED.at(manner):
        return None
    return kind.model_validate(label.slots) if manner == "addressed" or _is_for_us(interpreter, kind) else None


def is_about_play(interpreter: Interpreter[Any]) -> bool:
    """Whether it surely means something in the game, however like some other request it sounds."""
    return sum(chance for it, chance in interpreter.chances.items() if it.game and it.means != "talk") >= _PLAIN


def is_sure(interpreter: Interpreter[Any]) -> bool:
    """Whether the line would be acted on, or answered, as it stands."""
    found = options(interpreter)
    return bool(found and (response := _decided(interpreter, found)) and response.accepted and found[0].certain)


def _is_settled(phrased: Response[Any]) -> bool:
    if not (reading := phrased.reading) or phrased.undoes is not None or REPLACES.is_in(phrased.tx.gist):
        return True
    if phrased.tx.outcome == "asked" and not phrased.tx.commands and (REST.is_in(phrased.tx.gist) or not reading.plain):
        return False  # The rest of the line may hold what it asks for.
    if reading.plain:
        return not (phrased.partial or (reading.tentative and phrased.guessed))
    whole = not (reading.free_words or reading.story or reading.phrase.informs)
    return phrased.accepted and (reading.close if whole else reading.doubt <= EXACT and bool(reading.story))


def _decided(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best, addressed = found[0], interpreter.understood.addressed
    response = None
    if best.standing == "question":
        response = _answered(interpreter, best, _ANSWERED.at(interpreter.manner))
    elif best.is_legal:
        response = _carried_out(interpreter, found)
    elif addressed or best.standing == "refused":
        response = best.response if best.chance >= _REFUSED.at(interpreter.manner) else None
    if not response and is_retracted(interpreter.understood.request):
        return None
    if not response and addressed and (legal := [it for it in found if it.is_legal and it.chance >= _ASKED.addressed]):
        response = _guess(interpreter, legal)
    unmeant = sum(each.chance for each in found if not _may_be_for_us(each))
    if not response and not addressed and unmeant < _UNPLACED and _is_waited_for(interpreter):
        # We must speak anyway, and the likeliest answer is more use than a reminder.
        response = _answered(interpreter, best, _HEDGED) if best.standing == "question" else None
        response = response or interpreter.what_we_need()
    return response and replace(response, by_meaning=True)


def _may_be_for_us(option: Option[Any]) -> bool:
    intent = option.response and option.response.intent
    return option.standing not in ("talk", "other", "untimely") and not (intent and intent.unaddressed == "never")


def _is_waited_for(interpreter: Interpreter[Any]) -> bool:
    if (question := interpreter.asked_of_speaker()) and not question.patience:
        return question.values != "text"
    own = (kind for form in speakers_forms(interpreter) if form.by for kind in interpreter.game.giving(form))
    return interpreter.manner == "overheard" and any(kind.holds_up_play for kind in own)


def _is_for_us(interpreter: Interpreter[Any], kind: type[Intent]) -> bool:
    """For a line without the address word. A character may well ask what time it is, or for help."""
    latest = next((entry for entry in reversed(interpreter.history.entries) if entry.heard or entry.said), None)
    just_spoke = bool(latest and latest.said and not latest.said[-1].story)
    if kind.unaddressed == "never" or (kind.unaddressed == "in reply" and not just_spoke):
        return False
    if interpreter.manner == "overheard" or kind.unaddressed == "in reply":
        return True
    if interpreter.game.is_watching(interpreter.transaction()):
        return True
    return any(contains(interpreter.line, term) for term in interpreter.game.terms) or (just_spoke and kind.about_us)


def _answered(interpreter: Interpreter[State], best: Option[State], needed: float) -> Response[State] | None:
    response = best.response
    if not response or not response.intent or best.chance < needed:
        return None
    if not interpreter.understood.addressed and (
        response.refused or not _is_for_us(interpreter, type(response.intent))
    ):
        return None
    if best.means == "rule" and best.chance < _HEDGED:
        return interpreter.respond(response.intent.given({"polarity": "nearest"}))
    return response


def _carried_out(interpreter: Interpreter[State], found: list[Option[State]]) -> Response[State] | None:
    best = found[0]
    manner = "overheard" if best.answers and interpreter.manner == "acting" else interpreter.manner
    assert best.response
    intent, tx = best.response.intent, best.response.tx
    if is_retracted(interpreter.understood.request) and not isinstance(intent, Declined):
        return None
    if best.standing == "legal" and manner != "addressed":  # It may only have been put to the table.
        return _guess(interpreter, [best]) if best.chance >= _OUTRANKS and manner == "overheard" else None
    # A question may be a polite request, or may be about the rules.
    wary = interpreter.understood.unmeant or any(each.means == "rule" and each.chance >= _A_DOUBT for each in found)
    meant = best.certain and type(intent) not in interpreter.understood.denied
    meant &= not (intent and intent.is_weighty(interpreter.transaction().view))
    sure = meant and best.chance >= (_PLAIN if wary else _APPLIED.at(manner))
    if sure and (manner != "acting" or (intent and _is_close_variant(interpreter, intent))):
        return best.response
    if best.chance < _ASKED.at(manner):
        return None
    if tx.outcome == "asked" and not tx.commands and tx.question and (manner != "acting" or not tx.question.slot):
        return best.response  # It will ask anyway.
    return _guess(interpreter, [best, *(each for each in found[1:] if each.is_legal and each.chance >= _RUNNER_UP)])


def _is_close_variant(interpreter: Interpreter[Any], intent: Intent) -> bool:
    """Amid the acting, only what uses the move's own name is taken unconfirmed."""
    terms = tuple(word[:-1] for word in intent.means.split("_") if len(word) >= _SHORTEST_TERM)
    return any(word.startswith(terms) for word in texts(interpreter.line))


def _guess(interpreter: Interpreter[State], likeliest: list[Option[State]]) -> Response[State] | None:
    first, *others = (each.response.intent for each in likeliest if each.response)
    if not first or isinstance(first, Declined) or (likeliest[0].answers and first == interpreter.asked):
        return interpreter.what_we_need()
    second = next((each for each in others if each and not isinstance(each, Declined)), None)
    return guesses.guess(interpreter, first, second if interpreter.understood.addressed else None)
