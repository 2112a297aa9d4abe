"""What to call someone whom the table has described. It is their name for them if they gave one, and never ours."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agent.language import dictation
from agent.language.dictation import LONGEST_NAME, titled
from agent.language.morphology import parts_of_speech
from agent.language.noun_phrases import first_thing, is_plural
from agent.language.words import NUMBERS, contains, texts
from prompts import load

_CALLED = re.compile(
    r"(?i),? ?(?:\b(?:who(?:['’]s| is)?|and (?:s?he|they)(?:['’](?:s|re)| is| are)?) )?"
    r"\b(?:called|named|known (?:only )?as|(?:go(?:es|ing) )?by the name of|goes by"
    r"|(?:his|her|their|whose) name(?:['’]s| is)) "
)
_CAPITALS = r"[A-Z][\w'’-]*\.?(?: (?:(?:of the|of|the|von|van|de|la|le|du) )?[A-Z][\w'’-]*\.?){0,3}"
_NAME = re.compile(rf"(?:[Tt]he )?{_CAPITALS}(?!\w)")
_DESCRIBES = re.compile(r"(?i)(?:an?|some|my|our|his|her|their|someone|somebody|this)\b")
_ASIDE = re.compile(r" ?(?:[,;:(—–]|\. | - |\b(?=(?:who|whose|that|with|from|and|in)\b)) ?")
_WHO_IS = re.compile(
    rf"((?:[Tt]he )?{_CAPITALS})(?<!\.)(?:,? who|[,.] (?:and )?(?:[Ss]?[Hh]e|[Tt]hey))(?:['’](?:s|re)| is| are)"
    r"(?:,? (?:like|um|uh|er|basically|sort of|kind of)\b)*,? ((?:an?|the|this|some|my|our) [^.;!?]+)"
)
_MOST_WORDS = 4


class Person(NamedTuple):
    name: str  # empty if there is nothing to call them by
    manner: str = ""


def person(words: str) -> Person:
    """
    >>> person("a terrifying grandmother called Nana Gristle")
    Person(name='Nana Gristle', manner='a terrifying grandmother')
    >>> [person(words).name for words in ("Gus, the janitor", "a disgraced sea captain", "rich and weird")]
    ['Gus', 'The Sea Captain', '']
    """
    words = words.strip(' .!?"“”')
    name, manner = _introduced(words) or _apposed(words) or (_from_description(words), _tidied(words))
    return Person(name, manner) if texts(name) and len(name) <= LONGEST_NAME else Person("", words)


def described(words: str, line: str) -> Person:
    """A friend or rival, with whatever the rest of the line says of them. It is refused if it has no name.

    >>> described("Maureen", "I like Colin, and my rival is a health inspector called Maureen")
    Person(name='Maureen', manner='a health inspector')
    """
    if _DESCRIBES.match(words) or _CALLED.search(words):
        whole = person(words)
        return whole if whole.name else Person(dictation.name(words))
    name, said = dictation.name(words), re.escape(words)
    before = re.search(
        rf"(?i)\b(?:an?|my|some) (?:(?!\b(?:is|an?|my|and)\b)[\w' -])+?(?= (?:called|named) {said})", line
    )
    after = re.search(rf"(?i)(?<={said}, )(?:an?|the) (?:(?! and )[^,.;])+", line)
    return Person(name, _tidied(found[0]) if (found := before or after) else "")


def introduced_in(line: str, words: str, others: Sequence[str] = ()) -> str:
    """A name with its description, when `words` may be only one of them. `others` are the line's other answers.

    >>> introduced_in("It's run by Vex, who's, like, a heron", "like, a heron")
    'Vex, a heron'
    """
    for found in _WHO_IS.finditer(line):
        name, manner = found.groups()
        for other in others:
            manner = re.sub(rf",? (?:and|but) .*{re.escape(other)}.*", "", manner)
        overlaps = contains(found[0], words) or contains(words, name)
        if overlaps and not any(contains(manner, other) or contains(other, name) for other in others):
            return f"{name}, {manner}"
    return words


def pronouns_in(words: str) -> str:
    """By the first word that tells, or empty."""
    known = load("hearts/cast")["pronouns"]
    return next((them for word in texts(words) for them, telling in known.items() if word in telling.split()), "")


def _introduced(words: str) -> tuple[str, str] | None:
    if not (called := _CALLED.search(words)):
        return None
    rest = words[called.end() :].lstrip('"“')
    name = found[0] if (found := _NAME.match(rest)) else _ASIDE.split(rest)[0]
    if len(name.split()) > _MOST_WORDS + 1:
        return None
    return _written(name), _tidied(words[: called.start()] + rest[len(name) :].lstrip('"”'))


def _apposed(words: str) -> tuple[str, str] | None:
    """A name beside its description, before or after it, or alone."""
    if not _DESCRIBES.match(words) and (found := _NAME.match(words)):
        rest = words[found.end() :]
        a_word = " " not in found[0].removeprefix("the ").removeprefix("The ")
        apart = _ASIDE.match(rest) or rest.startswith(" the ")
        if not rest or not a_word or (apart and "ADJ" not in parts_of_speech(found[0].lower())):
            return _written(found[0]), _tidied(rest)
    relations = "|".join(load("hearts/cast")["relations"].split())
    titles = "|".join(map(str.capitalize, load("hearts/cast")["titles"].split()))
    if found := re.search(rf"(?:(?:,|\b(?:{relations})) | (?=(?:{titles})\.? ))({_CAPITALS})(?=$|,| who )", words):
        return _written(found[1]), _tidied(words[: found.start(1)].rstrip() + words[found.end() :])
    first, *others = _ASIDE.split(words, maxsplit=1)
    if not _DESCRIBES.match(first) and texts(first)[:1] and texts(first)[0] in load("hearts/cast")["titles"].split():
        return (_written(first), _tidied("".join(others))) if len(first.split()) <= _MOST_WORDS else None
    return None


def _from_description(words: str) -> str:
    """The noun and the word before it, as in The Sea Captain."""
    if not (thing := first_thing(words)):
        return ""
    if texts(words)[0] in ("my", "our") and len(thing) == 1:
        return titled(thing[0])  # Mum
    if texts(words) == texts(" ".join(thing)) and not (thing[0].lower() in NUMBERS or is_plural(thing[-1])):
        return titled(" ".join(thing[-_MOST_WORDS:]))  # With no article, it may be a name without its capitals.
    return titled(" ".join(("the", *(word for word in thing[-2:] if not word.endswith(("'s", "’s"))))))


def _written(name: str) -> str:
    name = name.strip(' ."“”')
    return titled(name) if name.islower() else name[:1].upper() + name[1:]


def _tidied(manner: str) -> str:
    """As a storyteller can be told it: "my brother" would be the storyteller's."""
    manner = re.sub(r"(?i)\b(?:s?he|they)(?:['’](?:s|re)| is| are) ", "", re.sub(r",+", ",", manner))
    return re.sub(r"(?i)\b(?:my|our)\b", "a duellist's", manner).strip(" ,;:.()—–-")
