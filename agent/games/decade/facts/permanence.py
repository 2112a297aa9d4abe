"""Tells what belongs on a sheet ("teaches pottery") from what passes ("looks tired", "pours a drink")."""

from collections.abc import Sequence

from agent.games.decade.facts.lexicon import has_phrase, is_noun, is_number, opening, word_list
from agent.games.decade.facts.tokens import Token, keys_of
from agent.language.cues import is_grammar
from agent.language.morphology import base_of, is_past

_MOST_WORDS = 11
_REACH = 5
_WEIGHTY = ("weighty", "belongings", "relatives")


def lasts(predicate: Sequence[Token], recalled: bool = False) -> bool:
    keys = keys_of(predicate)
    if not keys or len(keys) > _MOST_WORDS or not _stands_alone(keys):
        return False
    marked = recalled or has_phrase("habits", keys) or has_phrase("bygones", keys)
    verb, *rest = _without_adverbs(predicate) or predicate
    if verb.key in ("do", "does", "did") and keys_of(rest[:1]) == ["not"]:
        return len(rest) > 1 and _action(_without_adverbs(rest), marked, bygone=verb.key == "did")
    after = _without_adverbs(rest)
    if verb.key in ("can", "could"):
        return len(after) == 1 and after[0].key in word_list("skills") and not {"not", "never"}.isdisjoint(keys)
    if verb.key == "used" and keys_of(rest[:1]) == ["to"]:
        return len(rest) > 1 and (_state(rest[2:], True) if rest[1].key == "be" else _action(rest[1:], True, False))
    if base_of(verb.key) == "be":
        return _state(after, marked)
    if base_of(verb.key) == "have":
        return _having(after, marked)
    return not verb.key.endswith("ing") and _action([verb, *rest], marked, is_past(verb.key))


def _stands_alone(keys: Sequence[str]) -> bool:
    """Whole, literal, about the story, and clear without the talk around it."""
    set_phrases = ("bygones", "habits", "distances")
    inside = {at + n for at in range(len(keys)) for name in set_phrases for n in range(opening(name, keys, at))}
    plain = [key for at, key in enumerate(keys) if at not in inside]
    if not word_list("pointers", "passing").isdisjoint(plain):
        return False
    if keys[-1] in word_list("determiners", "prepositions", "conjunctions", "auxiliaries", "modals"):
        return False
    return not has_phrase("idioms", [base_of(key) or key for key in keys])


def _state(words: Sequence[Token], marked: bool) -> bool:
    """What follows "is"."""
    while len(words) > 1 and words[0].key in word_list("intensifiers"):
        words = words[1:]
    keys = keys_of(words)
    if not keys:
        return False
    first = keys[0]
    if first in word_list("incomplete_traits"):
        return len(keys) > 2 and keys[1] == "of" and not is_grammar(keys[2])
    if first in word_list("traits", "fates"):
        return len(keys) == 1 or is_grammar(keys[1]) or has_phrase("bygones", keys) or has_phrase("habits", keys)
    if opening("places_in_life", keys) or (first == "from" and _has_proper_name(words)):
        return True
    if is_number(first):
        return keys[1:] == ["years", "old"] or (len(keys) == 1 and _is_adult_age(first))
    if first == "with":
        return marked and len(words) == 2 and _has_proper_name(words)
    if first.endswith("ing"):
        if keys[:2] == ["going", "to"] or keys[1:2] == ["and"]:
            return False
        if first == "getting":
            return len(keys) > 1 and keys[1] in ("married", "divorced")
        doing = base_of(first) in (*word_list("lasting_verbs"), "date", "marry", "divorce", "sue")
        changing = base_of(first) in ("write", "move", "run", "open") and _action(words, False, bygone=True)
        return _action(words, True, False) if marked or doing else changing
    return _is_role(words)


def _is_role(words: Sequence[Token]) -> bool:
    """True of "a heart surgeon in Leeds", but not of "a terrible dancer", which is an opinion."""
    if (
        words[0].key not in ("a", "an", "the", "my", "your")
        and words[0].key not in word_list("jobs")
        and not words[0].player
    ):
        return False
    phrase = _noun_phrase(keys_of(words))
    if not phrase or not word_list("judgments").isdisjoint(phrase):
        return False
    related = phrase[-1] in word_list("relatives") and (words[0].key in ("my", "your") or words[0].player is not None)
    return related or phrase[-1] in word_list("jobs", "standings") or phrase[-1].endswith("ologist")


def _having(words: Sequence[Token], marked: bool) -> bool:
    """What follows "has": a thing owned, or a participle."""
    if not words:
        return False
    first, rest = words[0].key, _without_adverbs(words[1:])
    if first == "been":
        return _state(rest, marked)
    if first != "got" and (is_past(first) or first in ("run", "become")) and base_of(first):
        return _having(rest, marked) if first == "had" else _action(words, marked, bygone=True)
    phrase = _noun_phrase(keys_of(rest if first == "got" else words))
    if (
        not phrase
        or phrase[0] in (("the",) if marked else ("the", "my", "your"))
        or not word_list("judgments").isdisjoint(phrase)
    ):
        return False
    return is_noun(phrase[-1], *_WEIGHTY) and phrase[-1] != "life"


def _action(words: Sequence[Token], marked: bool, bygone: bool) -> bool:
    if not words:
        return False
    verb, rest = base_of(words[0].key), words[1:]
    keys = keys_of(rest)
    if verb is None or verb in word_list("idle_verbs") or verb in ("be", "do"):
        return False
    if verb == "have":
        return _having(rest, marked)
    if verb in ("get", "become") and bygone and _state(rest, marked):
        return True
    if not rest:
        return verb in word_list("vices") or (bygone and verb in word_list("whole_events"))
    # A noun further off is seldom what the verb is about: "got cross with me for teasing your brother".
    weighty = any(is_noun(key, *_WEIGHTY) for key in keys[:_REACH])
    named = _has_proper_name(rest) and (verb != "drive" or "from" in keys)
    substantial = any(not is_grammar(key) and key != "me" for key in keys)
    if verb in word_list("lasting_verbs"):
        return substantial
    if bygone and (verb in word_list("eventful_verbs") or opening("events", [verb, *keys])):
        return verb != "move" or weighty or named or not is_grammar(keys[min(1, len(keys) - 1)])
    if marked:
        return substantial
    if bygone:
        return (weighty and verb in word_list("changing_verbs")) or (named and verb in word_list("naming_verbs"))
    # Players narrate in the present tense too: "I run a bakery", but "I run out of the house".
    direct = keys[0] not in word_list("prepositions", "particles")
    return (weighty and direct and verb in word_list("keeping_verbs")) or (named and verb in ("speak", "hate"))


def _noun_phrase(keys: Sequence[str]) -> Sequence[str]:
    for at in range(1, len(keys)):
        if is_grammar(keys[at]) or opening("bygones", keys, at) or opening("habits", keys, at):
            return keys[:at]
        if keys[at] in ("called", "named"):
            return keys[:at]
    return keys


def _without_adverbs(words: Sequence[Token]) -> Sequence[Token]:
    while words and words[0].key in word_list("adverbs"):
        words = words[1:]
    return words


def _has_proper_name(words: Sequence[Token]) -> bool:
    return any(word.player or (word.text[0].isupper() and word.key != "i") for word in words)


def _is_adult_age(key: str) -> bool:
    return (len(key) == 2 and key.isdecimal() and int(key) > 20) or key.partition("-")[0] in word_list("tens")
