"""Lines a pattern up with the words that were heard, counting what had to be forgiven."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from agent.language.grammar import Choice, Pattern, Run, Slot
from agent.language.lexicon import REVERSING, Lexicon
from agent.language.names import is_only_a_word
from agent.language.patterns import each_opening, free_slots, openings, runs_in
from agent.language.sounds import number, shape
from agent.language.words import FILLERS, SIGNS, texts, words

Vocabulary = Mapping[str, Mapping[str, str]]
"""For each list, the ways to say a value: `{"pc": {"Mira": "Mira", "Ana": "Mira"}}`."""
Value = str | int | tuple[str | int, ...]
Slots = tuple[tuple[str, Value], ...]

# Too common to be taken for a misheard name.
COMMON = frozenset(
    {"i", "a", "an", "it", "is", "the", "so", "but", "to", "and", "you", "we", "my", "me", "okay", "can"}
)
_CORRECTING = frozenset({"no", "sorry", "wait", "i", "mean", "meant", "actually", "make", "that", "rather"})
_CORRECTS = frozenset({"no", "sorry", "mean", "meant", "make", "rather"})
_BETWEEN_ITEMS = FILLERS | {"a", "an", "my", "the", "another", "plus", "also", "card", "cards"}
_LISTS_KEPT, _MOST_OF_ONE = 3, 20
_FILLER_ERRORS, _STRAY_ERRORS, _TEXT_ERRORS = 0.01, 1.3, 0.02
_WORD_AS_NAME_ERRORS = 0.05  # enough that passing over it as a filler fits better
_MOST_ERRORS = 6.0
_WORST_WEIGHT, _TELLING_LETTERS = 0.6, 7
_WORST_RUN, _WORST_VALUE, _WORST_OPENER = 0.45, 0.5, 0.2  # errors per letter


class Score(NamedTuple):
    errors: float = 0.0
    letters: int = 0
    worst: float = 0.0  # errors per letter in the worst part, which a long lead-in must not hide
    slip: float = 0.0  # the same, counting even the shortest parts

    def then(self, step: "Score") -> "Score":
        return Score(
            self.errors + step.errors,
            self.letters + step.letters,
            max(self.worst, step.worst),
            max(self.slip, step.slip),
        )


_NOTHING = Score()


class Match(NamedTuple):
    doubt: float  # errors per letter of the phrase
    slots: dict[str, Value]
    slip: float


Frontier = dict[tuple[int, Slots], Score]
"""Each way to have got this far: the next word's index and the slots filled."""


