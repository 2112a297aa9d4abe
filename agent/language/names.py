"""Finds a name in free text, whatever punctuation is around it."""

from collections.abc import Iterator

from agent.language.cues import cue_words, everyday_words
from agent.language.words import Word, texts, words

_ARTICLES = ("a", "an", "the")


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


def _is_possessive(text: str, heard: list[Word]) -> bool:
    return text[: heard[-1].end].lower().endswith(("'s", "’s"))


def _places(name: str, text: str) -> Iterator[tuple[list[Word], str]]:
    """The name's words each time that they come, with the word before them."""
    wanted, heard = texts(name), words(text)
    for at in range(len(heard) if wanted else 0):
        if texts(text)[at : at + len(wanted)] == wanted:
            yield heard[at : at + len(wanted)], heard[at - 1].text if at else ""


def _looks_like_a_name(text: str, heard: list[Word], before: str) -> bool:
    if not text[heard[0].start : heard[-1].end].islower() or len(heard) > 1:
        return True
    ordinary = heard[0].text in everyday_words() or heard[0].text in cue_words("words", "also_names")
    return not ordinary and before not in _ARTICLES
