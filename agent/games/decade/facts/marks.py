"""The words of a line that establish something, as a reader tuned on prompts/decade/overheard marks them.

| Mark | Example |
|---|---|
| `called`, `self` | "*Gordon*! Come in", "It's me, *Gordon*" |
| `who`, then `does` | "*You* *sold the farm* and *moved away*" |
| `yours`, `mine` | "*Still single*?", "*Sold it last spring*" |
| `you_did`, `i_did` | "Well done on *passing the bar*", "Sorry for *crashing your van*" |
| `asked`, `open` | "Why *did you quit*?", which takes it for granted, and "*Do you have children*?", which doesn't |
| `has`, `got`, `had` | "How's *your daughter*?", "*Two girls*", "Sorry about *the divorce*" |
| `lives`, `visited`, `works` | "How's *Lisbon*?", "How was *Peru*?", "*Banking* suits you" |
| `were` | "*Best barman we ever had*" |
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from agent.games.decade.facts.lexicon import table, word_list
from agent.language.cues import is_grammar, word_class
from agent.language.names import places_of

if TYPE_CHECKING:
    from agent.language.reader import Reader
    from agent.language.sense import Sense

Kind = Literal["said", "welcome", "answer", "yes", "aside", "retraction", "cue", "arrival", "done"]
"""What a line does in the talk. An aside is between the players themselves, and so are the last three: a cue sends
someone to the door, an arrival is their knock, and they are done when they have heard enough."""

_LONGEST_LINE = 2_000  # No turn of speech is this long, and pasted text must not hold up the table.
_PASSAGE = 40  # words, which is as far as the reader sees well
_SURE_OF_KIND = 0.6
_A_CHANGE, _LEAST = 0.7, 1e-6  # in log odds; a chance
_BOLDNESS = 1.0  # in log odds. In talk that is new to it, the reader passes over more than it makes up.
_A_GAP = 3  # words between a subject and its predicate
_BEFORE_A_CALL = re.compile(r"(?i)(?:^|[,.!?] |\b(?:and|oh|so|hey|hi|hello) )$")
_SENTENCE = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bSt)[.!?…]+(?:\s+|$)")


class Mark(NamedTuple):
    slot: str
    text: str
    start: int
    chance: float = 1.0


class Marked(NamedTuple):
    kind: Kind
    sentences: list[list[Mark]]


def load_reader(model: Path) -> "Reader":
    from agent.language.reader import Reader

    return Reader(model, "facts")


def with_apostrophes(line: str) -> str:
    """Quick typists leave them out.

    >>> with_apostrophes("shes sure youre well")
    "she's sure you're well"
    """
    line = line.replace("’", "'")
    return line if "'" in line else re.sub(r"\w+", lambda found: _contractions().get(found[0], found[0]), line)


@cache
def _contractions() -> dict[str, str]:
    return {word.replace("'", ""): word for word in word_list("contractions")}


def marked(line: str, names: Sequence[str], reader: "Reader | None") -> Marked:
    """Without a reader, only the plainest wordings are found."""
    line = with_apostrophes(line[:_LONGEST_LINE])
    kind: Kind = "said"
    marks: list[Mark] = []
    for start, passage in _passages(line):
        sense = reader.read(passage, names) if reader else None
        found = _marks(sense) if sense else _plain(passage)
        marks += [mark._replace(start=start + mark.start) for mark in found]
        if sense and not start:
            label, chance = next(iter(sense.chances().items()))
            kind = cast(Kind, label.means) if chance >= _SURE_OF_KIND else kind
    marks = list(_joined(line, sorted([*marks, *_calls(line, names, marks)], key=lambda mark: mark.start)))
    ends = [found.end() for found in _SENTENCE.finditer(line)]
    return Marked(kind, [list(each) for _, each in groupby(marks, lambda it: sum(end <= it.start for end in ends))])


def _passages(line: str) -> Iterator[tuple[int, str]]:
    """Whole sentences where it can be, each with where it begins."""
    start = 0
    while len(words := list(re.finditer(r"\S+\s*", line[start:]))) > _PASSAGE:
        reach = start + words[_PASSAGE].start()
        end = max((found.end() for found in _SENTENCE.finditer(line, start, reach)), default=reach)
        yield start, line[start:end]
        start = end
    if words:
        yield start, line[start:]


def _marks(sense: "Sense") -> Iterator[Mark]:
    chances = [_chances({slot: odds + _BOLDNESS * bool(slot) for slot, odds in tags.items()}) for tags in sense.tags]
    families = _smoothed(chances)
    for family, run in groupby(range(len(families)), lambda at: families[at]):
        if family and (places := list(run)):
            sums = {slot: sum(chances[at][slot] for at in places) for slot in chances[0] if _kin(slot) == family}
            start, end = sense.pieces[places[0]].start, sense.pieces[places[-1]].end
            if family != "does" and (owner := re.search(r"\w+'?$", sense.line[:start])):
                start = owner.start()  # "a baker'|s son"
            if family != "who":
                end += _left_over(sense.line[end:], family) * all(not each for each in families[places[-1] + 1 :][:2])
            text = sense.line[start:end].rstrip(" ,.;:!?—–")
            if any(map(str.isalnum, text)):
                yield Mark(max(sums, key=lambda slot: sums[slot]), text, start, sum(sums.values()) / len(places))


def _left_over(rest: str, family: str) -> int:
    """The length of an ending or a last noun that belongs to the mark before it: "the juice| bar?"."""
    if ending := re.match(r"'?\w+" if family in ("does", "has") else r"\w+", rest):
        return ending.end()
    if family == "has" and (name := re.match(r" [A-Z][a-z]+\b", rest)):  # "your wife| Doreen"
        return name.end()
    last = re.match(r" ([\w'-]+)(?=[,.!?]|$)", rest) if family in ("does", "has") else None
    return last.end() if last and not is_grammar(last[1].lower()) and last[1].islower() else 0


def _kin(slot: str) -> str:
    """A predicate is one mark, though the reader may waver from word to word about whose it is."""
    if slot in ("has", "got", "had"):
        return "has"
    return "does" if slot in ("yours", "mine", "you_did", "i_did", "asked", "open", "were") else slot


def _smoothed(chances: Sequence[Mapping[str, float]]) -> Sequence[str]:
    """The likeliest family of each piece, given that one doubtful word seldom breaks a mark or makes one."""
    paths: dict[str, tuple[float, tuple[str, ...]]] = {"": (0.0, ())}
    for each in chances:
        sums: dict[str, float] = {}
        for slot, chance in each.items():
            sums[_kin(slot)] = sums.get(_kin(slot), _LEAST) + chance
        paths = {
            family: max(
                (score + math.log(chance) - _cost(last, family), (*path, family))
                for last, (score, path) in paths.items()
            )
            for family, chance in sums.items()
        }
    return max(paths.values())[1]


def _cost(last: str, family: str) -> float:
    if last == family or (last, family) == ("who", "does"):
        return 0.0
    return 3 * _A_CHANGE if last == "who" or (last and family) else _A_CHANGE


def _calls(line: str, names: Sequence[str], marks: Sequence[Mark]) -> Iterator[Mark]:
    """A known name that is set apart by punctuation is being called, whatever the reader made of it."""
    for start, end in {place for name in names for place in places_of(name, line)}:
        apart = _BEFORE_A_CALL.search(line[:start]) and re.match(r"[,.!?]|$", line[end:])
        if apart and not any(mark.start < end and start < mark.start + len(mark.text) for mark in marks):
            yield Mark("called", line[start:end], start)


def _joined(line: str, marks: Sequence[Mark]) -> Iterator[Mark]:
    """Ties each predicate to its subject. One that has none nearby is too doubtful to keep."""
    last: Mark | None = None
    for mark in marks:
        end = last.start + len(last.text) if last else 0
        gap, before = line[end : mark.start], line[: mark.start].lower().split()[-1:]
        if mark.slot == "called" and before and before[0] in word_list("before_a_mention"):
            continue  # "How's Sven?" calls nobody.
        if mark.slot == "called" and last and last.slot == "does" and gap == " and ":
            continue  # Nor does "you dated me and Roz".
        if mark.slot == "yours" and last and last.slot in ("has", "got") and re.search(r"\b(?:who|that|them) ?$", gap):
            continue  # "The roommate who plays the tuba" is someone else.
        if mark.slot == "who" and last and gap.strip(" ,") in ("that", "which", "who"):
            last = None  # What follows would lack its object: "a son that you never visit".
            continue
        if mark.slot == "does":
            if last and last.slot == "who" and len(gap.split()) <= _A_GAP and not re.search(r"[.!?]", gap):
                mark = mark._replace(text=(gap + mark.text).strip(" ,"), start=end + len(gap) - len(gap.lstrip(" ,")))
            elif not (last and re.fullmatch(r",? ?(?:and|but)?(?: then| now)? ?", gap)) or _is_no_verb(mark):
                if not (subject := re.search(r"(?i)(?<!that )(?<!which )\b(?:I|you) ?$", gap)):
                    continue
                yield Mark("who", subject[0].strip(), end + subject.start())
        yield (last := mark)


def _is_no_verb(mark: Mark) -> bool:
    return mark.text.split()[0].lower() in word_class("prepositions", "determiners")


def _chances(odds: Mapping[str, float]) -> dict[str, float]:
    top = max(odds.values())
    raised = {slot: math.exp(each - top) for slot, each in odds.items()}
    total = sum(raised.values())
    return {slot: each / total for slot, each in raised.items()}


def _plain(passage: str) -> list[Mark]:
    found = (each for pattern in table("plain")["patterns"] for each in re.finditer(pattern, passage))
    marks = [Mark(slot, text, each.start(slot)) for each in found for slot, text in each.groupdict().items() if text]
    return sorted(marks, key=lambda mark: mark.start)
