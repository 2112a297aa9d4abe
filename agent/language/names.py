"""Finds a name in free text, whatever punctuation is around it, and tells it from an ordinary word."""

import re
from collections.abc import Iterable, Iterator

from agent.language.cues import cue_words, everyday_words, word_class
from agent.language.sounds import letter_name
from agent.language.words import FILLERS, Word, plain, texts, words

_ARTICLES = ("a", "an", "the")
_AFTER_A_SUBJECT = frozenset({"and", "or", "here", "will", "would", "can", "was", "has"})
_GRAMMAR = ("auxiliaries", "modals", "subjects", "determiners", "prepositions")
_OPENS_A_CLAUSE = re.compile(r"(?i)(?:^|[.!?,;:]|\b(?:and|but|so|then|now|meanwhile|okay|ok))[\s\"”]*$")
_DOES = re.compile(r"(?:, [^,.!?]+,)? (?:(?:just|then|now|also|\w+ly) )?([a-z]+)\b")
_MOST_INITIALS = 3


def is_named(name: str, text: str) -> bool:
    """A name that is also an ordinary word counts only with its capital.

    >>> [is_named("Mark", text) for text in ('I ruin "Mark".', "Mark's boat", "I mark it", "Markets fall")]
    [True, True, False, False]
    >>> is_named("Raoul", "i ruin raoul!"), is_named("Iris", "I paint an iris")
    (True, False)
    """
    return any(_looks_like_a_name(text, heard, before) for heard, before in _places(name, text))


def places_of(name: str, text: str) -> list[tuple[int, int]]:
    """Where it is named, without any possessive ending.

    >>> places_of("Mark", "mark it on Mark's sheet")
    [(11, 15)]
    """
    found = (heard for heard, before in _places(name, text) if _looks_like_a_name(text, heard, before))
    return [(heard[0].start, heard[-1].end - 2 * _is_possessive(text, heard)) for heard in found]


def opens_with(name: str, text: str) -> bool:
    """The person, and not something of theirs.

    >>> opens_with("Raoul", "raoul! On the cheek"), opens_with("Raoul", "Raoul's brother")
    (True, False)
    """
    return any(not before and not _is_possessive(text, heard) for heard, before in _places(name, text))


def is_subject(name: str, text: str) -> bool:
    """Whether a sentence tells of something that they do, as opposed to calling them or speaking of them.

    >>> [is_subject("Ada", text) for text in ("Ada yells", "Then Ada, from the side, says no", "Ada, yes!", "Ask Ada")]
    [True, True, False, False]
    """
    return any(
        _OPENS_A_CLAUSE.search(text[:start]) and (verb := _DOES.match(text, end)) and _is_third_person(verb[1])
        for start, end in places_of(name, text)
    )


def is_only_a_word(text: str, at: int) -> bool:
    """Whether the word at this place is likelier a filler or a piece of grammar than someone of that name.

    >>> [is_only_a_word(text, 0) for text in ("So, I yield", "So I yield", "Will you join?", "So yields", "Will, join")]
    [True, True, True, False, False]
    >>> [is_only_a_word(text, 2) for text in ("I invite So, Bo", "Invite Bo so we talk", "I invite so and Bo")]
    [False, True, False]
    """
    if (word := texts(text)[at]) not in FILLERS and word not in word_class(*_GRAMMAR):
        return False
    heard = words(text)
    if at + 1 == len(heard) and not (at and text[heard[at].start].islower() and word in FILLERS):
        return False
    before = text[heard[at - 1].end : heard[at].start] if at else "."
    after, following = (text[heard[at].end : each[0].start], each[0].text) if (each := heard[at + 1 :]) else ("", "and")
    if re.search(r"[.!?]", before):  # Here any word has a capital.
        if after.strip():
            return word in FILLERS
        return not (_is_possessive(text, [heard[at]]) or following in _AFTER_A_SUBJECT or _is_third_person(following))
    cased = any(text[each.start].isupper() and each.text != "i" and each.start != heard[0].start for each in heard)
    return cased and text[heard[at].start].islower() and (following != "and" or bool(before.strip()))


def namesakes(said: str, names: Iterable[str]) -> list[str]:
    """Those who have it as a first name, if there are several and it is nobody's whole name.

    >>> namesakes("Sam", ["Sam A", "Samira", "Sam B"]), namesakes("Sam", ["Sam", "Sam B"])
    (['Sam A', 'Sam B'], [])
    """
    found = [name for name in names if texts(name)[:1] == texts(said)]
    return found if len(found) > 1 and all(len(texts(name)) > 1 for name in found) else []


def bare(name: str) -> str:
    """The same for each way to write one name.

    >>> bare("J.R.") == bare("jr"), bare("Zoë-Jane") == bare("Zoe Jane"), bare("Sam A") == bare("Sam B")
    (True, True, False)
    """
    return re.sub(r"[\s.'-]", "", plain(name))


def with_letters_said(name: str) -> list[str]:
    """The other ways in which a name with initials gets written down.

    >>> with_letters_said("J.R."), with_letters_said("AJ"), with_letters_said("Sam B"), with_letters_said("Sam")
    (['jay ar', 'jr'], ['ay jay', 'a j'], ['sam bee'], [])
    """
    if name.isalpha() and name.isupper() and 1 < len(name) <= _MOST_INITIALS:
        return [" ".join(map(letter_name, name.lower())), " ".join(name.lower())]
    parts = texts(name)
    if not any(len(part) == 1 for part in parts):
        return []
    joined = ["".join(parts)] if len(parts) > 1 and all(len(part) == 1 for part in parts) else []
    # "A.M." is not to be heard in "I am".
    return [" ".join(map(letter_name, parts)), *(each for each in joined if each not in everyday_words())]


def _is_third_person(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss") and word not in ("yes", "this")


def _is_possessive(text: str, heard: list[Word]) -> bool:
    return text[: heard[-1].end].lower().endswith(("'s", "’s"))


def _places(name: str, text: str) -> Iterator[tuple[list[Word], str]]:
    """The name's words each time that they come, with the word before them."""
    wanted, heard = texts(name), words(text)
    for at in range(len(heard) if wanted else 0):
        if texts(text)[at : at + len(wanted)] == wanted:
            yield heard[at : at + len(wanted)], heard[at - 1].text if at else ""


def _looks_like_a_name(text: str, heard: list[Word], before: str) -> bool:
    if len(heard) == 1 and is_only_a_word(text, words(text).index(heard[0])):
        return False
    if not text[heard[0].start : heard[-1].end].islower() or len(heard) > 1:
        return True
    ordinary = heard[0].text in everyday_words() or heard[0].text in cue_words("words", "also_names")
    return not ordinary and before not in _ARTICLES
