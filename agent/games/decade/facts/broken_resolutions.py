"""Notices a fact from which it follows that a Resolution never came true."""

from collections.abc import Sequence

from agent.games.decade.facts.contradictions import contradicted
from agent.games.decade.facts.lexicon import opening, word_list
from agent.games.decade.facts.sheet_wording import clauses
from agent.language import meaning
from agent.language.cues import is_adverb
from agent.language.morphology import lemma, looks_third_person
from agent.language.words import texts

_ALIKE = 0.55  # nearness in meaning
_OPENING = 3  # words


def broken_resolution(fact: str, resolutions: Sequence[str]) -> str | None:
    """By the words, and then by whether it tells of a setback that is near in meaning to the Resolution's failing.

    >>> broken_resolution("still lives in London and never moved to Paris", ["keeps bees", "moves to Paris"])
    'moves to Paris'
    """
    embedder = meaning.embedder()
    if (found := contradicted(fact, resolutions)) or not embedder:
        return found
    setbacks = [embedder.embed(each) for each in clauses(fact) if _is_a_setback(each)]
    failings = ((old, failed) for old in resolutions for each in clauses(old) if (failed := _failed(each)))
    return next(
        (old for old, failed in failings for it in setbacks if (it * embedder.embed(failed)).sum() >= _ALIKE), None
    )


def _is_a_setback(fact: str) -> bool:
    """
    >>> [_is_a_setback(each) for each in ("was turned down", "can't drive", "is still writing it", "spent the grant")]
    [True, True, True, False]
    """
    keys = list(texts(fact))
    lemmas = [lemma(key) for key in keys]
    under_way = keys[:2] == ["is", "still"] and "".join(keys[2:3]).endswith("ing")
    denied = not word_list("denials").isdisjoint(keys[:_OPENING])
    return under_way or denied or any(opening("setbacks", lemmas, at) for at in range(_OPENING))


def _failed(resolved: str) -> str:
    """
    >>> _failed("finally gets the grant"), _failed("is promoted"), _failed("their band splits up")
    ('did not get the grant', 'was not promoted', '')
    """
    verb, _, rest = resolved.partition(" ")
    if verb in ("never", "no", "not"):
        return ""
    if is_adverb(verb):
        return _failed(rest)
    if verb == "will":
        return f"did not {rest}"
    if not (verb.islower() and looks_third_person(verb)) or verb == "his" or rest.startswith("not "):
        return ""
    return f"{'was not' if verb == 'is' else f'did not {lemma(verb)}'} {rest}".strip()
