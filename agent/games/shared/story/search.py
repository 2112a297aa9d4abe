"""Finds the memories that a question is about, the best first."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from agent.games.shared.story.memories import MATTERS, Memory, one_to_a_line
from agent.language import dictation, meaning
from agent.language.cues import everyday_words, is_grammar
from agent.language.details import telling
from agent.language.morphology import parts_of_speech
from agent.language.names import is_named
from agent.language.words import contains, texts

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector

_A_NAME = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_SAYS_WHO = re.compile(r"(?:'s| is| was) (?:my|your|our|his|her|their|\w+'s) ")
_ME = frozenset({"i", "me", "my", "myself", "mine", "us", "we", "our"})
_YOU = frozenset({"you", "your", "yours", "we", "us", "our"})
_FAINT = 0.25  # a weight below which a memory is told only if there is no other
_SAME_THING = 0.75  # the likeness of two words: "amp" and "amplifier" pass, and "mother" and "father" don't
_MOST_COMPARED = 200  # nouns, the latest first, since each new one takes a millisecond or two
_INTRODUCES, _THEIRS, _MUTUAL = 0.6, 0.4, 0.2  # added to a weight


def people_in(words: str, names: Mapping[str, str], me: str = "") -> list[str]:
    lower = words.lower()
    found = [name for said, name in names.items() if said.lower() in lower and is_named(said, words)]
    return list(dict.fromkeys([me] * bool(me and _ME.intersection(texts(words))) + found))


def about(memories: Sequence[Memory], words: str, names: Mapping[str, str], me: str = "") -> list[Memory]:
    """Those that have the main word of a question, or two of its others."""
    people, wanted = people_in(words, names, me), _wanted(words, names)
    if not wanted and people:
        return concerning(memories, people[-1], names)
    if not wanted:  # "Mo" and "the deck" have no word that is usually telling.
        bare = " ".join(word for word in texts(words) if not is_grammar(word))
        return _by_worth([each for each in memories if contains(each.text, bare)], lambda each: each.weight)
    if not any(each.keywords.intersection(wanted) for each in memories) and words[:1].isupper():
        wanted = list(telling(dictation.sounds_like(words, strangers(memories, names)) or "")) or wanted
    proper = telling(" ".join(_A_NAME.findall(words))).intersection(wanted)
    main = proper if len(proper) == 1 else {wanted[-1]}
    found = [each for each in memories if main & each.keywords or len(each.keywords.intersection(wanted)) > 1]
    if people and (theirs := [each for each in found if _involved(each, names).intersection(people)]):
        found = theirs
    most = max((len(each.keywords.intersection(wanted)) for each in found), default=0)

    def worth(memory: Memory) -> float:
        fit = len(memory.keywords.intersection(wanted)) / most
        return memory.weight + fit + _INTRODUCES * (introduces(memory, words) + (memory.kind == "correction"))

    return _by_worth(found, worth)


def in_other_words(memories: Sequence[Memory], words: str, names: Mapping[str, str]) -> list[Memory]:
    """Those with another noun for the thing that a question is about. It is a guess, and is to be told as one."""
    if not (embedder := meaning.embedder()) or not (wanted := _wanted(words, names)) or _A_NAME.search(words):
        return []
    latest = dict.fromkeys(word for each in reversed(memories) for word in sorted(each.keywords))
    nouns = islice((word for word in latest if "NOUN" in parts_of_speech(word)), _MOST_COMPARED)
    likeness = {noun: float(_vector(embedder, noun) @ _vector(embedder, wanted[-1])) for noun in nouns}
    nearest = max(likeness, key=likeness.__getitem__, default="")
    return about(memories, nearest, names) if likeness.get(nearest, 0) >= _SAME_THING else []


@lru_cache(maxsize=2_000)
def _vector(embedder: "Embedder", word: str) -> "Vector":
    return embedder.embed(word)


def concerning(memories: Iterable[Memory], name: str, names: Mapping[str, str]) -> list[Memory]:
    found = [each for each in memories if each.weight >= MATTERS and name in _involved(each, names)]
    return _by_worth(found, lambda each: each.worth + _THEIRS * (subject(each, names) == name))


def between(
    memories: Iterable[Memory], people: Collection[str], names: Mapping[str, str], npcs: Collection[str] = ()
) -> list[Memory]:
    """What they told or did to each other, and then whatever else involves them all. Talk with an NPC is neither."""
    direct, hearsay, outsiders = list[Memory](), list[Memory](), {*npcs} - {*people}
    for each in (each for each in memories if each.weight >= MATTERS):
        pair = {each.voice.name, each.near} if each.voice else set()
        if pair == {*people} or (len(pair) > 1 and pair <= {*people}):
            direct.append(each)
        elif _involved(each, names, people) >= {*people}:
            if not each.voice or (each.kind == "deed" and each.voice.name in people):
                direct.append(each)
            elif pair.isdisjoint(outsiders):
                hearsay.append(each)

    def worth(memory: Memory) -> float:
        return memory.worth + _MUTUAL * (_involved(memory, names, people) >= {*people})

    return [*one_to_a_line(direct, worth), *one_to_a_line(hearsay, worth)]


def subject(memory: Memory, names: Mapping[str, str]) -> str:
    """Whom it is mostly about."""
    first = texts(memory.words)[:1]
    if memory.voice and first in (("you",), ("your",)):
        return memory.near
    if memory.voice and _ME.intersection(texts(memory.words)):
        return memory.voice.name
    named = people_in(memory.words, names)
    return min(named, key=memory.words.find) if named else memory.voice.name if memory.voice else ""


def introduces(memory: Memory, name: str) -> bool:
    """As "Maureen is my aunt" and "my aunt Maureen" do."""
    called = re.escape(name)
    before, after = (
        r"(?:(?:my|your|our|his|her|their|\w+'s) [\w-]+,?|called|named|this is|name's)",
        r"(?:'s| is| was|,)",
    )
    said = rf"{before} {called}\b|\b{called}{after} (?:my|your|our|his|her|their|the|an?|\w+'s) "
    said += rf"|\b{called}\b.*[.?] (?:he|she|it|that){after} (?:my|your|our|his|her|the|an?) "
    return memory.kind == "person" or bool(re.search(said, memory.text, re.IGNORECASE))


def strangers(memories: Iterable[Memory], names: Mapping[str, str]) -> list[str]:
    """The names that have come up and are nobody's at the table, the commonest first."""
    found = Counter(name for each in memories if each.kind not in ("play", "ruled") for name in _names_in(each.words))
    return [name for name, _ in found.most_common() if not people_in(name, names)]


