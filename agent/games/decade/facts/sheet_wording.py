"""The form that a fact takes on a sheet ("lives in Lisbon"), and the way back to a sentence."""

import re
from collections.abc import Sequence

from agent.games.decade.facts.lexicon import opening, word_list
from agent.language.classifier import chances
from agent.language.cues import is_adverb, is_auxiliary, is_grammar
from agent.language.morphology import base_of, is_past, lemma, looks_third_person
from agent.language.names import is_named
from agent.language.pronouns import conjugated, contracted_verb, speaks_of_self
from agent.language.words import texts

_MAY_LAST = 0.05
_POSSESSIVES = ("his", "her", "their", "my", "your")
_OWN_WORDS = {
    "i": {"my": "their", "me": "them", "myself": "themselves", "mine": "theirs"},
    "you": {"your": "their", "yourself": "themselves", "yours": "theirs"},
    "they": {},
}
_WE = re.compile(r"\b(?:[Ww]e|us|[Oo]ur|ours|ourselves)\b")
_NAME_IS = re.compile(r"(?:(?:his|her|their|my|your|the) )?(?:character(?:'s)? )?name(?: is|'s|:) (?=\S)", re.I)
_CHARACTER_IS = re.compile(r"(?i:my|his|her|their) character(?: is|'s) (?:called |named |(?=[A-Z][a-z]+$))")
_NAME_PARTICLES = {"the", "of", "de", "van", "von", "la", "le", "del", "da", "di"}


def tidied(fact: str, names: Sequence[str]) -> str:
    """A dictated fact about somebody who goes by `names`, without its subject.

    >>> tidied("that she's broke.", ["Iris"]), tidied("I sell my boat", ["Iris"])
    ('is broke', 'sells their boat')
    """
    whole = bare(fact)
    text = whole
    if re.match(r"(?i)(?:I|my)\b", text) and _WE.search(text):  # No name can stand for "we", so "I" stays too.
        return text
    if text.lower().startswith("that ") and _has_subject(text[5:], names):
        text = text[5:]
    text = _without_subject(text, names)
    if naming := _NAME_IS.match(text) or _CHARACTER_IS.match(text):
        return f"is called {text[naming.end() :]}"
    first, _, rest = text.partition(" ")
    if first.lower() in ("my", "your"):
        return " ".join(["their", *rest.split()])
    # Whisper and typists capitalise whatever comes first.
    ordinary = first.istitle() and (
        first.lower() in _POSSESSIVES or (not rest[:1].isupper() and first not in names and _is_finite(first.lower()))
    )
    return (text[0].lower() + text[1:] if ordinary else text) or whole


def name_in(fact: str) -> str | None:
    """
    >>> name_in("is called Captain Glacier"), name_in("has a dog called Rex"), name_in("goes by bus")
    ('Captain Glacier', None, None)
    """
    words = tidied(fact, ()).split()
    keys = [word.lower() for word in words]
    at = opening("namings", keys)
    if not at or at == len(words) or (keys[at - 1] == "by" and words[at].islower()):
        return None
    name: list[str] = []
    for word in words[at:]:
        capitals = any(not part.islower() for part in name)
        if word.islower() and word not in _NAME_PARTICLES and (capitals or is_grammar(word)):
            break
        name.append(word.strip("\"“”',;:!"))
        if word[-1] in ",;":
            break
    while name and name[-1] in _NAME_PARTICLES:
        name.pop()
    text = " ".join(name)
    if not text[:1].isalnum() or (text.islower() and (len(name) > 3 or name[0] in word_list("not_names", "particles"))):
        return None
    return text.title() if text.islower() else text


def is_lasting(fact: str) -> bool:
    """False if it is surely stage business or a scrap."""
    return bool(name_in(fact)) or chances("decade/drafts", fact)["lasting"] >= _MAY_LAST


def sentence(name: str, fact: str) -> str:
    """
    >>> sentence("Adam", "keeps bees"), sentence("Adam", "her son is in jail"), sentence("Adam", "a fine mess")
    ('Adam keeps bees', "Adam's son is in jail", 'Adam: a fine mess')
    """
    text = tidied(fact, [name])
    first, _, rest = text.partition(" ")
    if not text:
        return name
    if speaks_of_self(text):
        return f"{name}: {text}"
    if first in _POSSESSIVES and rest:
        return f"{name}'s {rest}"
    if text.casefold().startswith(f"{name.casefold()} "):
        return text
    if first == "and" or _is_predicate(text.replace(". ", " ").split()):
        return f"{name} {text}"
    return text if is_named(name, text) and '"' not in text else f"{name}: {text}"


