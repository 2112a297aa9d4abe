"""Whether words are meant, or are only asked about, supposed, denied or quoted."""

import re
from collections.abc import Container

from agent.language.cues import cue, cue_words
from agent.language.words import texts


def is_hedged(text: str, phrase_words: Container[str] = ()) -> bool:
    """
    >>> [is_hedged(line) for line in ("I was going to yield", "Did Iris yield", "She says so", "I'd like to yield")]
    [True, True, True, False]
    """
    said = texts(text)
    marked = any(word not in phrase_words for word in cue_words("hedges", "marks").intersection(said))
    return marked or any(cue(name).search(" ".join(said)) for name in ("musing", "reporting"))


def is_negated(text: str) -> bool:
    return not cue_words("hedges", "negations").isdisjoint(texts(text))


def leads_to_a_quote(text: str) -> bool:
    """Whether whatever comes next is being quoted, as after "and then she said,"."""
    ending = " ".join(texts(text)[-4:])
    quoting = any(found.end() == len(ending) for found in cue("reporting").finditer(ending))
    return quoting and not text.rstrip().endswith((".", "!", "?"))


def dangles(text: str) -> bool:
    """Whether what comes next, after a pause, would be hedged by this."""
    return not text.rstrip().endswith(("!", "?")) and bool(cue("dangling").search(" ".join(texts(text))))


def asks_permission(text: str) -> bool:
    return bool(cue("permission").search(" ".join(texts(text))))


def is_unsure(text: str) -> bool:
    """A statement that is put as a question: "I yield, right?"."""
    return text.rstrip().endswith("?") and bool({"i", "we"}.intersection(texts(text)[:1]))


def is_refusing(text: str) -> bool:
    return bool(cue("refusal").search(" ".join(texts(text))))


def is_retracted(text: str) -> bool:
    """
    >>> is_retracted("I kiss Iris. No, wait!"), is_retracted("He never says no"), is_retracted("No, no.")
    (True, False, False)
    """
    clauses = [" ".join(said) for clause in re.split(r"[,.;:!?…—]", text) if (said := texts(clause))]
    taken_back = [at for at in range(len(clauses))[-3:] if cue("retraction").search(" ".join(clauses[at:]))]
    return bool(taken_back and taken_back[0])
