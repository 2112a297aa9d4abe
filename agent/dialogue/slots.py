"""Makes an intent of a label, filling its slots from the words that the reader marked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from pydantic import JsonValue, ValidationError

from agent.dialogue.intent import Intent
from agent.dialogue.phrases import Phrase
from agent.language import meaning
from agent.language.examples import Label
from agent.language.hedges import is_negated
from agent.language.matcher import Vocabulary
from agent.language.mentions import Mention, likest, mentions
from agent.language.patterns import slots_in
from agent.language.repairs import second_thought
from agent.language.sense import Sense, Span
from agent.language.words import FILLERS, texts
from prompts import load

_CERTAIN, _NAMES_THE_ACTOR = 0.55, 0.9  # chances of a span
_CLAUSE_BREAK = re.compile(r"[,.;!?]|(?= (?:and|but) )")
_ABOUT_THEM = re.compile(r"(?i)[.?!,] (?:s?he|they|his|her|their)\b.*")
_REST_OF_CLAUSE = re.compile(r"[^,.;:!?…—]*")


class Filled(NamedTuple):
    intent: Intent
    certain: bool = True
    lacks: tuple[str, str] | None = None  # a slot that nearly every example has, and its list


def filled(
    kind: type[Intent], label: Label, sense: Sense, phrases: tuple[Phrase, ...], vocabulary: Vocabulary
) -> Filled | None:
    own = [phrase for phrase in phrases if phrase.intent is kind]
    lists, slots, certain = lists_in(own), label.slots, True
    spans = _without_false_contraries(sense.line, label, sense.spans(label, lists.keys() - slots.keys()))
    for slot, found in spans.items():
        if slot == "by" and found[0].chance < _NAMES_THE_ACTOR:
            continue
        if lists[slot] == "text" and kind.dictates_sentences:
            found = [_to_the_clauses_end(sense.line, each, spans.values()) for each in found]
        if lists[slot] == "text" and kind.describes_someone:
            found = [_with_description(sense.line, found[0])] if len(found) == 1 else found
        if kind.informs and slot != "by" and _is_somebody_else(found[-1].text, lists[slot], vocabulary):
            return None
        value, plain = _value(sense.line, found, lists[slot], vocabulary)
        certain &= plain and (lists[slot] == "text" or min(span.chance for span in found) >= _CERTAIN)
        slots |= {} if value is None else {slot: value}
    certain &= not _passes_over_a_card(sense.line, slots, lists, vocabulary)
    lacks, wanted = None, dict.fromkeys((*sense.usual_slots(label), kind.needs))
    for slot in (slot for slot in wanted if slot in lists and slot not in slots):
        named = {each.value for each in mentions(sense.line, lists[slot].rstrip("+"), vocabulary, exact=True)}
        taken = [each for value in slots.values() for each in (value if isinstance(value, list) else [value])]
        if len(spare := named.difference(taken)) == 1:
            slots[slot] = [*spare] if lists[slot].endswith("+") else spare.pop()
            certain &= slot != kind.needs or lists[slot] != "number"  # "One" is often no number.
        elif slot != kind.needs:  # Its handler asks for that.
            lacks, certain = lacks or (slot, lists[slot]), False
    # A name that was marked, and found, was heard well enough.
    slots |= {mark: True for phrase in own for mark in phrase.exact if certain}
    slots |= {phrase.verbatim: sense.line for phrase in own if phrase.verbatim and kind.keeps_its_line}
    try:
        return Filled(kind.model_validate(slots), certain, lacks)
    except ValidationError:
        return None


def sole_value(line: str, values: str, vocabulary: Vocabulary) -> JsonValue:
    """The one value from this list that the line names, or for a list of several, all that it names."""
    found = mentions(line, values.rstrip("+"), vocabulary, exact=True)
    if values.endswith("+"):
        return _counted(found) or None
    return found[0].value if len({each.value for each in found}) == 1 else None


def _is_somebody_else(said: str, values: str, vocabulary: Vocabulary) -> bool:
    """A name that the game knows just as it was said is not a mishearing of one on this list."""
    if (values := values.rstrip("+")) not in vocabulary or mentions(said, values, vocabulary, exact=True):
        return False
    return any(texts(way) == texts(said) for way in vocabulary.get("npc", ()))


def _without_false_contraries(line: str, label: Label, spans: dict[str, list[Span]]) -> dict[str, list[Span]]:
    """A card that is given up in the midst of a claim must be so by its own clause, or it is claimed with the rest."""
    contraries, found = load("readers")["mentions"]["contraries"], defaultdict(list)
    for slot, each in [(marked, span) for marked in spans for span in spans[marked]]:
        if contrary := contraries.get(slot):
            clause = _CLAUSE_BREAK.split(line[: each.start])[-1] + re.split(r"[.;!?]", line[each.start :])[0]
            odds = meaning.readers["play"].read(clause.strip()).chances()
            own, against = (
                sum(odds[it] for it in odds if it.means == means) for means in (label.means, contrary["means"])
            )
            slot = contrary["otherwise"] if own > against else slot
        found[slot].append(each)
    return found


def _passes_over_a_card(
    line: str, slots: Mapping[str, JsonValue], lists: Mapping[str, str], vocabulary: Vocabulary
) -> bool:
    """One that is named, and neither taken nor taken back, may have been meant too."""
    taken = [each for value in slots.values() for each in (value if isinstance(value, list) else [value])]
    terms = {lists[slot].rstrip("+") for slot in slots if lists.get(slot, "").endswith("+")}
    terms &= set(load("readers")["mentions"]["terms"])
    named = (each.value for values in terms for each in mentions(line, values, vocabulary, exact=True))
    return any(each not in taken and each in line for each in map(str, named)) and not (
        is_negated(line) or second_thought(line)
    )


def lists_in(phrases: list[Phrase]) -> dict[str, str]:
    """The list that each slot takes its values from. The first phrase that has it decides."""
    slots = (slot for phrase in reversed(phrases) for slot in sorted(slots_in(phrase.pattern), key=repr))
    return {"by": "pc"} | {slot.name: slot.values for slot in slots}


def _value(line: str, spans: list[Span], values: str, vocabulary: Vocabulary) -> tuple[JsonValue, bool]:
    """And whether it was plainly said."""
    if values == "text":
        said = _words(line, spans)
        return said, all(span.text in said for span in spans if len(span.text.split()) > 1)
    if values in load("readers")["mentions"]["flags"]:
        return next(iter(vocabulary[values].values())), True
    one = values.rstrip("+")
    named = (mentions(span.text, one, vocabulary) or likest(span.text, one, vocabulary) for span in spans)
    found = [each for listed in named for each in _added_up(listed)]
    if sum(each.plain for each in found) >= 2:  # Beside those, a poor likeness is a stray word.
        found = [each for each in found if each.plain]
    if len(found) == 1 and found[0].times == 1 and values != one:  # Its count may have been left unmarked.
        clause = re.split(r"[,.;:!?]", line[: spans[0].start])[-1] + spans[0].text
        found = [it for it in mentions(clause, one, vocabulary, exact=True) if it.value == found[0].value][-1:] or found
    plain = bool(found) and all(each.plain for each in found)
    if values.endswith("+"):
        return _counted(found) or None, plain
    return found[-1].value if found else None, plain and len({each.value for each in found}) == 1


def _to_the_clauses_end(line: str, span: Span, others: Iterable[list[Span]]) -> Span:
    """Unless something else was marked there."""
    end = span.start + len(span.text)
    rest = _REST_OF_CLAUSE.match(line, end)
    assert rest
    if any(end <= each.start < rest.end() for spans in others for each in spans) or FILLERS.issuperset(texts(rest[0])):
        return span
    return span._replace(text=span.text + rest[0])


def _with_description(line: str, span: Span) -> Span:
    more = _ABOUT_THEM.match(line, span.start + len(span.text))
    return span._replace(text=span.text + more[0].rstrip(".!? ")) if more else span


def _added_up(listed: list[Mention]) -> Iterator[Mention]:
    """Within one list, "Hate, Hate" is two."""
    for value, group in groupby(listed, key=lambda each: each.value):
        same = list(group)
        yield Mention(value, sum(each.times for each in same), all(each.plain for each in same))


def _counted(found: Iterable[Mention]) -> list[JsonValue]:
    """A value that is named twice, as people do when they think aloud, is wanted once."""
    counts: Mapping[str | int, int] = {each.value: each.times for each in found}
    return [value for value, count in counts.items() for _ in range(count)]


def _words(line: str, spans: list[Span]) -> str:
    """A stray word or two between marked ones is kept, since dictation must not be changed."""
    first = spans[0].start - len(re.split(r"[^\w'’]", line[: spans[0].start])[-1])  # "He's" is one word.
    runs = [[first, spans[0].start + len(spans[0].text)]]
    for span in spans[1:]:
        between = line[runs[-1][1] : span.start]
        if len(between.split()) > 3 or "?" in between:
            runs.append([span.start, 0])
        runs[-1][1] = span.start + len(span.text)
    return max((line[start:end] for start, end in runs), key=len)
