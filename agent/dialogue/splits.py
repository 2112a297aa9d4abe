"""The ways to cut a line into several commands, before any of them is tried."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from agent.dialogue.common_intents import No, SessionRequest, Yes
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.reading import EXACT, Reading
from agent.language.address import find_address
from agent.language.hedges import dangles
from agent.language.repairs import only_values
from agent.language.values import read_value
from agent.language.words import GAP, texts
from rules.game import State

_LONGEST_NAME, _LONGEST_FIRST = 2, 12  # words
BETWEEN = re.compile(rf"{GAP}*(?:(?:and|then|also|plus|after that)\b[\s,]*)*", re.IGNORECASE)
_FIRST_CLAUSE = re.compile(r".+?(?=[,.;!]| and )")


class Segment(NamedTuple):
    line: str
    reading: Reading | None  # an answer has none
    marked: bool = True  # a joining word or a stop comes before it


def splits(interpreter: Interpreter[State], most: int) -> Iterator[list[Segment]]:
    """Each way to cut a line into two or more parts that are all phrases."""
    understood = interpreter.understood
    if most < 2:
        return
    if 0 < len(texts(understood.story)) <= _LONGEST_FIRST:
        told = interpreter.reading(understood.story).understood.sure
        if told and told.plain and not isinstance(told.intent, SessionRequest | Yes | No):
            for rest in phrases_in(interpreter.reading(understood.request, addressed=True), most - 1, marked=True):
                if not rest[0].reading or rest[0].reading.intent.means != told.intent.means:
                    yield [Segment(understood.story, told), *rest]
    request, question = understood.request, interpreter.question
    answer = _FIRST_CLAUSE.match(request) if question and question.values not in ("", "text") else None
    # A short name in free words may end at "and": "You play the bartender and start the scene".
    free = understood.sure.free_words if understood.addressed and understood.sure else ""
    name = re.match(rf"(?:\S+ ){{1,{_LONGEST_NAME}}}?(?=and \S+ \S)", free) if free in request else None
    loose = request.find(free) + name.end() - 1 if name else None
    for cut in dict.fromkeys((*understood.breaks, *filter(None, (answer and answer.end(), loose)))):
        between = BETWEEN.match(request, cut)
        assert between
        head = interpreter.reading(request[:cut], addressed=understood.addressed)
        if not (said := head.understood.sure) or said.story or isinstance(said.intent, SessionRequest):
            if not (question and answer) or read_value(request[:cut], question.values, interpreter.vocabulary) is None:
                continue
            said = None
        elif not question and _is_yes_or_no(head):
            continue
        tail = request[between.end() :]
        if not between[0].strip() and (len(texts(tail)) < 2 or dangles(request[:cut])):
            continue  # "I'd rather not join" is one thing.
        endpointer = interpreter.reading(tail, addressed=understood.addressed and not find_address(tail))
        conjoined = bool(texts(between[0]) or (understood.addressed and find_address(tail)))
        for rest in phrases_in(endpointer, most - 1, marked=conjoined or bool(re.search(r"[.!;]", between[0]))):
            more = rest[0].reading.free_words if rest[0].reading else ""
            awaited = rest[0].reading and rest[0].reading.phrase.reach != "addressed"
            # Free words fit most narration, as in "Start the scene. You are late!"
            if not more or (conjoined and cut in understood.breaks) or (awaited and len(texts(more)) <= _LONGEST_NAME):
                yield [Segment(head.line, said), *rest]


def phrases_in(interpreter: Interpreter[State], most: int, *, marked: bool) -> Iterator[list[Segment]]:
    """The rest of a line, as one phrase or more."""
    said = interpreter.understood.sure
    if said and said.close and not (said.story or said.tentative or isinstance(said.intent, SessionRequest)):
        # After the dice, "Yes!" or "Seven" is a reaction, and spends nothing.
        values = only_values(interpreter.understood.request, interpreter.vocabulary)
        if not _is_yes_or_no(interpreter) and not (len(values) == 1 and values[0].value in said.intent.slots.values()):
            yield [Segment(interpreter.line, said, marked)]
    for parts in (
        splits(replace(interpreter, history=interpreter.history.asking(None)), most)
        if interpreter.understood.breaks
        else ()
    ):
        yield [parts[0]._replace(marked=marked), *parts[1:]]


def _is_yes_or_no(interpreter: Interpreter[Any]) -> bool:
    return any(isinstance(each.intent, Yes | No) and each.doubt <= EXACT for each in interpreter.understood.readings)


def worst_doubt(parts: list[Segment]) -> float:
    return max(part.reading.doubt if part.reading else 0.0 for part in parts)


def strain(parts: list[Segment]) -> tuple[float, ...]:
    free = sum(bool(part.reading and part.reading.free_words) for part in parts)
    return sum(not part.marked for part in parts), free, round(worst_doubt(parts), 2), len(parts)


def without_repeats(parts: list[Segment]) -> list[Segment]:
    """ "Time to duel! Time to duel with Skill" is one command, in its fuller form."""

    def adds_nothing(part: Segment, to: Segment) -> bool:
        if not (part.reading and to.reading):
            return False
        mine, theirs = part.reading.intent, to.reading.intent
        return mine.means == theirs.means and theirs.slots | mine.slots == theirs.slots

    kept = parts[:1]
    for part in parts[1:]:
        if not adds_nothing(part, kept[-1]):
            kept = [*kept[:-1], part] if adds_nothing(kept[-1], part) else [*kept, part]
    return kept
