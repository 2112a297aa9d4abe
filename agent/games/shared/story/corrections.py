"""The table's word against what is remembered."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agent.games.shared.story.memories import Memory, without
from agent.games.shared.story.notes import CORRECTION, Correction
from agent.games.shared.story.parts import Part
from agent.language.amendments import Amendment, amendment
from agent.language.details import telling
from agent.language.reported_speech import stated
from agent.language.words import contains
from agent.session.history import Moment
from agent.session.memory import DICTATED

# Weights: if it stands in the place of what was remembered, if it changes a word of that, and if a word of nothing.
_INSTEAD, _BESIDE, _A_DETAIL = 1.1, 0.7, 0.4


@dataclass(frozen=True)
class Amended:
    position: int
    words: str
    correction: Correction
    names: Mapping[str, str]

    @cached_property
    def said(self) -> Amendment:
        return amendment(self.words)

    @cached_property
    def keywords(self) -> set[str]:
        return telling(self.said.statement) - telling(" ".join(self.names))

    @property
    def swaps_a_word(self) -> bool:
        """If a name was wrong, so is who said it, or to whom."""
        wrong, right = self.said.wrong, self.said.right
        return bool(telling(wrong) and right) and wrong not in self.names and right not in self.names

    @cached_property
    def memory(self) -> Memory | None:
        if not (self.keywords and (self.said.stands_alone or not self.correction.mends)):
            return None
        words = self.said.statement if self.said.stands_alone else self.words
        weight = _BESIDE if self.correction.mends else _A_DETAIL if self.swaps_a_word else _INSTEAD
        return Memory((self.position, 0), stated(words, self.correction.by, self.names), "correction", weight)

    def touches(self, part: Part) -> bool:
        places = (*self.correction.voids, *self.correction.mends)
        return self.correction.part == part.start or any(part.start <= at <= part.end for at, _ in places)

    def mends(self, memory: Memory, *, just_told: bool = False) -> bool:
        about = (self.keywords - telling(self.said.right)) & memory.keywords
        return self.swaps_a_word and contains(memory.words, self.said.wrong) and bool(about or just_told)

    def overrules(self, memory: Memory, *, just_told: bool = False) -> bool:
        if self.swaps_a_word:
            return False
        shared = len(self.keywords & memory.keywords)
        return shared >= (1 if just_told else 2) and 2 * shared >= len(self.keywords)

    def aimed(self, known: Sequence[Memory], just_told: Collection[Memory], *, leaning: bool) -> "Amended":
        """With the memories that it changes. `leaning`: it may be about what we just said, in other words."""
        mends = [each for each in known if self.mends(each, just_told=each in just_told)]
        if self.swaps_a_word and not (mends or self.said.stands_alone):
            mends = [each for each in known if self.mends(each, just_told=True)][-1:]
        voids = [each for each in known if self.overrules(each, just_told=each in just_told)]
        if leaning and not (mends or voids) and len(just_told) == 1:
            voids = list(just_told)
        places = {"voids": tuple(each.place for each in voids), "mends": tuple(each.place for each in mends)}
        return replace(self, correction=self.correction.but(**places))


def corrections_in(story: Iterable[Moment], names: Mapping[str, str]) -> list[Amended]:
    moments = (each for each in story if each.given and not each.undone and CORRECTION.is_in(each.gist))
    found = ((each.position, "".join(DICTATED.of(each.gist)[:1]), CORRECTION.of(each.gist)) for each in moments)
    return [Amended(at, words, correction, names) for at, words, correction in found if correction and words.strip()]


def corrected(memories: Sequence[Memory], part: Part, corrections: Iterable[Amended]) -> list[Memory]:
    found = list(memories)
    for each in corrections:
        found = [_mended(memory, each) for memory in without(found, set(each.correction.voids))]
        found += [each.memory] if each.memory and each.correction.part == part.start else []
    return found


def _mended(memory: Memory, by: Amended) -> Memory:
    if memory.lead and memory.lead.place in by.correction.mends:
        memory = replace(memory, lead=_mended(memory.lead, by), span=(memory.positions[0], by.position))
    return memory.reworded(by.said.wrong, by.said.right, by.position) if memory.place in by.correction.mends else memory
