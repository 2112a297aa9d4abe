"""What a line may have meant, likeliest first. Which of those is legal is for the game to say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from pydantic import JsonValue

from agent.dialogue.intent import Intent
from agent.dialogue.phrases import Phrase, known_words
from agent.language.address import Address, find_address
from agent.language.clauses import outer_clauses, with_a_gap
from agent.language.disfluencies import unbroken, unrepeated, unstuck
from agent.language.grammar import Pattern
from agent.language.hedges import (
    asks_permission,
    is_hedged,
    is_negated,
    is_refusing,
    is_retracted,
    is_unsure,
    leads_to_a_quote,
)
from agent.language.matcher import Match, Matcher, Vocabulary
from agent.language.patterns import free_slots, slots_in, words_in
from agent.language.values import MOST_DOUBT, slots_of, value_words
from agent.language.words import FILLERS, contains, sentences, texts, words

# Errors per letter up to which a reading is applied, and up to which it is put as a question.
_OVERHEARD, _ADDRESSED = (0.09, 0.16), (0.2, MOST_DOUBT)
EXACT = 0.02  # a phrase heard this clearly is never repaired into another
_CLOSE = _OVERHEARD[0]
_INFORMING, _WARY = 0.15, 0.24
_SLIP = 0.25  # errors per letter in any one part
_LONGEST_OVERHEARD, _LONGEST_ADDRESSED = 20, 40  # words
_SHORTEST_IN_PASSING = 8  # letters: shorter phrases turn up inside ordinary talk
_Lists = tuple[tuple[str, tuple[str, ...], tuple[str, ...]], ...]


@dataclass(frozen=True)
class Reading:
    intent: Intent
    phrase: Phrase
    doubt: float
    sure: bool
    story: str = ""  # narration that came in the same breath
    last_word: bool = False  # the phrase is a sentence of its own, after that narration
    tentative: bool = False  # it was heard well, but may have been a question

    @property
    def free_words(self) -> str:
        return " ".join(getattr(self.intent, slot) or "" for slot in sorted(free_slots(self.phrase.pattern))).strip()

    @property
    def close(self) -> bool:
        """Whether it was heard well enough to be cut out of a line, or pieced together."""
        return self.doubt <= _CLOSE

    @property
    def plain(self) -> bool:
        """Whether the line was this phrase and nothing more, so that no other account of it need be tried."""
        return self.sure and self.doubt <= EXACT and not (self.story or self.free_words)


@dataclass(frozen=True)
class Understanding:
    addressed: bool
    request: str
    readings: list[Reading]
    story: str = ""  # what came before the address word
    breaks: tuple[int, ...] = ()  # places in the request where a phrase is complete, and more follows
    unmeant: bool = False  # it has the words of a command, but only asks, supposes or denies
    denied: frozenset[type[Intent]] = frozenset()  # the commands whose words those are
    dictation: str = ""  # the request with its repetitions, as free words are wanted
    quoted: bool = False  # it reports what someone said to us

    @property
    def sure(self) -> Reading | None:
        return self.readings[0] if self.readings and self.readings[0].sure else None


def understand(line: str, phrases: Iterable[Phrase], vocabulary: Vocabulary, *, expected: bool) -> Understanding:
    """`expected`: we are waiting for an answer, so a near miss is likelier to be one."""
    phrases, line = tuple(phrases), unbroken(line)
    found = first = _run_on(line, phrases, vocabulary, expected)
    if not (first.sure and first.sure.plain) and (barest := unrepeated(line)) != line:
        # "Three, three" may be two dice, so values are taken once only if nothing else makes sense.
        ways = dict.fromkeys((unrepeated(line, value_words(vocabulary)), barest, unrepeated(unstuck(line))))
        fluent = [_run_on(way, phrases, vocabulary, expected) for way in ways]
        found = min(fluent, key=_strain)
        # Free words keep their repetitions, as in "he is very, very tall".
        free = first.sure.free_words if first.sure and first.sure.doubt <= EXACT else ""
        if _strain(first) < _strain(found) or (unrepeated(free) != free and _strain(first) == _strain(found)):
            found = first
    return replace(found, dictation=(first if first.addressed == found.addressed else found).request)


def _strain(understood: Understanding) -> tuple[bool, bool]:
    return not understood.sure, bool(understood.sure and understood.sure.free_words)


def _run_on(line: str, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, expected: bool) -> Understanding:
    """An address word in the middle of a sentence counts if a phrase follows it."""
    address = find_address(line)
    if not address and (spaced := with_a_gap(line)) and (inner := find_address(spaced)):
        found = _understand(spaced, inner, phrases, vocabulary, expected)
        if ((best := found.sure) and best.close and not best.free_words) or found.breaks:
            return found
    return _understand(line, address, phrases, vocabulary, expected)


def _understand(
    line: str, address: Address | None, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, expected: bool
) -> Understanding:
    addressed, (story, request) = bool(address), address or ("", line)
    urgent = tuple(phrase for phrase in phrases if phrase.urgent and phrase.reach == "anywhere")
    for clause in re.split(r"[.,;:!?…—]", line):
        if found := [reading for reading in _read(clause, urgent, vocabulary, False, False)[0] if reading.sure]:
            return Understanding(addressed, request, found)
    if leads_to_a_quote(story):
        return Understanding(False, line, [], quoted=True)
    heard, breaks = _read(request, phrases, vocabulary, addressed, expected)
    found = [replace(reading, story=story) for reading in _meant(request, heard)]
    unmeant = not found and (
        bool(heard) or is_refusing(" ".join(texts(request)[:3])) or bool(breaks and is_retracted(request))
    )
    if not any(reading.sure for reading in found):
        found += _in_passing(story, request, phrases, vocabulary, addressed)
    found.sort(key=lambda reading: (not reading.sure, reading.doubt))
    ends = [word.end for word in words(request)] if breaks else []
    cuts, denied = tuple(sorted({ends[at - 1] for at in breaks})), (type(each.intent) for each in heard if unmeant)
    return Understanding(addressed, request, found, story, cuts, unmeant, frozenset(denied))


def _meant(line: str, readings: list[Reading]) -> Iterator[Reading]:
    """Without the readings that had to pass over a hedge, or took one into their free words."""
    for reading in _distinct([each for each in readings if each.phrase.informs or not _is_hedged(line, each)]):
        yield replace(reading, tentative=True) if _is_tentative(line, reading) else reading


def _is_hedged(line: str, reading: Reading) -> bool:
    free, own = reading.free_words, words_in(reading.phrase.pattern)
    if free and (is_retracted(line) or (reading.doubt > EXACT and is_refusing(" ".join(texts(free)[:2])))):
        return True
    if free and free in line and FILLERS.issuperset(texts(line[: line.find(free)])):
        return is_hedged(line, own) or is_negated(line)  # "What if Dana" is nobody's name.
    if reading.doubt <= EXACT:
        return False
    return is_hedged(line.replace(free, " ") if free else line, own.union(texts(str(reading.intent.slots))))


def _is_tentative(line: str, reading: Reading) -> bool:
    phrase, free = reading.phrase, reading.free_words
    if phrase.polite or phrase.informs or phrase.from_anyone:
        return False
    # "I don't claim Envy" may be a discard, or only a remark.
    refusing = is_refusing(line.replace(free, " ") if free else line)
    if refusing and (reading.doubt > EXACT or reading.intent.slots != phrase.slots):
        return True
    return asks_permission(line) or is_unsure(line) or (texts(line)[:1] == ("i",) and is_hedged(free, {"nobody"}))


def _read(
    line: str, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, addressed: bool, expected: bool
) -> tuple[list[Reading], frozenset[int]]:
    """The readings of a whole line, and after how many of its words a phrase is complete."""
    if len(texts(line)) > (_LONGEST_ADDRESSED if addressed else _LONGEST_OVERHEARD):
        return [], frozenset()
    lists = tuple((values, tuple(ways), tuple(ways.values())) for values, ways in vocabulary.items())
    found = []
    matches, breaks = _matches(line, tuple(phrase.pattern for phrase in phrases), lists, addressed)
    for index, match in matches:
        phrase = phrases[index]
        applied, asked = _ADDRESSED if addressed or (expected and phrase.reach == "awaited") else _OVERHEARD
        if phrase.wary and not addressed:
            applied, asked = _warily(match, applied, asked)
        elif phrase.wary and "text" in match.slots and match.slip > _SLIP:
            applied, asked = -1.0, asked if match.slip <= _ADDRESSED[1] else -1.0
        # A wrong answer is worse than none, and there is no confirming a question.
        if match.doubt <= (min(asked, _INFORMING) if phrase.informs else applied if phrase.unguessed else asked):
            wondering = line.rstrip().endswith("?") and not (phrase.informs or phrase.polite or addressed)
            intent = phrase.intent.model_validate(
                {**phrase.slots, **slots_of(match), **_marks(phrase, match, line, vocabulary)}
            )
            found.append(Reading(intent, phrase, match.doubt, match.doubt <= applied and not wondering))
    return sorted(found, key=lambda reading: reading.doubt), breaks


def _marks(phrase: Phrase, match: Match, line: str, vocabulary: Vocabulary) -> dict[str, JsonValue]:
    """What a handler needs to know of the wording, since it never sees the line."""
    found: dict[str, JsonValue] = {phrase.verbatim: line} if phrase.verbatim else {}
    found |= {mark: bool(re.search(words, " ".join(texts(line)))) for mark, words in phrase.marks.items()}
    for mark, name in phrase.exact.items():
        ways = (
            way for slot in slots_in(phrase.pattern) if slot.name == name for way in vocabulary[slot.values].items()
        )
        found[mark] = any(contains(line, said) for said, value in ways if value == match.slots.get(name))
    return found


def _warily(match: Match, applied: float, asked: float) -> tuple[float, float]:
    """Free words fit anything, so the rest of their phrase has to be heard well."""
    if match.slip <= _SLIP:
        return applied, min(asked, _WARY)
    return -1.0, -1.0 if "text" in match.slots else min(asked, _WARY)


@lru_cache(maxsize=512)
def _matches(
    line: str, patterns: tuple[Pattern, ...], lists: _Lists, generous: bool
) -> tuple[list[tuple[int, Match]], frozenset[int]]:
    """Kept, since a table says the same few things all evening. `lists` is the vocabulary, made hashable."""
    vocabulary = {values: dict(zip(said, meant, strict=True)) for values, said, meant in lists}
    matcher = Matcher(line, vocabulary, generous=generous)
    return matcher.matches_among(patterns), frozenset(matcher.breaks)


def _distinct(readings: list[Reading]) -> list[Reading]:
    """One reading for each intent and reach, dropping those far behind the best."""
    kept: dict[tuple[Intent, str], Reading] = {}
    for reading in readings:
        if reading.doubt <= readings[0].doubt + 0.15:
            kept.setdefault((reading.intent, reading.phrase.reach), reading)
    return list(kept.values())


def _in_passing(
    story: str, line: str, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, addressed: bool
) -> Iterator[Reading]:
    """A phrase at either end of some narration: "... and I attack! Your move." Unaddressed, it is only a guess."""
    candidates = tuple(phrase for phrase in phrases if addressed or (phrase.reach == "anywhere" and not phrase.informs))
    for clause in outer_clauses(line, known_words(candidates) | value_words(vocabulary)):
        if len("".join(texts(clause.text))) < (0 if addressed and not clause.run_on else _SHORTEST_IN_PASSING):
            continue
        for reading in _meant(clause.text, _read(clause.text, candidates, vocabulary, addressed, expected=False)[0]):
            closes = reading.phrase.ends_narration
            if not reading.sure or (clause.hedged and not reading.phrase.informs and (not closes or "?" in line[-2:])):
                continue
            if not clause.run_on or (reading.plain and not reading.phrase.informs):
                sure = not clause.run_on and (closes or (addressed and len(sentences(line)) > 1))
                yield replace(reading, sure=sure, story=f"{story} {clause.story}".strip(), last_word=clause.last)
