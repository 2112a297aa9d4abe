"""Facts that a mere mention takes for granted: asking after "your daughter" gives you one."""

from collections.abc import Iterator, Sequence

from agent.games.decade.facts.clauses import owner_at
from agent.games.decade.facts.lexicon import is_noun, table, word_list
from agent.games.decade.facts.tokens import Token, keys_of, token
from agent.language.cues import is_grammar
from agent.language.morphology import base_of, is_past, singular

_CONGRATULATIONS = (["congratulations", "on"], ["congrats", "on"], ["sorry", "about"], ["hear", "about"])
_ASKING_AFTER = (["how", "is"], ["how", "are"])
_ENDEARMENTS = (["my", "child"], ["my", "son"], ["my", "baby"], ["my", "brother"], ["my", "sister"])


def presupposed(stretch: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    """Each owner ("I", "you" or a known name) with a fact."""
    keys = keys_of(stretch)
    for at, key in enumerate(keys):
        before = keys[max(at - 2, 0) : at]
        if owned := owner_at(stretch, at):
            owner, start = owned
            if keys in _ENDEARMENTS:
                continue
            if fact := _occasion(keys[start:]) or _possession(stretch[start:], before in _ASKING_AFTER):
                yield owner, fact
        elif key == "the" and before in (*_CONGRATULATIONS, *_ASKING_AFTER):
            theirs = before in _ASKING_AFTER and not word_list("theirs").isdisjoint(keys[at + 1 : at + 2])
            if fact := _possession(stretch[at + 1 :], asked_after=True) if theirs else _occasion(keys[at + 1 :]):
                yield token("you"), fact
        elif key == "life" and before == ["how", "is"] and keys[at + 1 : at + 2] == ["in"]:
            place = stretch[at + 2 :]
            if place and all(word.text[0].isupper() for word in place):
                yield token("you"), " ".join(["lives in", *(word.text for word in place)])


def _occasion(keys: Sequence[str]) -> str | None:
    for size in (2, 1):
        fact: str | None = table("occasions").get(" ".join(keys[:size]))
        if fact and _ends_a_noun(keys[size:]):
            return fact
    return None


def _possession(words: Sequence[Token], asked_after: bool) -> str | None:
    keys = keys_of(words)
    at = 0
    while at + 1 < len(keys) and keys[at] in word_list("modifiers") and not _ends_a_noun(keys[at + 1 :]):
        at += 1
    nouns = ("relatives", "belongings", "asked_after") if asked_after else ("relatives", "belongings")
    if at >= len(keys) or not is_noun(keys[at], *nouns):
        return None
    named = at + 1 < len(keys) and words[at + 1].text.istitle() and keys[at + 1] != "i" and not words[at + 1].player
    if not (named or _ends_a_noun(keys[at + 1 :])):  # "your dog collar"
        return None
    if at + 1 < len(keys) and is_past(keys[at + 1]) and not is_noun(keys[at], "relatives"):  # "your boat sank"
        return None
    thing = " ".join([*(key for key in keys[:at] if key in word_list("kept_modifiers")), keys[at]])
    if singular(keys[at]) != keys[at]:
        return f"has {thing}"
    return f"has {'an' if thing[0] in 'aeiou' else 'a'} {thing}" + (f" called {words[at + 1].text}" if named else "")


def _ends_a_noun(following: Sequence[str]) -> bool:
    if not following:
        return True
    word = following[0]
    verb = (
        is_past(word) or word.endswith("ing") or (base_of(word) is not None and (word[-1] == "s" or len(following) > 1))
    )
    return verb or is_grammar(word) or word in word_list("stresses", "fillers") or word in ("'s", "last")
