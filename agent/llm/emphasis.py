"""Models mark both stressed words and stage directions with stars. The words must stay, and the directions go."""

import re

from agent.language.classifier import chances

_MARKED = re.compile(
    r"(\*{1,3})(?P<starred>[^\s*](?:[^*]*[^\s*])?)\1"
    r"|(?<![^\W_])(_{1,3})(?P<lined>[^\s_](?:[^_]*[^\s_])?)\3(?![^\W_])"
    r"|\((?P<round>[^()]*)\)|\[(?P<square>[^][]*)\]"
)
_AROUND = " *_\"“”'‘’"
_PAUSES = tuple(".!?…:—–")
# "sighs", "slowly nods", "grinning": how a direction begins.
_DOES = re.compile(r"(?:\w+ly )?\w{2,}[^\Wsu]s\b", re.IGNORECASE)
_DOING = re.compile(r"(?:\w+ly )?\w{2,}(?<!th)ing\b", re.IGNORECASE)
# Nothing that "sighs" can come next, so the sentence doesn't lean on it.
_NO_SUBJECT = re.compile(r"(?:\b(?:I|we|am|is|are|was|were|will|shall|would|cannot|must)|['’](?:m|ll|re|t))$", re.I)
_BE = re.compile(r"(?:\b(?:am|is|are|was|were)|['’](?:m|re))$", re.IGNORECASE)
_NEW_CLAUSE = re.compile(r"[A-Z]|(?:you|your|that|this|what|how|my|but|very)\b")
# Odds on a direction.
_SURE, _LIKELY, _UNLIKELY = 4.0, 1.0, 0.25
_FORM = 3.0  # what the form of the words is worth beside their sense


def unmarked(sentence: str) -> str:
    """Marks that can't be told apart are left in, so that the guard stops the sentence whole."""
    while marked := _MARKED.search(sentence):
        before, after = sentence[: marked.start()], sentence[marked.end() :]
        words = next(filter(None, marked.groupdict().values()), "")
        if marked[0][0] in "([":
            said = _bracketed(before.strip(_AROUND), words, after.strip(_AROUND))
        elif before[-1:].isalpha() or after[:1].islower():  # "*un*beatable"
            said = words
        else:
            said = _stressed(before.strip(_AROUND), words, after.strip(_AROUND))
        if said is None:
            break
        sentence = before + said + after if said else f"{before} {after.lstrip(',') if _paused(before) else after}"
    return sentence


def _bracketed(before: str, words: str, after: str) -> str | None:
    """Brackets are never spoken, so only a direction can be spared: "I am (not) afraid"."""
    apart = _paused(before) and not after[:1].islower() and not before.endswith(",")
    odds = _odds(words) * (_FORM if _DOING.match(words) else 1)
    return "" if not words or odds >= (_UNLIKELY if apart else _SURE) else None


def _stressed(before: str, words: str, after: str) -> str | None:
    """The words if they are speech, nothing if they are a direction, and None if there is no telling."""
    if words.endswith(":") or after.startswith(":"):  # A label, which is the guard's business.
        return words
    odds, continues = _odds(words), any(map(str.isalnum, after))
    if not before and not continues:
        odds *= _FORM if words[0].islower() else 1 / _FORM if (words + after).endswith(("!", "?")) else 1
        return words if odds < _LIKELY else ""
    if _stands_apart(before, words, after):
        # A sentence doesn't begin with a small letter and then begin again.
        if not before and words[0].islower() and after[:1].isupper():
            return "" if odds >= _UNLIKELY else None
        return "" if odds >= _SURE else words if odds < _LIKELY else None
    if words.istitle() and (before or " " in words):  # A name.
        return words
    if _BE.search(before):
        if _DOING.match(words):  # "I am *trembling*"
            return words
        odds *= _FORM if continues else 1
    # Within a clause, one marked word is nearly always stressed.
    if odds < (_LIKELY if " " in words else _SURE):
        return words
    if odds >= _SURE and _NO_SUBJECT.search(before) and _DOES.match(words) and continues:
        return ""
    return None  # "The crowd *gasps* at it" needs its verb, and "That is *gulp* huge" mustn't keep it.


def _stands_apart(before: str, words: str, after: str) -> bool:
    if not before:
        return words[0].islower() or not after[:1].islower()
    if before.endswith(","):
        return bool(_NEW_CLAUSE.match(after.lstrip(", ")))
    return before.endswith(_PAUSES)


def _paused(before: str) -> bool:
    before = before.strip(_AROUND)
    return not before or before.endswith((*_PAUSES, ","))


def _odds(words: str) -> float:
    found = chances("directions", words.strip(_AROUND))
    odds = found["direction"] / max(found["speech"], 1e-9)
    if _DOES.match(words):
        return odds * _FORM
    return odds if " " in words or _DOING.match(words) or words.endswith("ly") else odds / _FORM
