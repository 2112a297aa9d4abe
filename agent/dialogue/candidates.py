"""The legal commands that an unmatched request might have meant, for a model to choose among."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from pydantic import JsonValue

from agent.dialogue.reading import Intent
from agent.games.api import Game
from agent.language.grammar import Choice, Pattern, Slot
from agent.language.matcher import Vocabulary
from agent.language.sounds import numbers
from agent.language.words import texts
from agent.session.transaction import PrivateRefusal, Transaction, Unclear
from rules.game import Refused

_NOT_FILLED = ("by", "someone")  # A name in a request is far likelier to be its object.


class Candidate(NamedTuple):
    paraphrase: str
    gloss: str
    intent: Intent


def candidates(game: Game[Any], transaction: Callable[[], Transaction[Any]], request: str) -> list[Candidate]:
    """Each is something that a phrase could have produced, from values that the request names."""
    named = _named(request, game.vocabulary(transaction()))
    phrases = [each for each in game.phrases(transaction().state) if each.gloss]
    fullest: dict[str, Intent] = {}
    sizes: dict[str, int] = {}
    for phrase in phrases:
        for slots in _slot_sets(phrase.pattern):
            if all(slot.values.rstrip("+") in named and slot.name not in _NOT_FILLED for slot in slots):
                intent = Intent(means=phrase.means, slots={**phrase.slots, **dict(_filled(slots, named))})
                key = phrase.means
                if (key not in fullest or len(slots) > sizes[key]) and _is_legal(game, transaction, intent):
                    fullest[key], sizes[key] = intent, len(slots)
    glosses = {phrase.means: phrase.gloss for phrase in phrases}
    return [
        Candidate(game.paraphrase(transaction(), intent), glosses[means], intent) for means, intent in fullest.items()
    ]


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


def _is_legal(game: Game[Any], transaction: Callable[[], Transaction[Any]], intent: Intent) -> bool:
    tx = transaction()
    try:
        game.perform(tx, intent)
    except (Unclear, PrivateRefusal):
        return True
    except Refused:
        return False
    return bool(tx.commands or tx.question)
