"""Finds who is being called by name."""

from collections.abc import Sequence

from agent.facilitating.decade.facts.lexicon import is_grammar, listed, mentions, opening
from agent.facilitating.decade.facts.tokens import Sentence, Token, keys_of
from agent.facilitating.decade.facts.verbs import base_of

_LONGEST_NAME = 3
_OPENS_A_CLAUSE = {"you", "your", "i", "how", "are", "do", "why", "when", "congratulations", "remember"}


def set_apart(sentence: Sentence) -> Sentence:
    """Supplies the comma that typing and Whisper leave out of "hey Adam how are you"."""
    first, *others = sentence.stretches
    keys = keys_of(first)
    start = _after_hails(keys)
    end = start + 1
    if end < len(first) and keys[end] in _OPENS_A_CLAUSE and (first[start].player or _is_familiar(first[start:end])):
        return Sentence([first[:end], first[end:], *others], sentence.mark)
    return sentence


def player_called(sentence: Sentence) -> str | None:
    for stretch in sentence.stretches:
        name = stretch[_after_hails(keys_of(stretch)) :]
        if len(name) == 1 and name[0].player:
            return name[0].player
        if len(stretch) > 2 and stretch[-2].key == "you" and stretch[-1].player:  # "good to see you Adam"
            return stretch[-1].player
    return None


def stranger_called(sentences: Sequence[Sentence]) -> str | None:
    """A name that nobody at the table has, used to address somebody near the start of the line."""
    greeting = greets(sentences)
    for sentence in sentences[:2]:
        for place, stretch in enumerate(sentence.stretches):
            hails = _after_hails(keys_of(stretch))
            name = stretch[hails:]
            if not _could_be_a_name(name):
                continue
            before = keys_of(sentence.stretches[place - 1]) if place else []
            greeted = mentions("greetings", [*before, *keys_of(stretch[:hails])])
            opens = not place and sentence is sentences[0]
            if _is_familiar(name) or (_is_capitalised(name) and (greeted or (opens and (greeting or len(name) > 1)))):
                return " ".join(word.text[0].upper() + word.text[1:] for word in name)
    return None


def greets(sentences: Sequence[Sentence]) -> bool:
    return any(mentions("greetings", keys_of(stretch)) for each in sentences for stretch in each.stretches)


def _after_hails(keys: Sequence[str]) -> int:
    at = 0
    while size := opening("hails", keys, at):
        at += size
    return at


def _could_be_a_name(name: Sequence[Token]) -> bool:
    if not 0 < len(name) <= _LONGEST_NAME or any(word.player or not word.text[0].isalpha() for word in name):
        return False
    if name[0].key in listed("ranks"):
        return len(name) > 1 and _is_capitalised(name[1:]) and not is_grammar(name[1].key)
    ordinary = listed("not_names", "fillers", "stresses", "hedges", "parents", "relatives", "pointers")
    if any(is_grammar(word.key) or word.key in ordinary for word in name) or base_of(name[0].key) not in (None, "rob"):
        return False
    return _is_capitalised(name) or len(name) == 1


def _is_familiar(name: Sequence[Token]) -> bool:
    return name[0].key in listed("given_names") or (len(name) > 1 and name[0].key in listed("ranks"))


def _is_capitalised(name: Sequence[Token]) -> bool:
    return all(word.text[0].isupper() and not word.text.isupper() for word in name)
