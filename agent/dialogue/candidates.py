"""The intents that a line could have meant just now, as commands for a model to choose among and fill in."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pydantic import JsonValue, ValidationError

from agent.dialogue.common_intents import Help, Rule
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.weighing import speakers_forms
from agent.language.grammar import Choice, Pattern
from agent.language.grammar import Slot as PhraseSlot
from agent.llm.guessing import Command, Guess, Slot
from prompts import load

# A name in a request is far likelier to be its object, and the rest only soak up what a phrase has misheard.
_NOT_FILLED = frozenset({"by", "someone", "ignored", "misheard"})


class _Way(NamedTuple):
    """Slots that one phrase fills together. A handler expects no other mixture."""

    fixed: Mapping[str, JsonValue]
    said: tuple[PhraseSlot, ...]


def candidates(interpreter: Interpreter[Any]) -> list[Command]:
    """The commands that are legal for the speaker, as far as the table can tell, and then the questions."""
    game, found = interpreter.game, []
    forms, glosses = {form.kind for form in speakers_forms(interpreter)}, game.wordings("say") | game.wordings("gloss")
    for kind, ways in _ways(interpreter).items():
        if kind.means not in glosses or kind is Help:  # The help has just been given.
            continue
        slots, confirmable = _slots(ways, interpreter), f"paraphrase.{kind.means}" in game.script
        # The rules list no form for some commands, such as adding a fact.
        tried = (_does_something(interpreter, each) for each in _samples(kind, ways, slots))
        if kind.informs or (confirmable and (not forms.isdisjoint(kind.forms) or any(tried))):
            found.append(Command(kind.means, glosses[kind.means][0], slots))
    if rules := tuple(key.removeprefix("answer.") for key in game.script if key.startswith("answer.")):
        found.append(Command(Rule.means, load("guessing")["rule"], {"name": Slot(rules)}))
    return found


def whole(interpreter: Interpreter[Any]) -> Iterator[Intent]:
    """The likely commands that would do something now with no slot said."""
    likely = interpreter.game.wordings("gloss")
    for kind, ways in _ways(interpreter).items():
        way = next((way for way in ways if not way.said and kind.means in likely), None)
        if way and _does_something(interpreter, intent := kind.model_validate(way.fixed)):
            yield intent


def guessed(interpreter: Interpreter[Any], guess: Guess) -> Intent | None:
    """With as many of the guess's slots as one phrase could have filled."""
    if guess.name == Rule.means:
        return Rule.model_validate(guess.slots) if guess.slots else None
    kind = interpreter.game.kinds(interpreter.history.state)[guess.name]
    fitting = [
        {**way.fixed, **{slot.name: guess.slots[slot.name] for slot in way.said}}
        for way in _ways(interpreter)[kind]
        if all(slot.name in guess.slots for slot in way.said)
        and all(guess.slots.get(name) == _written(value) for name, value in way.fixed.items())
    ]
    try:
        return kind.model_validate(max(fitting, key=len)) if fitting else None
    except ValidationError:
        return None


def _does_something(interpreter: Interpreter[Any], intent: Intent) -> bool:
    trial = tx, refusal = interpreter.trial(intent)
    asks = tx.question and tx.question is not interpreter.question
    return trial.seems_legal and bool(refusal or tx.commands or asks)


def _samples(kind: type[Intent], ways: list[_Way], slots: Mapping[str, Slot]) -> Iterator[Intent]:
    """With the fewest slots and with the most, filled with any values."""
    ways = sorted((way for way in ways if all(each.name in slots for each in way.said)), key=lambda way: len(way.said))
    for way in ways[:1] + ways[1:][-1:]:
        with suppress(ValidationError):
            yield kind.model_validate({**way.fixed, **{each.name: _any_value(slots[each.name]) for each in way.said}})


def _any_value(slot: Slot) -> JsonValue:
    value: JsonValue = 1 if slot.values == "number" else "Something new" if slot.values == "text" else slot.values[-1]
    return [value] if slot.several else value


def _slots(ways: list[_Way], interpreter: Interpreter[Any]) -> dict[str, Slot]:
    slots: dict[str, Slot] = {}
    for name, values in ((slot.name, slot.values) for way in ways for slot in way.said):
        source = values.rstrip("+")
        listed = tuple(dict.fromkeys(interpreter.vocabulary.get(source, {}).values()))
        if listed or source in ("number", "text"):
            slots.setdefault(name, Slot(listed or source, several=source != values))
    fixed: dict[str, dict[str, None]] = {}
    for name, value in (each for way in ways for each in way.fixed.items()):
        fixed.setdefault(name, {})[_written(value)] = None
    return slots | {name: Slot(tuple(values)) for name, values in fixed.items() if name not in slots}


def _written(value: JsonValue) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def _ways(interpreter: Interpreter[Any]) -> dict[type[Intent], list[_Way]]:
    state, found = interpreter.history.state, dict[type[Intent], list[_Way]]()
    handled = set(interpreter.game.kinds(state).values())
    for phrase in (each for each in interpreter.game.phrases(state) if each.intent in handled):
        sets = (slots for slots in _slot_sets(phrase.pattern) if _NOT_FILLED.isdisjoint(slot.name for slot in slots))
        found.setdefault(phrase.intent, []).extend(_Way(phrase.slots, slots) for slots in sets)
    return found


@cache
def _slot_sets(pattern: Pattern) -> tuple[tuple[PhraseSlot, ...], ...]:
    """The slots on each way through a pattern."""
    ways: list[tuple[PhraseSlot, ...]] = [()]
    for part in pattern:
        if isinstance(part, PhraseSlot):
            ways = [(*way, part) for way in ways]
        elif isinstance(part, Choice):
            ways = [way + more for way in ways for option in part.options for more in _slot_sets(option)]
        ways = list(dict.fromkeys(ways))
    return tuple(ways)
