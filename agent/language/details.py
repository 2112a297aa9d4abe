"""The words that make a line its own: what a reply should take up, and what a memory is found by."""

import re
from collections.abc import Iterable

from agent.language.cues import common_words
from agent.language.morphology import is_irregular_past, lemma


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
_LEADS_TO_A_THING = _word_set(
    "a an the my your our his her their its that this those some of in at with for about from"
)
_TURNED = {"my": "your", "our": "your", "your": "my"}
_AWAITS_A_SUBJECT = re.compile(
    r"(?:,|\b(?:and|but|although|because|least|why|(?:heard|is|it|say|thought|believe) that"
    r"|hope|thought|think|find|bet|believe|afraid))$"
)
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


def detail(words: str, ignoring: Iterable[str] = ()) -> str:
    """The most particular thing mentioned: a noun if we can find one, and the rarer and later the better.

    >>> detail("Joey, I sold my motorbike last week.", ["Joey"]), detail("Should I move to Lisbon?"), detail("Why?")
    ('motorbike', 'Lisbon', '')
    """
    ignored, scores = telling(" ".join(ignoring)), {}
    for clause in re.split(r"[.,;:!?]", words):
        found, since_lead = re.findall(r"[^\W\d]+(?:['’-][^\W\d]+)*", clause), 9
        for at, word in enumerate(found):
            plain = word.casefold()
            since_lead = 0 if plain in _LEADS_TO_A_THING else 9 if plain in _SMALL else since_lead + 1
            if re.search("['’]", word) or not telling(word) - ignored:
                continue
            verb = plain.endswith(("ed", "ly")) or is_irregular_past(plain)
            after = found[at + 1].casefold() if at + 1 < len(found) else ""
            last = not after or after in _SMALL or after in _VAGUE or is_irregular_past(after)
            thing = since_lead <= 3 or (at and word[0].isupper())
            before = [each.casefold() for each in found[max(0, at - 2) : at]]
            owned = 2 * bool(_TURNED.keys() & before) + bool({"a", "an", "the"} & set(before))
            described = at and since_lead == 2 and not verb and telling(found[at - 1]) - ignored  # "hot syrup"
            phrase = f"{found[at - 1]} {word}" if described and last else word
            scores[phrase] = 2 * (bool(thing) + last) + (plain not in common_words()) + owned - 4 * verb
    return max(reversed(scores), key=scores.__getitem__, default="")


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


def led_up_to(opening: str, thing: str, words: str) -> str:
    """An opening that stops just short of a thing in the words, which a small model will then talk about.

    >>> led_up_to("Well, at least", "motorbike", "I sold my old motorbike."), led_up_to("Oh, I", "hat", "A hat!")
    ('Well, at least your', 'Oh, I')
    """
    leads = re.findall(rf"\b(my|our|your|an?|this|that|the|his|her) (?=(?:\w+ )?{re.escape(thing)}\b)", words, re.I)
    if not (thing and leads and _AWAITS_A_SUBJECT.search(opening)):
        return opening
    return f"{opening} {_TURNED.get(leads[-1].lower(), 'the')}"


def spelled_out(opening: str, thing: str) -> str:
    """For a model that missed the hint.

    >>> spelled_out("Well, at least your", "motorbike"), spelled_out("Frankly,", "Lisbon"), spelled_out("Oh, I", "hat")
    ('Well, at least your motorbike', 'Frankly, Lisbon', 'Oh, I')
    """
    fits = re.search(r"\b(?:my|your|the|its)$", opening) or _AWAITS_A_SUBJECT.search(opening)
    return f"{opening} {thing}" if thing and fits else opening