@lru_cache(maxsize=20_000)
def _names_in(sentence: str) -> tuple[str, ...]:
    """Any first word has a capital, so it counts only if the sentence says who that is."""
    found = (each for each in _A_NAME.finditer(sentence) if each.start() or _SAYS_WHO.match(sentence, each.end()))
    return tuple(
        each[0] for each in found if telling(each[0]) and (each.start() or each[0].lower() not in everyday_words())
    )


def _wanted(words: str, names: Mapping[str, str]) -> list[str]:
    """In order."""
    own = telling(" ".join(said for said in names if contains(words, said)))
    return [word for said in re.findall(r"[^\W\d]+", words) for word in telling(said) if word not in own]


def _involved(memory: Memory, names: Mapping[str, str], others: Collection[str] = ()) -> set[str]:
    found = {*people_in(memory.text, names), *(name for name in others if name.lower() in memory.text.lower())}
    if memory.voice:
        found |= {memory.voice.name, *[memory.near] * bool(_YOU.intersection(texts(memory.text)))}
    return found


def _by_worth(found: Sequence[Memory], worth: Callable[[Memory], float]) -> list[Memory]:
    """The later wins a tie."""
    ranked = sorted(found, key=lambda each: (worth(each), each.place), reverse=True)
    return ranked[:1] + [each for each in ranked[1:] if each.weight >= _FAINT]
