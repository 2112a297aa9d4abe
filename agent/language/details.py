"""The words that make a line its own: what a reply should take up, and what a memory is found by."""

import re
from collections.abc import Iterable

from agent.language.morphology import lemma


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SMALL = _word_set(
    "a about after again all an and any are as at be because been before but by can could did do does for from had "
    "has have he her here him his how i if in is it its just last me my never no not now of off on or our out she "
    "should so some still than that the their them then there they this to told tonight too up was we were what when "
    "where which who why will with would yet you your into onto over under down back away through until while like "
    "don didn doesn isn wasn won't haven ever every always really very more much these those even only since am us "
    "anyone everyone someone nobody anything everything something nothing"
)
_VAGUE = _word_set(
    "best one ones way thing things time year years night rest same other others lot bit first last most least only "
    "truth matter point fact end god moment whole own worst hell heck minute second while little few dear"
)
_EMPTY = _word_set(
    "know think want say said tell get got make made take took come came going gone see look well yes good please "
    "need give let sure summon play card cards move turn attack attacks field duel deck today yesterday week month "
    "monday tuesday wednesday thursday friday saturday sunday"
)
_TURNED = {"my": "your", "our": "your", "your": "my"}
_DULL = _SMALL | _VAGUE | _EMPTY
_THING = re.compile(r"\b(my|your|the|our) ([a-z]{3,})(?=[.,!?]|$| (\w+))", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d]{3,}")


def telling(text: str) -> set[str]:
    """Lemmas, so that "paints" meets "painting"."""
    words = set(_WORD.findall(text.casefold())) - _DULL
    return {lemma(lemma(word)) for word in words}  # Twice, for "paintings".


def closest(words: str, texts: Iterable[str], ignoring: Iterable[str] = ()) -> str:
    """The text that shares the most telling words, if any does. The latest wins a tie."""
    if not (wanted := telling(words) - telling(" ".join(ignoring))):
        return ""
    shared = {text: len(wanted & telling(text)) for text in texts}
    return max((text for text in reversed(shared) if shared[text]), key=shared.__getitem__, default="")


def topic(words: str) -> str:
    """The last thing mentioned, as its hearer would put it.

    >>> topic("Nobody bought my painting."), topic("It was the big blue one."), topic("To our youth!")
    ('your painting', '', 'our youth')
    """
    for whose, thing, after in reversed(_THING.findall(words)):
        if thing.lower() not in _VAGUE and (not after or after.lower() in _SMALL):
            whose = whose.lower()
            return f"{whose if whose in ('our', 'the') else _TURNED[whose]} {thing}"
    return ""
