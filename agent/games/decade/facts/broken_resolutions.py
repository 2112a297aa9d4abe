"""Notices a fact from which it follows that a Resolution never came true."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mean
from typing import TYPE_CHECKING

from agent.games.decade.facts.contradictions import contradicted
from agent.games.decade.facts.sheet_wording import clauses, sentence
from agent.language import meaning
from agent.language.cues import is_adverb
from agent.language.morphology import lemma, looks_third_person

if TYPE_CHECKING:
    from agent.language.embedding import Embedder
    from agent.language.entailment import Entailer

_ANYONE = "Alex"
_RELATED, _FOLLOWS = 0.3, 1.5  # nearness in meaning; log odds


def broken_resolution(fact: str, resolutions: Sequence[str]) -> str | None:
    """By the words, and then by entailment if that model is loaded.

    >>> broken_resolution("still lives in London and never moved to Paris", ["keeps bees", "moves to Paris"])
    'moves to Paris'
    """
    embedder, entailer = meaning.embedder(), meaning.entailer()
    if (found := contradicted(fact, resolutions)) or not (embedder and entailer):
        return found
    return next((old for old in resolutions if any(_denies(fact, it, embedder, entailer) for it in clauses(old))), None)


@lru_cache(maxsize=256)
def _denies(fact: str, resolved: str, embedder: "Embedder", entailer: "Entailer") -> bool:
    if not (failed := _failed(resolved)) or (embedder.embed(fact) * embedder.embed(resolved)).sum() < _RELATED:
        return False
    # The model takes any "still" for a sign that nothing has changed, so it is asked without that too.
    ways = {sentence(_ANYONE, fact), sentence(_ANYONE, fact).replace(" still ", " ")}
    return mean(entailer.odds(f"{way}.", f"{_ANYONE} {failed}.") for way in ways) >= _FOLLOWS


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
