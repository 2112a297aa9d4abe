"""Small changes to what is said of someone, which keep it grammatical."""

import re

from agent.language.cues import is_adverb, is_auxiliary, word_class
from agent.language.morphology import base_of, lemma, parts_of_speech, third_person
from agent.language.pronouns import conjugated

_OWN = {"he": {"their": "his", "themselves": "himself"}, "she": {"their": "her", "themselves": "herself"}}
# After a name or a plural, "their" may be somebody else's.
_OTHERS = re.compile(r' (?:[A-Z]|[a-z]{2,}[^\Ws]s\b)|"|\b(?:they|them|both|people|children|family|couple)\b')


def as_a_predicate(words: str) -> str:
    """What someone means to do, as it would follow their name. Anything else is left as it is.

    >>> [as_a_predicate(each) for each in ("remarry Marco", "selling up and moving to Spain", "love of a good man")]
    ['remarries Marco', 'sells up and moves to Spain', 'love of a good man']
    """
    said = words.removeprefix("to ").split()
    at = next((at for at, word in enumerate(said) if not is_adverb(word)), None)
    if at is None or not (verb := _verb(said[at:])):
        return words
    if verb == said[at]:
        return " ".join(conjugated(said))
    for place in [at, *(place for place in range(at + 2, len(said)) if said[place - 1] == "and")]:
        if said[place].endswith("ing") and (verb := _verb(said[place:])):
            said[place] = third_person(verb)
    return " ".join(said)


def with_pronoun(predicate: str, pronoun: str) -> str:
    """
    >>> with_pronoun("lives with their mother", "she"), with_pronoun("owes the twins their wages", "she")
    ('lives with her mother', 'owes the twins their wages')
    """

    def own(found: re.Match[str]) -> str:
        return found[0] if _OTHERS.search(predicate[: found.start()]) else _OWN[pronoun][found[0]]

    return re.sub(r"\b(?:their|themselves)\b", own, predicate) if pronoun in _OWN else predicate


def with_word(text: str, wrong: str, right: str) -> str:
    """
    >>> with_word("drives a taxi by night", "taxi", "ambulance")
    'drives an ambulance by night'
    """

    def mended(found: re.Match[str]) -> str:
        return f"{found[1]}{'n' * (right[:1].lower() in 'aeio')} {right}" if found[1] else right

    return re.sub(rf"\b(?:(a)n? )?{re.escape(wrong)}\b", mended, text, flags=re.IGNORECASE)


def _verb(words: list[str]) -> str:
    """The base of the first word, if that is surely a bare verb or its -ing form."""
    word, following = (*words, "")[:2]
    base = (base_of(word) or lemma(word)) if word.endswith("ing") else word
    kinds = parts_of_speech(base) if word.islower() else frozenset()
    if base == "be":
        return base
    if "VERB" not in kinds or following == "of" or is_auxiliary(following):
        return ""
    takes = following in word_class("determiners") or following[:1].isupper()
    return base if takes or kinds == {"VERB"} or base_of(base) == base else ""
