"""Picks values in the players' own words out of a line, by a reader's tags."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from agent.language.pronouns import THIRD_PERSON
from agent.language.sense import Sense
from agent.language.words import texts

# Log odds: for a slot that was asked for, against passing from one slot straight into another, and against an edge.
_ASKED, _CHANGE, _EDGE = 1.5, 3.0, 1.0
_WHOLE = 2.0  # for a word's being in a value, since one that is cut short is worse than one with a word to spare
_GAP = 2  # words between two runs of one slot that are still one value
_UNASKED, _LISTED = 0.7, 0.4  # the chance that a run needs, unless it is the best for a slot that was asked for
_NO_VALUE = frozenset({"a", "an", "the", "of", "by", "is", "and"})
_JOINED_CLAUSES = re.compile(r"[^,.;!?]*(?:, (?:and|but|so|because|which|who|until) [^,.;!?]+)*")
_REASON = re.compile(r"(?i)\bbecause ([^,.;!?]*)$")
_REST_OF_WORD = re.compile(r"(?:[-'’/]\w+)*")
_REST_OF_TITLE = re.compile(r"(?: (?:(?:of|the) ){0,2}(?!I\b)[A-Z][\w'’-]*)*")
_START_OF_TITLE = re.compile(r"(?:(?<=[a-z] )(?!I\b)[A-Z][\w-]*, )?(?:(?<=[a-z,] )(?!I\b)[A-Z][\w-]* )*$")


class _Run(NamedTuple):
    slot: str
    start: int
    end: int
    chances: tuple[float, ...]


def picked(
    sense: Sense, slots: Collection[str], asked: Sequence[str], lists: Collection[str], sentences: Collection[str]
) -> dict[str, list[str]]:
    """The words for each slot, those that were `asked` for first.

    Only `lists` may have more than one value, and `sentences` may have several clauses.
    """
    runs = _with_every_clause(sense.line, list(_runs(sense, slots, asked, lists)), sentences)
    found = {}
    for slot in dict.fromkeys((*asked, *(run.slot for run in runs))):
        own = [run for run in runs if run.slot == slot and not _NO_VALUE.issuperset(texts(_words(sense, run, runs)))]
        best = max(reversed(own), key=lambda run: fmean(run.chances) ** 4 * len(run.chances) ** 0.5, default=None)
        kept = [
            run
            for run in own
            if (run is best or slot in lists)
            and ((run is best and slot in asked) or max(run.chances) >= (_LISTED if slot in asked else _UNASKED))
        ]
        if kept:
            found[slot] = [_words(sense, run, runs) for run in kept]
    return found


def _runs(sense: Sense, slots: Collection[str], asked: Collection[str], lists: Collection[str]) -> Iterator[_Run]:
    odds = [_odds(tags, slots, asked) for tags in sense.tags]
    last: _Run | None = None
    for slot, group in groupby(zip(_likeliest(odds), sense.pieces, odds, strict=True), key=lambda each: each[0]):
        if not slot:
            continue
        _, pieces, scores = zip(*group, strict=True)
        chances = tuple(1 / sum(math.exp(other - each[slot]) for other in each.values()) for each in scores)
        run = _Run(slot, pieces[0].start, pieces[-1].end, chances)
        between = sense.line[last.end : run.start] if last and last.slot == slot and slot not in lists else "."
        rejoins = len(texts(between)) <= _GAP and not re.search(r"[.?!,]", between)
        if last and (rejoins or (last.slot not in lists and _goes_on(sense.line, last, run))):
            run = last._replace(end=run.end, chances=last.chances + chances)
        elif last:
            yield last
        last = run
    if last:
        yield last


def _with_every_clause(line: str, runs: list[_Run], sentences: Collection[str]) -> list[_Run]:
    """Such a value has the rest of its clause, and those that are joined on, unless they hold some other value."""
    found: list[_Run] = []
    for at, run in enumerate(runs):
        if found and run.start < found[-1].end:
            continue
        limit = next((other.start for other in runs[at:] if other.slot != run.slot), len(line) + 1)
        joined = _JOINED_CLAUSES.match(line, run.end) if run.slot in sentences else None
        reason = _REASON.search(line, found[-1].end if found else 0, run.start) if joined else None
        start = reason.start(1) if reason else run.start
        found.append(run._replace(start=start, end=joined.end()) if joined and joined.end() < limit else run)
    return found


def _goes_on(line: str, first: _Run, second: _Run) -> bool:
    """As in "knives and forks", where the bare word after "and" is no second answer."""
    found = re.search(r"\w and ([a-z]+)$", line[first.start : second.end])
    return bool(found and found.start() < first.end - first.start and found[1] not in THIRD_PERSON)


def _odds(tags: Mapping[str, float], slots: Collection[str], asked: Collection[str]) -> dict[str, float]:
    """Being asked for settles which slot a word is in, and not whether it is in one."""
    odds = {slot: tags[slot] + _ASKED * (slot in asked) for slot in sorted(slots) if slot in tags}
    return odds | {
        "": tags[""] - _WHOLE + max(odds.values(), default=0) - max((tags[slot] for slot in odds), default=0)
    }


def _likeliest(odds: Sequence[Mapping[str, float]]) -> list[str]:
    """A slot for each piece, taking the line as a whole, so that one value isn't shared between two.

    >>> _likeliest([{"": 0, "deck": 5, "look": 0}, {"": 0, "deck": 4, "look": 5}])
    ['deck', 'deck']
    """
    ways: dict[str, tuple[float, list[str]]] = {"": (0.0, [])}
    for each in odds:
        longer = {}
        for slot, score in each.items():
            total, last = max(
                (total - (last != slot) * (_CHANGE if last and slot else _EDGE), last)
                for last, (total, _) in ways.items()
            )
            longer[slot] = total + score, [*ways[last][1], slot]
        ways = longer
    return max(ways.values())[1]


def _words(sense: Sense, run: _Run, runs: Sequence[_Run]) -> str:
    """Whole words. The reader sees no capitals, so a title that it has cut short is made whole too."""
    before = max((other.end for other in runs if other.end <= run.start), default=0)
    line = sense.line[: min((other.start for other in runs if other.start >= run.end), default=len(sense.line))]
    start, end = run.start, _end_of(_REST_OF_WORD, line, run.end)
    if start and line[start - 1] != " " and (cut := re.compile(r"(?:['’]|(?<=\w['’]))\w+").match(line, start)):
        start = cut.end()
    said = line[start:end].split()
    if said and said[-1][0].isupper() and not line.isupper():
        end = _end_of(_REST_OF_TITLE, line, end)
    if said and said[0][0].isupper() and not line.isupper() and (title := _START_OF_TITLE.search(line, before, start)):
        start = title.start()
    words = line[start:end].strip(' ,.;:!?—–-"“”')
    words = re.sub(r"^(?:and|but) |,? (?:and|but)$", "", words)
    words = words if words.count("(") == words.count(")") else " ".join(re.sub(r"[()]", " ", words).split())
    return re.sub(r"(?<=\.\w)$", ".", words)  # Initials keep their last full stop.


def _end_of(pattern: re.Pattern[str], line: str, start: int) -> int:
    return found.end() if (found := pattern.match(line, start)) else start
