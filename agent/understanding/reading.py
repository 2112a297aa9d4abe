"""What a line may have meant, likeliest first. Which of those is legal is for the game to say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from pydantic import JsonValue

from agent.understanding.addressing import find_address
from agent.understanding.grammar import Pattern, Phrase, parse
from agent.understanding.matching import Match, Matcher, Vocabulary
from agent.understanding.words import sentences, texts
from rules.game import Frozen

# Errors per letter up to which a reading is applied, and up to which it is put as a question.
_OVERHEARD, _ADDRESSED = (0.09, 0.16), (0.2, 0.34)
_INFORMING, _WARY = 0.15, 0.24
_SLIP = 0.25  # errors per letter in any one part
_LONGEST_OVERHEARD, _LONGEST_ADDRESSED = 20, 40  # words
_SHORTEST_IN_PASSING = 8  # letters: shorter phrases turn up inside ordinary talk
_ANSWER = (
    "[no] [with|using|for|to|against|on|it is|that was|that is|i choose|i pick|i will take|make it|let us say] [the|a]"
)
_Lists = tuple[tuple[str, tuple[str, ...], tuple[str, ...]], ...]


class Intent(Frozen):
    means: str
    slots: dict[str, JsonValue] = {}

    def given(self, **slots: JsonValue) -> "Intent":
        return self.but(slots=self.slots | slots)


@dataclass(frozen=True)
class Reading:
    intent: Intent
    phrase: Phrase
    doubt: float
    sure: bool
    story: str = ""  # narration that came in the same breath
    last_word: bool = False  # the phrase is a sentence of its own, after that narration


@dataclass(frozen=True)
class Understanding:
    addressed: bool
    request: str
    readings: list[Reading]


def understand(line: str, phrases: Iterable[Phrase], vocabulary: Vocabulary, *, expected: bool) -> Understanding:
    """`expected`: we are waiting for an answer, so a near miss is likelier to be one."""
    phrases = tuple(phrases)
    address = find_address(line)
    story, request = address or ("", line)
    urgent = tuple(phrase for phrase in phrases if phrase.urgent and phrase.reach == "anywhere")
    for clause in re.split(r"[.,;:!?…—]", line):
        if found := [reading for reading in _read(clause, urgent, vocabulary, False, False) if reading.sure]:
            return Understanding(bool(address), request, found)
    found = [replace(r, story=story) for r in _read(request, phrases, vocabulary, bool(address), expected)]
    if not any(reading.sure for reading in found):
        found += _in_passing(story, request, phrases, vocabulary, bool(address))
    return Understanding(bool(address), request, sorted(found, key=lambda reading: (not reading.sure, reading.doubt)))


def read_value(line: str, values: str, vocabulary: Vocabulary) -> Any:
    """The answer to a question such as "Which stat?"."""
    matcher = Matcher(line, vocabulary, generous=True)
    matches = sorted(matcher.matches(_answer(values)), key=lambda match: match.doubt)
    if not matches or matches[0].doubt > _ADDRESSED[1]:
        return None
    close = {match.slots["value"] for match in matches if match.doubt <= matches[0].doubt + 0.03}
    return _slots(matches[0])["value"] if len(close) == 1 else None


@cache
def _answer(values: str) -> Pattern:
    return parse(f"{_ANSWER} {{value:{values}}} [card|cards|point|points]", {})


def _slots(match: Match) -> dict[str, JsonValue]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in match.slots.items()}


def _read(
    line: str, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, addressed: bool, expected: bool
) -> list[Reading]:
    if len(texts(line)) > (_LONGEST_ADDRESSED if addressed else _LONGEST_OVERHEARD):
        return []
    lists = tuple((values, tuple(ways), tuple(ways.values())) for values, ways in vocabulary.items())
    found = []
    for index, match in _matches(line, tuple(phrase.pattern for phrase in phrases), lists, addressed):
        phrase = phrases[index]
        applied, asked = _ADDRESSED if addressed or (expected and phrase.reach == "awaited") else _OVERHEARD
        if phrase.wary and not addressed:
            applied, asked = _warily(match, applied, asked)
        elif phrase.wary and "text" in match.slots and match.slip > _SLIP:
            applied, asked = -1.0, asked if match.slip <= _ADDRESSED[1] else -1.0
        # A wrong answer is worse than none, and there is no confirming a question.
        if match.doubt <= (min(asked, _INFORMING) if phrase.informs else applied if phrase.unguessed else asked):
            wondering = line.rstrip().endswith("?") and not (phrase.informs or phrase.polite or addressed)
            intent = Intent(means=phrase.means, slots={**phrase.slots, **_slots(match)})
            found.append(Reading(intent, phrase, match.doubt, match.doubt <= applied and not wondering))
    return _distinct(sorted(found, key=lambda reading: reading.doubt))


def _warily(match: Match, applied: float, asked: float) -> tuple[float, float]:
    """Free words fit anything, so the rest of their phrase has to be heard well."""
    if match.slip <= _SLIP:
        return applied, min(asked, _WARY)
    return -1.0, -1.0 if "text" in match.slots else min(asked, _WARY)


@lru_cache(maxsize=512)
def _matches(line: str, patterns: tuple[Pattern, ...], lists: _Lists, generous: bool) -> list[tuple[int, Match]]:
    """Kept, since a table says the same few things all evening. `lists` is the vocabulary, made hashable."""
    vocabulary = {values: dict(zip(said, meant, strict=True)) for values, said, meant in lists}
    return Matcher(line, vocabulary, generous=generous).matches_among(patterns)


def _distinct(readings: list[Reading]) -> list[Reading]:
    """One reading for each intent and reach, dropping those far behind the best."""
    kept: dict[tuple[str, str], Reading] = {}
    for reading in readings:
        if reading.doubt <= readings[0].doubt + 0.15:
            kept.setdefault((repr(reading.intent), reading.phrase.reach), reading)
    return list(kept.values())


def _in_passing(
    story: str, line: str, phrases: tuple[Phrase, ...], vocabulary: Vocabulary, addressed: bool
) -> Iterator[Reading]:
    """A phrase at either end of some narration: "... and I attack! Your move." Unaddressed, it is only a guess."""
    parts = sentences(line)
    if not parts:
        return
    ends = [(parts[-1], parts[:-1]), (parts[0], parts[1:])] if len(parts) > 1 else []
    if clause := re.fullmatch(r"(.+)(?:[,;—]| and) (.+)", parts[-1]):
        ends.append((clause[2], [*parts[:-1], clause[1]]))
    candidates = tuple(phrase for phrase in phrases if addressed or (phrase.reach == "anywhere" and not phrase.informs))
    for end, rest in ends:
        if addressed or len("".join(texts(end))) >= _SHORTEST_IN_PASSING:
            for reading in _read(end, candidates, vocabulary, addressed, expected=False):
                if reading.sure:
                    sure = reading.phrase.ends_narration or (addressed and len(parts) > 1)
                    narration = " ".join([story, *rest]).strip()
                    yield replace(reading, sure=sure, story=narration, last_word=end is parts[-1])
