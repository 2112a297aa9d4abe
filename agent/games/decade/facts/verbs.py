"""Just enough English conjugation to move a verb into the third person."""

from functools import cache

from agent.games.decade.facts.lexicon import word_list

_THIRD_PERSON = {"am": "is", "are": "is", "be": "is", "were": "was", "have": "has"}
_THIRD_PERSON |= {"don't": "doesn't", "haven't": "hasn't", "aren't": "isn't", "weren't": "wasn't"}
_DOUBLES_ITS_END = {"drop", "stop", "rob", "expel"}


@cache
def _irregular() -> dict[str, list[str]]:
    return {forms.split("/")[0]: forms.split("/")[1:] for forms in word_list("irregular_verbs")}


@cache
def _bases() -> dict[str, str]:
    regular = word_list("lasting_verbs", "eventful_verbs", "other_verbs", "idle_verbs", "skills")
    bases = dict.fromkeys(("am", "is", "are", "were"), "be") | {"dying": "die", "lying": "lie"}
    for base in sorted(regular | _irregular().keys()):
        forms = (base, _with_s(base), past(base), *_irregular().get(base, ()), base + "ed")
        gerunds = (base + "ing", base.removesuffix("e") + "ing", base + base[-1] + "ing")
        bases = dict.fromkeys((*forms, *gerunds), base) | bases
    return bases


def base_of(word: str) -> str | None:
    """The dictionary form, if this is a form of a listed verb."""
    return _bases().get(word)


def is_past(word: str) -> bool:
    base = base_of(word)
    if base in _irregular():
        return (word in _irregular()[base] and word not in ("run", "come", "become")) or word in ("were", "burned")
    return word.endswith("ed") and not word.endswith("eed") and len(word) > 3


def past(base: str) -> str:
    if base in _irregular():
        return _irregular()[base][0]
    if base in _DOUBLES_ITS_END:
        return base + base[-1] + "ed"
    return base[:-1] + "ied" if _ends_in_consonant_y(base) else base.removesuffix("e") + "ed"


def third_person(word: str) -> str:
    """The form after "she" of a verb that followed "I", "you" or "they".

    >>> [third_person(word) for word in ("teach", "fly", "flew", "can", "were", "don't")]
    ['teaches', 'flies', 'flew', 'can', 'was', "doesn't"]
    """
    if word in _THIRD_PERSON:
        return _THIRD_PERSON[word]
    inflected = word.endswith("s") and not word.endswith(("ss", "us"))
    unchanging = word in word_list("modals") or word == "cannot" or not word.isalpha()
    return word if inflected or unchanging or is_past(word) else _with_s(word)


def _with_s(base: str) -> str:
    if base in _THIRD_PERSON:
        return _THIRD_PERSON[base]
    if _ends_in_consonant_y(base):
        return base[:-1] + "ies"
    return base + ("es" if base.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def _ends_in_consonant_y(word: str) -> bool:
    return word.endswith("y") and word[-2:-1] not in "aeiou"
