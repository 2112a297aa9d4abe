"""Weighs what the phrases made of a line against what it most likely means."""

from collections.abc import Iterable
from typing import Any, TypeVar

from agent.dialogue.common_intents import Chatter, OtherRequest
from agent.dialogue.decisions import PLAIN, decided, is_for_us, names
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.line_parts import by_its_parts
from agent.dialogue.reading import EXACT, Reading
from agent.dialogue.weighing import ByManner, Option, options
from agent.games.shared.story.intents import Retell, StoryQuery, StoryRequest
from agent.language.patterns import free_slots
from agent.session.memory import REPLACES, REST
from agent.storage.entries import Question
from rules.game import State

# Chances.
_REQUESTED = ByManner(0.95, 0.98, 0.6)
_OUTRANKS, _RULED_OUT = 0.85, 0.05
_ABOUT_THE_STORY = {Retell.means, *(kind.means for kind in (*StoryQuery.kinds(), *StoryRequest.kinds()))}
Kind = TypeVar("Kind", bound=Intent)


def understood(interpreter: Interpreter[State], phrased: Response[State] | None) -> Response[State] | None:
    """`phrased` is what the phrases made of the line, which stands unless its meaning is surely something else."""
    answering = interpreter.interviewing and not interpreter.wants_something_else
    if (
        answering
        or (phrased and _is_settled(phrased) and not _has_a_twin(interpreter, phrased))
        or not (found := options(interpreter))
    ):
        return phrased
    best, response = found[0], decided(interpreter, found)
    question = interpreter.asked_of_speaker()
    dictating = question and question.values == "text"
    if not phrased and question and dictating and not isinstance(interpreter.as_an_answer, Chatter | OtherRequest):
        return response if response and _is_more_than_dictation(interpreter, question, response, best.chance) else None
    if not (phrased and phrased.accepted and phrased.tx.commands) and (
        parts := by_its_parts(interpreter, found, response)
    ):
        return parts
    if not phrased:
        return response
    assert phrased.reading
    if best.means == "talk" and best.chance >= PLAIN and not (phrased.accepted or interpreter.understood.addressed):
        return phrased if phrased.reading.close and not phrased.reading.story else None
    if not response or not best.response or not (meant := best.response.intent):
        return phrased
    if phrased.reading.intent.means == meant.means:
        better = _improves(interpreter, meant, response, phrased, phrased.reading)
    else:
        misheard = phrased.refused and phrased.reading.doubt > EXACT and response.accepted
        misheard |= response.accepted and _only_sounds_like_a_question(phrased.reading, found)
        better = misheard or (best.chance >= _OUTRANKS and _outranks(interpreter, response, phrased, phrased.reading))
    return response if better else phrased


def _only_sounds_like_a_question(reading: Reading, found: list[Option[Any]]) -> bool:
    """ "What's the gossip so far?" is like "what is Fear?". The reader needn't be sure which other question it is."""
    chance = sum(each.chance for each in found if each.means == reading.intent.means)
    return reading.phrase.informs and not reading.close and chance < _RULED_OUT and found[0].standing == "question"


def _is_more_than_dictation(
    interpreter: Interpreter[Any], question: Question, response: Response[Any], chance: float
) -> bool:
    """Our question waits for words. The whole line is those, unless it has a lead-in or means something else."""
    if not (response.accepted and response.intent) or response.intent.means != question.means:
        return response.accepted and chance >= PLAIN
    before = interpreter.line.partition(str(response.intent.slots.get(question.slot)))[0].strip()
    return not before[-1:].isalnum() or names(before, question.means)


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
    fuller = phrased.accepted and (reading.close or (bool(phrased.tx.commands) and not response.tx.commands))
    return phrased.refused or (response.accepted and not fuller)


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
    needed = _REQUESTED.addressed if names(interpreter.line, label.means) else _REQUESTED.at(manner)
    if not kind or label.game or interpreter.chances[label] < needed:
        return None
    return kind.model_validate(label.slots) if manner == "addressed" or is_for_us(interpreter, kind) else None


def is_about_play(interpreter: Interpreter[Any]) -> bool:
    """Whether it surely means something in the game, however like some other request it sounds."""
    meant = {it: chance for it, chance in interpreter.chances.items() if it.means != "talk"}
    return sum(chance for it, chance in meant.items() if it.game or it.means in _ABOUT_THE_STORY) >= PLAIN


def is_sure(interpreter: Interpreter[Any]) -> bool:
    """Whether the line would be acted on, or answered, as it stands."""
    found = options(interpreter)
    return bool(found and (response := decided(interpreter, found)) and response.accepted and found[0].certain)


def _has_a_twin(interpreter: Interpreter[Any], phrased: Response[Any]) -> bool:
    """Whether it surely gives the same command another way: "two fours" sounds like a two and a four."""
    if not (phrased.reading and phrased.accepted and interpreter.chances) or REPLACES.is_in(phrased.tx.gist):
        return False
    (label, chance), read = next(iter(interpreter.chances.items())), phrased.reading.intent
    kind = interpreter.game.kinds(interpreter.history.state).get(label.means)
    return bool(kind and chance >= PLAIN and kind is not type(read) and kind.forms == read.forms)


def _is_settled(phrased: Response[Any]) -> bool:
    if not (reading := phrased.reading) or phrased.undoes is not None or REPLACES.is_in(phrased.tx.gist):
        return True
    if phrased.tx.outcome == "asked" and not phrased.tx.commands and (REST.is_in(phrased.tx.gist) or not reading.plain):
        return False  # The rest of the line may hold what it asks for.
    if reading.plain:
        return not (phrased.partial or (reading.tentative and phrased.guessed))
    whole = not (reading.free_words or reading.story or reading.phrase.informs)
    return phrased.accepted and (reading.close if whole else reading.doubt <= EXACT and bool(reading.story))
