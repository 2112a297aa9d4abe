"""Which full stops belong to an abbreviation, and so may not end a sentence."""

import re

from agent.language.cues import cue_words, is_grammar, word_class

_LAST_WORD = re.compile(r"(?:\b(?P<previous>[\w']+) )?\b(?P<word>(?:[A-Za-z]\.)*[A-Za-z]+)$")
_INITIALS = re.compile(r"[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z]")
_NEXT_WORD = re.compile(r"""[\s"'“‘(*_]*(?P<word>\w*)(?P<then>.?)""", re.DOTALL)
_LOOKED_AT = 40  # characters


def is_abbreviation(word: str, *kinds: str) -> bool:
    """Whether it is in one of these lists of speech.toml, as written or shouted."""
    ways = {word, word.title()} if word.isupper() else {word}
    return any(ways & cue_words("abbreviations", kind) for kind in kinds)


def stop_ends_sentence(before: str, after: str) -> bool | None:
    """For a full stop between two texts. None if that depends on a word which has yet to be finished.

    >>> [stop_ends_sentence("Ask Vex Jr", after) for after in (" He knows.", " Tuesday is best.", " He")]
    [True, False, None]
    >>> stop_ends_sentence("No", " 5 is mine."), stop_ends_sentence("No", " I won't.")
    (False, True)
    """
    last, following = _LAST_WORD.search(before[-_LOOKED_AT:]), _NEXT_WORD.match(after)
    if not (last and following):
        return True
    word, previous = last["word"], last["previous"] or ""
    if is_abbreviation(word, "doubtful"):
        goes_on = following["word"][:1].isdigit() or (following["word"].islower() and word.lower() != "no")
        return not goes_on or previous.lower() in cue_words("abbreviations", "saying")
    leading, street = is_abbreviation(word, "leading"), is_abbreviation(word, "streets")
    if leading and not (is_abbreviation(word, "words") or (street and names_a_street(before[: -len(word)]))):
        return False
    if not (leading or is_abbreviation(word, "trailing") or _INITIALS.fullmatch(word)):
        return True
    if not following["then"]:
        return None
    opener = following["word"]
    if not opener[:1].isupper() or (len(opener) == 1 and following["then"] == "."):
        return False
    if word.islower():  # After "etc." or "lbs.", most capitals begin a sentence.
        return not ("." in word and (opener == "I" or opener.endswith("day")))
    return is_grammar(opener.lower()) or opener.lower() in cue_words("words", "openers") | _other_openers(word)


def names_a_street(before: str) -> bool:
    """Whether "St." or "Dr." could close a name that this text ends in. A sentence's first word has a capital anyway.

    >>> names_a_street("We met on Elm "), names_a_street("Ask ")
    (True, False)
    """
    return bool(re.search(r"(?:[\w,] [A-Z][a-z]+|\d(?:st|nd|rd|th)) $", before[-_LOOKED_AT:]))


def _other_openers(abbreviation: str) -> frozenset[str]:
    """After an initial or a title, "Cook" is a name and no order."""
    orders = word_class("verbs") if is_abbreviation(abbreviation, "trailing") else frozenset()
    return orders | {"then", "yes"}
