"""The story so far. Nothing that it gives out touches a topic to avoid."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from agent.games.shared.story.corrections import Amended, corrected, corrections_in
from agent.games.shared.story.memories import MATTERS, Memory, memories_of, one_to_a_line
from agent.games.shared.story.notes import WRITTEN, Written
from agent.games.shared.story.parts import OPEN, Outline, Part
from agent.language.topics import mentions
from agent.session.history import Past, Views, count_before

T = TypeVar("T")
IN_A_SUMMARY = 4  # memories
_WORDS_EACH = 14  # on average, beyond which there is no room for another
_CENTRAL = 0.04  # for each of a few words that the part comes back to
_FURTHER = 0.35  # against each further memory from one part
_WRITTEN, _ON_A_SHEET = 1.5, 0.9  # weights


@dataclass
class Account:
    """All that is remembered of one part."""

    said: list[Memory]
    corrections: int

    @cached_property
    def ranked(self) -> list[Memory]:
        """Those that matter, the best first, each weighed afresh against the rest."""
        counts = Counter(word for each in self.said for word in each.own_keywords)

        def worth(memory: Memory) -> float:
            return memory.worth + _CENTRAL * min(2, sum(counts[word] > 1 for word in memory.keywords))

        return one_to_a_line((each for each in self.said if min(each.weight, worth(each)) >= MATTERS), worth)

    @cached_property
    def source(self) -> str:
        """Changes whenever what was written from it may have become untrue."""
        lines = [self.corrections, *((each.voice and each.voice.name, each.words) for each in self.said)]
        return hashlib.sha256(repr(lines).encode()).hexdigest()[:16]


class Story:
    def __init__(
        self,
        past: Past,
        outline: Callable[[Views], Outline],
        avoid: tuple[str, ...],
        pronouns: Callable[[Past, Outline], Mapping[str, str]] = lambda _, outline: outline.pronouns,
    ) -> None:
        """`pronouns` is for a game that has to gather them from the talk."""
        self._past, self.avoid, self._pronouns = past, avoid, pronouns
        self.outline = self._kept("outline", OPEN, len(past.views), lambda: outline(past.views))
        self.parts, self.names = self.outline.parts, self.outline.names

    @property
    def is_current(self) -> bool:
        """False once something has been taken back or struck, which this may still have."""
        return not self._past.memo.stale

    @cached_property
    def pronouns(self) -> Mapping[str, str]:
        given = len(self._past.story), len(self._past.views)
        return self._kept("pronouns", OPEN, given, lambda: self._pronouns(self._past, self.outline))

    def summaries(self) -> list[str]:
        """One for each part that has ended and has anything to tell, oldest first."""
        found = ((part, self.summary(part)) for part in self.parts if part.end != OPEN)
        return [f"In {part.title}: {' '.join(each.told for each in told)}" for part, told in found if told]

    def summary(self, part: Part, most: int = IN_A_SUMMARY) -> list[Memory]:
        """In order, with what the rules settled last."""
        ranked = [*self._written(part, "summary")] or self.account(part).ranked
        return [*self.chosen(ranked, most), *self._ruled(part)]

    def highlights(self, parts: Sequence[Part], most: int, *, of_each: bool = False) -> list[Memory]:
        """The weightiest, spread over the parts. With `of_each`, every part has its own best, however many that is."""
        ranked = [[*self._written(part, "summary")] or self.account(part).ranked for part in parts]
        best = [each for own in ranked for each in self.chosen(own, 1)] if of_each else []
        found = ((each.weight - _FURTHER * at, each) for own in ranked for at, each in enumerate(own[:most]))
        rest = (each for _, each in sorted(found, key=lambda it: (it[0], it[1].place), reverse=True))
        return self.chosen(rest, most, best)

    def chosen(self, ranked: Iterable[Memory], most: int, already: Iterable[Memory] = ()) -> list[Memory]:
        """The first that may be told and say something new, put in order."""
        found = list(already)
        for memory in ranked:
            if len(found) >= most or (found and sum(len(each.told.split()) for each in found) > _WORDS_EACH * most):
                break
            if not any(map(memory.repeats, found)) and not mentions(memory.told, self.avoid):
                found.append(memory)
        return sorted(found, key=lambda each: (each.place[0], abs(each.place[1])))

    def allowed(self, texts: Iterable[str]) -> list[str]:
        return [text for text in texts if not mentions(text, self.avoid)]

    @cached_property
    def everything(self) -> list[Memory]:
        own = (chain(self.account(part).said, self._written(part), self._ruled(part)) for part in self.parts)
        facts = (it for it in self.facts if not any(by.mends(it) or by.overrules(it) for by in self.corrections))
        return [*facts, *chain.from_iterable(own)]

    @cached_property
    def facts(self) -> list[Memory]:
        def made() -> list[Memory]:
            return [Memory((0, at), each, "fact", _ON_A_SHEET) for at, each in enumerate(self.outline.facts())]

        return self._kept("facts", OPEN, len(self._past.views), made)

    @cached_property
    def corrections(self) -> list[Amended]:
        return corrections_in(self._past.story, self.names)

    def part_of(self, memory: Memory) -> Part | None:
        if own := next((each for each in self.corrections if each.position == memory.place[0]), None):
            return next((part for part in self.parts if part.start == own.correction.part), None)
        return next((part for part in reversed(self.parts) if part.start <= memory.place[0] <= part.end), None)

    def account(self, part: Part) -> Account:
        story, corrections = self._past.story, [each for each in self.corrections if each.touches(part)]
        first, last = count_before(story, part.start), count_before(story, part.end + (part.end != OPEN))

        def made() -> Account:
            said = memories_of(part, story[first:last], replace(self.outline, pronouns=self.pronouns))
            return Account(corrected(said, part, corrections), len(corrections))

        latest = story[last - 1].position if last else 0
        given = part, last - first, latest, corrections, self.names, self.pronouns
        return self._kept(f"part/{part.start}", part.end, given, made)

    def written(self, part: Part) -> Written | None:
        """What a model wrote of it, unless that is out of date."""
        kept = WRITTEN.numbered(part.start).of(self._past.notes)
        return kept if kept and kept.source == self.account(part).source else None

    def _written(self, part: Part, only: str = "") -> Iterator[Memory]:
        if not (kept := self.written(part)):
            return
        fields = {"summary": kept.summary, "person": kept.people, "thing": kept.things, "secret": kept.secrets}
        span = part.start, max([part.end, *(each.position for each in self.corrections if each.touches(part))])
        said = ((kind, words) for kind, sentences in fields.items() for words in sentences)
        for at, (kind, words) in enumerate(said, 1):
            if words and only in ("", kind):
                yield Memory((part.start, -at), words, kind, _WRITTEN, span=span)

    def _ruled(self, part: Part) -> list[Memory]:
        ruled = (Memory((part.end, -at), words, "ruled", 1.0) for at, words in enumerate(part.ruled, 1))
        return [replace(each, span=(part.start,) * 2) for each in ruled if not mentions(each.words, self.avoid)]

    def _kept(self, name: str, until: int, given: Any, make: Callable[[], T]) -> T:
        kept: tuple[Any, T] | None = self._past.memo.get((name, until))
        if not kept or kept[0] != given:
            self._past.memo.pop((name, OPEN), None)
            kept = self._past.memo[name, until] = given, make()
        return kept[1]
