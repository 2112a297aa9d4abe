"""The sentences of one part that still stand, each ready to be retold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agent.games.shared.story.notes import Place
from agent.games.shared.story.parts import Dispute, Outline, Part
from agent.games.shared.story.weights import NO_STORY, weighed
from agent.language.calling import called
from agent.language.details import telling
from agent.language.predicates import with_word
from agent.language.reported_speech import Voice, leans_back, narrated, quotation, reported, tidied
from agent.language.words import texts
from agent.session.history import Moment
from agent.session.memory import TO
from agent.storage.entries import FACILITATOR

MATTERS = 0.5
_NARRATED, _ACTED = 0.6, 0.52  # The story is the table's, so what we made up counts for less.
_A_QUESTION = 0.45  # unless it proposes something
_KINDS = {"secret": 0.3, "decision": 0.05, "deed": 0.05}  # added to a weight, as far as that is beyond doubt
_TELLING, _BARE, _LEANING = 0.04, 0.3, 0.2  # for each of a few words that tell anything; against none; against a lead
_ENLARGES = 0.3
_A_STATEMENT, _A_FRAGMENT = 3, 0.55  # words, and what counts of the weight of fewer
_LEAD_WITHIN, _A_SHORT_ANSWER = 3, 5  # sentences, and words
_DISPUTED_WITHIN = 6  # lines


@dataclass(frozen=True)
class Memory:
    place: Place
    words: str
    kind: str
    weight: float
    voice: Voice | None = None  # With none, the words are told as they are.
    near: str = ""  # whoever they were probably said to
    lead: "Memory | None" = None  # an earlier sentence, without which this one makes no sense
    span: tuple[int, int] | None = None  # the positions that it comes from, if they are more than its own

    @cached_property
    def told(self) -> str:
        voice, lead = self.voice, self.lead
        if not voice:
            return self.words
        if not (lead and lead.voice):
            return (narrated if self.kind in ("deed", "play") else reported)(self.words, voice)
        if lead.voice.name == voice.name and (voice.name or lead.place[0] == self.place[0]):
            return quotation(f"{lead.words} {self.words}", voice)
        verb = "answered" if lead.words.endswith("?") else "said"
        return f"{quotation(lead.words, lead.voice)} {quotation(self.words, voice._replace(to=''), verb)}"

    @cached_property
    def worth(self) -> float:
        """How much it deserves retelling. A confession comes before anything else."""
        sureness = min(1.0, max(0.0, self.weight / MATTERS - 1))
        leaning = bool(self.lead or (self.voice and self.kind != "deed" and leans_back(self.words)))
        gains = _KINDS.get(self.kind, 0) * sureness + _TELLING * min(3, len(self.keywords))
        return self.weight + gains - _BARE * (not self.keywords) - _LEANING * leaning

    @cached_property
    def text(self) -> str:
        """The words as they were said, with their lead."""
        return f"{self.lead.words} {self.words}" if self.lead else self.words

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(telling(self.text))

    @property
    def own_keywords(self) -> frozenset[str]:
        return self.keywords - self.lead.keywords if self.lead else self.keywords

    @property
    def positions(self) -> tuple[int, int]:
        return self.span or ((self.lead or self).place[0], self.place[0])

    def repeats(self, other: "Memory") -> bool:
        """Whether telling both would say one thing twice."""
        places = [{each.place, (each.lead or each).place} for each in (self, other)]
        shared, fewest = len(self.keywords & other.keywords), min(len(self.keywords), len(other.keywords))
        same = shared > max(1, fewest / 2) or (bool(shared) and self.keywords == other.keywords)
        return same or not places[0].isdisjoint(places[1])

    def reworded(self, wrong: str, right: str, at: int) -> "Memory":
        return replace(self, words=with_word(self.words, wrong, right), span=(self.positions[0], at))


def memories_of(part: Part, moments: Sequence[Moment], outline: Outline) -> list[Memory]:
    """In order, and without talk about the game, jokes that were taken back, and whatever lost a Challenge."""
    said: list[Memory] = []
    asked: list[Memory] = []  # "Who's Maureen?" sounds like a player's own question, until it is answered in character
    for memory in _sentences(part, moments, outline):
        if memory.kind == "retraction" and said and said[-1].voice and memory.voice:
            del said[len(said) - (said[-1].voice.name == memory.voice.name) :]
        if memory.kind not in NO_STORY:
            lead = _lead(memory, said[-_LEAD_WITHIN:] + asked * (memory.weight >= MATTERS))
            said.append(replace(memory, lead=lead) if lead else memory)
        asked = [memory] * (memory.kind == "table" and memory.words.endswith("?"))
    return without(said, {place for dispute in part.disputes for place in _lost(dispute, said)})


def without(memories: Sequence[Memory], places: set[Place]) -> list[Memory]:
    return [each for each in memories if each.place not in places and not (each.lead and each.lead.place in places)]


def one_to_a_line(memories: Iterable[Memory], worth: Callable[[Memory], float]) -> list[Memory]:
    """Weighed afresh, the best first. The rest of a speech mostly enlarges on its best sentence, so counts for less."""
    found, lines = [], set()
    for each in sorted(memories, key=worth, reverse=True):
        found.append(replace(each, weight=worth(each) - _ENLARGES * bool(each.voice and each.place[0] in lines)))
        lines.add(each.place[0])
    return sorted(found, key=lambda each: -each.weight)


def _sentences(part: Part, moments: Sequence[Moment], outline: Outline) -> Iterator[Memory]:
    position, count, speaking, before = -1, 0, "", ""
    for moment in moments:
        name = moment.speaker
        name = outline.names.get(name or "", name) if moment.ours else part.voice_of(name, moment.position)
        if name is None or moment.given or moment.undone:
            continue
        count = count if moment.position == position else 0
        position, before, speaking = moment.position, speaking if name != speaking else before, name
        cast = part.cast_at(position)
        others = [each for each in cast if each != name]
        ways = {said: each for said, each in {**outline.nicknames, **outline.names}.items() if each in others}
        to = others[0] if len(cast) == 2 and name in cast else ""
        near = to or TO.of(moment.gist) or called(moment.text, ways) or before
        for sentence, kind, weight in weighed(moment):
            words, hailed = tidied(sentence, outline.names)
            to = hailed if hailed not in ("", name) else to
            near = (others[1:] and called(sentence, ways)) or (hailed and to) or near
            voice = None if name == FACILITATOR else Voice(name, outline.pronouns.get(name, "they"), to)
            weight *= 1 if not moment.ours else _ACTED if voice else _NARRATED
            weight *= 1 if len(texts(words)) >= _A_STATEMENT else _A_FRAGMENT
            weight *= _A_QUESTION if words.endswith("?") and kind != "decision" else 1
            yield Memory((position, count), words, kind, weight, voice, near)
            count += 1


def _lead(memory: Memory, said: list[Memory]) -> Memory | None:
    if not (said and memory.voice):
        return None
    last = said[-1]
    asked = _answers(memory, last) and len(texts(memory.words)) <= _A_SHORT_ANSWER
    if not (asked or leans_back(memory.words)) or memory.words.endswith("?") or memory.kind == "deed":
        return None
    earlier = (each for each in reversed(said[-(1 if asked else _LEAD_WITHIN) :]) if _may_lead(each, memory))
    return next((replace(it, lead=None) for it in earlier if telling(it.words) and not leans_back(it.words)), None)


def _may_lead(earlier: Memory, memory: Memory) -> bool:
    if not (earlier.voice and memory.voice):
        return False
    own = earlier.place[0] == memory.place[0] or (bool(memory.voice.name) and earlier.voice.name == memory.voice.name)
    if earlier.words.endswith("?") and not own:
        return _answers(memory, earlier)
    return bool(texts(earlier.words)[1:]) or earlier.words.endswith("?")


def _answers(memory: Memory, question: Memory) -> bool:
    """Neither may have been said to a third person."""
    if not (memory.voice and question.voice and question.words.endswith("?")) or question.place[0] == memory.place[0]:
        return False
    asker, name = question.voice.name, memory.voice.name
    return not (asker and name) or (asker != name and question.voice.to in ("", name) and memory.near in ("", asker))


def _lost(dispute: Dispute, said: list[Memory]) -> set[Place]:
    """We can't tell just which words were contested, so whatever may have been goes."""
    lines = sorted({each.place[0] for each in said if each.place[0] < dispute.made})[-_DISPUTED_WITHIN:]
    lately = [each for each in said if lines and lines[0] <= each.place[0] <= dispute.settled]

    def of(name: str) -> list[Memory]:
        return [each for each in lately if each.voice and each.voice.name in ("", name)]

    theirs = [each for each in of(dispute.defender) if each.place[0] < dispute.made]
    theirs = theirs or [each for each in lately if each.place[0] < dispute.made and each not in of(dispute.challenger)]
    last = dispute.statement or (theirs[-1].place[0] if theirs else dispute.made)
    start = next((it.place[0] for it in reversed(theirs) if it.weight >= MATTERS and it.place[0] <= last), last)
    start = min([start, *(each.positions[0] for each in theirs if each.place[0] == start and each.lead in theirs)])
    if not dispute.upheld:
        return {each.place for each in of(dispute.challenger) if each.place[0] > start and each not in theirs}
    lost = [each for each in (*theirs, *of(dispute.defender)) if each.place[0] >= start]
    echoes = (each for each in said if each.place[0] <= dispute.settled and any(map(each.repeats, lost)))
    return {each.place for each in (*lost, *echoes)}