def clauses(fact: str) -> list[str]:
    """
    >>> clauses("sells the house and never looks back"), clauses("keeps bees and goats")
    (['sells the house', 'never looks back'], ['keeps bees and goats'])
    """
    first, *rest = re.split(r"(,? (?:and|but) |[,;] )", fact)
    found = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        if part[:1].islower() and _is_finite(part.split()[0]):
            found.append(part)
        else:
            found[-1] += joint + part
    return found


def catch(resolution: str, downside: str) -> str:
    """What a downside adds. People often begin one by saying the Resolution again, or by granting it.

    >>> [catch("moves out of his mum's", each) for each in ("moves out, but only next door", "moves out into a tent")]
    ['only next door', 'into a tent']
    >>> catch("gets a solo show", "gets shingles"), catch("sells up", "is rich but lonely")
    ('gets shingles', 'is rich but lonely')
    """
    subject, _, predicate = downside.partition(" ")
    if subject in ("he", "she", "they") and (added := catch(resolution, predicate)) != predicate:
        return added
    resolved = {lemma(word) for word in texts(resolution)}
    words = downside.split()
    keys = [lemma("".join(texts(word)[:1])) for word in words]
    again = 0
    while again < len(words) and (keys[again] in resolved or keys[again] in word_list("granting")):
        again += 1
    joint = next((at for at in range(min(again + 1, len(words))) if keys[at] in word_list("qualifying")), None)
    if joint is not None:
        return " ".join(words[joint + (keys[joint] != "only") :]) or downside
    # It must say the verb again, and go on with a where, a when or a how.
    verb = [lemma(word) for word in texts(resolution)[:1]]
    repeated = verb and keys[:1] == verb and verb[0] not in ("be", "have")
    places = [at for at in range(1, min(again + 1, len(words))) if keys[at] in word_list("prepositions")]
    return " ".join(words[places[-1] :]) if repeated and places and again < len(words) else downside


def short_verb(before: str, after: str) -> str | None:
    """What "'s" stands for between these words, or None for a possessive."""
    state = after in word_list("traits", "fates", "intensifiers") or after in ("called", "named", "known")
    if is_past(after) and base_of(after) and not state:
        return "has"
    doing = after.endswith("ing") and base_of(after) and after not in ("painting", "smoking", "drinking", "gambling")
    return "is" if state or doing or is_grammar(before) or is_grammar(after) else None


def bare(fact: str) -> str:
    text = " ".join(fact.replace("’", "'").split()).lstrip(",:; ").rstrip(".!,;… ")
    quoted = len(text) > 2 and text[0] in '"“' and text[-1] in '"”' and not set(text[1:-1]) & set('"“”')
    return text[1:-1].strip().rstrip(".!") if quoted else text


def _subject(text: str, names: Sequence[str]) -> re.Match[str] | None:
    subjects = sorted((*filter(None, names), "he", "she", "they", "i", "you"), key=len, reverse=True)
    return re.match(rf"({'|'.join(map(re.escape, subjects))})(?:'(s|m|re|ve|ll|d))?,? (?=\S)", text, re.I)


def _has_subject(text: str, names: Sequence[str]) -> bool:
    return _subject(text, names) is not None or text.partition(" ")[0].lower() in _POSSESSIVES


def _without_subject(text: str, names: Sequence[str]) -> str:
    match = _subject(text, names)
    if not match:
        return text
    subject, short, words = match[1].lower(), (match[2] or "").lower(), text[match.end() :].split()
    if short == "s":
        following = next((word.lower() for word in words if word.lower() not in word_list("adverbs", "stresses")), "")
        words.insert(0, short_verb(subject, following) or "their")
    elif short:
        words.insert(0, contracted_verb(f"{subject}'{short}", words[0]))
    elif words[0] in ("and", "or", "&") or (words[0][0].isupper() and not words[0].isupper()):
        return text  # only part of the subject: "Adam and Rosa", "Adam Smith"
    if subject in _OWN_WORDS:
        words = [_OWN_WORDS[subject].get(word, word) for word in conjugated(words)]
    return " ".join(words)


def _is_finite(word: str) -> bool:
    if is_auxiliary(word):
        return True
    return word in word_list("adverbs") or (base_of(word) is not None and (word.endswith("s") or is_past(word)))


def _is_predicate(words: Sequence[str]) -> bool:
    verb, *rest = [word for word in words if not is_adverb(word)] or [""]
    if is_auxiliary(verb):
        return True
    looks_inflected = verb.islower() and (looks_third_person(verb) or is_past(verb))
    # In "pigeons are a problem", the first word is a subject.
    return looks_inflected and not is_grammar(verb) and not (rest and rest[0] in word_list("auxiliaries", "modals"))
