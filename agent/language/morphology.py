"""The forms of a word. simplemma finds lemmas and LemmInflect inflects them; each loads when it is first needed."""

from functools import cache, lru_cache
from typing import Literal

from agent.language.cues import word_class

Subject = Literal["I", "you"]
_Tag = Literal["NNS", "VB", "VBP", "VBZ", "VBG", "VBD", "VBN"]  # Penn Treebank's

_VERB_TAGS: tuple[_Tag, ...] = ("VB", "VBP", "VBZ", "VBG", "VBD", "VBN")
# Where the inflector's past tense is not the one that players mean.
_PASTS = {"lie": ("lied",), "sneak": ("snuck", "sneaked"), "burn": ("burnt", "burned")}
# The inflector knows neither persons nor negatives.
_PERSONS: dict[str, dict[Subject, str]] = {
    "is": {"I": "am", "you": "are"},
    "isn't": {"I": "am not", "you": "aren't"},
    "was": {"I": "was", "you": "were"},
    "wasn't": {"I": "wasn't", "you": "weren't"},
    "has": {"I": "have", "you": "have"},
    "hasn't": {"I": "haven't", "you": "haven't"},
    "doesn't": {"I": "don't", "you": "don't"},
}
_THIRD_PERSON = {form: third for third, forms in _PERSONS.items() for form in forms.values()} | {"be": "is"}


def load_dictionaries() -> None:
    """Takes a third of a second, which would otherwise delay a reply."""
    lemma("words")
    _listed_verbs()


@lru_cache(maxsize=20_000)
def lemma(word: str) -> str:
    """The dictionary form of a lower-case word.

    >>> [lemma(word) for word in ("died", "kidnaps", "knives", "quillets")]
    ['die', 'kidnap', 'knife', 'quillet']
    """
    import simplemma

    if not word:
        return word
    found = simplemma.lemmatize(word, lang="en", low_memory=True).lower()
    made_up = found == word and not _is_known(word)
    return word[:-1] if made_up and len(word) > 3 and word.endswith("s") and word[-2] not in "siu" else found


def is_ordinary_word(word: str) -> bool:
    """Whether the dictionary has this lower-case word without a capital.

    >>> [is_ordinary_word(word) for word in ("goose", "gordon", "noo")]
    [True, False, False]
    """
    import simplemma

    return _is_known(word) and simplemma.lemmatize(word, lang="en", low_memory=True).islower()


@lru_cache(maxsize=4_000)
def endings(word: str) -> str:
    """The endings that its lemma takes, which hint at its part of speech. The topic tagger is fitted to these.

    >>> endings("hospitals"), endings("choked"), endings("loud")
    ('s', 's ed', 'est')
    """
    base = lemma(word)
    stems = {base, base.removesuffix("e"), base + base[-1:]}
    if base.endswith("y"):
        stems |= {f"{base[:-1]}i", f"{base[:-1]}ie"}
    return " ".join(
        end for end in ("s", "ed", "est") if any(_is_known(stem + end) and lemma(stem + end) == base for stem in stems)
    )


def singular(word: str) -> str:
    """Keeps the word's capitals.

    >>> [singular(word) for word in ("parties", "class", "Wolves", "mice", "DJs", "frozen")]
    ['party', 'class', 'Wolf', 'mouse', 'DJ', 'frozen']
    """
    if len(word) > 2 and word.endswith("s") and word[:-1].isupper():
        return word[:-1]
    lower = word.lower()
    base = lemma(lower)
    if base == lower or not (len(word) > 3 if lower.endswith("s") else _is_irregular_plural(lower, base)):
        return word
    if lower.startswith(base):
        return word[: len(base)]
    return base if word.islower() else base.capitalize()


@lru_cache(maxsize=4_000)
def parts_of_speech(word: str) -> frozenset[str]:
    """All that a lower-case word can be. Empty if it isn't in the dictionary.

    >>> sorted(parts_of_speech("plays")), sorted(parts_of_speech("haunted")), sorted(parts_of_speech("zorblax"))
    (['NOUN', 'VERB'], ['VERB'], [])
    """
    import lemminflect

    return frozenset(lemminflect.getAllLemmas(word))


