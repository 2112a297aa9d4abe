"""Lines a pattern up with the words that were heard, counting what had to be forgiven."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from agent.understanding.grammar import Choice, Pattern, Run, Slot
from agent.understanding.sounds import errors, number, shape
from agent.understanding.words import texts, words

Vocabulary = Mapping[str, Mapping[str, str]]
"""For each list, the ways to say a value: `{"pc": {"Mira": "Mira", "Ana": "Mira"}}`."""
Value = str | int | tuple[str | int, ...]
Slots = tuple[tuple[str, Value], ...]

FILLERS = frozenset(
    {"okay", "so", "well", "right", "alright", "please", "now", "then", "just", "yeah", "yes", "hey", "oh", "and"}
    | {"actually", "thanks", "sure", "again", "too"}
)
# Passing over one of these, or taking it for another word, could turn the meaning round.
REVERSING = frozenset(
    {"not", "no", "never", "if", "unless", "what", "how", "why", "when", "whether", "should", "minus"}
)
# Too common to be taken for a misheard name.
_COMMON = frozenset(
    {"i", "a", "an", "it", "is", "the", "so", "but", "to", "and", "you", "we", "my", "me", "okay", "can"}
)
_CORRECTING = frozenset({"no", "sorry", "wait", "i", "mean", "meant", "actually", "make", "that", "rather"})
_CORRECTS = frozenset({"no", "sorry", "mean", "meant", "make", "rather"})
_BETWEEN_ITEMS = FILLERS | {"a", "an", "my", "the", "another", "plus", "also", "card", "cards"}
_LISTS_KEPT, _MOST_OF_ONE = 3, 20
_FILLER_ERRORS, _STRAY_ERRORS, _TEXT_ERRORS = 0.01, 1.3, 0.02
_MOST_ERRORS = 6.0
_WORST_WEIGHT, _TELLING_LETTERS = 0.6, 7
_WORST_RUN, _WORST_VALUE = 0.45, 0.5  # errors per letter


class Score(NamedTuple):
    errors: float = 0.0
    letters: int = 0
    worst: float = 0.0  # errors per letter in the worst part, which a long lead-in must not hide

    def then(self, step: "Score") -> "Score":
        return Score(self.errors + step.errors, self.letters + step.letters, max(self.worst, step.worst))


class Match(NamedTuple):
    doubt: float  # errors per letter of the phrase
    slots: dict[str, Value]


Frontier = dict[tuple[int, Slots], Score]
"""Each way to have got this far: the next word's index and the slots filled."""


class Matcher:
    """One line, tried against many patterns. `generous` passes over stray words, as when we are addressed."""

    def __init__(self, line: str, vocabulary: Vocabulary, *, generous: bool) -> None:
        self._line, self._vocabulary = line, vocabulary
        self._words = words(line)
        self._texts = tuple(word.text for word in self._words)
        self._letters_before = [0, *accumulate(map(len, self._texts))]
        self._steps: dict[tuple[Run | Slot | Choice, int], Frontier] = {}
        # A name or number that the phrase has no place for means that it is some other phrase.
        meaningful = {texts(said) for values in vocabulary.values() for said in values} if generous else set()
        self._skips = [self._skip(text, generous and (text,) not in meaningful) for text in self._texts]
        self._starts = [list(self._onward(at)) for at in range(len(self._texts) + 1)]

    def matches(self, pattern: Pattern) -> Iterator[Match]:
        for (at, slots), score in self._through(pattern, 0).items():
            end, skipped = self._starts[at][-1]
            if end == len(self._texts) and score.letters:
                yield Match(max((score.errors + skipped) / score.letters, _WORST_WEIGHT * score.worst), dict(slots))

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
        frontier: Frontier = self._step(pattern[0], at) if pattern else {(at, ()): Score()}
        for part in pattern[1:]:
            if not frontier:
                break
            frontier = _best(
                ((end, slots + more), score.then(step))
                for (start, slots), score in frontier.items()
                for (end, more), step in self._step(part, start).items()
            )
        return frontier

    def _step(self, part: Run | Slot | Choice, at: int) -> Frontier:
        if (found := self._steps.get((part, at))) is None:
            found = self._steps[part, at] = _best(self._ways(part, at))
        return found

    def _ways(self, part: Run | Slot | Choice, at: int) -> Iterator[tuple[tuple[int, Slots], Score]]:
        if isinstance(part, Choice):
            for option in part.options:
                yield from self._through(option, at).items()
            return
        for start, skipped in self._starts[at]:
            if isinstance(part, Slot) and part.values.endswith("+"):
                for end, several, found in self._several(part.values[:-1], start):
                    yield (end, ((part.name, several),)), Score(skipped).then(found)
            elif isinstance(part, Slot):
                for end, value, found in self._corrected_values(part.values, start):
                    yield (end, ((part.name, value),)), Score(skipped).then(found)
            else:
                for end, wrong in self._heard_as(start, part, _WORST_RUN):
                    yield (end, ()), Score(skipped).then(_scored(wrong, part))

    def _heard_as(self, at: int, wanted: Run, worst: float) -> list[tuple[int, float]]:
        """Where the wanted words could end if they began here, and with how many errors."""
        letters, found = len(shape(wanted)[0]), []
        for end in range(at + max(1, len(wanted) - 2), min(at + len(wanted) + 2, len(self._texts)) + 1):
            # Most spans are simply the wrong length, which is far cheaper to see than how they sound.
            spare = self._letters_before[end] - self._letters_before[at] - letters
            if spare > max(3, letters * 0.7):
                break
            if -spare <= max(2, letters * 0.6) and (wrong := _fit(self._texts[at:end], wanted, worst)) is not None:
                found.append((end, wrong))
        return found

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
            if found := number(self._texts[at]):
                yield at + 1, found[0], Score(found[1], 4)
                units = number(self._texts[at + 1]) if at + 1 < len(self._texts) else None
                if self._texts[at].endswith("ty") and units and not units[1] and 0 < units[0] < 10:
                    yield at + 2, found[0] + units[0], Score(0.0, 8)
        elif values == "text":
            for last in range(at, len(self._words)):
                text = self._line[self._words[at].start : self._words[last].end]
                # Stopping short costs more than any filler, so that the text keeps its last words.
                yield last + 1, text, Score(_TEXT_ERRORS * (2 if last + 1 < len(self._words) else 1), 0)
        else:
            for said, value in self._vocabulary.get(values, {}).items():
                run = texts(said)
                for end, wrong in self._heard_as(at, run, _WORST_VALUE):
                    if not wrong or not _COMMON.issuperset(self._texts[at:end]):
                        yield end, value, _scored(wrong, run)


def _fit(heard: Run, wanted: Run, worst: float) -> float | None:
    """The errors in taking one for the other, if they are few enough."""
    wrong = errors(heard, wanted)
    fits = wrong <= max(worst * len(shape(wanted)[0]), 0.4) and not REVERSING & (set(heard) - set(wanted))
    return wrong if fits else None


def _scored(wrong: float, wanted: Run) -> Score:
    letters = len(shape(wanted)[0])
    return Score(wrong, letters, wrong / letters if letters >= _TELLING_LETTERS else 0.0)


def _best(ways: Iterable[tuple[tuple[int, Slots], Score]]) -> Frontier:
    frontier: Frontier = {}
    for place, score in ways:
        if score.errors <= _MOST_ERRORS and (place not in frontier or score.errors < frontier[place].errors):
            frontier[place] = score
    return frontier
