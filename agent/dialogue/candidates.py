"""The legal commands that an unmatched request might have meant, for a model to choose among."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pydantic import JsonValue

from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.language.grammar import Choice, Pattern, Slot
from agent.language.matcher import Vocabulary
from agent.language.sounds import numbers
from agent.language.words import texts

_NOT_FILLED = ("by", "someone")  # A name in a request is far likelier to be its object.


class Candidate(NamedTuple):
    paraphrase: str
    gloss: str
    intent: Intent


def candidates(interpreter: Interpreter[Any], request: str) -> list[Candidate]:
    """Each is something that a phrase could have produced, from values that the request names."""
    game, named = interpreter.game, _named(request, interpreter.vocabulary)

    @cache
    def does_something(intent: Intent) -> bool:
        trial = tx, refusal = interpreter.trial(intent)
        return trial.seems_legal and bool(
            refusal or tx.commands or (tx.question and tx.question is not interpreter.question)
        )

    glosses = game.wordings("gloss")
    fullest: dict[str, tuple[int, Intent]] = {}
    for phrase in (each for each in game.phrases(interpreter.history.state) if each.intent.means in glosses):
        for slots in _slot_sets(phrase.pattern):
            fillable = all(slot.values.rstrip("+") in named and slot.name not in _NOT_FILLED for slot in slots)
            if fillable and len(slots) > fullest.get(phrase.intent.means, (-1,))[0]:
                intent = phrase.intent.model_validate({**phrase.slots, **dict(_filled(slots, named))})
                if does_something(intent):
                    fullest[intent.means] = len(slots), intent
    tx = interpreter.transaction()
    return [Candidate(intent.paraphrase(tx), glosses[means][0], intent) for means, (_, intent) in fullest.items()]


def _named(request: str, vocabulary: Vocabulary) -> dict[str, list[JsonValue]]:
    said = f" {' '.join(texts(request))} "
    named: dict[str, list[JsonValue]] = {}
    for values, ways in vocabulary.items():
        places = sorted((said.find(f" {' '.join(texts(way))} "), value) for way, value in ways.items())
        if there := [value for place, value in places if place >= 0 and value != "me"]:
            named[values] = list(dict.fromkeys(there))
    if counts := numbers(request):
        named["number"] = list(counts)
    return named


def _filled(slots: tuple[Slot, ...], named: dict[str, list[JsonValue]]) -> Iterator[tuple[str, JsonValue]]:
    """Two slots from one list take its values in the order that they were said."""
    used: list[str] = []
    for slot in slots:
        values = named[slot.values.rstrip("+")]
        rest = values[used.count(slot.values) :] or values
        alone = sum(each.values == slot.values for each in slots) == 1
        yield slot.name, (rest if alone else rest[:1]) if slot.values.endswith("+") else rest[0]
        used.append(slot.values)


@cache
def _slot_sets(pattern: Pattern) -> tuple[tuple[Slot, ...], ...]:
    """The slots on each way through a pattern."""
    ways: list[tuple[Slot, ...]] = [()]
    for part in pattern:
        if isinstance(part, Slot):
            ways = [(*way, part) for way in ways]
        elif isinstance(part, Choice):
            ways = [way + more for way in ways for option in part.options for more in _slot_sets(option)]
        ways = list(dict.fromkeys(ways))
    return tuple(ways)