def base_of(word: str) -> str | None:
    """The dictionary form, if this is a form of a verb that english.toml lists.

    >>> [base_of(word) for word in ("left", "dying", "boats")]
    ['leave', 'die', None]
    """
    return _listed_verbs().get(word)


def is_past(word: str) -> bool:
    """Whether it is a past tense, or the participle of a listed verb.

    >>> [word for word in ("flown", "swept", "quit", "vlogged", "run", "need", "could") if is_past(word)]
    ['flown', 'swept', 'quit', 'vlogged']
    """
    if base := base_of(word):
        return word in _forms(base, "VBD") or (word != base and word in _forms(base, "VBN"))
    return (len(word) > 3 and word.endswith("ed") and not word.endswith("eed")) or _past_of(word) is not None


def is_irregular_past(word: str) -> bool:
    """
    >>> [word for word in ("sold", "fled", "swept", "died", "flown", "rose") if is_irregular_past(word)]
    ['sold', 'fled', 'swept']
    """
    base = _past_of(word)
    return base is not None and not (word.endswith("ed") and len(word) > len(base))


def past(base: str) -> str:
    """Empty if it isn't a verb."""
    return next(iter(_forms(base, "VBD")), "")


def looks_third_person(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us"))


def third_person(verb: str) -> str:
    """The form after "she" of a verb that followed "I", "you" or "they".

    >>> [third_person(verb) for verb in ("teach", "fly", "flew", "can", "were", "don't")]
    ['teaches', 'flies', 'flew', 'can', 'was', "doesn't"]
    """
    import lemminflect

    if verb in _THIRD_PERSON:
        return _THIRD_PERSON[verb]
    unchanging = verb in word_class("modals") or verb == "cannot" or not verb.isalpha()
    if unchanging or looks_third_person(verb) or is_past(verb):
        return verb
    # The dictionary may respell it ("o.k.'s"), or have the right spelling only as a plural ("torpedoes").
    forms = (*_forms(verb, "VBZ"), *_forms(verb, "NNS"))
    listed = (form for form in forms if form.startswith(verb.removesuffix("y")) and looks_third_person(form))
    return next(listed, None) or str(lemminflect.getAllInflectionsOOV(verb, "VERB")["VBZ"][0])


def after_subject(subject: Subject, verb: str) -> str | None:
    """The form after this subject of a verb that followed "she", if it is surely a verb.

    >>> [after_subject("you", verb) for verb in ("teaches", "was", "can't", "sold", "his", "famous")]
    ['teach', 'were', "can't", 'sold', None, None]
    """
    if verb in _PERSONS:
        return _PERSONS[verb][subject]
    if verb in _THIRD_PERSON:
        return None
    if verb in word_class("unchanging") or (len(verb) > 3 and verb.endswith("ed")) or is_irregular_past(verb):
        return verb
    return lemma(verb) if len(verb) > 3 and verb.isalpha() and looks_third_person(verb) and verb[-2] != "i" else None


@cache
def _listed_verbs() -> dict[str, str]:
    """Each form, with its base."""
    return {form: base for base in sorted(word_class("verbs")) for tag in _VERB_TAGS for form in _forms(base, tag)}


@lru_cache(maxsize=5_000)
def _forms(base: str, tag: _Tag) -> tuple[str, ...]:
    """The usual one first, and none for a word that isn't in the dictionary."""
    import lemminflect

    if tag == "VBD" and base in _PASTS:
        return _PASTS[base]
    return tuple(lemminflect.getInflection(base, tag, inflect_oov=False))


def _past_of(word: str) -> str | None:
    """The verb whose past tense this is. An unlisted verb in its own right, like "bet" or "wound", isn't counted."""
    base = base_of(word)
    if not base and word not in word_class("modals") and not _forms(word, "VBZ"):
        base = lemma(word)
    return base if base and word in _forms(base, "VBD") else None


def _is_irregular_plural(word: str, base: str) -> bool:
    """True of "mice", but not of "opera", which has a plural of its own."""
    return word in _forms(base, "NNS") and not _forms(word, "NNS")


def _is_known(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, lang="en", low_memory=True)
