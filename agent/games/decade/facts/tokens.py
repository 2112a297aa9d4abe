"""Splits a line into sentences, stretches and words, keeping the capitals that a draft must show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from agent.games.decade.facts.lexicon import word_list
from agent.language.cues import is_grammar
from agent.language.morphology import base_of, is_past
from agent.language.words import long_form, plain

_PIECE = re.compile(r"[$£€]?\d+(?:[,.]\d+)*\w*|\w+(?:['-]\w+)*|[.!?…]+|[,;:()\"“”—–-]")
_TITLE_STOP = re.compile(r"\b(Dr|Mr|Mrs|Ms|St)\.")
_HESITATIONS = {"um", "uh", "er", "erm", "hmm"}
POSSESSIVE = "'s"


class Token(NamedTuple):
    text: str
    key: str
    player: str | None = None  # whom the word names


class Sentence(NamedTuple):
    stretches: list[list[Token]]  # what lies between commas and dashes
    mark: str


def keys_of(tokens: Sequence[Token]) -> list[str]:
    return [token.key for token in tokens]


@lru_cache(maxsize=5_000)
def token(word: str) -> Token:
    return Token(word, word.lower() if word.isascii() else plain(word))


def split(line: str, names: Mapping[str, str]) -> list[Sentence]:
    known = {tuple(keys_of(_tokens(name))): (name, player) for name, player in names.items()}
    return [
        Sentence([_with_verbs(_with_names(_without_stutters(stretch), known)) for stretch in stretches], mark)
        for stretches, mark in _sentences(_tokens(line))
    ]


def _tokens(line: str) -> list[Token]:
    pieces = _PIECE.findall(_TITLE_STOP.sub(r"\1", line.replace("’", "'")))
    return [token(word) for piece in pieces for word in _spelled_out(piece) if word.lower() not in _HESITATIONS]


def _spelled_out(word: str) -> list[str]:
    long = long_form(word)
    return [word[: -len(POSSESSIVE)], POSSESSIVE] if long.lower().endswith(POSSESSIVE) else long.split()


def _sentences(tokens: Sequence[Token]) -> Iterator[Sentence]:
    stretches: list[list[Token]] = [[]]
    for each in (*tokens, token(".")):
        if each.text[0] in ".!?…":
            if any(stretches):
                yield Sentence([s for s in stretches if s], "?" if "?" in each.text else each.text[0])
            stretches = [[]]
        elif each.text in ',;:()"“”—–-':
            stretches.append([])
        else:
            stretches[-1].append(each)


def _without_stutters(tokens: list[Token]) -> list[Token]:
    """Makes "you are you are a pilot" say it once."""
    kept: list[Token] = []
    for each in tokens:
        kept.append(each)
        if is_grammar(each.key):
            for size in (1, 2):
                if keys_of(kept[-size:]) == keys_of(kept[-2 * size : -size]):
                    del kept[-size:]
                    break
    return kept


def _with_names(tokens: list[Token], known: Mapping[tuple[str, ...], tuple[str, str]]) -> list[Token]:
    """Each known name becomes one token, however many words it has."""
    keys, longest = keys_of(tokens), max(map(len, known), default=0)
    if {name[0] for name in known if name}.isdisjoint(keys):
        return tokens
    found, at = [], 0
    while at < len(tokens):
        size = next((n for n in range(min(longest, len(keys) - at), 0, -1) if tuple(keys[at : at + n]) in known), 0)
        # "Left a mark" and "I will" name nobody, even with a Mark and a Will at the table.
        ordinary = tokens[at].text.islower() and (
            is_grammar(keys[at]) or (at and keys[at - 1] in word_list("determiners"))
        )
        if size and not ordinary:
            name, player = known[tuple(keys[at : at + size])]
            found.append(Token(name, name.lower(), player))
            at += size
        else:
            found.append(tokens[at])
            at += 1
    return found


def _with_verbs(tokens: list[Token]) -> list[Token]:
    """Each "'s" becomes "is" or "has", unless it is a possessive."""
    keys = keys_of(tokens)
    for at, key in enumerate(keys):
        if key == POSSESSIVE and at:
            following = next((k for k in keys[at + 1 :] if k not in word_list("adverbs", "stresses")), "")
            if verb := short_verb(keys[at - 1], following):
                tokens[at] = token(verb)
    return tokens


def short_verb(before: str, after: str) -> str | None:
    """What "'s" stands for between these words, or None for a possessive."""
    state = after in word_list("traits", "fates", "intensifiers") or after in ("called", "named", "known")
    if is_past(after) and base_of(after) and not state:
        return "has"
    doing = after.endswith("ing") and base_of(after) and after not in word_list("weighty")
    return "is" if state or doing or is_grammar(before) or is_grammar(after) else None
