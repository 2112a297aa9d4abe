"""The names, cards and numbers in a line, whatever its phrase, and which of them could have been another."""

from functools import cache
from typing import NamedTuple

from agent.language.grammar import Pattern, parse
from agent.language.matcher import COMMON, Matcher, Vocabulary
from agent.language.names import namesakes
from agent.language.sounds import errors
from agent.language.words import contains, texts, words
from prompts import load

_LIKELY = 0.3  # errors per letter
_NEAR, _ABOUT_EQUAL = 0.36, 0.45  # errors per letter, and errors


class Term(NamedTuple):
    start: int
    end: int
    value: str | int
    lists: frozenset[str]
    slip: float  # errors per letter


def terms(line: str, vocabulary: Vocabulary, worst: float = _LIKELY) -> list[Term]:
    """In order and not overlapping: where two readings compete, the closer one stands, and then the longer."""
    heard, matcher = words(line), Matcher(line, vocabulary, generous=False)
    lists: dict[tuple[float, int, int, str | int], set[str]] = {}
    for at in range(len(heard)):
        for values, end, value, score in matcher.values_at(at):
            slip = score.errors / score.letters
            if slip <= worst and not COMMON.issuperset(word.text for word in heard[at:end]):
                lists.setdefault((slip, at - end, at, value), set()).add(values)
    found: list[Term] = []
    for (slip, length, at, value), names in sorted(lists.items(), key=lambda item: item[0][:3]):
        term = Term(heard[at].start, heard[at - length - 1].end, value, frozenset(names), slip)
        same = next((place for place, each in enumerate(found) if (*each[:2], each.slip) == (*term[:2], slip)), None)
        if same is not None:
            found[same] = found[same]._replace(lists=found[same].lists | term.lists)
        elif all(each.end <= term.start or term.end <= each.start for each in found):
            found.append(term)
    return sorted(found, key=lambda term: term.start)


def rival(line: str, value: str, values: str, vocabulary: Vocabulary) -> str | None:
    """Another value from the list whose proper name fits the heard words about as well.

    >>> cards = {"card": {"Shame": "Shame", "Shamelessness": "Shamelessness", "shameless": "Shamelessness"}}
    >>> [rival(line, "Shamelessness", "card", cards) for line in ("I stake shame less", "I stake Shamelessness")]
    ['Shame', None]
    """
    ways, said = vocabulary[values], texts(line)
    names = {texts(way): meant for way, meant in ways.items() if way[:1].isupper()}
    own = [name for name, meant in names.items() if meant == value]
    if not own or any(contains(line, " ".join(name)) for name in own):
        return None
    matcher = Matcher(line, vocabulary, generous=False)
    fits = [
        (score.errors, at - end, said[at:end])
        for at in range(len(said))
        for source, end, meant, score in matcher.values_at(at)
        if (source, meant) == (values, value)
    ]
    if not fits or any("".join(name) == "".join(min(fits)[2]) for name in own):
        return None
    heard = min(fits)[2]
    sharing = (ways[way] for way in namesakes(" ".join(heard), [way for way in ways if way[:1].isupper()]))
    if namesake := next((meant for meant in sharing if meant != value), None):
        return namesake
    best = min(errors(heard, name) for name in own)
    close = [
        (wrong, meant)
        for name, meant in names.items()
        if meant != value
        and (wrong := errors(heard, name)) <= best + _ABOUT_EQUAL
        and wrong <= _NEAR * max(len("".join(heard)), len("".join(name)))
    ]
    return min(close)[1] if close else None


def which_of(line: str, first: str, second: str) -> str | None:
    """The one that is picked without being named.

    >>> which_of("Um, the long one.", "Shame", "Shamelessness")
    'Shamelessness'
    """
    short, long = sorted((first, second), key=len)
    picks = {"first": first, "second": second} | ({"short": short, "long": long} if len(short) < len(long) else {})
    matcher = Matcher(line, {}, generous=True)
    found = [(match.doubt, value) for way, value in picks.items() for match in matcher.matches(_pointing(way))]
    return min(found)[1] if found and min(found)[0] <= _LIKELY else None


@cache
def _pointing(way: str) -> Pattern:
    return parse(f"[i (said|meant|mean)|it is|it was] {load('speech')['either'][way]}", {})


def spelled_out(line: str, aliases: dict[str, str]) -> str:
    """The line with each name in place of what it has been misheard as.

    >>> spelled_out("I invite Ray Oral, please", {"ray oral": "Raoul"})
    'I invite Raoul, please'
    """
    for alias, name in aliases.items():
        heard, wanted = words(line), alias.split()
        for at in reversed(range(len(heard))):
            if [word.text for word in heard[at : at + len(wanted)]] == wanted:
                line = line[: heard[at].start] + name + line[heard[at + len(wanted) - 1].end :]
    return line
