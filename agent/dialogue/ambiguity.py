"""One either/or question, for a command in which a word could equally be two things."""

from typing import Any, NamedTuple

from agent.dialogue.common_intents import Either, SavedIntent
from agent.dialogue.intent import Intent
from agent.dialogue.reading import Reading
from agent.language.disfluencies import unrepeated
from agent.language.matcher import Vocabulary
from agent.language.patterns import slots_in
from agent.language.terms import rival, which_of
from agent.language.values import read_value
from agent.session.transaction import PublicTransaction


class Doubt(NamedTuple):
    values: str  # the list that both are from
    names: tuple[str, ...]
    intents: tuple[Intent, ...]


def in_doubt(reading: Reading, request: str, vocabulary: Vocabulary) -> Doubt | None:
    intent = reading.intent
    slots = sorted((slot.name, slot.values.removesuffix("+")) for slot in slots_in(reading.phrase.pattern))
    for slot, values in slots if not reading.phrase.informs else ():
        said: Any = intent.slots.get(slot, []) if values in vocabulary else []
        several = said if isinstance(said, list) else [said]
        for value in dict.fromkeys(several):
            if other := rival(request, value, values, vocabulary):
                swapped = [other if each == value else each for each in several]
                ways = {value: intent, other: intent.given({slot: swapped if several is said else other})}
                names = tuple(name for name in dict.fromkeys(vocabulary[values].values()) if name in ways)
                return Doubt(values, names, tuple(ways[name] for name in names))
    return None


def ask(tx: PublicTransaction, doubt: Doubt, **details: Any) -> None:
    ways = {
        name: SavedIntent(means=it.means, slots=it.slots) for name, it in zip(doubt.names, doubt.intents, strict=True)
    }
    line = tx.line("either", first=doubt.names[0], second=doubt.names[1])
    tx.ask(line, Either(ways=ways), slot="choice", values=doubt.values, **details)


def chosen(either: Either, values: str, request: str, vocabulary: Vocabulary) -> SavedIntent | None:
    offered = {said: name for said, name in vocabulary.get(values, {}).items() if name in either.ways}
    request = unrepeated(request)
    return either.ways.get(read_value(request, values, {values: offered}) or which_of(request, *either.ways) or "")
