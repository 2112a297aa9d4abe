"""Finds who is being called by name."""

from collections.abc import Sequence

from agent.games.decade.facts.lexicon import has_phrase, opening, word_list
from agent.games.decade.facts.tokens import Sentence, Token, keys_of
from agent.language.cues import is_grammar
from agent.language.morphology import base_of

_LONGEST_NAME = 3
_OPENS_A_CLAUSE = {"you", "your", "i", "how", "why", "when", "congratulations", "remember"}
_NOT_A_NAME_ENDING = ("ous", "ful", "ness", "able", "ible", "ing", "tion", "ish", "ally", "tely")


def set_apart(sentence: Sentence) -> Sentence:
    """Supplies the comma that typing and Whisper leave out of "hey Adam how are you" and "you owe me rent Adam"."""
    first, *others = sentence.stretches
    keys = keys_of(first)
    start = _after_hails(keys)
    end = start + 1
    if _opens_a_clause(keys[end:]) and (first[start].player or _is_familiar(first[start:end])):
        return Sentence([first[:end], first[end:], *others], sentence.mark)
    if not others and len(first) > 2 and first[-1].player and "you" in keys and _wants_no_object(first[-2]):
        return Sentence([first[:-1], first[-1:]], sentence.mark)
    return sentence


def player_called(sentence: Sentence) -> str | None:
    for stretch in sentence.stretches:
        name = stretch[_after_hails(keys_of(stretch)) :]
        if len(name) == 1 and name[0].player:
            return name[0].player
    return None


def stranger_called(sentences: Sequence[Sentence], expected: bool) -> str | None:
    """A name that nobody at the table has, used to address somebody near the start of the line.

    An unfamiliar word that opens the line counts only in a greeting, or where a name is `expected`.
    """
    greeting = expected or greets(sentences)
    # "Silver Bolt! You ..." calls somebody, but "Silver Bolt. I loved that film" doesn't.
    accosted = any(each.stretches[-1][0].key == "you" for each in sentences[:2])
    for sentence in sentences[:2]:
        for place, stretch in enumerate(sentence.stretches):
            hails = _after_hails(keys_of(stretch))
            name = stretch[hails:]
            if not _could_be_a_name(name):
                continue
            before = keys_of(sentence.stretches[place - 1]) if place else []
            greeted = has_phrase("greetings", [*before, *keys_of(stretch[:hails])])
            opens = sentence is sentences[0] and (not place or (place == 1 and word_list("fillers").issuperset(before)))
            likely = greeted or (opens and (greeting or (accosted and len(name) > 1)))
            if _is_familiar(name) or (likely and _is_capitalised(name)):
                return " ".join(word.text[0].upper() + word.text[1:] for word in name)
    return None


def greets(sentences: Sequence[Sentence]) -> bool:
    return any(has_phrase("greetings", keys_of(stretch)) for each in sentences[:3] for stretch in each.stretches)


def _opens_a_clause(keys: Sequence[str]) -> bool:
    return len(keys) > 1 and (keys[0] in _OPENS_A_CLAUSE or (keys[0] in word_list("auxiliaries") and keys[1] == "you"))


def _wants_no_object(word: Token) -> bool:
    return word.key == "you" or (word.key in word_list("weighty") and word.key not in word_list("relatives"))


def _after_hails(keys: Sequence[str]) -> int:
    at = 0
    while size := opening("hails", keys, at):
        at += size
    return at


def _could_be_a_name(name: Sequence[Token]) -> bool:
    if not 0 < len(name) <= _LONGEST_NAME or any(word.player or not word.text[0].isalpha() for word in name):
        return False
    if name[0].key in word_list("ranks"):
        return len(name) > 1 and _is_capitalised(name[1:]) and not is_grammar(name[1].key)
    ordinary = word_list("not_names", "fillers", "stresses", "hedges", "parents", "relatives", "pointers")
    if any(is_grammar(word.key) or word.key in ordinary for word in name) or base_of(name[0].key) not in (None, "rob"):
        return False
    if len(name) == 1 and name[0].key.endswith(_NOT_A_NAME_ENDING):
        return False
    return _is_capitalised(name) or (len(name) == 1 and name[0].text.islower())


def _is_familiar(name: Sequence[Token]) -> bool:
    return name[0].key in word_list("given_names") or (len(name) > 1 and name[0].key in word_list("ranks"))


def _is_capitalised(name: Sequence[Token]) -> bool:
    return all(word.text[0].isupper() and not word.text.isupper() for word in name)