class Matcher:
    """One line, tried against many patterns. `generous` passes over stray words, as when we are addressed."""

    def __init__(self, line: str, vocabulary: Vocabulary, *, generous: bool) -> None:
        self._line, self._vocabulary = line, vocabulary
        self._texts = texts(line)
        self._steps: dict[tuple[Run | Slot | Choice, int], Frontier] = {}
        self._listed: dict[int, dict[str, list[tuple[int, str, Score]]]] = {}
        self._lexicon = _lexicon(())  # of the patterns being tried
        self._next: dict[int, set[Run | str]] = {}
        self._terms, self._sayings = _terms(tuple((values, tuple(said)) for values, said in vocabulary.items()))
        # A name or number that the phrase has no place for means that it is some other phrase.
        self._skips = [self._skip(text, generous and (text,) not in self._sayings) for text in self._texts]
        self._starts = [list(self._onward(at)) for at in range(len(self._texts) + 1)]
        self.breaks: set[int] = set()
        """After how many words one of the patterns tried so far was complete, with more of the line to come."""

    def matches(self, pattern: Pattern) -> Iterator[Match]:
        return (match for _, match in self.matches_among((pattern,)))

    def matches_among(self, patterns: tuple[Pattern, ...]) -> list[tuple[int, Match]]:
        """Each match with the index of its pattern. Patterns share their words, so together they cost far less."""
        self._lexicon, self._next = _lexicon(patterns), {}
        found, coming = [], self._could_come(0)
        for index, (pattern, (first, optional)) in enumerate(each_opening(patterns)):
            if not optional and coming.isdisjoint(first):
                continue
            for (at, slots), score in self._through(pattern, 0).items():
                end, skipped = self._starts[at][-1]
                if end == len(self._texts) and score.letters:
                    doubt = max((score.errors + skipped) / score.letters, _WORST_WEIGHT * score.worst)
                    found.append((index, Match(doubt, dict(slots), score.slip)))
                elif at not in self.breaks and score.errors < _WORST_OPENER * score.letters:
                    # Free words could stop anywhere, unless they are a name.
                    free = (texts(str(value)) for name, value in slots if name in free_slots(pattern))
                    self.breaks.update([at] * all(said in self._sayings for said in free))
        return found

    def values_at(self, at: int) -> Iterator[tuple[str, int, str | int, Score]]:
        """Each value that could begin at this word: its list, where it ends, and how well it fits."""
        for values in ("number", *self._listed_from(at)):
            yield from ((values, *found) for found in self._values(values, at))

    @staticmethod
    def _skip(text: str, may_stray: bool) -> float | None:
        if text in FILLERS:
            return _FILLER_ERRORS
        counts = (value := number(text)) and not value[1]
        return _STRAY_ERRORS if may_stray and not counts and text not in REVERSING else None

    def _onward(self, at: int) -> Iterator[tuple[int, float]]:
        skipped = 0.0
        yield at, skipped
        while at < len(self._skips) and (cost := self._skips[at]) is not None and skipped < _MOST_ERRORS:
            at, skipped = at + 1, skipped + cost
            yield at, skipped

    def _through(self, pattern: Pattern, at: int) -> Frontier:
        frontier: Frontier = self._step(pattern[0], at) if pattern else {(at, ()): _NOTHING}
        for part in pattern[1:]:
            if not frontier:
                break
            before, frontier = frontier, {}
            for (start, slots), score in before.items():
                for (end, more), step in self._step(part, start).items():
                    _keep(frontier, (end, slots + more), score.then(step))
        return frontier

    def _step(self, part: Run | Slot | Choice, at: int) -> Frontier:
        if (found := self._steps.get((part, at))) is None:
            if isinstance(part, Choice):
                found = self._choose(part, at)
            else:
                found = self._fill(part, at) if isinstance(part, Slot) else self._hear(part, at)
            self._steps[part, at] = found
        return found

    def _could_come(self, at: int) -> set[Run | str]:
        """Every run that could come next, and every list from which a value could."""
        if (found := self._next.get(at)) is None:
            found = self._next[at] = {"text"}
            for start, _ in self._starts[at]:
                found.update(self._lexicon.heard_at(self._texts, start), self._listed_from(start))
                if any(self._numbers(start)):
                    found.add("number")
        return found

    def _hear(self, run: Run, at: int) -> Frontier:
        frontier: Frontier = {}
        if run in self._could_come(at):
            for start, skipped in self._starts[at]:
                for length, wrong in self._lexicon.heard_at(self._texts, start).get(run, ()):
                    # "One Drive" is very like "no Drive".
                    one_for_no = "no" in run and "one" not in run and "one" in self._texts[start : start + length]
                    if not (wrong and one_for_no):
                        _keep(frontier, (start + length, ()), _scored(wrong, run, skipped))
        return frontier

    def _choose(self, choice: Choice, at: int) -> Frontier:
        # Most choices, and most options of the rest, fail at their first word and need not be followed that far.
        (whole, options), coming = openings(choice), self._could_come(at)
        if coming.isdisjoint(whole.first):
            return {(at, ()): _NOTHING} if whole.optional else {}
        frontier: Frontier = {}
        for option, (first, optional) in options:
            if optional or not coming.isdisjoint(first):
                for place, score in self._through(option, at).items():
                    _keep(frontier, place, score)
        return frontier

    def _fill(self, slot: Slot, at: int) -> Frontier:
        frontier: Frontier = {}
        values = slot.values.removesuffix("+")
        read = self._corrected_values if values == slot.values else self._several
        for start, skipped in self._starts[at]:
            for end, value, found in read(values, start):
                _keep(frontier, (end, ((slot.name, value),)), Score(skipped).then(found))
        return frontier

    def _several(self, values: str, at: int) -> list[tuple[int, tuple[str | int, ...], Score]]:
        """For each place where a list could end, its best few readings."""
        ending: dict[int, dict[tuple[str | int, ...], Score]] = {at: {(): Score()}}
        found = []
        for start in range(at, len(self._texts) + 1):
            for earlier, score in sorted(ending.get(start, {}).items(), key=lambda way: way[1].errors)[:_LISTS_KEPT]:
                if earlier:
                    found.append((start, earlier, score))
                for end, more, step in self._item(values, start):
                    ways, whole = ending.setdefault(end, {}), score.then(step)
                    if earlier + more not in ways or whole.errors < ways[earlier + more].errors:
                        ways[earlier + more] = whole
        return found

    def _item(self, values: str, at: int) -> Iterator[tuple[int, tuple[str | int, ...], Score]]:
        for start in range(at, len(self._texts)):
            counts = [(start, 1, 0.0)]
            if values != "number" and (count := number(self._texts[start])) and 0 < count[0] <= _MOST_OF_ONE:
                counts.append((start + 1, *count))
            for begin, times, wrong in counts:
                for end, value, score in self._corrected_values(values, begin):
                    yield end, (value,) * times, Score(wrong + _FILLER_ERRORS * (start - at)).then(score)
                    if self._texts[end : end + 1] == ("twice",):
                        yield end + 1, (value,) * 2, score
            if self._texts[start] not in _BETWEEN_ITEMS:
                return

    def _corrected_values(self, values: str, at: int) -> Iterator[tuple[int, str | int, Score]]:
        """In "three, no, four" the last value stands."""
        for end, value, score in self._values(values, at):
            yield end, value, score
            after = end
            while values != "text" and after < len(self._texts) and self._texts[after] in _CORRECTING:
                after += 1
                if _CORRECTS.intersection(self._texts[end:after]):
                    yield from self._values(values, after)

    def _values(self, values: str, at: int) -> Iterator[tuple[int, str | int, Score]]:
        if at == len(self._texts):
            return
        if values == "number":
            yield from self._numbers(at)
        elif values == "text":
            written = words(self._line)
            for last in range(at, len(written)):
                text = self._line[written[at].start : written[last].end]
                # Stopping short costs more than any filler, so that the text keeps its last words.
                yield last + 1, text, Score(_TEXT_ERRORS * (2 if last + 1 < len(written) else 1), 0)
        else:
            yield from self._listed_from(at).get(values, ())

    def _numbers(self, at: int) -> Iterator[tuple[int, int, Score]]:
        """With its sign, so that the game can say why a negative one won't do."""
        word, following = (*self._texts[at : at + 2], "", "")[:2]
        if word in SIGNS and number(following):
            yield from ((end, -value, score) for end, value, score in self._numbers(at + 1))
        elif found := number(word):
            yield at + 1, found[0], Score(found[1], 4)
            if word.endswith("ty") and (units := number(following)) and not units[1] and 0 < units[0] < 10:
                yield at + 2, found[0] + units[0], Score(0.0, 8)

    def _listed_from(self, at: int) -> dict[str, list[tuple[int, str, Score]]]:
        """For each list, the values that could begin at this word, in the list's own order, which settles ties."""
        if (found := self._listed.get(at)) is None:
            found = self._listed[at] = {}
            for _, end, values, said, score in sorted(
                (place, at + length, values, said, _scored(wrong, run))
                for run, fits in self._terms.heard_at(self._texts, at).items()
                for length, wrong in fits
                if not wrong or not COMMON.issuperset(self._texts[at : at + length])
                for place, values, said in self._sayings[run]
            ):
                if end == at + 1 and said.istitle() and not score.errors and is_only_a_word(self._line, at):
                    score = score._replace(errors=_WORD_AS_NAME_ERRORS)
                found.setdefault(values, []).append((end, self._vocabulary[values][said], score))
        return found


@lru_cache(maxsize=32)
def _lexicon(patterns: tuple[Pattern, ...]) -> Lexicon:
    return Lexicon((run for pattern in patterns for run in runs_in(pattern)), _WORST_RUN)


@lru_cache(maxsize=16)
def _terms(lists: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[Lexicon, dict[Run, list[tuple[int, str, str]]]]:
    """The runs in a vocabulary, and for each its places, lists and spellings."""
    sayings: dict[Run, list[tuple[int, str, str]]] = {}
    for values, ways in lists:
        for place, said in enumerate(ways):
            sayings.setdefault(texts(said), []).append((place, values, said))
    return Lexicon(sayings, _WORST_VALUE), sayings


def _scored(wrong: float, wanted: Run, skipped: float = 0.0) -> Score:
    letters = len(shape(wanted)[0])
    return Score(skipped + wrong, letters, wrong / letters if letters >= _TELLING_LETTERS else 0.0, wrong / letters)


def _keep(frontier: Frontier, place: tuple[int, Slots], score: Score) -> None:
    if score.errors <= _MOST_ERRORS and (place not in frontier or score.errors < frontier[place].errors):
        frontier[place] = score
