"""Finds what a sentence asserts or takes for granted, as subjects with predicates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent.games.decade.facts.lexicon import is_noun, opening, word_list
from agent.games.decade.facts.tokens import POSSESSIVE, Sentence, Token, keys_of, token
from agent.language.morphology import base_of, is_past, past

_OWNERS = {"your": "you", "my": "i"}


class Statement(NamedTuple):
    subject: Token  # "I", "you" or a known name
    predicate: list[Token]
    kin: str = ""  # "mother", when it is about the subject's mother
    recalled: bool = False


def asserted(sentence: Sentence) -> list[list[Token]]:
    """The stretches that the speaker stands behind."""
    stretches = sentence.stretches
    for keys in map(keys_of, stretches):
        # "If it isn't Otto!" supposes nothing.
        if any(key in word_list("suppositions") and not opening("hails", keys, at) for at, key in enumerate(keys)):
            return []
    for place, keys in enumerate(map(keys_of, stretches)):
        for at, key in enumerate(keys):
            vouches = any(opening(name, keys, max(at - 1, 0)) > 1 for name in ("lead_ins", "reminders"))
            if key in word_list("hedges") and not vouches and keys[max(at - 1, 0) : at + 1] != ["never", "could"]:
                return [*stretches[:place], stretches[place][: _last_joint(keys[:at])]]
    return stretches


def clauses(sentence: Sentence) -> Iterator[Statement]:
    stretches = asserted(sentence)
    for stretch in stretches:
        # "You have children?" is as open as "Do you have children?", unless a tag follows.
        yield from _in_stretch(stretch, asking=sentence.mark == "?" and stretch is sentence.stretches[-1])


def owner_at(tokens: Sequence[Token], at: int) -> tuple[Token, int] | None:
    """Whom a possessive here points to, and where the thing owned begins."""
    if tokens[at].key in _OWNERS:
        return token(_OWNERS[tokens[at].key]), at + 1
    if tokens[at].player and keys_of(tokens[at + 1 : at + 2]) == [POSSESSIVE]:
        return tokens[at], at + 2
    return None


def _in_stretch(tokens: list[Token], asking: bool) -> Iterator[Statement]:
    last: Statement | None = None
    while tokens:
        start, led, recalled = _after_lead_ins(keys_of(tokens))
        if last and start and _is_verb(tokens[start:]):  # "... and moved to Lisbon"
            clause: Statement | None = last._replace(predicate=tokens[start:])
        else:
            rest = tokens[start:]
            clause = _statement(rest, asking and not led) or _loaded_question(rest, asking) or _congratulation(rest)
        if clause is None:
            # What follows "and" may still be part of a question or of somebody's story, but not what follows these.
            keys = keys_of(tokens)
            joint = next((at for at in range(start + 1, len(keys)) if keys[at] in ("but", "because", "since")), None)
            if joint is None:
                return
            tokens, last = tokens[joint:], None
            continue
        if not (end := _end(clause.predicate)):
            return
        last = clause._replace(predicate=clause.predicate[:end], recalled=recalled or clause.recalled)
        yield last
        tokens = clause.predicate[end:]


def _after_lead_ins(keys: Sequence[str]) -> tuple[int, bool, bool]:
    """Where the clause proper starts, whether something vouched for it, and whether as news or a memory."""
    at, led, recalled = 0, False, False
    while at < len(keys):
        lead_in, reminder = opening("lead_ins", keys, at), opening("reminders", keys, at)
        if not (lead_in or reminder or keys[at] in word_list("fillers")):
            break
        at += max(lead_in, reminder, 1)
        led, recalled = led or bool(lead_in or reminder), recalled or bool(reminder)
    return at, led, recalled


def _statement(tokens: list[Token], asking: bool) -> Statement | None:
    if len(tokens) < 2:
        return None
    if owned := owner_at(tokens, 0):
        owner, at = owned
        if at + 1 < len(tokens) and is_noun(tokens[at].key, "parents", "relatives"):
            return Statement(owner, tokens[at + 1 :], kin=tokens[at].key)
        return (
            Statement(owner, tokens[at + 1 :], kin="name") if keys_of(tokens[at : at + 2]) == ["name", "is"] else None
        )
    if not _is_person(tokens[0]) or (asking and not (is_past(tokens[1].key) or "still" in keys_of(tokens))):
        return None
    if keys_of(tokens[2:5]) == ["the", "one", "who"]:
        return Statement(tokens[0], tokens[5:])
    return Statement(tokens[0], tokens[1:])


def _congratulation(tokens: list[Token]) -> Statement | None:
    """What is left of "congratulations on winning the lottery" after its lead-in."""
    if len(tokens) > 2 and tokens[0].key == "on" and tokens[1].key.endswith("ing") and (verb := base_of(tokens[1].key)):
        return Statement(token("you"), [token(past(verb)), *tokens[2:]])
    return None


def _loaded_question(tokens: list[Token], asking: bool) -> Statement | None:
    """Turns "Do you still ...", "Why did you ..." and "Still ...?" into statements."""
    keys = keys_of(tokens)
    if asking and len(keys) > 1 and keys[0] == "still" and (keys[1].endswith("ing") or keys[1] in word_list("traits")):
        return Statement(token("you"), [token("are"), token("still"), *tokens[1:]])
    at = opening("probes", keys)
    if len(keys) < at + 3 or keys[at] not in word_list("auxiliaries") or not _is_person(tokens[at + 1]):
        return None
    auxiliary, subject, rest = keys[at], tokens[at + 1], tokens[at + 2 :]
    if not (at or rest[0].key == "still") or rest[0].key == "not":
        return None
    if auxiliary == "did":
        verb = base_of(rest[0].key)
        return Statement(subject, [token(past(verb)), *rest[1:]]) if verb else None
    return Statement(subject, rest if auxiliary in ("do", "does") else [token(auxiliary), *rest])


def _end(predicate: Sequence[Token]) -> int:
    """Where the next clause begins, or 0 if the two can't be parted."""
    for at in range(1, len(predicate)):
        key, rest = predicate[at].key, predicate[at + 1 :]
        new_subject = bool(rest) and (rest[0].key in word_list("subjects") or _is_named_subject(rest))
        if key == "that" and rest and rest[0].key in word_list("auxiliaries", "modals"):
            return 0  # cutting "never met a critic that was kind" short would change its meaning
        if key == "you" and rest and (rest[0].key in word_list("auxiliaries", "modals", "adverbs") or _is_verb(rest)):
            return at if at > 1 else 0
        if key == "and":
            if (
                new_subject
                or _is_verb(rest)
                or (rest and rest[0].key in word_list("fillers", "adverbs", "conjunctions"))
            ):
                return at
        elif key in ("since", "after", "before", "that", "so", "like", "as"):
            if new_subject:
                return at
        elif key in word_list("conjunctions") or key in ("i", "we", "he", "she", "they"):
            return at
    return len(predicate)


def _is_named_subject(tokens: Sequence[Token]) -> bool:
    return _is_verb(tokens[1:]) if tokens[0].player else tokens[0].key in _OWNERS and _is_verb(tokens[2:])


def _is_verb(tokens: Sequence[Token]) -> bool:
    return len(tokens) > 1 and base_of(tokens[0].key) is not None and not tokens[0].key.endswith("ing")


def _is_person(word: Token) -> bool:
    return word.key in ("i", "you") or word.player is not None


def _last_joint(keys: Sequence[str]) -> int:
    return max((at for at, key in enumerate(keys) if key in ("and", "but", "so", "because")), default=0)
