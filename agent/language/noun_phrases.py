"""The things that a sentence names, found without parsing it. Where in doubt, it finds less."""

import re
from collections.abc import Iterator, Sequence

from agent.language.cues import is_adverb, is_auxiliary, is_grammar
from agent.language.morphology import is_past, parts_of_speech, singular
from agent.language.words import NUMBERS

_WORD_OR_MARK = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[^\w\s]")
_OPENERS = frozenset({"a", "an", "the", "every", "each", "some", "its", "their", "his", "her", "our", "your", "my"})
_ENDERS = frozenset(
    {"up", "down", "out", "off", "away", "back", "beneath", "below", "above", "inside", "underneath", "across"}
    | {"towards", "around", "if", "unless", "then", "than", "itself", "themselves", "forever", "here", "too", "all"}
    | {"called", "named", "known", "made", "every", "each", "everyone", "everything", "someone", "nobody", "alive"}
    | {"somebody", "everybody", "anybody", "whoever", "whatever", "else", "being", "ago", "again"}
)
_BEFORE_A_PLURAL = frozenset({"", "into", "with", "by", "from", "for", "on", "of"})
_LONGEST = 5  # words


def things(sentence: str) -> list[tuple[str, ...]]:
    """The words of each that is plural, or has an article or the like, which is left out.

    >>> [" ".join(words) for words in things("Every duel heats the sea up, until the whole ocean turns into fondue")]
    ['duel', 'sea', 'whole ocean']
    """
    found = _WORD_OR_MARK.findall(sentence)
    phrases = []
    for at, before in enumerate(["", *found]):
        words = opening(found[at:])
        if words and (before.lower() in _OPENERS or (before.lower() in _BEFORE_A_PLURAL and is_plural(words[-1]))):
            rest = found[at + len(words) :]
            whose = opening(rest[1:]) if rest[:1] == ["of"] else ()  # the mouth of hell
            phrases.append((*words, "of", *whose) if whose else words)
    return list(dict.fromkeys(phrases))


def is_plural(word: str) -> bool:
    return singular(word) != word


def first_thing(description: str) -> tuple[str, ...]:
    """What a description is of, if it opens with that.

    >>> first_thing("a disgraced sea captain who is three mice"), first_thing("rich and weird")
    (('disgraced', 'sea', 'captain'), ())
    """
    found = _WORD_OR_MARK.findall(description)
    led = bool(found) and found[0].lower() in _OPENERS
    words = opening(found[led:])
    return words if led or (words and "ADJ" not in parts_of_speech(words[-1].lower())) else ()


def opening(words: Sequence[str]) -> tuple[str, ...]:
    """The noun that these words open with, and whatever describes it."""
    taken = list(_up_to_the_verb(words[: _LONGEST + 1]))
    while taken and not could_be_a_noun(taken[-1]):
        taken.pop()
    return tuple(taken) if len(taken) <= _LONGEST else ()


def could_be_a_noun(word: str) -> bool:
    kinds = parts_of_speech(word.lower())
    return word[-1].isalpha() and not re.search("['’]", word) and ("NOUN" in kinds or not kinds) and not is_small(word)


def _up_to_the_verb(words: Sequence[str]) -> Iterator[str]:
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2]).lower()
        plural = before and is_plural(before)
        if is_small(word) and (at or not is_adverb(word.lower())):
            return
        if before and could_be_a_noun(before) and word.islower() and (plural or _is_a_verb(before, word, after)):
            return
        yield word


def _is_a_verb(before: str, word: str, after: str) -> bool:
    kinds, described = parts_of_speech(word), "ADJ" in parts_of_speech(before.lower()) or before.endswith("ing")
    if "VERB" not in kinds:
        return False
    if "NOUN" not in kinds or is_past(word) or word.endswith("ing"):
        return len(word) > len("king") and not (described and after.isalpha() and could_be_a_noun(after))
    a_subject = not after.isalpha() or is_auxiliary(after) or after in ("of", "who", "that", "which")
    return is_plural(word) and not a_subject and before.lower() not in NUMBERS


def is_small(word: str) -> bool:
    """A mark, or a word that names and describes nothing."""
    plain = word.lower().replace("’", "'")
    small = is_grammar(plain.partition("'")[0]) or is_auxiliary(plain) or is_adverb(plain) or plain in _ENDERS
    return small or not word[0].isalnum()
